"""A right hw3 in the textbook style, model-written from the contract alone."""

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def predict_proba(X, w, b):
    """One minus equation 3.24."""
    return 1 - 1 / (1 + np.exp(X.dot(w) + b))


def logistic_loss(X, y, w, b, lam):
    z = X.dot(w) + b
    return np.mean(np.maximum(z, 0) - y * z + np.log(1 + np.exp(-abs(z)))) + lam * np.sum(w**2)


def logistic_gradient(X, y, w, b, lam):
    p = predict_proba(X, w, b)
    w *= 2 * lam
    w += (X.T.dot(p) - X.T.dot(y)) / len(y)
    return w, p.mean() - y.mean()


def logistic_hessian(X, w, b, lam):
    A, p = np.hstack([X, np.ones((len(X), 1))]), predict_proba(X, w, b)
    H = A.T @ np.diag(p - p**2) @ A / len(X)
    H[:-1, :-1] += 2 * lam * np.eye(len(w))
    return H


def fit_logistic(X, y, lam):
    beta = np.zeros(X.shape[1] + 1)
    for _ in range(100):
        g = np.append(*logistic_gradient(X, y, beta[:-1].copy(), beta[-1], lam))
        beta -= np.linalg.inv(logistic_hessian(X, beta[:-1], beta[-1], lam)) @ g
    return beta[:-1], beta[-1]


def scatter_matrices(X, y):
    m0, m1 = X[y == 0].mean(0), X[y == 1].mean(0)
    Sw = X.T @ X - sum(y == 0) * np.outer(m0, m0) - sum(y == 1) * np.outer(m1, m1)
    return Sw, np.outer(m0, m0) - np.outer(m0, m1) - np.outer(m1, m0) + np.outer(m1, m1)


def fisher_criterion(w, Sw, Sb):
    w /= np.linalg.norm(w)
    return np.sum(np.outer(w, w) * Sb) / np.sum(np.outer(w, w) * Sw)


def fit_lda(X, y):
    Sw, Sb = scatter_matrices(X, y)
    values, vectors = np.linalg.eig(np.linalg.inv(Sw) @ Sb)
    return vectors[:, np.argmax(values)]


def predict_lda(X, y, w, X_new):
    c0, c1 = (X @ w)[y == 0].mean(), (X @ w)[y == 1].mean()
    return np.where(2 * (X_new @ w) * (c1 - c0) > c1**2 - c0**2, 1.0, 0.0)


def lda_projection(X, y, n_components):
    X -= X.mean(0)
    St = X.T @ X
    for c in np.unique(y):
        X[y == c] -= X[y == c].mean(0)
    Sw = X.T @ X
    values, vectors = np.linalg.eig(np.linalg.inv(Sw) @ (St - Sw))
    return vectors[:, np.argsort(values)[::-1][:n_components]]
