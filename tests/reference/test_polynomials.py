from pathlib import Path

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from sklearn.preprocessing import PolynomialFeatures

from reference.least_squares import fit_least_squares
from reference.polynomials import polynomial_features, select_degree

POINTS = Path(__file__).parents[2] / "assignments" / "data" / "curve_fitting_10.csv"


def bishops_fit(degree):
    x, y = np.loadtxt(POINTS, delimiter=",", skiprows=1, unpack=True)
    w, b = fit_least_squares(polynomial_features(x, degree), y)
    return np.append(b, w)


@pytest.mark.parametrize("printed", [[0.82, -1.27], [0.31, 7.99, -25.43, 17.37]])
def test_low_degrees_round_to_bishops_table(printed):
    assert bishops_fit(len(printed) - 1).round(2).tolist() == printed


def test_degree_zero_rounds_to_bishops_table():
    y = np.loadtxt(POINTS, delimiter=",", skiprows=1, usecols=1)
    assert round(fit_least_squares(np.empty((10, 0)), y)[1], 2) == 0.19


def test_degree_nine_matches_bishops_table_as_far_as_the_rounded_x_allows():
    printed = [0.35, 232.37, -5321.83, 125201.43]
    assert bishops_fit(9)[[0, 1, 2, 9]] == pytest.approx(printed, rel=1e-5, abs=0.005)


def test_features_agree_with_scikit_learn():
    x = np.random.default_rng(0).normal(size=12)
    expected = PolynomialFeatures(6, include_bias=False).fit_transform(x[:, None])
    assert polynomial_features(x, 6) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_selected_degree_agrees_with_numpys_polynomial_fit(seed):
    rng = np.random.default_rng(seed)
    x, x_val = rng.uniform(-1, 1, (2, 15))
    y, y_val = np.sin(3 * np.array([x, x_val])) + rng.normal(0, 0.3, (2, 15))
    errors = [np.linalg.norm(Polynomial.fit(x, y, d)(x_val) - y_val) for d in range(1, 8)]
    assert select_degree(x, y, x_val, y_val, 7) == 1 + np.argmin(errors)
