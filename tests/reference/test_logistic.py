import numpy as np
import pytest
from scipy.special import expit, log_expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from reference.logistic import (
    fit_logistic,
    logistic_gradient,
    logistic_hessian,
    logistic_loss,
    predict_proba,
    sigmoid,
)
from tests.support.melons import ANSWERS, melons


@pytest.fixture(params=range(5))
def model(request):
    rng = np.random.default_rng(request.param)
    X, w, b = rng.normal(size=(60, 3)), rng.normal(size=3), rng.normal()
    return X, (rng.random(60) < expit(X @ w + b)).astype(int), w, b


def central_differences(function, beta, h=1e-5):
    nudges = h * np.eye(len(beta))
    return np.array([function(beta + nudge) - function(beta - nudge) for nudge in nudges]) / (2 * h)


@pytest.mark.filterwarnings("error")
def test_sigmoid_agrees_with_scipy_up_to_a_thousand():
    z = np.linspace(-1000, 1000, 4002).reshape(2, -1)
    np.testing.assert_allclose(sigmoid(z), expit(z), rtol=1e-12, atol=1e-300)


def test_loss_is_scikit_learns_plus_the_penalty(model):
    X, y, w, b = model
    expected = log_loss(y, predict_proba(X, w, b)) + 0.3 * np.sum(w**2)
    assert logistic_loss(X, y, w, b, 0.3) == pytest.approx(expected, rel=1e-12)


def test_loss_agrees_with_scipy_at_huge_scores():
    z, y = np.array([-1000.0, -1000, 1000, 1000, 40]), np.array([0, 1, 0, 1, 0])
    expected = -log_expit((2 * y - 1) * z).mean()
    assert logistic_loss(z[:, None], y, np.ones(1), 0, 0) == pytest.approx(expected, rel=1e-12)


def test_derivatives_agree_with_finite_differences(model):
    X, y, w, b = model

    def loss(beta):
        return logistic_loss(X, y, beta[:-1], beta[-1], 0.3)

    def gradient(beta):
        return np.append(*logistic_gradient(X, y, beta[:-1], beta[-1], 0.3))

    beta = np.append(w, b)
    np.testing.assert_allclose(gradient(beta), central_differences(loss, beta), atol=1e-8)
    hessian = logistic_hessian(X, w, b, 0.3)
    np.testing.assert_allclose(hessian, central_differences(gradient, beta), atol=1e-8)


@pytest.mark.parametrize("lam", [0, 0.01, 2])
def test_fit_agrees_with_scikit_learn(model, lam):
    X, y = model[0] * [1, 30, 1000], model[1]
    C = 1 / (2 * lam * len(y)) if lam else np.inf
    theirs = LogisticRegression(C=C, solver="newton-cholesky", tol=1e-12).fit(X, y)
    w, b = fit_logistic(X, y, lam)
    np.testing.assert_allclose([*w, b], [*theirs.coef_[0], *theirs.intercept_], rtol=1e-7)
    np.testing.assert_allclose(predict_proba(X, w, b), theirs.predict_proba(X)[:, 1], rtol=1e-7)


def test_published_answer_to_the_watermelon_exercise():
    X, y = melons()
    published = ANSWERS["exercise_3_3"]
    w, b = fit_logistic(X, y, 0)
    np.testing.assert_allclose([*w, b], published["beta"], rtol=1e-9)
    assert 17 * logistic_loss(X, y, w, b, 0) == pytest.approx(published["nll_sum"], rel=1e-12)
    wrong = np.flatnonzero((predict_proba(X, w, b) > 0.5) != y) + 1
    assert wrong.tolist() == published["misclassified_ids"]
