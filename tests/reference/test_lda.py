import numpy as np
import pytest
from scipy.linalg import eigh, subspace_angles
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from reference.lda import fisher_criterion, fit_lda, lda_projection, predict_lda, scatter_matrices
from tests.support.melons import ANSWERS, melons


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


def classes(rng, sizes):
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return rng.normal(size=(len(y), 4)) @ rng.normal(size=(4, 4)) + rng.normal(size=(5, 4))[y], y


def test_two_classes_agree_with_scikit_learn(rng):
    X, y = classes(rng, [9, 30])
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    Sw, Sb = scatter_matrices(X, y)
    difference = theirs.means_[1] - theirs.means_[0]
    np.testing.assert_allclose(Sw, len(X) * theirs.covariance_)
    np.testing.assert_allclose(Sb, np.outer(difference, difference))
    np.testing.assert_allclose(-len(X) * fit_lda(X, y), theirs.coef_[0])


def test_the_direction_reaches_the_largest_generalised_eigenvalue(rng):
    X, y = classes(rng, [9, 30])
    Sw, Sb = scatter_matrices(X, y)
    largest = eigh(Sb, Sw, eigvals_only=True)[-1]
    assert fisher_criterion(fit_lda(X, y), Sw, Sb) == pytest.approx(largest)
    assert fisher_criterion(rng.normal(size=4), Sw, Sb) < largest


@pytest.mark.parametrize("sign", [1, -1])
def test_predictions_are_scikit_learns_with_equal_priors(rng, sign):
    X, y = classes(rng, [9, 30])
    X_new = 3 * rng.normal(size=(200, 4))
    theirs = LinearDiscriminantAnalysis(priors=[0.5, 0.5]).fit(X, y).predict(X_new)
    np.testing.assert_array_equal(predict_lda(X, y, sign * fit_lda(X, y), X_new), theirs)


@pytest.mark.parametrize("n_components", [1, 2, 3])
def test_projection_agrees_with_scikit_learn(rng, n_components):
    X, y = classes(rng, [5, 30, 12, 8])
    y = np.array([7, -1, 300, 2])[y]
    theirs = LinearDiscriminantAnalysis().fit(X, y).scalings_[:, :n_components]
    ours = lda_projection(X, y, n_components)
    assert ours.shape == theirs.shape
    assert subspace_angles(ours, theirs).max() < 1e-7


def test_published_answer_to_the_watermelon_exercise():
    X, y = melons()
    published = ANSWERS["exercise_3_5"]
    w = fit_lda(X, y)
    np.testing.assert_allclose(scatter_matrices(X, y)[0], published["Sw"], rtol=1e-12)
    np.testing.assert_allclose(w, published["w_from_mu0_minus_mu1"], rtol=1e-12)
    assert (np.flatnonzero(predict_lda(X, y, w, X) != y) + 1).tolist() == [6, 7, 8, 14, 15]
