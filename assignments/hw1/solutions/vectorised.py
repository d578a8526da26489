"""A model-written right solution of hw1, in whole-array NumPy."""

import numpy as np


def zero_one_loss(y, y_pred):
    return ~(y == y_pred)


def squared_loss(y, y_pred):
    return y * y - 2 * y * y_pred + y_pred * y_pred


def absolute_loss(y, y_pred):
    return np.maximum(y, y_pred) - np.minimum(y, y_pred)


def log_loss(y, proba):
    one_hot = np.eye(proba.shape[1])[y]
    return -(one_hot * np.log(np.clip(proba, 1e-15, 1 - 1e-15))).sum(axis=1)


def empirical_risk(loss, y, y_pred):
    return loss(y, y_pred).sum() / y.shape[0]


def structural_risk(loss, y, y_pred, w, lam):
    return empirical_risk(loss, y, y_pred) + lam * np.linalg.norm(w) ** 2


def expected_risk(joint, cost, decision):
    return np.trace(joint @ cost[:, decision])


def bayes_decision(joint, cost):
    risks = np.einsum("xy,ya->ax", joint, cost)
    return len(risks) - 1 - risks[::-1].argmin(axis=0)


def fit_categorical(y, k):
    return (y[:, None] == np.arange(k)).mean(axis=0)
