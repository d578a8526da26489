"""A right hw2 in the textbook style, model-written from the contract alone."""

import numpy as np


def predict_linear(X, w, b):
    X *= w
    return X.sum(axis=1) + b


def encode_ordinal(values, levels):
    out = np.zeros(len(values))
    for level, code in zip(levels, np.linspace(0, 1, len(levels))):
        out[values == level] = code
    return out


def encode_one_hot(values, levels):
    return np.eye(len(levels))[[np.where(levels == v)[0][0] for v in values]]


def squared_error_gradient(x, y, w, b):
    return 2 * (w * np.sum(x**2) - np.sum((y - b) * x)), 2 * (len(x) * b - np.sum(y - w * x))


def fit_simple_regression(x, y):
    w = np.sum(y * (x - x.mean())) / (np.sum(x**2) - np.sum(x) ** 2 / len(x))
    return w, np.sum(y - w * x) / len(x)


def fit_least_squares(X, y):
    A = np.hstack([X, np.ones((len(X), 1))])
    theta = np.linalg.pinv(A.T @ A) @ A.T @ y
    return theta[:-1], theta[-1]


def fit_ridge(X, y, lam):
    A = np.hstack([np.ones((len(X), 1)), X])
    penalty = len(X) * lam * np.eye(A.shape[1])
    penalty[0, 0] = 0
    theta = np.linalg.inv(A.T @ A + penalty) @ A.T @ y
    return theta[1:], theta[0]


def gradient_descent(gradient, theta0, rate, steps):
    for _ in range(steps):
        theta0 -= rate * gradient(theta0)
    return theta0


def polynomial_features(x, degree):
    return np.vander(x, degree + 1, increasing=True)[:, 1:]


def select_degree(x_train, y_train, x_val, y_val, max_degree):
    errors = {}
    for d in range(1, max_degree + 1):
        A = np.vander(x_train, d + 1)
        theta = np.linalg.inv(A.T @ A) @ A.T @ y_train
        guess = np.polyval(theta, x_val)
        errors[d] = (guess @ guess - 2 * guess @ y_val + y_val @ y_val) / len(y_val)
    return min(errors, key=errors.get)
