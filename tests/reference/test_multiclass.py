import numpy as np
import pytest
from scipy.linalg import hadamard
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier, OutputCodeClassifier

from reference import ecoc, multiclass

CLASSES = np.array(["a", "bb", "c", "dd", "e"])


def fit_binary(X, y01):
    model = LogisticRegression().fit(X, y01)
    return model.coef_[0], model.intercept_[0]


def stacked(model):
    return np.array([[*each.coef_[0], each.intercept_[0]] for each in model.estimators_])


@pytest.fixture(scope="module")
def data():
    X, y = make_blobs([30, 10, 25, 15, 20], 3, cluster_std=5, random_state=0)
    return X, CLASSES[y]


def test_one_vs_rest_agrees_with_scikit_learn(data):
    X, y = data
    model = OneVsRestClassifier(LogisticRegression()).fit(X, y)
    W, b = multiclass.fit_one_vs_rest(fit_binary, X, y)
    assert np.c_[W, b] == pytest.approx(stacked(model))
    assert (multiclass.predict_one_vs_rest(CLASSES, W, b, X) == model.predict(X)).all()


def test_one_vs_one_agrees_with_scikit_learn(data):
    X, y = data
    W, b = multiclass.fit_one_vs_one(fit_binary, X, y)
    model = OneVsOneClassifier(LogisticRegression()).fit(X, y)
    # There, the second class of a pair is the positive one.
    assert np.c_[W, b] == pytest.approx(-stacked(model), abs=1e-6)
    votes = model.decision_function(X).round()  # the fraction only breaks ties
    chosen = np.searchsorted(CLASSES, multiclass.predict_one_vs_one(CLASSES, W, b, X))
    assert (votes[np.arange(len(X)), chosen] == votes.max(axis=1)).all()


def test_ecoc_trains_as_scikit_learn_does(data):
    X, y = data
    model = OutputCodeClassifier(LogisticRegression(), code_size=1.2, random_state=1).fit(X, y)
    # Its random code may have columns of one sign, which ours may not.
    useful = np.ptp(model.code_book_, axis=0) > 0
    model.estimators_ = list(np.array(model.estimators_)[useful])
    W, b = ecoc.fit_ecoc(fit_binary, model.code_book_[:, useful].astype(int), X, y)
    assert np.c_[W, b] == pytest.approx(stacked(model))


def test_a_code_of_pairs_is_one_vs_one(data):
    X, y = data
    first, second = np.eye(5, dtype=int)[np.array(np.triu_indices(5, 1))]
    code = (first - second).T
    W, b = ecoc.fit_ecoc(fit_binary, code, X, y)
    assert np.c_[W, b] == pytest.approx(
        np.column_stack(multiclass.fit_one_vs_one(fit_binary, X, y))
    )
    for metric in ("hamming", "euclidean"):
        decoded = ecoc.predict_ecoc(CLASSES, code, W, b, X, metric)
        assert (decoded == multiclass.predict_one_vs_one(CLASSES, W, b, X)).all()


def test_distances_agree_with_scipy():
    rng = np.random.default_rng(0)
    binary, outputs = rng.choice([-1, 1], (4, 7)), rng.choice([-1, 1], (20, 7))
    ternary = binary * rng.integers(2, size=binary.shape)
    for code, metric, expected in [
        (binary, "hamming", 7 * cdist(outputs, binary, "hamming")),
        (ternary, "hamming", cdist(outputs, ternary, "cityblock") / 2),
        (ternary, "euclidean", cdist(outputs, ternary)),
    ]:
        assert ecoc.ecoc_distances(code, outputs, metric) == pytest.approx(expected)


def test_a_hadamard_code_corrects_any_one_error():
    code = hadamard(8)[:5, 1:]
    for flip in 1 - 2 * np.eye(7):
        decoded = ecoc.predict_ecoc(CLASSES, code, np.eye(7), np.zeros(7), code * flip, "hamming")
        assert (decoded == CLASSES).all()
