"""A right hw3 in the vectorised style, model-written from the contract alone."""

import numpy as np


def sigmoid(z):
    e = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, e) / (1 + e)


def predict_proba(X, w, b):
    return sigmoid(X @ w + b)


def logistic_loss(X, y, w, b, lam):
    z = X @ w + b
    return np.mean(np.logaddexp(0, z) - y * z) + lam * w @ w


def logistic_gradient(X, y, w, b, lam):
    r = predict_proba(X, w, b) - y
    return X.T @ r / len(y) + 2 * lam * w, r.mean()


def logistic_hessian(X, w, b, lam):
    A, p = np.c_[X, np.ones(len(X))], predict_proba(X, w, b)
    return np.einsum("i,ij,ik->jk", p * (1 - p), A, A) / len(X) + np.diag([2 * lam] * len(w) + [0])


def fit_logistic(X, y, lam):
    t = np.zeros(X.shape[1] + 1)
    for _ in range(100):
        g = np.append(*logistic_gradient(X, y, t[:-1], t[-1], lam))
        if np.linalg.norm(g) < 1e-6:
            break
        t = t - np.linalg.solve(logistic_hessian(X, t[:-1], t[-1], lam), g)
    return t[:-1], t[-1]


def scatter_matrices(X, y):
    means = np.array([X[y == 0].mean(0), X[y == 1].mean(0)])
    Z = X - means[y]
    return Z.T @ Z, np.outer(means[0] - means[1], means[0] - means[1])


def fisher_criterion(w, Sw, Sb):
    return (w @ Sb @ w) / (w @ Sw @ w)


def fit_lda(X, y):
    return np.linalg.solve(scatter_matrices(X, y)[0], X[y == 1].mean(0) - X[y == 0].mean(0))


def predict_lda(X, y, w, X_new):
    return np.abs((X_new @ w)[:, None] - [X[y == c].mean(0) @ w for c in (0, 1)]).argmin(1)


def lda_projection(X, y, n_components):
    classes, index = np.unique(y, return_inverse=True)
    M = np.array([X[y == c].mean(0) for c in classes])[index]
    values, vectors = np.linalg.eig(
        np.linalg.solve((X - M).T @ (X - M), (M - X.mean(0)).T @ (M - X.mean(0)))
    )
    return vectors[:, np.argsort(-values.real)[:n_components]].real
