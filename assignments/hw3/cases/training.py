"""Cases for fit_logistic.

Every minimum is well curved in standardised units. So the judge's quadratic model tracks the true
loss, and gradient descent on standardised columns finishes in time, even in plain loops.
"""

import numpy as np

from assignments.hw3.cases.pieces import away_from_zero, shuffled_labels, with_repeat
from autograder.course.question import Arguments
from reference.logistic import fit_logistic, logistic_hessian


def worked_example(rng: np.random.Generator) -> Arguments:
    """Five rows of round numbers
    zh: 五个数值简单的样本"""
    return np.array([[0.0], [0.0], [0.0], [1.0], [1.0]]), np.array([0, 0, 1, 0, 1]), 0.0


def no_penalty(rng: np.random.Generator) -> Arguments:
    """Overlapping classes, sorted by label, with no penalty
    zh: 两类有重叠，样本按标记排序，没有正则化项"""
    X, y = _overlapping(rng, (7, 5), 2)
    order = np.argsort(y, kind="stable")
    return X[order] + away_from_zero(rng, 2), y[order], 0.0


def one_column(rng: np.random.Generator) -> Arguments:
    """One column, far from the origin, with a penalty
    zh: 只有一个属性，远离原点，带正则化项"""
    X, y = with_repeat(*_overlapping(rng, (3, 5), 1))
    return X + rng.uniform(3, 4), y, rng.uniform(0.05, 0.15)


def lone_row(rng: np.random.Generator) -> Arguments:
    """A class of one row, and lam above 1
    zh: 某一类只有一个样本，且 lam 大于 1"""
    y = shuffled_labels(rng, 7, 1)
    return 6 * _standardised(rng.normal(size=(8, 2)) + 3 * y[:, None]), y, rng.uniform(2, 5)


def wide(rng: np.random.Generator) -> Arguments:
    """More columns than rows, one of them constant, with a penalty
    zh: 属性比样本多，其中一列是常数，带正则化项"""
    y = shuffled_labels(rng, 1, 3)
    X = np.insert(_standardised(rng.normal(size=(4, 4))), 4, 0.5, axis=1)
    return X, y, rng.uniform(0.05, 0.15)


def separable(rng: np.random.Generator) -> Arguments:
    """Separable classes and a weak penalty, which take more steps
    zh: 两类线性可分且正则化很弱，需要较多的迭代"""
    y = shuffled_labels(rng, 4, 4)
    X = _standardised(y[:, None] + rng.uniform(-0.1, 0.1, (8, 1)))
    # In this range Newton's sixth step falls short, with a gradient still above the usual 1e-4.
    return X + rng.uniform(-0.5, 0.5), y, rng.uniform(1.4e-4, 1.8e-4)


def small_columns(rng: np.random.Generator) -> Arguments:
    """Columns that differ in scale a thousandfold, with no penalty
    zh: 各列尺度相差一千倍，没有正则化项"""
    X, y = _overlapping(rng, (6, 8), 2)
    # Any smaller, and the usual 1e-6 on the Hessian's diagonal would stall Newton's method.
    return (X + away_from_zero(rng, 2)) * [0.02, 20], y, 0.0


def large_columns(rng: np.random.Generator) -> Arguments:
    """Columns that differ in scale a thousandfold, with a penalty
    zh: 各列尺度相差一千倍，带正则化项"""
    X, y = _overlapping(rng, (9, 6), 3)
    return (X + away_from_zero(rng, 3)) * [400, 0.4, 12], y, rng.uniform(0.003, 0.008)


def many_rows(rng: np.random.Generator) -> Arguments:
    """Many rows, in unequal classes
    zh: 样本很多，两类数量不等"""
    X, y = _overlapping(rng, (int(rng.integers(45, 52)), 21), 4)
    return X, y, rng.uniform(0.005, 0.02)


def _overlapping(
    rng: np.random.Generator, sizes: tuple[int, int], d: int
) -> tuple[np.ndarray, np.ndarray]:
    """Standardised columns that each matter, drawn until the classes overlap well."""
    y = shuffled_labels(rng, *sizes)
    while True:
        shift = np.outer(y, away_from_zero(rng, d)) / np.sqrt(d)
        X = _standardised(rng.normal(size=(len(y), d)) + shift)
        # A trace of penalty gives even a separable draw a minimum: a flat one, which is refused.
        w, b = fit_logistic(X, y, 1e-4)
        curvature = np.linalg.eigvalsh(logistic_hessian(X, w, b, 0))[0]
        if curvature > 0.05 and np.abs(w).min() > 0.25:
            return X, y


def _standardised(X: np.ndarray) -> np.ndarray:
    return (X - X.mean(axis=0)) / X.std(axis=0)
