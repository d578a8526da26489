"""Losses that are passed to students' functions. None is symmetric, and none is a question."""

import numpy as np


def pinball(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    shortfall = np.subtract(y, y_pred)
    return np.where(shortfall > 0, 0.75, -0.25) * shortfall


def grocers_loss(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    sold_unripe = (np.asarray(y) == "unripe") & (np.asarray(y_pred) == "ripe")
    wasted = (np.asarray(y) == "ripe") & (np.asarray(y_pred) == "unripe")
    return 5 * sold_unripe + wasted


def overrating(y: np.ndarray, proba: np.ndarray) -> np.ndarray:
    grades = np.arange(np.shape(proba)[-1])
    return np.sum(proba, axis=-1, where=grades > np.expand_dims(y, -1))
