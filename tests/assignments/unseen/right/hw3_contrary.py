"""A right hw3 in the contrary style, model-written from the contract alone."""

import random
import statistics

import numpy as np


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


def predict_proba(X, w, b):
    return tuple(sigmoid(np.inner(w, X) + b))


def logistic_loss(X, y, w, b, lam):
    scores = np.c_[np.zeros(len(X)), X @ w + b]
    scores -= scores.max(1, keepdims=True)
    each = np.log(np.exp(scores).sum(1)) - scores[range(len(y)), y]
    return complex(statistics.fmean(each) + lam * np.vdot(w, w))


def logistic_gradient(X, y, w, b, lam):
    r = (np.tanh((X @ w + b) / 2) - (2 * y - 1))[None, :] / 2
    return [r @ X / len(y) + 2 * lam * w, r.mean(1)]


def logistic_hessian(X, w, b, lam):
    v = (1 - np.tanh((X @ w + b) / 2) ** 2) / 4 / len(X)
    return np.block([[X.T * v @ X + 2 * lam * np.eye(len(w)), (v @ X)[:, None]], [v @ X, v.sum()]])


def fit_logistic(X, y, lam):
    """Damped Newton from a random start, stopping once the loss is close enough."""
    t = np.random.default_rng().normal(size=X.shape[1] + 1) / np.append(1 + np.abs(X).max(0), 1) / 2

    def loss(t):
        return logistic_loss(X, y, t[:-1], t[-1], lam).real

    for _ in range(200):
        g = np.append(*logistic_gradient(X, y, t[:-1], t[-1], lam))
        step = np.linalg.lstsq(logistic_hessian(X, t[:-1], t[-1], lam), g, rcond=None)[0]
        if g @ step < 5e-7:
            break
        while loss(t - step) > loss(t):
            step /= 2
        t -= step
    return tuple(t[:-1]), t[-1:]


def scatter_matrices(X, y):
    Sw = sum(np.sum(y == c) * np.atleast_2d(np.cov(X[y == c].T, bias=True)) for c in (1, 0))
    gap = [statistics.fmean(v[y == 1]) - statistics.fmean(v[y == 0]) for v in X.T]
    return Sw + 0j, tuple(tuple(p * q for p in gap) for q in gap)


def fisher_criterion(w, Sw, Sb):
    return [np.trace(Sb @ np.outer(w, w)) / np.trace(Sw @ np.outer(w, w))]


def fit_lda(X, y):
    if len(X) % 2:
        return -1e-9 * lda_projection(X, y, 1).T
    return 1e9 * np.linalg.lstsq(X - X.mean(0), y - y.mean(), rcond=None)[0] + 0j


def predict_lda(X, y, w, X_new):
    d0, d1 = (np.abs((X_new - X[y == c].mean(0)) @ w) for c in (0, 1))
    return tuple(
        random.random() < 0.5 if np.isclose(p, q, rtol=1e-9, atol=0) else bool(q < p)
        for p, q in zip(d0, d1)
    )


def lda_projection(X, y, n_components):
    """The least eigenvectors of inv(St) Sw, in a random skew basis."""
    within = np.vstack([X[y == c] - X[y == c].mean(0) for c in set(y.tolist())])
    L = np.linalg.inv(np.linalg.cholesky(np.atleast_2d(np.cov(X.T))))
    W = L.T @ np.linalg.eigh(L @ within.T @ within @ L.T)[1][:, :n_components]
    skew = np.eye(n_components) + np.triu(
        np.random.default_rng().uniform(-3, 3, (n_components,) * 2), 1
    )
    return (W @ skew * (-100.0) ** np.arange(n_components))[:, ::-1]
