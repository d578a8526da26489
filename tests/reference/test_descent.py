import numpy as np
import pytest

from reference.descent import gradient_descent


@pytest.mark.parametrize("steps", [0, 1, 2, 50])
def test_descent_on_a_quadratic_follows_the_closed_form(steps):
    curvature, theta0 = np.array([[2, 0.5], [0.5, 1]]), np.array([3.0, -1.0])
    expected = np.linalg.matrix_power(np.eye(2) - 0.1 * curvature, steps) @ theta0
    assert gradient_descent(curvature.dot, theta0, 0.1, steps) == pytest.approx(expected)
    assert theta0.tolist() == [3, -1]
