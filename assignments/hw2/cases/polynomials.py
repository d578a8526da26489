"""Cases for polynomial features."""

import numpy as np

from autograder.course.question import Arguments


def two_cubes(rng: np.random.Generator) -> Arguments:
    """Two samples, up to the cube

    zh: 两个样本，最高三次
    """
    return np.array([2.0, -3.0]), 3


def both_signs(rng: np.random.Generator) -> Arguments:
    """Negative, zero and positive values

    zh: 取值有负数、零和正数
    """
    return rng.permutation(rng.uniform(1.2, 2, 5) * [-1, 0, 1, 0.3, -0.3]), 3


def first_degree(rng: np.random.Generator) -> Arguments:
    """Degree 1

    zh: 次数为 1
    """
    return rng.uniform(1.2, 3, 3) * [1, -1, 1], 1


def one_point(rng: np.random.Generator) -> Arguments:
    """One sample

    zh: 只有一个样本
    """
    return rng.uniform(-3, -1.2, 1), rng.integers(3, 6)


def square_features(rng: np.random.Generator) -> Arguments:
    """As many samples as powers, and a repeated value

    zh: 样本数等于次数，且有重复的值
    """
    return rng.uniform(1.2, 3, 3)[[0, 1, 0, 2]], 4


def tiny_powers(rng: np.random.Generator) -> Arguments:
    """Very small values

    zh: 数值非常小
    """
    return 1e-5 * rng.uniform(1, 3, 3), 4


def huge_powers(rng: np.random.Generator) -> Arguments:
    """Whole numbers with very large powers

    zh: 整数，其高次幂非常大
    """
    return rng.integers(2000, 9000, 3) * np.array([1.0, -1, 1]), 7


def high_degree(rng: np.random.Generator) -> Arguments:
    """Many samples and a high degree

    zh: 样本较多，次数较高
    """
    return rng.uniform(-1.5, 1.5, 30), rng.integers(11, 14)
