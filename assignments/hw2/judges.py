"""How fits are judged. Where terms may cancel, the allowance follows their size."""

import numpy as np

from autograder.checking.expected.base import Expectation
from autograder.checking.expected.geometry import NearMinimum
from autograder.checking.expected.values import Parts
from autograder.course.judges import RELATIVE, close_at_scale

Fit = tuple[np.ndarray, float]


def close_predictions(y: np.ndarray, X: np.ndarray, w: np.ndarray, b: float) -> Expectation:
    return close_at_scale(y, abs(X) @ abs(w) + abs(b))


def close_gradient(
    gradient: tuple[float, float], x: np.ndarray, y: np.ndarray, w: float, b: float
) -> Expectation:
    terms = 2 * (abs(w * x) + abs(b) + abs(y))
    dw, db = gradient
    return Parts((close_at_scale(dw, terms @ abs(x)), close_at_scale(db, terms.sum())))


def close_fit(fit: Fit, X: np.ndarray, y: np.ndarray, *_: float) -> Expectation:
    """The one minimiser. A weight is measured against the slope that would span y."""
    w, b = fit
    height, width = abs(y).max(), abs(X).max(axis=0)
    slope = height / np.where(width, width, 1)
    return Parts((close_at_scale(w, slope), close_at_scale(b, height + np.dot(width, abs(w)))))


def any_least_squares_fit(fit: Fit, X: np.ndarray, y: np.ndarray) -> Expectation:
    """All minimisers make the same predictions, so only directions that change them count."""
    w, b = fit
    A = np.column_stack([X, np.ones(len(y))])
    _, lengths, directions = np.linalg.svd(A, full_matrices=False)
    rank = np.linalg.matrix_rank(A)
    radius = RELATIVE * np.linalg.norm(abs(X) @ abs(w) + abs(b))
    return NearMinimum((w, np.array(b)), lengths[:rank, None] * directions[:rank] / radius)


def close_columns(X: np.ndarray, *_: object) -> Expectation:
    """Powers differ so much in size that each column is its own scale."""
    return close_at_scale(X, abs(X).max(axis=0))
