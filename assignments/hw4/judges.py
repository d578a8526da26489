"""Which labels tie for the best, and what a random answer may hold."""

from typing import Any

import numpy as np

from autograder.checking.expected.base import Expectation
from autograder.checking.expected.chance import RandomPoints, RandomRows
from autograder.course.judges import any_best
from reference.ecoc import ecoc_distances
from reference.imbalance import _distances_to_others
from reference.multiclass import _votes


def any_top_score(
    _: Any, classes: np.ndarray, W: np.ndarray, b: np.ndarray, X: np.ndarray
) -> Expectation:
    return any_best(X @ W.T + b, classes)


def any_most_voted(
    _: Any, classes: np.ndarray, W: np.ndarray, b: np.ndarray, X: np.ndarray
) -> Expectation:
    return any_best(_votes(X @ W.T + b > 0, len(classes)), classes)


def any_nearest_word(
    _: Any,
    classes: np.ndarray,
    code: np.ndarray,
    W: np.ndarray,
    b: np.ndarray,
    X: np.ndarray,
    metric: str,
) -> Expectation:
    return any_best(-ecoc_distances(code, np.where(X @ W.T + b > 0, 1, -1), metric), classes)


def balanced_rows(_: Any, y: np.ndarray, *__: Any) -> Expectation:
    kept = y == np.bincount(y).argmin()
    # Where nearly all rows are drawn, two dozen seeds expose one that never is.
    return RandomRows(kept, int(kept.sum()), draws=25 if 2 * kept.sum() < len(y) else 1)


def between_neighbours(_: Any, X: np.ndarray, n_new: int, k: int, *__: Any) -> Expectation:
    m = len(X)
    distances = _distances_to_others(X)
    joined = distances <= np.sort(distances, axis=1)[:, [k - 1]] * (1 + 1e-9)
    overlapping = not distances.all() or _three_in_line(X, joined)
    # Tied neighbours may be shared out in any way, and so may a last, partial round of the rows.
    balanced = n_new % m == 0 and bool(joined.sum() == m * k)
    # A few points say little, so they are drawn with more seeds.
    return RandomPoints(X, joined, n_new, overlapping, balanced, draws=3 if n_new > 9 else 5)


def _three_in_line(X: np.ndarray, joined: np.ndarray) -> bool:
    """Whether some row lies on a segment that joins two others, which may then overlap."""
    direct = np.linalg.norm(X[:, None] - X, axis=2)
    starts, ends = np.nonzero(joined)
    on_the_way = direct[starts] + direct[ends] <= direct[starts, ends, None] * (1 + 1e-9)
    return bool((on_the_way.sum(axis=1) > 2).any())
