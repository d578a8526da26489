"""A right hw4 in the textbook style, model-written from the contract alone."""

import itertools

import numpy as np


def fit_one_vs_rest(fit_binary, X, y):
    classes = np.unique(y)
    W, b, target = np.zeros((len(classes), X.shape[1])), np.zeros(len(classes)), np.zeros(len(y))
    for i, c in enumerate(classes):
        target[:] = y == c
        W[i], b[i] = fit_binary(X, target)
    return W, b


def predict_one_vs_rest(classes, W, b, X):
    return classes[np.argmax(np.c_[W, b] @ np.c_[X, np.ones(len(X))].T, axis=0)]


def fit_one_vs_one(fit_binary, X, y):
    rows = []
    for first, second in itertools.combinations(np.unique(y), 2):
        data = np.vstack([X[y == second], X[y == first]])
        rows.append(
            np.append(
                *fit_binary(data, np.r_[np.zeros(sum(y == second)), np.ones(sum(y == first))])
            )
        )
    return np.array(rows)[:, :-1], np.array(rows)[:, -1]


def predict_one_vs_one(classes, W, b, X):
    votes = np.zeros((len(X), len(classes)))
    for n, (i, j) in enumerate(itertools.combinations(range(len(classes)), 2)):
        positive = X.dot(W[n]) > -b[n]
        votes[positive, i] += 1
        votes[~positive, j] += 1
    return classes[votes.argmax(1)]


def fit_ecoc(fit_binary, code, X, y):
    index = np.searchsorted(np.unique(y), y)
    code += 1
    fits = [fit_binary(X[t != 1], t[t != 1] / 2) for t in code[index].T]
    return np.vstack([f[0] for f in fits]), np.hstack([f[1] for f in fits])


def ecoc_distances(code, outputs, metric):
    if metric == "hamming":
        return (code.shape[1] - outputs @ code.T) / 2
    return np.sqrt((outputs**2).sum(1)[:, None] - 2 * outputs @ code.T + (code**2).sum(1))


def predict_ecoc(classes, code, W, b, X, metric):
    outputs = X @ W.T + b
    outputs[outputs > 0] = 1
    outputs[outputs <= 0] = -1
    return classes[np.argmin(ecoc_distances(code, outputs, metric), axis=1)]


def rescale_proba(p, m_pos, m_neg):
    inside = p < 1
    p[inside] = 1 - 1 / (1 + p[inside] / (1 - p[inside]) * m_neg / m_pos)
    return p


def undersample(y, rng):
    positive, negative = np.where(y == 1)[0], np.where(y == 0)[0]
    rng.shuffle(positive)
    rng.shuffle(negative)
    n = min(len(positive), len(negative))
    return np.concatenate([positive[:n], negative[:n]])


def smote(X, n_new, k, rng):
    """As in the paper: an equal share from every row, and the remainder from random distinct rows."""
    D = (X**2).sum(1)[:, None] + (X**2).sum(1) - 2 * X @ X.T
    np.fill_diagonal(D, -np.inf)
    near = np.argsort(D, axis=1)[:, 1 : k + 1]
    rows = np.r_[
        np.repeat(np.arange(len(X)), n_new // len(X)), rng.permutation(len(X))[: n_new % len(X)]
    ]
    out = np.zeros((n_new, X.shape[1]))
    for n, i in enumerate(rows):
        gap = rng.random()
        out[n] = (1 - gap) * X[i] + gap * X[near[i, rng.integers(k)]]
    return out
