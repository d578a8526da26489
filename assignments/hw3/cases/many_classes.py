"""Cases for lda_projection."""

import numpy as np

from assignments.hw3.cases.pieces import away_from_zero, clouds
from autograder.course.question import Arguments


def worked_example(rng: np.random.Generator) -> Arguments:
    """Three classes of two rows, whose means lie on a line
    zh: 三个类别各两个样本，均值在一条直线上"""
    X = np.array([[-1.0, 0.0], [1.0, 0.0], [2.0, 1.0], [2.0, 3.0], [3.0, 4.0], [5.0, 4.0]])
    return X, np.array([0, 0, 1, 1, 2, 2]), 1


def all_components(rng: np.random.Generator) -> Arguments:
    """Three classes, and both of their components
    zh: 三个类别，保留全部两个方向"""
    return _clear(rng, (3, 3, 3), 4, 2)


def unequal_classes(rng: np.random.Generator) -> Arguments:
    """Classes of very unequal size, and one component
    zh: 各类样本数相差很大，只保留一个方向"""
    return _clear(rng, (2, 8, 4), 3, 1)


def other_labels(rng: np.random.Generator) -> Arguments:
    """Labels that are not 0, 1, 2, …
    zh: 标记不是 0, 1, 2, …"""
    X, y, n_components = _clear(rng, (3, 2, 4, 3), 3, 2)
    return X, rng.permutation([-1, 2, 7, 300])[y], n_components


def lone_row(rng: np.random.Generator) -> Arguments:
    """A class of one row, and more classes than columns
    zh: 某一类只有一个样本，类别数多于属性数"""
    X, y, n_components = _clear(rng, (3, 1, 4, 2), 2, 1)
    return X + 200 * away_from_zero(rng, 2), y, n_components


def one_column(rng: np.random.Generator) -> Arguments:
    """One column
    zh: 只有一个属性"""
    return *clouds(rng, (2, 3, 2), 1), 1


def tiny_values(rng: np.random.Generator) -> Arguments:
    """Tiny attribute values
    zh: 属性值很小"""
    X, y, n_components = _clear(rng, (3, 4, 2), 2, 1)
    return X * 1e-7, y, n_components


def mixed_scales(rng: np.random.Generator) -> Arguments:
    """Columns of very different scales
    zh: 各列尺度悬殊"""
    X, y, n_components = _clear(rng, (4, 3, 5), 3, 2)
    return X * [1, 1000, 1], y, n_components


def many_rows(rng: np.random.Generator) -> Arguments:
    """Many rows in six classes, and three components
    zh: 样本很多，共六个类别，保留三个方向"""
    return _clear(rng, (9, 25, 14, 6, 31, 20), 6, 3)


def _clear(
    rng: np.random.Generator, sizes: tuple[int, ...], d: int, n_components: int
) -> Arguments:
    """The class means are set so that each eigenvalue is two to five times the next."""
    X, y = clouds(rng, sizes, d)
    members = (y[:, None] == np.arange(len(sizes))).astype(float)
    deviations = X - (members.T @ X)[y] / np.array(sizes)[y, None]
    rank = min(d, len(sizes) - 1)
    # Orthonormal columns that are constant within each class, and sum to zero.
    contrasts = rng.normal(size=(len(sizes), rank))[y]
    contrasts = np.linalg.qr(contrasts - contrasts.mean(axis=0))[0]
    eigenvalues = 20 / rng.uniform(2, 5, rank).cumprod()
    axes = np.linalg.qr(rng.normal(size=(d, rank)))[0].T @ np.linalg.qr(deviations)[1]
    means = contrasts * np.sqrt(eigenvalues) @ axes + 2 * away_from_zero(rng, d)
    return deviations + means, y, n_components
