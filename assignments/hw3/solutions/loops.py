"""A model-written right solution of hw3, in plain loops, with lists and np.matrix."""

import math

import numpy as np


def squash(t):
    if t >= 0:
        return 1 / (1 + math.exp(-t))
    return math.exp(t) / (1 + math.exp(t))


def dot(u, v):
    total = 0.0
    for a, b in zip(u, v):
        total += a * b
    return total


def mean_of(rows):
    return [sum(column) / len(rows) for column in zip(*rows)]


def rows_of(X, y, label):
    return [row for row, own in zip(X.tolist(), y) if own == label]


def sigmoid(z):
    if np.ndim(z) == 0:
        return squash(z)
    return [sigmoid(item) for item in z]


def predict_proba(X, w, b):
    return [sigmoid(dot(row, w) + b) for row in X.tolist()]


def logistic_loss(X, y, w, b, lam):
    total = 0.0
    for row, label in zip(X.tolist(), y):
        z = dot(row, w) + b
        if z > 0:
            total += (1 - label) * z + math.log(1 + math.exp(-z))
        else:
            total += -label * z + math.log(1 + math.exp(z))
    return total / len(y) + lam * dot(w, w)


def logistic_gradient(X, y, w, b, lam):
    dw = [2 * lam * weight for weight in w]
    db = 0.0
    for row, label, p in zip(X.tolist(), y.tolist(), predict_proba(X, w, b)):
        for j in range(len(row)):
            dw[j] += (p - label) * row[j] / len(y)
        db += (p - label) / len(y)
    return [dw, db]


def logistic_hessian(X, w, b, lam):
    size = len(w) + 1
    H = [[0.0] * size for _ in range(size)]
    for row, p in zip(X.tolist(), predict_proba(X, w, b)):
        row = row + [1.0]
        for i in range(size):
            for j in range(size):
                H[i][j] += p * (1 - p) * row[i] * row[j] / len(X)
    for i in range(size - 1):
        H[i][i] += 2 * lam
    return np.matrix(H)


def fit_logistic(X, y, lam):
    w, b = np.zeros(len(X[0])), 0.0
    loss = logistic_loss(X, y, w, b, lam)
    while True:
        dw, db = logistic_gradient(X, y, w, b, lam)
        step = (np.matrix(logistic_hessian(X, w, b, lam)).I * np.matrix([*dw, db]).T).A1
        rate = 1.0
        while logistic_loss(X, y, w - rate * step[:-1], b - rate * step[-1], lam) > loss:
            rate /= 2
        w, b = w - rate * step[:-1], b - rate * step[-1]
        before, loss = loss, logistic_loss(X, y, w, b, lam)
        if before - loss < 1e-8:
            return list(w), b


def scatter_of(rows):
    centre = np.matrix(mean_of(rows))
    S = 0
    for row in rows:
        S = S + (np.matrix(row) - centre).T * (np.matrix(row) - centre)
    return S


def scatter_matrices(X, y):
    bad, good = rows_of(X, y, 0), rows_of(X, y, 1)
    gap = np.matrix(mean_of(bad)) - np.matrix(mean_of(good))
    return scatter_of(bad) + scatter_of(good), gap.T * gap


def fisher_criterion(w, Sw, Sb):
    column = np.matrix(w).T
    return (column.T * Sb * column) / (column.T * Sw * column)


def fit_lda(X, y):
    U, s, Vt = np.linalg.svd(np.matrix(scatter_matrices(X, y)[0]))
    gap = np.matrix(mean_of(rows_of(X, y, 0))) - np.matrix(mean_of(rows_of(X, y, 1)))
    return Vt.T * np.diag(1 / s) * U.T * gap.T


def predict_lda(X, y, w, X_new):
    centres = [dot(mean_of(rows_of(X, y, label)), w) for label in (0, 1)]
    labels = []
    for row in X_new.tolist():
        z = dot(row, w)
        labels.append(0 if (z - centres[0]) ** 2 < (z - centres[1]) ** 2 else 1)
    return labels


def lda_projection(X, y, n_components):
    overall = np.matrix(mean_of(X.tolist()))
    Sw = Sb = 0
    for label in set(y.tolist()):
        rows = rows_of(X, y, label)
        gap = np.matrix(mean_of(rows)) - overall
        Sw = Sw + scatter_of(rows)
        Sb = Sb + len(rows) * gap.T * gap
    values, vectors = np.linalg.eig(Sw.I * Sb)
    order = sorted(range(len(values)), key=lambda i: abs(values[i]), reverse=True)
    return vectors[:, order[:n_components]]
