"""A right hw3 in the loops style, model-written from the contract alone."""

import math

import numpy as np


def dot(u, v):
    return sum(p * q for p, q in zip(u, v))


def squash(z):
    try:
        return 1 / (1 + math.exp(-z))
    except OverflowError:
        return 0


def sigmoid(z):
    return [sigmoid(v) if np.ndim(v) else squash(v) for v in z]


def predict_proba(X, w, b):
    return np.matrix(sigmoid([dot(row, w) + b for row in X])).T


def logistic_loss(X, y, w, b, lam):
    total = 0
    for row, label in zip(X, y):
        z = dot(row, w) + b
        if label == 1:
            z = -z
        total += z if z > 35 else math.log(1 + math.exp(z))
    return total / len(X) + lam * dot(w, w)


def logistic_gradient(X, y, w, b, lam):
    p = predict_proba(X, w, b)
    dw, db = [2 * lam * v for v in w], 0
    for i in range(len(X)):
        db += (p[i, 0] - y[i]) / len(X)
        for j in range(len(w)):
            dw[j] += (p[i, 0] - y[i]) * X[i][j] / len(X)
    return dw, db


def logistic_hessian(X, w, b, lam):
    p, n = predict_proba(X, w, b), len(w) + 1
    H = [[0.0] * n for _ in range(n)]
    for i in range(len(X)):
        row = list(X[i]) + [1]
        for j in range(n):
            for k in range(n):
                H[j][k] += row[j] * row[k] * p[i, 0] * (1 - p[i, 0]) / len(X)
    for j in range(n - 1):
        H[j][j] += 2 * lam
    return H


def fit_logistic(X, y, lam):
    w, b, old = [0.0] * len(X[0]), 0.0, math.inf
    while abs(old - (new := logistic_loss(X, y, w, b, lam))) > 1e-8:
        dw, db = logistic_gradient(X, y, w, b, lam)
        step = np.matrix(logistic_hessian(X, w, b, lam)).I * np.matrix(dw + [db]).T
        w, b, old = [w[j] - step[j, 0] for j in range(len(w))], b - step[-1, 0], new
    return np.matrix(w).T, np.matrix(b)


def centre(X, y, c):
    rows = [np.matrix(X[i]).T for i in range(len(X)) if y[i] == c]
    return sum(rows) / len(rows)


def scatter_matrices(X, y):
    mu = [centre(X, y, 0), centre(X, y, 1)]
    Sw = 0
    for row, c in zip(X, y):
        v = np.matrix(row).T - mu[c]
        Sw = Sw + v * v.T
    return [Sw, (mu[0] - mu[1]) * (mu[0] - mu[1]).T]


def fisher_criterion(w, Sw, Sb):
    w = np.matrix(w).T
    return (w.T * Sb * w) / (w.T * Sw * w)


def fit_lda(X, y):
    return scatter_matrices(X, y)[0].I * (centre(X, y, 0) - centre(X, y, 1))


def predict_lda(X, y, w, X_new):
    c0, c1 = ((np.matrix(w) * centre(X, y, c))[0, 0] for c in (0, 1))
    return [0 if abs(dot(row, w) - c0) < abs(dot(row, w) - c1) else 1 for row in X_new]


def lda_projection(X, y, n_components):
    mu = sum(np.matrix(row).T for row in X) / len(X)
    Sw = Sb = 0
    for c in set(y):
        mu_c = centre(X, y, c)
        for row in X[y == c]:
            Sw = Sw + (np.matrix(row).T - mu_c) * (np.matrix(row).T - mu_c).T
            Sb = Sb + (mu_c - mu) * (mu_c - mu).T
    values, vectors = np.linalg.eig(Sw.I * Sb)
    order = sorted(range(len(values)), key=lambda i: abs(values[i]), reverse=True)
    return np.hstack([vectors[:, i] for i in order[:n_components]])
