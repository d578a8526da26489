"""Known mistakes in gradient descent."""

from collections.abc import Callable

import numpy as np

from reference.descent import gradient_descent

Gradient = Callable[[np.ndarray], np.ndarray]


def climbs(gradient: Gradient, theta0: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """You step along the gradient, which is the way uphill.

    zh: 你沿着梯度的方向更新，而那是函数上升的方向。
    """
    return gradient_descent(gradient, theta0, -rate, steps)


def takes_one_step_too_few(
    gradient: Gradient, theta0: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """You make one update too few. The starting point is not a step.

    zh: 你少更新了一次。初始值不算一步。
    """
    return gradient_descent(gradient, theta0, rate, steps - 1)


def takes_one_step_too_many(
    gradient: Gradient, theta0: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """You make one update too many. With no steps, θ stays where it started.

    zh: 你多更新了一次。步数为 0 时，θ 应停在初始值。
    """
    return gradient_descent(gradient, theta0, rate, steps + 1)


def keeps_first_gradient(
    gradient: Gradient, theta0: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """You use the gradient at the start for every step. It changes as θ moves.

    zh: 你每一步用的都是初始点的梯度。θ 移动之后，梯度也会改变。
    """
    return theta0 - steps * rate * gradient(theta0)


def restarts_each_step(
    gradient: Gradient, theta0: np.ndarray, rate: float, steps: int
) -> np.ndarray:
    """Only one of your updates takes effect. Each should go on from where the last one ended.

    zh: 你的更新只有一次生效。每一步都应从上一步的结果继续。
    """
    return gradient_descent(gradient, theta0, rate, min(steps, 1))


def stops_early(gradient: Gradient, theta0: np.ndarray, rate: float, steps: int) -> np.ndarray:
    """You stop when the gradient looks small. This question asks for every one of the steps.

    zh: 你在梯度看起来很小时就停止了。本题要求走完全部步数。
    """
    theta = theta0
    for _ in range(steps):
        if np.linalg.norm(gradient(theta)) < 1e-8:
            break
        theta = theta - rate * gradient(theta)
    return theta
