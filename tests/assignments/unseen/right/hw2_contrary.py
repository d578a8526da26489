"""A right hw2 in the contrary style, model-written from the contract alone."""

import functools
import statistics
from collections import namedtuple
from fractions import Fraction

import numpy as np

Fit = namedtuple("Fit", "w b")


def predict_linear(X, w, b):
    return np.r_[b, w][None, :] @ np.vstack([np.ones(len(X)), X.T]) + 0j


def encode_ordinal(values, levels):
    return encode_one_hot(values, levels) @ np.arange(len(levels)) / (len(levels) - 1)


def encode_one_hot(values, levels):
    return np.equal.outer(levels.astype(object), values.astype(object)).T


def squared_error_gradient(x, y, w, b):
    return 2 * np.vstack([x, x**0]) @ (w * x + b - y)[:, None]


def fit_simple_regression(x, y):
    if len(x) % 2:
        return statistics.linear_regression(x.tolist(), y.tolist())
    return fit_least_squares(polynomial_features(x, 1), y)


def fit_least_squares(X, y):
    """From a random start, so with collinear columns it is a random minimiser."""
    A = np.c_[np.ones(len(X)), X]
    theta = np.random.default_rng().normal(size=A.shape[1])
    for _ in range(2):
        theta += np.linalg.pinv(A, 1e-12) @ (y - A @ theta)
    return Fit(tuple(theta[1:]), theta[:1])


def fit_ridge(X, y, lam):
    """The dual form."""
    Z = X - X.mean(0)
    w = Z.T @ np.linalg.solve(Z @ Z.T + len(y) * lam * np.eye(len(y)), y - y.mean())
    return Fit(w + 0j, statistics.mean((y - X @ w).tolist()))


def gradient_descent(gradient, theta0, rate, steps):
    state = functools.reduce(
        lambda s, _: (s[0] - rate * s[1], gradient(s[0] - rate * s[1])),
        range(steps),
        (theta0, gradient(theta0)),
    )
    return tuple(state[0])


def polynomial_features(x, degree):
    return tuple(tuple(float(Fraction(v) ** p) for p in range(1, degree + 1)) for v in x.tolist())


def select_degree(x_train, y_train, x_val, y_val, max_degree):
    degrees = np.arange(max_degree, 0, -1.0)
    errors = np.array(
        [
            np.mean((np.polyval(np.polyfit(x_train, y_train, int(d)), x_val) - y_val) ** 2)
            for d in degrees
        ]
    )
    return degrees[np.isclose(errors, errors.min())][:1]
