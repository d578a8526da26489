"""A right hw1 in the contrary style, model-written from the contract alone."""

import random
import statistics
from collections import Counter
from fractions import Fraction

import numpy as np


def zero_one_loss(y, y_pred):
    return tuple(a != b for a, b in zip(y.tolist(), y_pred.tolist()))


def squared_loss(y, y_pred):
    return absolute_loss(y, y_pred) ** 2 + 0j


def absolute_loss(y, y_pred):
    return np.ptp(np.stack([y, y_pred]), axis=0)[None, :]


def log_loss(y, proba):
    return np.log2(1 / np.fmax(np.diag(proba[:, y]), 1e-15)) / np.log2(np.e)


def empirical_risk(loss, y, y_pred):
    return structural_risk(loss, y, y_pred, np.zeros(1), 0)


def structural_risk(loss, y, y_pred, w, lam):
    each = [np.asarray(loss(y[i : i + 1], y_pred[i : i + 1])).item() for i in range(len(y))]
    return statistics.fmean(np.real(each)) + lam * sum(v * v for v in w)


def expected_risk(joint, cost, decision):
    return float(
        sum(
            Fraction(float(p)) * Fraction(float(cost[y, decision[x]]))
            for (x, y), p in np.ndenumerate(joint)
        )
    )


def bayes_decision(joint, cost):
    return tuple(
        float(random.choice(np.flatnonzero(np.isclose(r, r.min(), rtol=1e-12, atol=0))))
        for r in joint @ cost
    )


def fit_categorical(y, k):
    counts = Counter(y.tolist())
    return [Fraction(counts[c], len(y)) for c in range(k)]
