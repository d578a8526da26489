"""Cases for gradient descent."""

from functools import partial

import numpy as np

from assignments.hw2.given import bowl_gradient, wave_gradient
from autograder.course.question import Arguments


def two_steps(rng: np.random.Generator) -> Arguments:
    """Two steps into a round bowl

    zh: 在等高线为圆的二次函数上走两步
    """
    return partial(bowl_gradient, 2 * np.eye(2), np.zeros(2)), np.array([4.0, -8.0]), 0.25, 2


def no_steps(rng: np.random.Generator) -> Arguments:
    """No steps at all

    zh: 步数为 0
    """
    return *_bowl(rng, 3), rng.uniform(0.1, 0.2), 0


def one_step(rng: np.random.Generator) -> Arguments:
    """One step, from whole numbers

    zh: 从整数出发，只走一步
    """
    gradient, theta0 = _bowl(rng, 2)
    return gradient, np.round(theta0), rng.uniform(0.1, 0.2), 1


def one_parameter(rng: np.random.Generator) -> Arguments:
    """One parameter, on a surface that is no bowl

    zh: 只有一个参数，目标函数不是二次函数
    """
    gradient = partial(wave_gradient, rng.uniform(0.5, 1, 1))
    return gradient, rng.uniform(1, 1.5, 1), rng.uniform(1.1, 1.3), 3


def many_parameters(rng: np.random.Generator) -> Arguments:
    """Many parameters, starting from zero

    zh: 参数较多，从零出发
    """
    gradient = partial(wave_gradient, np.append(rng.uniform(-3, 3, 29), 0))  # the last never moves
    return gradient, np.zeros(30), rng.uniform(0.1, 0.2), rng.integers(5, 9)


def rate_too_large(rng: np.random.Generator) -> Arguments:
    """A rate so large that the steps grow

    zh: 学习率过大，越走越远
    """
    return *_bowl(rng, 2), rng.uniform(9, 12), rng.integers(13, 16)


def tiny_gradients(rng: np.random.Generator) -> Arguments:
    """Very small gradients

    zh: 梯度非常小
    """
    return *_bowl(rng, 3, scale=1e-18), rng.uniform(0.05, 0.1), rng.integers(4, 8)


def slow_progress(rng: np.random.Generator) -> Arguments:
    """Over a thousand very short steps

    zh: 一千多步，每步很短
    """
    return *_bowl(rng, 2), rng.uniform(2e-7, 3e-7), rng.integers(1020, 1050)


def _bowl(rng: np.random.Generator, d: int, scale: float = 1) -> Arguments:
    """The gradient of a quadratic that couples its parameters, and a start far from its bottom."""
    curvature = np.diag(rng.uniform(1, 2, d)) + rng.uniform(0.2, 0.3)
    bottom, theta0 = scale * rng.uniform([[0.5], [3.0]], [[1], [5]], (2, d)) * np.resize([1, -1], d)
    return partial(bowl_gradient, curvature, bottom), theta0
