"""A right hw1 in the vectorised style, model-written from the contract alone."""

import numpy as np


def zero_one_loss(y, y_pred):
    return (y != y_pred).astype(float)


def squared_loss(y, y_pred):
    return (y - y_pred) ** 2


def absolute_loss(y, y_pred):
    return np.abs(y - y_pred)


def log_loss(y, proba):
    return -np.log(np.clip(proba[np.arange(len(y)), y], 1e-15, 1))


def empirical_risk(loss, y, y_pred):
    return loss(y, y_pred).mean()


def structural_risk(loss, y, y_pred, w, lam):
    return empirical_risk(loss, y, y_pred) + lam * w @ w


def expected_risk(joint, cost, decision):
    return np.einsum("xy,yx->", joint, cost[:, decision])


def bayes_decision(joint, cost):
    return (joint @ cost).argmin(axis=1)


def fit_categorical(y, k):
    return np.bincount(y, minlength=k) / y.size
