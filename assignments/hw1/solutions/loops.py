"""A model-written right solution of hw1, in plain loops with lists and np.matrix."""

import math
from collections import Counter

import numpy as np


def zero_one_loss(y, y_pred):
    return [0 if truth == guess else 1 for truth, guess in zip(y, y_pred)]


def squared_loss(y, y_pred):
    losses = []
    for i in range(len(y)):
        losses.append(math.pow(y_pred[i] - y[i], 2))
    return np.matrix(losses).T


def absolute_loss(y, y_pred):
    return tuple(a - b if a > b else b - a for a, b in zip(y, y_pred))


def log_loss(y, proba):
    losses = []
    for label, row in zip(y, proba):
        p = row[label]
        if p < 1e-15:
            p = 1e-15
        losses.append(math.log(1 / p))
    return losses


def empirical_risk(loss, y, y_pred):
    total = 0
    for value in loss(y, y_pred):
        total += value
    return total / len(y)


def structural_risk(loss, y, y_pred, w, lam):
    row = np.matrix(w)
    return empirical_risk(loss, y, y_pred) + lam * row * row.T


def expected_risk(joint, cost, decision):
    total = 0.0
    for x in range(len(joint)):
        for y in range(len(cost)):
            total += joint[x][y] * cost[y][decision[x]]
    return total


def bayes_decision(joint, cost):
    decision = [0] * len(joint)
    for x in range(len(joint)):
        risks = []
        for action in range(len(cost[0])):
            decision[x] = action
            risks.append(expected_risk(joint, cost, decision))
        decision[x] = risks.index(min(risks))
    return decision


def fit_categorical(y, k):
    counts = Counter(y.tolist())
    return [counts[label] / len(y) for label in range(k)]
