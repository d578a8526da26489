"""A model-written right solution of hw3, in whole-array NumPy."""

import numpy as np


def sigmoid(z):
    return 0.5 * (1 + np.tanh(z / 2))


def predict_proba(X, w, b):
    return sigmoid(np.dot(X, w) + b)


def logistic_loss(X, y, w, b, lam):
    margin = (2 * y - 1) * (X @ w + b)
    losses = np.maximum(-margin, 0) + np.log1p(np.exp(-np.abs(margin)))
    return losses.sum() / len(y) + lam * np.sum(w**2)


def logistic_gradient(X, y, w, b, lam):
    residual = (predict_proba(X, w, b) - y) / len(y)
    return residual @ X + 2 * lam * w, residual.sum()


def logistic_hessian(X, w, b, lam):
    m, d = X.shape
    p = predict_proba(X, w, b)
    A = np.ones((m, d + 1))
    A[:, :d] = X
    H = A.T @ (A * (p - p**2)[:, None]) / m
    H[:d, :d] += 2 * lam * np.eye(d)
    return H


def fit_logistic(X, y, lam):
    beta = np.zeros(X.shape[1] + 1)
    for _ in range(50):
        dw, db = logistic_gradient(X, y, beta[:-1], beta[-1], lam)
        gradient = np.concatenate([dw, [db]])
        if gradient @ gradient < 1e-14:
            break
        beta -= np.linalg.inv(logistic_hessian(X, beta[:-1], beta[-1], lam)) @ gradient
    return beta[:-1], beta[-1]


def scatter_matrices(X, y):
    X0, X1 = X[y == 0], X[y == 1]
    mu0, mu1 = X0.mean(axis=0), X1.mean(axis=0)
    Sw = X.T @ X - len(X0) * np.outer(mu0, mu0) - len(X1) * np.outer(mu1, mu1)
    gap = (mu1 - mu0)[:, None]
    return Sw, gap @ gap.T


def fisher_criterion(w, Sw, Sb):
    pairs = np.outer(w, w)
    return np.sum(Sb * pairs) / np.sum(Sw * pairs)


def fit_lda(X, y):
    Sw, _ = scatter_matrices(X, y)
    w = np.linalg.inv(Sw) @ (X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))
    return w / np.linalg.norm(w)


def predict_lda(X, y, w, X_new):
    z = X @ w
    z0, z1 = z[y == 0].mean(), z[y == 1].mean()
    return (X_new @ w - (z0 + z1) / 2) * (z1 - z0) >= 0


def lda_projection(X, y, n_components):
    members = (y[:, None] == np.unique(y)).astype(float)
    centred = X - X.mean(axis=0)
    sums = members.T @ centred
    Sb = sums.T @ (sums / members.sum(axis=0)[:, None])
    Sw = centred.T @ centred - Sb
    whiten = np.linalg.inv(np.linalg.cholesky(Sw))
    _, vectors = np.linalg.eigh(whiten @ Sb @ whiten.T)
    return whiten.T @ vectors[:, -n_components:]
