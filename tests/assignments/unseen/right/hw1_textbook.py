"""A right hw1 in the textbook style, model-written from the contract alone."""

import numpy as np


def zero_one_loss(y, y_pred):
    return 1 - (y == y_pred)


def squared_loss(y, y_pred):
    return y * y - 2 * y * y_pred + y_pred * y_pred


def absolute_loss(y, y_pred):
    y -= y_pred
    y[y < 0] *= -1
    return y


def log_loss(y, proba):
    proba[proba < 1e-15] = 1e-15
    return -(np.eye(proba.shape[1])[y] * np.log(proba)).sum(axis=1)


def empirical_risk(loss, y, y_pred):
    return 1 / len(y) * np.sum(loss(y, y_pred))


def structural_risk(loss, y, y_pred, w, lam):
    w **= 2
    return 1 / len(y) * np.sum(loss(y, y_pred)) + lam * w.sum()


def expected_risk(joint, cost, decision):
    joint *= cost.T[decision]
    return joint.sum()


def bayes_decision(joint, cost):
    marginal = joint.sum(axis=1, keepdims=True)
    joint /= np.where(marginal > 0, marginal, 1)
    return np.argmin(joint.dot(cost), axis=1)


def fit_categorical(y, k):
    p = np.zeros(k)
    for c in y:
        p[c] += 1 / len(y)
    p[-1] = 1 - p[:-1].sum()
    return p
