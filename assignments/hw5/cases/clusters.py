"""Cases for the two steps of k-means."""

import numpy as np

from autograder.course.question import Arguments


def _clear(rng: np.random.Generator, m: int, k: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Points that each have a clearly nearest centre, which is not always the first."""
    while True:
        X, centers = rng.normal(size=(m, d)), rng.normal(size=(k, d))
        distances = np.linalg.norm(X[:, None] - centers, axis=2)
        if np.diff(np.sort(distances)[:, :2]).min() > 0.03 and distances.argmin(axis=1).any():
            return X, centers


def three_points(rng: np.random.Generator) -> Arguments:
    """Three points and two centres
    zh: 三个点，两个簇中心"""
    return np.array([[1.0, 0], [3, 4], [4, 3]]), np.array([[0.0, 0], [4, 4]])


def one_point(rng: np.random.Generator) -> Arguments:
    """One point
    zh: 只有一个点"""
    return _clear(rng, 1, 4, 3)


def one_column(rng: np.random.Generator) -> Arguments:
    """One column, and a point that lies on a centre at the origin
    zh: 只有一列，且有一个点与位于原点的簇中心重合"""
    X, centers = _clear(rng, 6, 3, 1)
    return np.vstack([X, centers[-1]]) - centers[-1], centers - centers[-1]


def square_and_tiny(rng: np.random.Generator) -> Arguments:
    """As many points as centres and columns, with very small values
    zh: 点数、簇数与列数相等，且数值很小"""
    X, centers = _clear(rng, 6, 6, 6)
    return X * 4e-7, centers * 4e-7


def huge_distances(rng: np.random.Generator) -> Arguments:
    """Very large distances
    zh: 距离非常大"""
    X, centers = _clear(rng, 6, 3, 2)
    return X * 1e12, centers * 1e12


def far_from_origin(rng: np.random.Generator) -> Arguments:
    """Points that lie close together, far from the origin
    zh: 各点彼此很近，但都远离原点"""
    X, centers = _clear(rng, 8, 3, 2)
    return X + 1e5, centers + 1e5


def tied_centres(rng: np.random.Generator) -> Arguments:
    """Centres that tie for the nearest, two of them in one place
    zh: 最近的簇中心出现并列，其中两个位置相同"""
    shift = rng.integers(-5, 5, 2)
    X = np.array([[1.0, 0], [1, 1], [0, 0], [2, -1], [0, 3], [7, 8]])
    centers = np.array([[0.0, 0], [2, 0], [0, 2], [0, 2], [8, 8]])
    return rng.permutation(X) + shift, rng.permutation(centers) + shift


def one_centre(rng: np.random.Generator) -> Arguments:
    """One centre
    zh: 只有一个簇中心"""
    return rng.normal(size=(rng.integers(3, 7), 2)), rng.normal(size=(1, 2))


def many_points(rng: np.random.Generator) -> Arguments:
    """Many points, in columns of unequal scale
    zh: 点较多，各列尺度不同"""
    scales = np.tile([1, 2, 0.7, 1.5], 3)
    X, centers = rng.normal(size=(110, 12)) * scales, rng.normal(size=(12, 12)) * scales
    nearest, second = np.sort(np.linalg.norm(X[:, None] - centers, axis=2)).T[:2]
    return X[second > 1.001 * nearest], centers  # near ties would test only rounding


def _members(rng: np.random.Generator, sizes: list[int], d: int) -> Arguments:
    """Clusters of these sizes, shuffled. The labels need not name the nearest centres."""
    labels = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    return rng.normal(1, 3, (len(labels), d)), labels, rng.normal(1, 3, (len(sizes), d))


def three_members(rng: np.random.Generator) -> Arguments:
    """Three points in three clusters, one of them empty
    zh: 三个点分入三个簇，其中一个是空簇"""
    X = np.array([[0.0, 0], [2, 4], [6, 6]])
    return X, np.array([0, 0, 1]), np.array([[0.0, 0], [5, 5], [9, 0]])


def empty_clusters(rng: np.random.Generator) -> Arguments:
    """The first, a middle and the last cluster are empty
    zh: 第一个、中间一个和最后一个簇是空簇"""
    return _members(rng, [0, 3, 0, 1, 0], 2)


def one_member_each(rng: np.random.Generator) -> Arguments:
    """One point in each cluster, and as many columns as clusters
    zh: 每簇只有一个点，且列数与簇数相等"""
    X, _, centers = _members(rng, [1, 1, 1], 3)
    return X, np.roll(np.arange(3), rng.integers(1, 3)), centers


def one_column_of_members(rng: np.random.Generator) -> Arguments:
    """One column
    zh: 只有一列"""
    return _members(rng, [3, 4], 1)


def one_cluster(rng: np.random.Generator) -> Arguments:
    """One cluster, in which a point is repeated
    zh: 只有一个簇，且其中有重复的点"""
    X, labels, centers = _members(rng, [4], 3)
    X[-1] = X[0]
    return X, labels, centers


def mean_at_origin(rng: np.random.Generator) -> Arguments:
    """Whole numbers, and clusters whose mean is the origin
    zh: 数值均为整数，且有簇的均值恰为原点"""
    point = rng.integers(1, 9, 2)
    X = np.array([point, -point, 0 * point, point, (point + 1) * [0, 1]], dtype=float)
    return X, np.array([1, 1, 0, 2, 2]), rng.integers(1, 9, (3, 2)).astype(float)


def tiny_members(rng: np.random.Generator) -> Arguments:
    """Very small values
    zh: 数值很小"""
    X, labels, centers = _members(rng, [2, 0, 5], 2)
    return X * 1e-10, labels, centers * 1e-10


def many_members(rng: np.random.Generator) -> Arguments:
    """Many large values, in twelve clusters of unequal size
    zh: 点多、数值大，十二个簇大小不一"""
    X, labels, centers = _members(rng, [*rng.integers(1, 8, 11), 260], 4)
    return X * 1e7, labels, centers * 1e7
