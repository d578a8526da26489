"""Cases for fisher_criterion."""

import numpy as np

from assignments.hw3.cases.pieces import away_from_zero, clouds, moved_to
from autograder.course.question import Arguments
from reference.lda import scatter_matrices


def worked_example(rng: np.random.Generator) -> Arguments:
    """Matrices of round numbers
    zh: 数值简单的矩阵"""
    Sw, Sb = np.array([[4.0, 2.0], [2.0, 2.0]]), np.array([[9.0, 3.0], [3.0, 1.0]])
    return np.array([1.0, 1.0]), Sw, Sb


def any_direction(rng: np.random.Generator) -> Arguments:
    """A direction that is not the best, with entries of both signs
    zh: 并非最优的方向，分量有正有负"""
    w, Sw, Sb = _direction(rng, 3)
    return abs(w[0]) * np.array([1, -2, 1]), Sw, Sb  # its entries add up to 0


def one_dimension(rng: np.random.Generator) -> Arguments:
    """One dimension
    zh: 只有一维"""
    return _direction(rng, 1)


def short_vector(rng: np.random.Generator) -> Arguments:
    """A very short w
    zh: w 的长度很小"""
    w, Sw, Sb = _direction(rng, 2)
    return w * 1e-9, Sw, Sb


def tiny_scatter(rng: np.random.Generator) -> Arguments:
    """Tiny scatter matrices, and a w with a zero entry
    zh: 散度矩阵的元素很小，w 含有零分量"""
    w, Sw, Sb = _direction(rng, 2)
    return w * [0, 1], Sw * 1e-12, Sb * 1e-12


def far_apart(rng: np.random.Generator) -> Arguments:
    """Classes that are very far apart, and a long w
    zh: 两类相距很远，w 的长度很大"""
    w, Sw, Sb = _direction(rng, 2)
    return w * [1e6, 3e2], Sw, Sb * 1e10


def poor_direction(rng: np.random.Generator) -> Arguments:
    """A direction along which the class means almost coincide
    zh: 两类均值的投影几乎重合的方向"""
    _, Sw, _ = _direction(rng, 3)
    difference = away_from_zero(rng, 3)
    w = moved_to(rng.normal(size=(1, 3)), difference, 0.001 * away_from_zero(rng, 1))[0]
    return w, Sw, np.outer(difference, difference)


def useless_direction(rng: np.random.Generator) -> Arguments:
    """A direction along which the class means coincide
    zh: 两类均值的投影完全重合的方向"""
    w, Sw, Sb = _direction(rng, 2)
    return w * [1, 0], Sw, Sb * [[0, 0], [0, 1]]


def many_dimensions(rng: np.random.Generator) -> Arguments:
    """A dozen dimensions
    zh: 十二维"""
    return _direction(rng, 12)


def _direction(rng: np.random.Generator, d: int) -> Arguments:
    return away_from_zero(rng, d), *scatter_matrices(*clouds(rng, (d + 1, d + 2), d))
