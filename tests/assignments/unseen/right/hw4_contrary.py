"""A right hw4 in the contrary style, model-written from the contract alone."""

import itertools
import random
import statistics
from fractions import Fraction

import numpy as np


def pair_code(k):
    return np.array(
        [[(c == i) - (c == j) for i, j in itertools.combinations(range(k), 2)] for c in range(k)]
    )


def fit_one_vs_rest(fit_binary, X, y):
    return fit_ecoc(fit_binary, 2 * np.eye(len(set(y)), dtype=int) - 1, X, y)


def predict_one_vs_rest(classes, W, b, X):
    return tuple(
        random.choice(classes[np.isclose(z, z.max(), rtol=1e-12, atol=0)].tolist())
        for z in X @ W.T + b
    )


def fit_one_vs_one(fit_binary, X, y):
    return fit_ecoc(fit_binary, pair_code(len(set(y))), X, y)


def predict_one_vs_one(classes, W, b, X):
    return predict_ecoc(classes, pair_code(len(classes)), W, b, X, "hamming")


def fit_ecoc(fit_binary, code, X, y):
    """Last column first, on shuffled rows."""
    word, fits = dict(zip(np.unique(y), code)), []
    for column in reversed(range(code.shape[1])):
        rows = [i for i in random.sample(range(len(y)), len(y)) if word[y[i]][column]]
        fits.insert(0, fit_binary(X[rows], tuple(bool(word[y[i]][column] > 0) for i in rows)))
    return tuple(zip(*fits))


def ecoc_distances(code, outputs, metric):
    wrong, zeros = (outputs[:, None] == -code).sum(2), (code == 0).sum(1)
    return {"hamming": wrong + zeros / 2, "euclidean": np.sqrt(4 * wrong + zeros + 0j)}[metric]


def predict_ecoc(classes, code, W, b, X, metric):
    D = ecoc_distances(code, (-1) ** (X @ W.T + b <= 0), metric).real
    return np.array([random.choice(classes[np.isclose(d, d.min())]) for d in D], dtype=object)


def rescale_proba(p, m_pos, m_neg):
    ratio = Fraction(m_neg) / Fraction(m_pos)
    return tuple(float(v * ratio / (1 + v * (ratio - 1))) for v in map(Fraction, p.tolist()))


def undersample(y, rng):
    chance, common = random.Random(int(rng.integers(2**62))), statistics.mode(y.tolist())
    rows = [i for i, c in enumerate(y) if c != common]
    rows += chance.sample([i for i, c in enumerate(y) if c == common], len(rows))
    chance.shuffle(rows)
    return tuple(map(float, rows))


def smote(X, n_new, k, rng):
    """Rows in turn from the last, with tied neighbours chosen afresh each time."""
    chance, out = random.Random(rng.bytes(16)), []
    for i in itertools.islice(itertools.cycle(reversed(range(len(X)))), n_new):
        gap, d = chance.random(), ((X - X[i]) ** 2).sum(1).tolist()
        others = sorted(set(range(len(X))) - {i}, key=lambda j: (d[j], chance.random()))
        j = chance.choice(others[:k])
        out.append(tuple(X[j] + gap * (X[i] - X[j])))
    return tuple(out)
