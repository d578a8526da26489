"""Cases for rescaling, undersampling and SMOTE."""

from typing import SupportsIndex

import numpy as np

from autograder.course.question import Arguments
from reference.imbalance import _distances_to_others


def one_in_five(rng: np.random.Generator) -> Arguments:
    """One positive sample to four negative ones
    zh: 正例与反例之比为一比四"""
    return np.array([0.2, 0.5]), 10, 40


def rare_positives(rng: np.random.Generator) -> Arguments:
    """Many probabilities, and few positive samples
    zh: 许多个概率，正例较少"""
    return rng.random(60), rng.choice([7, 11, 13]), 6 * 2 ** rng.integers(3, 7)


def rare_negatives(rng: np.random.Generator) -> Arguments:
    """More positive samples than negative ones
    zh: 正例比反例多"""
    return rng.random(5), rng.integers(20, 90), rng.integers(1, 10)


def equal_counts(rng: np.random.Generator) -> Arguments:
    """As many positive samples as negative ones
    zh: 正例与反例一样多"""
    count = rng.integers(1, 50)
    return rng.random(4), count, count


def nearly_equal_counts(rng: np.random.Generator) -> Arguments:
    """Almost as many positive samples as negative ones
    zh: 正例与反例的数目相差很少"""
    count = rng.integers(200, 900)
    return rng.uniform(0.1, 0.9, 4), count, count + 1


def certain(rng: np.random.Generator) -> Arguments:
    """Probabilities of exactly 0 and 1
    zh: 概率恰好为 0 和 1"""
    return rng.permutation([0, 1, 0.5, rng.random()]), rng.integers(2, 9), rng.integers(20, 90)


def one_probability(rng: np.random.Generator) -> Arguments:
    """One probability, and one positive sample
    zh: 只有一个概率，只有一个正例"""
    return rng.uniform(0.05, 0.4, 1), 1, rng.integers(2, 9)


def near_zero(rng: np.random.Generator) -> Arguments:
    """Probabilities at and very near 0
    zh: 概率等于或非常接近 0"""
    p = np.append(10 ** rng.uniform(-14, -13, 3), 0)
    return p, rng.integers(1, 4), rng.integers(10**6, 3 * 10**6)


def near_one(rng: np.random.Generator) -> Arguments:
    """Probabilities at and very near 1, and millions of positive samples
    zh: 概率等于或非常接近 1，正例数以百万计"""
    p = np.append(1 - 10 ** rng.uniform(-8, -7, 3), 1)
    return p, rng.integers(10**7, 10**8), rng.integers(1, 4)


def _mixed(rng: np.random.Generator, zeros: SupportsIndex, ones: SupportsIndex) -> Arguments:
    return rng.permutation([0] * zeros + [1] * ones), rng


def two_rare_rows(rng: np.random.Generator) -> Arguments:
    """Two rare rows among eight
    zh: 八个样本中有两个属于少数类"""
    return np.array([0, 1, 0, 0, 1, 0, 0, 0]), rng


def rare_ones(rng: np.random.Generator) -> Arguments:
    """Many rows, where 1 is the rarer label
    zh: 样本较多，1 是少数类"""
    return _mixed(rng, rng.integers(500, 540), rng.integers(130, 150))


def rare_zeros(rng: np.random.Generator) -> Arguments:
    """0 is the rarer label, and the rows are sorted by class
    zh: 0 是少数类，且样本按类别排列"""
    return np.repeat([0, 1], [rng.integers(20, 25), rng.integers(45, 55)]), rng


def nearly_balanced(rng: np.random.Generator) -> Arguments:
    """Classes of nearly equal size
    zh: 两类的数目相差很少"""
    ones = rng.integers(100, 110)
    return _mixed(rng, ones + 1, ones)


def already_balanced(rng: np.random.Generator) -> Arguments:
    """Classes of equal size
    zh: 两类的数目相等"""
    count = rng.integers(15, 20)
    return _mixed(rng, count, count)


def one_rare_row(rng: np.random.Generator) -> Arguments:
    """Only one rare row
    zh: 少数类只有一个样本"""
    return _mixed(rng, rng.integers(300, 400), 1)


def _scattered(rng: np.random.Generator, m: int, d: int, k: int) -> np.ndarray:
    """Rows of which each has a clear set of k nearest, and none nearly repeats another."""
    while True:
        X = rng.normal(size=(m, d))
        ranked = np.sort(_distances_to_others(X), axis=1)
        if (ranked[:, k] > 1.001 * ranked[:, k - 1]).all() and ranked.min() > 0.05:
            return X


def three_corners(rng: np.random.Generator) -> Arguments:
    """Three rows, each with one neighbour
    zh: 三个样本，各取一个近邻"""
    return np.array([[0.0, 0], [2, 0], [0, 4]]), 2, 1, rng


def many_new_points(rng: np.random.Generator) -> Arguments:
    """Many new points from six rows
    zh: 由六个样本合成许多新样本"""
    # The first and last rows lie far out, so that a point near one shows that it was drawn.
    X = np.array([[-8, -5], [-1, 0], [0, 2], [1.5, -0.5], [2.5, 3], [9, 0]])
    X += rng.uniform(-0.2, 0.2, X.shape)
    return X @ np.linalg.qr(rng.normal(size=(2, 2)))[0], 720, 3, rng


def every_other_row(rng: np.random.Generator) -> Arguments:
    """Every other row is a neighbour, and the values are very small
    zh: 其余各行都是近邻，且数值很小"""
    return 1e-9 * _scattered(rng, 9, 3, 8), 216, 8, rng


def fewer_than_rows(rng: np.random.Generator) -> Arguments:
    """Fewer new points than rows, and large columns of unequal scale
    zh: 新样本比原样本少，各列数值较大且尺度不同"""
    return _scattered(rng, 36, 4, 4) * [1000, 2000, 500, 1500] + 3000, 31, 4, rng


def nearest_only(rng: np.random.Generator) -> Arguments:
    """One neighbour each, among very small values
    zh: 各取一个近邻，且数值很小"""
    while True:
        X = _scattered(rng, 7, 3, 1)
        gaps = abs(X[:, None] - X) + np.diag(np.full(7, np.inf))[:, :, None]
        euclid, *others = (np.linalg.norm(gaps, order, 2).argmin(1) for order in (2, 1, np.inf))
        # Each other usual metric joins two rows that the Euclidean one does not.
        if all(((other != euclid) & (euclid[other] != np.arange(7))).any() for other in others):
            return 1e-9 * X, 100, 1, rng


def one_new_point(rng: np.random.Generator) -> Arguments:
    """One new point from two rows
    zh: 由两个样本合成一个新样本"""
    return _scattered(rng, 2, 2, 1), 1, 1, rng


def on_a_line(rng: np.random.Generator) -> Arguments:
    """One column, in two separate groups
    zh: 只有一列，样本分成两群"""
    x = np.array([0, 1, 3, 20, 22, 23]) + rng.uniform(-0.3, 0.3, 6)
    return rng.permutation(x)[:, None], 25, 2, rng


def tied_neighbours(rng: np.random.Generator) -> Arguments:
    """Whole numbers on a grid, so that neighbours tie
    zh: 样本位于整数网格上，近邻距离出现并列"""
    grid = np.array([[0.0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]])
    return rng.permutation(grid) + rng.integers(-5, 5, 2), 25, 2, rng


def repeated_rows(rng: np.random.Generator) -> Arguments:
    """A row that occurs twice is its copy's nearest neighbour
    zh: 有一行重复出现，两份互为最近邻"""
    X = np.array([[0, 0], [0, 0], [5, 1], [6, 3]]) + rng.normal(size=2)
    return rng.permutation(X), 25, 1, rng
