"""A right hw2 in the vectorised style, model-written from the contract alone."""

import numpy as np


def predict_linear(X, w, b):
    return X @ w + b


def encode_ordinal(values, levels):
    return (values[:, None] == levels).argmax(axis=1) / (levels.size - 1)


def encode_one_hot(values, levels):
    return (values[:, None] == levels).astype(int)


def squared_error_gradient(x, y, w, b):
    r = y - w * x - b
    return -2 * r @ x, -2 * r.sum()


def fit_simple_regression(x, y):
    return np.polyfit(x, y, 1)


def fit_least_squares(X, y):
    theta = np.linalg.lstsq(np.c_[X, np.ones(len(X))], y, rcond=None)[0]
    return theta[:-1], theta[-1]


def fit_ridge(X, y, lam):
    Z = X - X.mean(0)
    w = np.linalg.solve(Z.T @ Z / len(X) + lam * np.eye(X.shape[1]), Z.T @ y / len(X))
    return w, np.mean(y - X @ w)


def gradient_descent(gradient, theta0, rate, steps):
    for _ in range(steps):
        theta0 = theta0 - rate * gradient(theta0)
    return theta0


def polynomial_features(x, degree):
    return x[:, None] ** np.arange(1, degree + 1)


def select_degree(x_train, y_train, x_val, y_val, max_degree):
    fits = [
        fit_least_squares(polynomial_features(x_train, d), y_train)
        for d in range(1, max_degree + 1)
    ]
    return 1 + np.argmin(
        [
            np.mean((predict_linear(polynomial_features(x_val, len(w)), w, b) - y_val) ** 2)
            for w, b in fits
        ]
    )
