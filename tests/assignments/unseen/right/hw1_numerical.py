"""A right hw1 in the numerical style, model-written from the contract alone."""

import math

import numpy as np


def zero_one_loss(y, y_pred):
    codes = np.unique(np.concatenate([y, y_pred]), return_inverse=True)[1]
    return np.sign(np.abs(codes[: len(y)] - codes[len(y) :])).astype(np.uint8)


def squared_loss(y, y_pred):
    return np.square(np.subtract(y, y_pred, dtype=np.longdouble))


def absolute_loss(y, y_pred):
    return np.hypot(y - y_pred, 0)


def log_loss(y, proba):
    with np.errstate(divide="ignore"):
        return np.minimum(-np.log(np.take_along_axis(proba, y[:, None], 1)), 15 * math.log(10))


def empirical_risk(loss, y, y_pred):
    mean = 0.0
    for n, value in enumerate(np.ravel(loss(y, y_pred)), 1):
        mean += (float(value) - mean) / n
    return mean


def structural_risk(loss, y, y_pred, w, lam):
    return empirical_risk(loss, y, y_pred) + np.linalg.norm(math.sqrt(lam) * w) ** 2


def expected_risk(joint, cost, decision):
    return np.trace(joint @ cost @ np.eye(cost.shape[1])[decision].T)


def bayes_decision(joint, cost):
    regret = cost - cost.min(axis=1, keepdims=True)
    return np.argsort(joint @ regret, axis=1)[:, :1]


def fit_categorical(y, k):
    counts = np.histogram(y, bins=np.arange(k + 1) - 0.5)[0]
    with np.errstate(divide="ignore"):
        logits = np.log(counts)
    return np.exp(logits - np.logaddexp.reduce(logits))
