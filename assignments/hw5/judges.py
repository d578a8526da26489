"""Which choices tie for the best, and the size of the terms that may cancel."""

from typing import Any

import numpy as np

from autograder.checking.expected.base import Expectation
from autograder.course.judges import any_best, close_at_scale
from reference.mdp import action_values


def any_nearest_centre(_: Any, X: np.ndarray, centers: np.ndarray) -> Expectation:
    return any_best(-np.linalg.norm(X[:, None] - centers, axis=2))


def close_to_means(result: np.ndarray, X: np.ndarray, *_: Any) -> Expectation:
    return close_at_scale(result, abs(X).max())


def close_to_returns(
    result: np.ndarray, _: np.ndarray, R: np.ndarray, V: np.ndarray, gamma: float
) -> Expectation:
    return close_at_scale(result, abs(R).max() + gamma * abs(V).max())


def any_best_action(
    _: Any, P: np.ndarray, R: np.ndarray, V: np.ndarray, gamma: float
) -> Expectation:
    return any_best(action_values(P, R, V, gamma))
