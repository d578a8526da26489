"""How decisions and their risk are judged."""

import numpy as np

from autograder.checking.expected.base import Expectation
from autograder.course.judges import any_best, close_at_scale
from reference.risk import expected_risk


def close_to_risk(
    risk: float, joint: np.ndarray, cost: np.ndarray, decision: np.ndarray
) -> Expectation:
    # Costs of both signs may cancel.
    return close_at_scale(risk, expected_risk(joint, np.abs(cost), decision))


def any_cheapest_action(_: np.ndarray, joint: np.ndarray, cost: np.ndarray) -> Expectation:
    return any_best(-joint @ cost)
