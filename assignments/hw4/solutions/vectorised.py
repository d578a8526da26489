"""A right solution of hw4, model-written, in whole-array NumPy."""

import numpy as np


def fit_one_vs_rest(fit_binary, X, y):
    W, b = zip(*map(lambda column: fit_binary(X, column), np.unique(y)[:, None] == y))
    return np.vstack(W), np.array(b)


def predict_one_vs_rest(classes, W, b, X):
    proba = 1 / (1 + np.exp(-(W @ X.T + b[:, None])))
    return classes[::-1][proba[::-1].argmax(axis=0)]


def pair_code(k):
    first, second = np.triu_indices(k, 1)
    return (np.eye(k)[first] - np.eye(k)[second]).T


def fit_one_vs_one(fit_binary, X, y):
    classes, index = np.unique(y, return_inverse=True)
    tasks = pair_code(len(classes))[index].T
    W, b = zip(*[fit_binary(X[task != 0], task[task != 0] > 0) for task in tasks])
    return np.stack(W), np.stack(b)


def predict_one_vs_one(classes, W, b, X):
    signs = 2 * (X @ W.T > -b) - 1
    wins_less_losses = signs @ pair_code(len(classes)).T
    return classes[np.argsort(wins_less_losses, axis=1)[:, -1]]


def fit_ecoc(fit_binary, code, X, y):
    classes = np.unique(y)
    W, b = np.empty((code.shape[1], X.shape[1])), np.empty(code.shape[1])
    for j, column in enumerate(code.T):
        ones, zeros = X[np.isin(y, classes[column > 0])], X[np.isin(y, classes[column < 0])]
        W[j], b[j] = fit_binary(
            np.vstack([zeros, ones]), np.repeat([0, 1], [len(zeros), len(ones)])
        )
    return W, b


def ecoc_distances(code, outputs, metric):
    length, agreement = code.shape[1], outputs @ code.T
    if metric == "euclidean":
        return np.sqrt(length - 2 * agreement + (code**2).sum(axis=1))
    return (length - agreement) / 2


def predict_ecoc(classes, code, W, b, X, metric):
    distances = ecoc_distances(code, 2.0 * (X @ W.T + b > 0) - 1, metric)
    return classes[len(classes) - 1 - distances[:, ::-1].argmin(axis=1)]


def rescale_proba(p, m_pos, m_neg):
    with np.errstate(divide="ignore"):
        logit = np.log(p) - np.log1p(-p) + np.log(m_neg / m_pos)
    return 1 / (1 + np.exp(-logit))


def undersample(y, rng):
    order = rng.permutation(len(y))
    count = min(y.sum(), len(y) - y.sum())
    return np.sort(np.r_[order[y[order] == 0][:count], order[y[order] == 1][:count]])


def smote(X, n_new, k, rng):
    squares = (X**2).sum(axis=1)
    distances = squares[:, None] - 2 * X @ X.T + squares
    distances[np.diag_indices(len(X))] = np.inf
    nearest = np.argpartition(distances, k - 1, axis=1)[:, :k]
    t = rng.uniform(size=n_new)[:, None]
    rows = np.arange(n_new) % len(X)
    return t * X[rows] + (1 - t) * X[nearest[rows, rng.choice(k, n_new)]]
