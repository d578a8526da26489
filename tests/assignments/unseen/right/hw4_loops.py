"""A right hw4 in the loops style, model-written from the contract alone."""

import math
from collections import Counter

import numpy as np


def scores(W, b, row):
    return [sum(p * q for p, q in zip(W[i], row)) + b[i] for i in range(len(W))]


def fit_one_vs_rest(fit_binary, X, y):
    W, b = [], []
    for c in sorted(set(y)):
        w, bias = fit_binary(X, [1 if label == c else 0 for label in y])
        W.append(w)
        b.append([bias])
    return np.matrix(W), b


def predict_one_vs_rest(classes, W, b, X):
    return [max(zip(scores(W, b, row), classes))[1] for row in X]


def fit_one_vs_one(fit_binary, X, y):
    classes, W, b = sorted(set(y.tolist())), [], []
    for i in range(len(classes)):
        for j in range(i + 1, len(classes)):
            first = [list(X[n]) for n in range(len(y)) if y[n] == classes[i]]
            second = [list(X[n]) for n in range(len(y)) if y[n] == classes[j]]
            w, bias = fit_binary(first + second, [1] * len(first) + [0] * len(second))
            W.append(list(w))
            b.append(bias)
    return [W, b]


def predict_one_vs_one(classes, W, b, X):
    out = []
    for row in X:
        s, votes = scores(W, b, row), Counter()
        for i in range(len(classes)):
            for j in range(i + 1, len(classes)):
                votes[classes[i] if s.pop(0) > 0 else classes[j]] += 1
        out.append([votes.most_common(1)[0][0]])
    return out


def fit_ecoc(fit_binary, code, X, y):
    classes, W, b = sorted(set(y)), [], []
    for column in range(len(code[0])):
        rows, labels = [], []
        for row, label in zip(X, y):
            sign = code[classes.index(label)][column]
            if sign:
                rows.append(row)
                labels.append(sign == 1)
        w, bias = fit_binary(rows, labels)
        W.append(w)
        b.append(bias)
    return W, np.matrix(b).T


def ecoc_distances(code, outputs, metric):
    if metric == "euclidean":
        return [[math.dist(word, out) for word in code] for out in outputs]
    return [
        [sum(0.5 if c == 0 else int(c != o) for c, o in zip(word, out)) for word in code]
        for out in outputs
    ]


def predict_ecoc(classes, code, W, b, X, metric):
    out = []
    for row in X:
        d = ecoc_distances(code, [[1 if s > 0 else -1 for s in scores(W, b, row)]], metric)[0]
        out.append(classes[d.index(min(d))])
    return np.matrix(out).T


def rescale_proba(p, m_pos, m_neg):
    out = []
    for v in p:
        if v == 1:
            out.append(1)
        else:
            odds = v / (1 - v) * m_neg / m_pos
            out.append(odds / (1 + odds))
    return out


def undersample(y, rng):
    ones = [i for i in range(len(y)) if y[i] == 1]
    zeros = [i for i in range(len(y)) if y[i] == 0]
    while len(ones) != len(zeros):
        longer = ones if len(ones) > len(zeros) else zeros
        longer.pop(rng.integers(len(longer)))
    return sorted(ones + zeros)


def smote(X, n_new, k, rng):
    out = []
    for _ in range(n_new):
        i = rng.integers(0, len(X))
        near = sorted((math.dist(X[i], X[j]), j) for j in range(len(X)) if j != i)[:k]
        j = rng.choice([j for _, j in near])
        gap = rng.uniform(0, 1)
        out.append([p + gap * (q - p) for p, q in zip(X[i], X[j])])
    return out
