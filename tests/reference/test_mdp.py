import numpy as np
import pytest
from scipy.optimize import linprog

from assignments.hw5.experiments import _gridworld
from reference.mdp import action_values, evaluate_policy, greedy_policy, value_iteration


@pytest.fixture(scope="module")
def book(course):
    path = course.root / "assignments" / "data" / "gridworld_5x5.csv"
    return np.genfromtxt(path, delimiter=",", names=True, encoding="utf-8")


def test_the_gridworld_has_sutton_and_bartos_values(book):
    P, R = _gridworld()
    for name, V in [
        ("v_random", evaluate_policy(P, R, np.full((25, 4), 0.25), 0.9)),
        ("v_optimal", value_iteration(P, R, 0.9)),
    ]:
        assert V.round(1) == pytest.approx(book[f"{name}_printed"])
        assert pytest.approx(book[name], abs=1e-7) == V


def test_sixteen_states_of_the_gridworld_have_tied_actions(book):
    Q = action_values(*_gridworld(), book["v_optimal"], 0.9)
    assert (np.diff(np.sort(Q)[:, -2:]) < 1e-6).sum() == 16


@pytest.mark.parametrize("gamma", [0, 0.5, 0.95])
def test_optimal_values_solve_the_linear_programme(gamma):
    rng = np.random.default_rng(0)
    P, R = rng.dirichlet(np.ones(6), (3, 6)), rng.uniform(-900, 900, (3, 6, 6))
    # The least V that no action improves on.
    constraints = np.concatenate(gamma * P - np.eye(6))
    least = linprog(np.ones(6), constraints, -(P * R).sum(axis=2).ravel(), bounds=(None, None)).x
    assert value_iteration(P, R, gamma) == pytest.approx(least, abs=1e-6)
    policy = np.eye(3)[greedy_policy(P, R, least, gamma)]
    assert evaluate_policy(P, R, policy, gamma) == pytest.approx(least, abs=1e-6)
