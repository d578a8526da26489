"""A right hw4 in the vectorised style, model-written from the contract alone."""

import numpy as np


def stack(fits):
    W, b = zip(*fits)
    return np.array(W), np.array(b)


def fit_one_vs_rest(fit_binary, X, y):
    return stack(fit_binary(X, (y == c).astype(int)) for c in np.unique(y))


def predict_one_vs_rest(classes, W, b, X):
    return classes[(X @ W.T + b).argmax(1)]


def fit_one_vs_one(fit_binary, X, y):
    classes = np.unique(y)
    pairs = classes[np.transpose(np.triu_indices(len(classes), 1))]
    return stack(fit_binary(X[np.isin(y, p)], y[np.isin(y, p)] == p[0]) for p in pairs)


def predict_one_vs_one(classes, W, b, X):
    winners = np.where(X @ W.T + b > 0, *np.triu_indices(len(classes), 1))
    return classes[np.eye(len(classes))[winners].sum(1).argmax(1)]


def fit_ecoc(fit_binary, code, X, y):
    return stack(
        fit_binary(X[t != 0], t[t != 0] > 0) for t in code[np.unique(y, return_inverse=True)[1]].T
    )


def ecoc_distances(code, outputs, metric):
    return np.linalg.norm(outputs[:, None] - code, ord=1 if metric == "hamming" else 2, axis=2) / (
        2 if metric == "hamming" else 1
    )


def predict_ecoc(classes, code, W, b, X, metric):
    return classes[ecoc_distances(code, np.where(X @ W.T + b > 0, 1, -1), metric).argmin(1)]


def rescale_proba(p, m_pos, m_neg):
    return p * m_neg / (p * m_neg + (1 - p) * m_pos)


def undersample(y, rng):
    rare, common = sorted([np.flatnonzero(y == 0), np.flatnonzero(y == 1)], key=len)
    return np.r_[rare, rng.choice(common, len(rare), replace=False)]


def smote(X, n_new, k, rng):
    D = np.linalg.norm(X[:, None] - X, axis=2)
    np.fill_diagonal(D, np.inf)
    i = rng.integers(len(X), size=n_new)
    j = np.argsort(D)[i, rng.integers(k, size=n_new)]
    return X[i] + rng.random((n_new, 1)) * (X[j] - X[i])
