"""A right hw1 in the loops style, model-written from the contract alone."""

import math

import numpy as np


def zero_one_loss(y, y_pred):
    return [0 if a == b else 1 for a, b in zip(y, y_pred)]


def squared_loss(y, y_pred):
    return np.matrix([math.pow(e, 2) for e in absolute_loss(y, y_pred)]).T


def absolute_loss(y, y_pred):
    out = []
    for i in range(len(y)):
        out.append(y[i] - y_pred[i] if y[i] > y_pred[i] else y_pred[i] - y[i])
    return out


def log_loss(y, proba):
    return [[-math.log(max(row[c], 1e-15))] for c, row in zip(y.tolist(), proba.tolist())]


def empirical_risk(loss, y, y_pred):
    total = 0.0
    for value in np.asarray(loss(y, y_pred)).flatten():
        total += value
    return total / len(y)


def structural_risk(loss, y, y_pred, w, lam):
    w = np.matrix(w).T
    return empirical_risk(loss, y, y_pred) + lam * w.T * w


def expected_risk(joint, cost, decision):
    total = 0
    for x in range(len(joint)):
        for y in range(len(joint[x])):
            total += joint[x][y] * cost[y][decision[x]]
    return total


def bayes_decision(joint, cost):
    decision = []
    for x in range(len(joint)):
        risks = [expected_risk(joint[x : x + 1], cost, [a]) for a in range(len(cost[0]))]
        decision.append(risks.index(min(risks)))
    return decision


def fit_categorical(y, k):
    return [list(y).count(c) / len(y) for c in range(k)]
