"""A model-written right solution of hw2, in whole-array NumPy and by the normal equations."""

import numpy as np


def with_ones(X):
    return np.hstack([np.ones((len(X), 1)), X])


def predict_linear(X, w, b):
    return with_ones(X).dot(np.r_[b, w])


def encode_ordinal(values, levels):
    return np.linspace(0, 1, len(levels))[(values[:, None] == levels).argmax(axis=1)]


def encode_one_hot(values, levels):
    order = np.argsort(levels)
    return np.eye(len(levels), dtype=bool)[order[np.searchsorted(levels, values, sorter=order)]]


def squared_error_gradient(x, y, w, b):
    dw = 2 * (w * np.sum(x**2) - np.sum((y - b) * x))
    db = 2 * (len(x) * b - np.sum(y - w * x))
    return np.array([dw, db])


def fit_simple_regression(x, y):
    w = np.sum(y * (x - x.mean())) / (np.sum(x**2) - np.sum(x) ** 2 / len(x))
    return w, np.mean(y - w * x)


def fit_least_squares(X, y):
    A = with_ones(X)
    theta = np.linalg.pinv(A.T @ A) @ A.T @ y
    return theta[1:], theta[0]


def fit_ridge(X, y, lam):
    A = with_ones(X)
    penalty = np.diag([0] + [lam] * X.shape[1])
    theta = np.linalg.inv(A.T @ A / len(y) + penalty) @ A.T @ y / len(y)
    return theta[1:], theta[0]


def gradient_descent(gradient, theta0, rate, steps):
    theta = theta0.copy()
    while steps > 0:
        theta -= gradient(theta) * rate
        steps -= 1
    return theta


def polynomial_features(x, degree):
    return x[:, None] ** np.arange(1, degree + 1)


def select_degree(x_train, y_train, x_val, y_val, max_degree):
    train, val = polynomial_features(x_train, max_degree), polynomial_features(x_val, max_degree)
    errors = [
        np.linalg.norm(
            predict_linear(val[:, :d], *fit_least_squares(train[:, :d], y_train)) - y_val
        )
        for d in range(1, max_degree + 1)
    ]
    return np.argmin(errors) + 1
