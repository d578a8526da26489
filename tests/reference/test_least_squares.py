import json
from pathlib import Path

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.linear_model import LinearRegression, Ridge

from reference.least_squares import (
    fit_least_squares,
    fit_ridge,
    fit_simple_regression,
    predict_linear,
    squared_error_gradient,
)
from reference.polynomials import polynomial_features

DATA = Path(__file__).parents[2] / "assignments" / "data"
CERTIFIED = json.loads((DATA / "nist_certified.json").read_text(encoding="utf-8"))
EXTENDED_PRECISION = np.finfo(np.longdouble).eps < np.finfo(float).eps


def nist(name):
    table = np.loadtxt(DATA / f"nist_{name}.csv", delimiter=",", skiprows=1)
    degree = CERTIFIED[name]["polynomial_degree"]
    X = polynomial_features(table[:, 1], degree) if degree else table[:, 1:]
    return X, table[:, 0], CERTIFIED[name]["coefficients_intercept_first"]


@pytest.fixture(params=range(5))
def sample(request):
    rng = np.random.default_rng(request.param)
    X = rng.normal(2, 1, (30, 4)) * [1, 10, 0.1, 1]
    return X, X @ rng.normal(size=4) + rng.normal(5, 1, 30)


@pytest.mark.parametrize("name", CERTIFIED)
def test_least_squares_reproduces_nist(name):
    if name in ("filip", "wampler4", "wampler5") and not EXTENDED_PRECISION:
        pytest.skip("np.longdouble is no wider than float64 here")
    X, y, certified = nist(name)
    w, b = fit_least_squares(X, y)
    # Rounding Filip's powers to float64 already moves the exact solution in its eighth digit.
    assert [b, *w] == pytest.approx(certified, rel=2e-8 if name == "filip" else 1e-9, abs=0)


def test_simple_regression_reproduces_norris():
    X, y, (b, w) = nist("norris")
    assert fit_simple_regression(X[:, 0], y) == pytest.approx((w, b), rel=1e-10)


def test_least_squares_and_predictions_agree_with_scikit_learn(sample):
    X, y = sample
    model = LinearRegression().fit(X, y)
    w, b = fit_least_squares(X, y)
    assert [*w, b] == pytest.approx([*model.coef_, model.intercept_])
    assert predict_linear(X, w, b) == pytest.approx(model.predict(X))


@pytest.mark.parametrize("unit", [1e-150, 1, 1e150])
def test_redundant_columns_and_units_change_no_prediction(sample, unit):
    X, y = sample
    redundant = [np.full(30, 0.1), np.zeros(30), X[:, 0], 0.3 * X[:, 1] - X[:, 2] + 7]
    wider = unit * np.column_stack([X, *redundant])
    expected = LinearRegression().fit(X, y).predict(X)
    assert predict_linear(wider, *fit_least_squares(wider, y)) == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("m", [1, 3, 7, 10_000])
def test_a_constant_column_alone_predicts_the_mean(m):
    X, y = np.full((m, 1), 0.1), np.random.default_rng(m).normal(3, 1, m)
    assert predict_linear(X, *fit_least_squares(X, y)) == pytest.approx(y.mean(), rel=1e-10)


@pytest.mark.parametrize("lam", [1e-4, 1, 1e4])
def test_ridge_agrees_with_scikit_learn(sample, lam):
    X, y = sample
    model = Ridge(alpha=len(y) * lam).fit(X, y)
    w, b = fit_ridge(X, y, lam)
    assert [*w, b] == pytest.approx([*model.coef_, model.intercept_])


def test_simple_regression_agrees_with_scipy(sample):
    X, y = sample
    assert fit_simple_regression(X[:, 0], y) == pytest.approx(stats.linregress(X[:, 0], y)[:2])


def test_gradient_agrees_with_finite_differences(sample):
    X, y = sample
    x, at = X[:, 0], (0.7, -20.0)
    expected = optimize.approx_fprime(at, lambda line: np.sum((y - np.polyval(line, x)) ** 2))
    assert squared_error_gradient(x, y, *at) == pytest.approx(expected, rel=1e-4)
