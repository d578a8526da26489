"""Cases for sigmoid."""

import numpy as np

from assignments.hw3.cases.pieces import away_from_zero
from autograder.course.question import Arguments


def worked_example(rng: np.random.Generator) -> Arguments:
    """Three round scores
    zh: 三个简单的得分"""
    return (np.array([-2.0, 0.0, 2.0]),)


def both_signs(rng: np.random.Generator) -> Arguments:
    """Positive and negative scores, and zero
    zh: 正的、负的和为零的得分"""
    return (rng.permutation(rng.uniform(0.5, 1.5, 5) * [-3, -1, 0, 1, 3]),)


def one_score(rng: np.random.Generator) -> Arguments:
    """An array of one score
    zh: 只含一个得分的数组"""
    return (rng.uniform(0.2, 0.8, 1),)  # it looks like a probability already


def matrix_of_scores(rng: np.random.Generator) -> Arguments:
    """A 2-D array, with small and huge scores
    zh: 二维数组，得分有大有小"""
    return (rng.permutation(rng.uniform(0.8, 1, 6) * [-1000, -2, -0.5, 1, 4, 1000]).reshape(2, 3),)


def near_zero(rng: np.random.Generator) -> Arguments:
    """A square array of scores close to zero
    zh: 得分都接近零的方阵"""
    return (away_from_zero(rng, 4).reshape(2, 2) * [[1e-4, 1e-3], [1e-2, 1e-1]],)


def tiny_probabilities(rng: np.random.Generator) -> Arguments:
    """Negative scores, whose probabilities are tiny
    zh: 得分为负，概率很小"""
    return (rng.permutation(rng.uniform(-1, 0, 6) - [6, 10, 15, 20, 30, 50]),)


def huge_scores(rng: np.random.Generator) -> Arguments:
    """Scores as large as ±1000
    zh: 得分大到 ±1000"""
    large = rng.uniform(0.8, 1, 4) * [-950, 2, 40, 950]
    return (rng.permutation(np.append(large, [-1000, 1000])),)


def many_scores(rng: np.random.Generator) -> Arguments:
    """Many scores, from -25 to 25
    zh: 从 -25 到 25 的许多得分"""
    return (rng.permutation(np.linspace(-24.5, 24.5, 150) + rng.uniform(-0.1, 0.1, 150)),)
