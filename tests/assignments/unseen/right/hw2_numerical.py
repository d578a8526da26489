"""A right hw2 in the numerical style, model-written from the contract alone."""

import math

import numpy as np


def predict_linear(X, w, b):
    return np.array([math.fsum([*(row * w), b]) for row in X])


def encode_ordinal(values, levels):
    order = np.argsort(levels)
    return order[np.searchsorted(levels, values, sorter=order)] / (len(levels) - 1)


def encode_one_hot(values, levels):
    position = np.rint(encode_ordinal(values, levels) * (len(levels) - 1)).astype(int)
    return np.eye(len(levels), dtype=np.float32)[position]


def squared_error_gradient(x, y, w, b):
    def error(w, b):
        return np.sum((y - w * x - b) ** 2)

    return error(w + 1e-20j, b).imag * 1e20, error(w, b + 1e-20j).imag * 1e20


def fit_simple_regression(x, y):
    Q, R = np.linalg.qr(np.c_[x, np.ones_like(x)])
    return tuple(np.linalg.solve(R, Q.T @ y))


def fit_least_squares(X, y):
    mean, scale = X.mean(0), np.where(np.ptp(X, axis=0) > 0, X.std(0), np.inf)
    U, s, Vt = np.linalg.svd((X - mean) / scale, full_matrices=False)
    keep = s > 1e-10 * s[0]
    w = Vt[keep].T @ (U[:, keep].T @ (y - y.mean()) / s[keep]) / scale
    return w, y.mean() - mean @ w


def fit_ridge(X, y, lam):
    """Conjugate gradients."""
    Z = X - X.mean(0)
    w = np.zeros(X.shape[1])
    p = r = Z.T @ (y - y.mean()) / len(y)
    small = 1e-28 * (r @ r)
    for _ in range(20 * len(w)):
        if r @ r <= small:
            break
        Ap = Z.T @ (Z @ p) / len(y) + lam * p
        step = r @ r / (p @ Ap)
        w, new = w + step * p, r - step * Ap
        p, r = new + new @ new / (r @ r) * p, new
    return w, y.mean() - X.mean(0) @ w


def gradient_descent(gradient, theta0, rate, steps):
    total = np.zeros_like(theta0)
    for _ in range(steps):
        total += gradient(theta0 - rate * total)
    return theta0 - rate * total


def polynomial_features(x, degree):
    return np.cumprod(np.broadcast_to(x[:, None], (len(x), degree)), axis=1)


def select_degree(x_train, y_train, x_val, y_val, max_degree):
    def error(d):
        return np.linalg.norm(np.polynomial.Chebyshev.fit(x_train, y_train, d)(x_val) - y_val)

    return min(range(1, max_degree + 1), key=error)
