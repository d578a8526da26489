"""Cases for predict_lda. New rows are placed at 0 for class 0's projected mean, 1 for class 1's."""

import numpy as np

from assignments.hw3.cases import two_classes
from assignments.hw3.cases.pieces import away_from_zero, clouds, moved_to, with_repeat
from autograder.course.question import Arguments
from reference.lda import predict_lda


def worked_example(rng: np.random.Generator) -> Arguments:
    """Three new rows of round numbers
    zh: 三个数值简单的新样本"""
    X_new = np.array([[2.0, 0.0], [3.0, 5.0], [4.0, 1.0]])
    return *two_classes.worked_example(rng), np.array([2.0, -1.0]), X_new


def class_one_above(rng: np.random.Generator) -> Arguments:
    """Class 1 projects above class 0, and there are as many new rows as columns
    zh: 类别 1 的投影大于类别 0，且新样本数等于属性数"""
    while True:
        X, y, w, X_new = _placed(rng, *clouds(rng, (3, 3), 3), _both_sides(rng)[:3])
        if (predict_lda(X, y, w, X_new) != predict_lda(X, y, w, X_new.T)).any():
            return X, y, w, X_new


def class_one_below(rng: np.random.Generator) -> Arguments:
    """Class 1 projects below class 0, its rows come first, and w has a zero entry
    zh: 类别 1 的投影小于类别 0，它的样本排在前面，且 w 含有零分量"""
    X, y, w, X_new = _placed(rng, *clouds(rng, (4, 3), 3), _both_sides(rng), unused=1)
    order = np.argsort(-y, kind="stable")
    return X[order], y[order], -w, X_new


def lone_row(rng: np.random.Generator) -> Arguments:
    """Unequal classes, one of a single row, and a w whose entries add up to zero
    zh: 两类数量不等，其中一类只有一个样本，且 w 的各分量之和为零"""
    X, y = clouds(rng, (7, 1), 3)
    # The means differ in opposite ways in the first two columns, so their projections stay apart.
    w = rng.uniform(0.5, 1.5) * _rising(X, y) * [1, 1, 0]
    return _along(rng, X, y, w, _both_sides(rng))


def one_column(rng: np.random.Generator) -> Arguments:
    """One column far from the origin, where one row pulls its class's mean past the other's
    zh: 只有一个属性且远离原点，一个离群样本使所在类的均值越过了另一类"""
    # The first, last, least and middle rows of the classes lie in the opposite order to the means.
    x = np.array([0, 3, 1, 30, 4, 2]) + rng.uniform(-0.4, 0.4, 6)
    X, y = with_repeat(x[:, None], np.array([1, 0, 1, 1, 0, 1]))
    X, y, w, X_new = _placed(rng, X + rng.uniform(100, 200), y, _both_sides(rng))
    return X, y, w, np.vstack([X_new, X[0]])  # a known row, on the other class's side


def one_new_row(rng: np.random.Generator) -> Arguments:
    """One new row
    zh: 只有一个新样本"""
    return _placed(rng, *clouds(rng, (4, 3), 3), rng.uniform(0.6, 0.9, 1))


def tiny_values(rng: np.random.Generator) -> Arguments:
    """Tiny attribute values around zero, and a very short w
    zh: 属性值很小且分布在零的两侧，w 的长度也很小"""
    X, y = clouds(rng, (3, 4), 2)
    X, y, w, X_new = _placed(rng, X - X.mean(axis=0), y, _both_sides(rng))
    return X * 1e-9, y, w * -1e-7, X_new * 1e-9


def exact_tie(rng: np.random.Generator) -> Arguments:
    """A new row exactly halfway between the classes
    zh: 有一个新样本恰好位于两类正中间"""
    X, y, w, _ = worked_example(rng)
    X_new = np.array([[2.5, 1.5], [2.0, 1.0], [3.0, 2.0], [3.5, 3.5], [0.0, 1.0]])
    shift = rng.integers(-40, 40, 2) / 4  # quarters keep every sum exact
    return X + shift, y, w, rng.permutation(X_new) + shift


def many_rows(rng: np.random.Generator) -> Arguments:
    """Many new rows, most of them nearer to the smaller class
    zh: 新样本很多，大多离样本较少的那一类更近"""
    places = np.append(_both_sides(rng), rng.uniform(-1, 0.7, 64))
    X, y = clouds(rng, (12, 31), 4)
    # Unequal scales keep three directions apart: w, LDA's, and the one that joins the means.
    return _placed(rng, X * [0.1, 0.2, 0.5, 2], y, places)


def _both_sides(rng: np.random.Generator) -> np.ndarray:
    """Two places hug the midpoint, so that any other threshold puts one on the wrong side."""
    return 0.5 + rng.permutation(rng.uniform(1, 2, 6) * [-1, -0.15, -1e-5, 1e-5, 0.15, 1])


def _rising(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each column, 1 if class 1 has the higher mean, and -1 if the lower."""
    return np.sign(X[y == 1].mean(axis=0) - X[y == 0].mean(axis=0))


def _placed(
    rng: np.random.Generator, X: np.ndarray, y: np.ndarray, places: np.ndarray, unused: int = 0
) -> Arguments:
    """With a w that is not LDA's, on which class 1 projects above class 0."""
    w = np.abs(away_from_zero(rng, X.shape[1])) * _rising(X, y)
    w[:unused] = 0
    return _along(rng, X, y, w, places)


def _along(
    rng: np.random.Generator, X: np.ndarray, y: np.ndarray, w: np.ndarray, places: np.ndarray
) -> Arguments:
    d, first, second = X.shape[1], X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)
    projections = first @ w + places * ((second - first) @ w)
    return X, y, w, moved_to(first + 5 * rng.normal(size=(len(places), d)), w, projections)
