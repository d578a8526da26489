"""Cases for lda_projection."""

import numpy as np

from assignments.hw3.cases.pieces import away_from_zero, clouds, leading_last, with_repeat
from autograder.course.question import Arguments


def worked_example(rng: np.random.Generator) -> Arguments:
    """Three classes of two rows, whose means lie on a line
    zh: 三个类别各两个样本，均值在一条直线上"""
    X = np.array([[-1.0, 0.0], [1.0, 0.0], [2.0, 1.0], [2.0, 3.0], [3.0, 4.0], [5.0, 4.0]])
    return X, np.array([0, 0, 1, 1, 2, 2]), 1


def all_components(rng: np.random.Generator) -> Arguments:
    """Three classes, and both of their components, one far stronger than the other
    zh: 三个类别，保留全部两个方向，其中一个远强于另一个"""
    return _clear(rng, *clouds(rng, (3, 3, 3), 4), 2, lead=1000)


def unequal_classes(rng: np.random.Generator) -> Arguments:
    """Classes of very unequal size, and one component
    zh: 各类样本数相差很大，只保留一个方向"""
    return _clear(rng, *with_repeat(*clouds(rng, (2, 8, 4), 3)), 1)


def other_labels(rng: np.random.Generator) -> Arguments:
    """Labels that are not 0, 1, 2, …
    zh: 标记不是 0, 1, 2, …"""
    X, y, n_components = _clear(rng, *clouds(rng, (3, 2, 4, 3), 3), 2)
    return X, rng.permutation([-1, 1, 120_000, 120_001])[y], n_components


def lone_row(rng: np.random.Generator) -> Arguments:
    """A class of one row, and more classes than columns
    zh: 某一类只有一个样本，类别数多于属性数"""
    X, y, n_components = _clear(rng, *clouds(rng, (3, 1, 4, 2), 2), 1)
    return X + 200 * away_from_zero(rng, 2), y, n_components


def one_column(rng: np.random.Generator) -> Arguments:
    """One column
    zh: 只有一个属性"""
    return *clouds(rng, (2, 3, 2), 1), 1


def tiny_values(rng: np.random.Generator) -> Arguments:
    """Tiny attribute values
    zh: 属性值很小"""
    X, y, n_components = _clear(rng, *clouds(rng, (3, 4, 2), 2), 1)
    return X * 1e-7, y, n_components


def mixed_scales(rng: np.random.Generator) -> Arguments:
    """Columns of very different scales
    zh: 各列尺度悬殊"""
    X, y, n_components = _clear(rng, *clouds(rng, (4, 3, 5), 3), 2)
    return X * [1, 1000, 1], y, n_components


def many_rows(rng: np.random.Generator) -> Arguments:
    """Many rows in eleven classes, and four components
    zh: 样本很多，共十一个类别，保留四个方向"""
    return _clear(rng, *clouds(rng, (9, 15, 4, 6, 21, 3, 8, 5, 12, 7, 15), 6), 4)


def _clear(
    rng: np.random.Generator, X: np.ndarray, y: np.ndarray, n_components: int, lead: float = 1
) -> Arguments:
    """Moves the means until each eigenvalue is 2 to 4 times the next; `lead` scales the first."""
    sizes = np.bincount(y)
    d, k = X.shape[1], len(sizes)
    rank = min(d, k - 1)
    within = X - np.array([X[y == label].mean(axis=0) for label in range(k)])[y]
    # With a row for each sample, these columns are orthonormal and sum to zero.
    contrasts, roots = rng.normal(size=(k, rank)), np.sqrt(sizes)[:, None]
    contrasts = np.linalg.qr(roots * (contrasts - contrasts[y].mean(axis=0)))[0] / roots
    eigenvalues = 20 / rng.uniform(2, 4, rank).cumprod()
    eigenvalues[0] *= lead
    axes = np.linalg.qr(rng.normal(size=(d, rank)))[0].T @ np.linalg.qr(within)[1]
    between = (contrasts * np.sqrt(eigenvalues) @ axes)[y]
    X = leading_last(within + between, within.T @ within, between.T @ between)
    return X + 2 * away_from_zero(rng, d), y, n_components
