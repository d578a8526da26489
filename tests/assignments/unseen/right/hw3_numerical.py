"""A right hw3 in the numerical style, model-written from the contract alone."""

import numpy as np


def sigmoid(z):
    return np.exp(-np.logaddexp(0, -z))


def predict_proba(X, w, b):
    return sigmoid(X @ w + b)


def logistic_loss(X, y, w, b, lam):
    return np.logaddexp(0, (1 - 2 * y) * (X @ w + b)).mean() + lam * np.linalg.norm(w) ** 2


def logistic_gradient(X, y, w, b, lam):
    s = 1 - 2 * y
    r = s * sigmoid(s * (X @ w + b)) / len(y)
    return r @ X + 2 * lam * w, r.sum()


def logistic_hessian(X, w, b, lam):
    z = X @ w + b
    root = np.c_[X, np.ones(len(X))] * np.sqrt(sigmoid(z) * sigmoid(-z) / len(X))[:, None]
    root = np.vstack([root, np.sqrt(2 * lam) * np.eye(len(w), len(w) + 1)])
    return root.T @ root


def fit_logistic(X, y, lam):
    """BFGS with backtracking, on standardised columns."""
    mean, scale = X.mean(0), np.sqrt(X.var(0) + lam)
    scale[scale == 0] = 1

    def original(t):
        return t[:-1] / scale, t[-1] - mean @ (t[:-1] / scale)

    def evaluate(t):
        dw, db = logistic_gradient(X, y, *original(t), lam)
        return logistic_loss(X, y, *original(t), lam), np.append((dw - mean * db) / scale, db)

    t = np.zeros(X.shape[1] + 1)
    B, (f, g) = np.eye(len(t)), evaluate(t)
    for _ in range(500):
        if np.abs(g).max() < 1e-7:
            break
        s = -B @ g
        while (new := evaluate(t + s))[0] > f + 1e-4 * g @ s and np.abs(s).max() > 1e-14:
            s /= 2
        u = new[1] - g
        if s @ u > 0:
            V = np.eye(len(t)) - np.outer(s, u) / (s @ u)
            B = V @ B @ V.T + np.outer(s, s) / (s @ u)
        t, (f, g) = t + s, new
    return original(t)


def scatter_matrices(X, y):
    mean, count, Sw = np.zeros((2, X.shape[1])), [0, 0], 0
    for row, c in zip(X, y):
        count[c] += 1
        delta = row - mean[c]
        mean[c] += delta / count[c]
        Sw = Sw + np.outer(delta, row - mean[c])
    gap = np.diff(mean, axis=0)
    return np.stack([Sw, gap.T @ gap])


def fisher_criterion(w, Sw, Sb):
    return w @ Sb @ w / np.sum((np.linalg.cholesky(Sw).T @ w) ** 2)


def fit_lda(X, y):
    U, s, Vt = np.linalg.svd(scatter_matrices(X, y)[0])
    w = Vt.T @ (U.T @ (X[y == 0].mean(0) - X[y == 1].mean(0)) / s)
    return w / np.linalg.norm(w)


def predict_lda(X, y, w, X_new):
    m0, m1, w = X[y == 0].mean(0), X[y == 1].mean(0), w / np.linalg.norm(w)
    return (np.sign((X_new - (m0 + m1) / 2) @ w) == np.sign((m1 - m0) @ w)).astype(np.int8)


def lda_projection(X, y, n_components):
    M = np.array([X[y == c].mean(0) for c in y])
    whiten = np.linalg.inv(np.linalg.qr(X - M, mode="r"))
    Vt = np.linalg.svd((M - X.mean(0)) @ whiten, full_matrices=False)[2]
    return np.linalg.qr(whiten @ Vt[:n_components].T)[0]
