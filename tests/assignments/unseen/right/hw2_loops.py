"""A right hw2 in the loops style, model-written from the contract alone."""

import math

import numpy as np


def predict_linear(X, w, b):
    return [sum(row[j] * w[j] for j in range(len(w))) + b for row in X]


def encode_ordinal(values, levels):
    return [[list(levels).index(v) / (len(levels) - 1)] for v in values]


def encode_one_hot(values, levels):
    return np.matrix([[1 if v == level else 0 for level in levels] for v in values])


def squared_error_gradient(x, y, w, b):
    dw = db = 0
    for xi, yi in zip(x, y):
        dw += 2 * (w * xi + b - yi) * xi
        db += 2 * (w * xi + b - yi)
    return [dw, db]


def fit_simple_regression(x, y):
    x, y = np.matrix(x).T, np.matrix(y).T
    w = (x - x.mean()).T * (y - y.mean()) / ((x - x.mean()).T * (x - x.mean()))
    return w, y.mean() - w * x.mean()


def eliminate(A, c):
    """Gauss-Jordan on a positive semidefinite system; a dependent column gets weight 0."""
    n = len(c)
    rows = [A[i] + [c[i]] for i in range(n)]
    kept = []
    for j in range(n):
        pivot = rows[j][j]
        if pivot <= 1e-12 * A[j][j]:
            continue
        kept.append(j)
        rows[j] = [v / pivot for v in rows[j]]
        for i in range(n):
            if i != j:
                rows[i] = [u - rows[i][j] * v for u, v in zip(rows[i], rows[j])]
    return [rows[j][n] if j in kept else 0.0 for j in range(n)]


def fit_least_squares(X, y, extra=0.0):
    columns = [[1.0] * len(X)] + [[row[j] for row in X] for j in range(len(X[0]))]
    A = [[math.fsum(p * q for p, q in zip(u, v)) for v in columns] for u in columns]
    for j in range(1, len(A)):
        A[j][j] += extra
    theta = eliminate(A, [math.fsum(p * q for p, q in zip(u, y)) for u in columns])
    return theta[1:], theta[0]


def fit_ridge(X, y, lam):
    w, b = fit_least_squares(X, y, len(X) * lam)
    return np.matrix(w).T, np.matrix(b)


def gradient_descent(gradient, theta0, rate, steps):
    theta = list(theta0)
    while steps > 0:
        g = gradient(np.array(theta))
        theta = [theta[j] - rate * g[j] for j in range(len(theta))]
        steps -= 1
    return theta


def polynomial_features(x, degree):
    return [[math.pow(v, p + 1) for p in range(degree)] for v in x]


def select_degree(x_train, y_train, x_val, y_val, max_degree):
    best, least = None, math.inf
    for degree in range(1, max_degree + 1):
        w, b = fit_least_squares(polynomial_features(x_train, degree), y_train)
        guesses = predict_linear(polynomial_features(x_val, degree), w, b)
        error = sum((g - t) ** 2 for g, t in zip(guesses, y_val)) / len(y_val)
        if error < least:
            best, least = degree, error
    return best
