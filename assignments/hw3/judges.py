"""Judges that need more than the reference's answer."""

from typing import Any

import numpy as np

from autograder.checking.expected.base import Expectation
from autograder.checking.expected.values import Parts
from autograder.course.judges import OF_SCALE, any_best, close_at_scale, near_minimum
from reference.logistic import logistic_hessian, predict_proba

# A probability may be this far off, however small it is: 1 - p and tanh lose the tiny ones.
PROBABILITY_FLOOR = 1e-11
# The contract's 1e-6, and room for the error of the quadratic model that measures it.
LOSS_GAP = 1.03e-6


def probabilities(result: np.ndarray, *_: Any) -> Expectation:
    return close_at_scale(result, PROBABILITY_FLOOR / OF_SCALE)


def gradient(
    result: tuple[np.ndarray, float],
    X: np.ndarray,
    y: np.ndarray,
    w: np.ndarray,
    b: float,
    _: float,
) -> Expectation:
    (dw, db), sizes = result, _term_sizes(X, w, b)
    return Parts((close_at_scale(dw, sizes @ np.abs(X)), close_at_scale(db, sizes.sum())))


def hessian(result: np.ndarray, X: np.ndarray, w: np.ndarray, b: float, _: float) -> Expectation:
    rows = np.abs(np.column_stack([X, np.ones(len(X))]))
    return close_at_scale(result, (rows.T * _term_sizes(X, w, b)) @ rows)


def least_loss(
    result: tuple[np.ndarray, float], X: np.ndarray, y: np.ndarray, lam: float
) -> Expectation:
    return near_minimum(result, logistic_hessian(X, *result, lam), LOSS_GAP)


def scatter(result: tuple[np.ndarray, np.ndarray], X: np.ndarray, y: np.ndarray) -> Expectation:
    """Each entry at the scale of its own two columns."""
    (Sw, Sb), scale = result, np.outer(X.std(axis=0), X.std(axis=0))
    return Parts((close_at_scale(Sw, len(X) * scale), close_at_scale(Sb, scale)))


def ratio(result: float, w: np.ndarray, Sw: np.ndarray, Sb: np.ndarray) -> Expectation:
    """The terms of wᵀSb w cancel where the projected means coincide."""
    return close_at_scale(result, 1e-3 * (np.abs(w) @ np.abs(Sb) @ np.abs(w)) / (w @ Sw @ w))


def nearer_mean(
    _: np.ndarray, X: np.ndarray, y: np.ndarray, w: np.ndarray, X_new: np.ndarray
) -> Expectation:
    distances = [np.abs((X_new - X[y == label].mean(axis=0)) @ w) for label in (0, 1)]
    return any_best(-np.column_stack(distances))


def _term_sizes(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """A scale for each row's share of a mean, where p - y or 1 - p may cancel.

    It forgives what `probabilities` does at 0, and a relative 2e-8, so that a harmless epsilon in
    a sigmoid that passed is not charged to the functions that call it.
    """
    return (2e-8 * predict_proba(X, w, b) + PROBABILITY_FLOOR) / OF_SCALE / len(X)
