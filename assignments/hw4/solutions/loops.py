"""A right solution of hw4, model-written, in plain loops with lists and np.matrix."""

import math
import random
from collections import Counter

import numpy as np


def score(w, b, x):
    return sum(wj * xj for wj, xj in zip(w, x)) + b


def fit_one_vs_rest(fit_binary, X, y):
    W, b = [], []
    for label in sorted(set(y.tolist())):
        w, bias = fit_binary(X.tolist(), [1 if other == label else 0 for other in y])
        W.append(list(w))
        b.append(bias)
    return W, b


def predict_one_vs_rest(classes, W, b, X):
    labels = []
    for x in X:
        labels.append(max((score(W[i], b[i], x), classes[i]) for i in range(len(classes)))[1])
    return labels


def fit_one_vs_one(fit_binary, X, y):
    classes = sorted(set(y.tolist()))
    W, b = [], []
    for i in range(len(classes)):
        for j in range(i + 1, len(classes)):
            first = [list(x) for x, label in zip(X, y) if label == classes[i]]
            second = [list(x) for x, label in zip(X, y) if label == classes[j]]
            w, bias = fit_binary(first + second, [True] * len(first) + [False] * len(second))
            W.append(w)
            b.append(bias)
    return np.matrix(W), np.matrix(b).T


def predict_one_vs_one(classes, W, b, X):
    labels = []
    for x in X.tolist():
        votes, row = Counter(), 0
        for i in range(len(classes)):
            for j in range(i + 1, len(classes)):
                votes[classes[i] if score(W[row].tolist(), b[row], x) > 0 else classes[j]] += 1
                row += 1
        labels.append(votes.most_common(1)[0][0])
    return labels


def fit_ecoc(fit_binary, code, X, y):
    word = dict(zip(sorted(set(y.tolist())), code.tolist()))
    W, b = [], []
    for column in range(len(code[0])):
        rows = [i for i in reversed(range(len(y))) if word[y[i]][column] != 0]
        w, bias = fit_binary(np.matrix(X)[rows], [(word[y[i]][column] + 1) // 2 for i in rows])
        W.append(w)
        b.append(bias)
    return [W, b]


def ecoc_distances(code, outputs, metric):
    table = []
    for output in outputs:
        table.append([])
        for word in code:
            if metric == "hamming":
                table[-1].append(sum(0.5 if c == 0 else int(c != o) for c, o in zip(word, output)))
            else:
                table[-1].append(math.dist(word, output))
    return table


def predict_ecoc(classes, code, W, b, X, metric):
    labels = []
    for x in X:
        output = [1 if score(w, bias, x) > 0 else -1 for w, bias in zip(W, b)]
        distances = list(ecoc_distances(code, [output], metric)[0])
        labels.append(classes[distances.index(min(distances))])
    return tuple(labels)


def rescale_proba(p, m_pos, m_neg):
    result = []
    for value in p:
        if value == 1:
            result.append(1)
        else:
            odds = value / (1 - value) * m_neg / m_pos
            result.append(1 - 1 / (1 + odds))
    return result


def undersample(y, rng):
    rows = {0: [], 1: []}
    for i, label in enumerate(y.tolist()):
        rows[label].append(i)
    rare = 0 if len(rows[0]) < len(rows[1]) else 1
    chooser = random.Random(int(rng.integers(2**31)))
    return chooser.sample(rows[1 - rare], len(rows[rare])) + rows[rare]


def smote(X, n_new, k, rng):
    rows, points = X.tolist(), []
    for _ in range(n_new):
        i = rng.integers(len(rows))
        others = rows[:i] + rows[i + 1 :]
        others.sort(key=lambda other: math.dist(other, rows[i]), reverse=True)
        partner, t = others[-1 - rng.integers(k)], rng.random()
        points.append([a + t * (b - a) for a, b in zip(rows[i], partner)])
    return np.matrix(points)
