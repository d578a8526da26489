"""Cases for least squares and ridge regression on several attributes.

Collinear designs hold multiples of 1/8 in 2ⁿ rows, so that they are collinear exactly, even when
centred. The others are conditioned well enough for any solver of the normal equations, even `pinv`.
"""

import numpy as np

from autograder.course.question import Arguments


def four_corners(rng: np.random.Generator) -> Arguments:
    """Four samples and two attributes

    zh: 四个样本，两个属性
    """
    return np.array([[0.0, 0], [2, 0], [0, 2], [2, 2]]), np.array([2.0, 4, 6, 12])


def correlated_columns(rng: np.random.Generator) -> Arguments:
    """Correlated attributes, away from the origin

    zh: 属性彼此相关，且不以原点为中心
    """
    return _with_targets(rng, _design(rng, 7, 3))


def one_attribute(rng: np.random.Generator) -> Arguments:
    """One attribute, and a sample that occurs twice

    zh: 只有一个属性，且有一个样本出现两次
    """
    X, y = _with_targets(rng, _design(rng, 5, 1))
    return np.vstack([X, X[0]]), np.append(y, y[0])


def one_hot_columns(rng: np.random.Generator) -> Arguments:
    """One-hot columns, which add up to a column of ones

    zh: 独热编码的各列，相加恰为全 1 列
    """
    while True:
        levels = rng.permutation(np.append(np.arange(6) % 3, rng.integers(3, size=2)))
        X = np.column_stack([np.eye(3)[levels], _eighths(rng, 8, 1)])
        if _rank_is_plain(X):
            return _with_targets(rng, X)


def collinear_columns(rng: np.random.Generator) -> Arguments:
    """One column is a combination of the others

    zh: 某一列是其他列的线性组合
    """
    # Rounding hides this singularity from `inv`, so catching its exception is no way out.
    while True:
        free = _eighths(rng, 8, 2)
        X = np.insert(free, 1, free @ [3, -1], axis=1)
        if _rank_is_plain(X) and all(np.linalg.det(A.T @ A) for A in _forms(X)):
            return _with_targets(rng, X)


def constant_columns(rng: np.random.Generator) -> Arguments:
    """A constant column, a zero column and a repeated one

    zh: 有常数列、全 0 列和重复的列
    """
    while True:
        X = _eighths(rng, 4, 1) * [0, 1, 1, 0] + [rng.integers(2, 4), 0, 0, 0]
        if _rank_is_plain(X):
            return _with_targets(rng, X)


def more_columns_than_rows(rng: np.random.Generator) -> Arguments:
    """More attributes than samples

    zh: 属性数多于样本数
    """
    return _with_targets(rng, _eighths(rng, 3, 2).T)


def one_sample(rng: np.random.Generator) -> Arguments:
    """One sample

    zh: 只有一个样本
    """
    return _with_targets(rng, rng.integers(1, 17, (1, 2)) / 8)


def constant_targets(rng: np.random.Generator) -> Arguments:
    """y is constant

    zh: y 为常数
    """
    return _design(rng, 4, 2), np.full(4, float(rng.integers(2, 9)))


def tiny_scale(rng: np.random.Generator) -> Arguments:
    """Very small values

    zh: 数值非常小
    """
    X, y = correlated_columns(rng)
    return 1e-4 * X, 1e-13 * y


def mixed_scales(rng: np.random.Generator) -> Arguments:
    """Many samples, attributes in different units, and very large targets

    zh: 样本较多，各属性量纲不同，y 非常大
    """
    X, y = _with_targets(rng, _design(rng, int(rng.integers(105, 120)), 4))
    y[rng.integers(len(y))] += 60  # an outlier, which counts like any other sample
    return X * [30, 1, 0.03, 1], 1e11 * y


def many_columns(rng: np.random.Generator) -> Arguments:
    """A dozen attributes, two of them much alike

    zh: 十二个属性，其中两个非常相似
    """
    X = _design(rng, 16, 12)
    X[:, 1] = X[:, 0] + 0.03 * X[:, 1]
    return _with_targets(rng, X)


def penalised_corners(rng: np.random.Generator) -> Arguments:
    """Four samples and two attributes

    zh: 四个样本，两个属性
    """
    return *four_corners(rng), 1.0


def moderate_penalty(rng: np.random.Generator) -> Arguments:
    """Correlated attributes, away from the origin

    zh: 属性彼此相关，且不以原点为中心
    """
    return *correlated_columns(rng), rng.uniform(0.2, 0.6)


def penalised_attribute(rng: np.random.Generator) -> Arguments:
    """One attribute

    zh: 只有一个属性
    """
    return *one_attribute(rng), rng.uniform(2, 5)


def penalised_sample(rng: np.random.Generator) -> Arguments:
    """One sample

    zh: 只有一个样本
    """
    return *one_sample(rng), rng.uniform(0.2, 0.6)


def penalised_square(rng: np.random.Generator) -> Arguments:
    """As many attributes as samples, one of them constant

    zh: 属性数等于样本数，其中一个属性为常数
    """
    X = np.insert(_design(rng, 4, 3), 3, 2, axis=1)
    return *_with_targets(rng, X), rng.uniform(0.2, 0.6)


def penalised_constants(rng: np.random.Generator) -> Arguments:
    """A constant column, a zero column and a repeated one

    zh: 有常数列、全 0 列和重复的列
    """
    return *constant_columns(rng), rng.uniform(0.2, 0.6)


def penalised_wide(rng: np.random.Generator) -> Arguments:
    """More attributes than samples, and a small lam

    zh: 属性数多于样本数，且 lam 较小
    """
    return *more_columns_than_rows(rng), rng.uniform(2e-3, 6e-3)


def huge_penalty(rng: np.random.Generator) -> Arguments:
    """A very large lam

    zh: lam 非常大
    """
    return *correlated_columns(rng), rng.uniform(2e4, 6e4)


def tiny_penalty(rng: np.random.Generator) -> Arguments:
    """Very small values, and a very small lam

    zh: 数值和 lam 都非常小
    """
    return *tiny_scale(rng), rng.uniform(3e-9, 9e-9)


def penalised_scales(rng: np.random.Generator) -> Arguments:
    """Many samples, attributes in different units, and very large targets

    zh: 样本较多，各属性量纲不同，y 非常大
    """
    return *mixed_scales(rng), rng.uniform(0.002, 0.006)


def _design(rng: np.random.Generator, m: int, d: int) -> np.ndarray:
    """Columns of variance about 1 and correlation about ½, with means between 1 and 2."""
    noise = rng.normal(size=(m, d))
    uncorrelated = np.linalg.qr(noise - noise.mean(axis=0))[0] * np.sqrt(m)
    mixing = 0.7 * np.eye(d) + rng.uniform(0.2, 0.3, (d, d))
    return uncorrelated @ mixing + rng.uniform(1, 2, d)


def _eighths(rng: np.random.Generator, m: int, d: int) -> np.ndarray:
    """Multiples of 1/8, in columns that are clearly independent of each other and of a constant."""
    return np.round(8 * _design(rng, m, d) - 8) / 8


def _forms(X: np.ndarray) -> list[np.ndarray]:
    """The ways to allow for an intercept: ones first, ones last, and centring."""
    return [np.insert(X, 0, 1, axis=1), np.insert(X, X.shape[1], 1, axis=1), X - X.mean(axis=0)]


def _rank_is_plain(X: np.ndarray) -> bool:
    """Whether `lstsq` finds the true rank even with its strictest cutoff, NumPy 1's default."""
    return all(np.linalg.lstsq(A, X, rcond=-1)[2] == np.linalg.matrix_rank(A) for A in _forms(X))


def _with_targets(rng: np.random.Generator, X: np.ndarray) -> Arguments:
    m, d = X.shape
    w = rng.uniform(1, 2, d) * np.resize([1, -2, 3], d)
    return X, X @ w + rng.uniform(12, 16) + rng.uniform(-1, 1, m)
