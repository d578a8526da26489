"""Cases for predictions, and for regression on one attribute."""

import numpy as np

from autograder.course.question import Arguments
from reference.least_squares import fit_simple_regression


def two_melons(rng: np.random.Generator) -> Arguments:
    """Two melons with three attributes

    zh: 两个瓜，三个属性
    """
    return np.array([[1.0, 1.0, 0.5], [0.0, 0.5, 1.0]]), np.array([0.2, 0.5, 0.3]), 1.0


def square_data(rng: np.random.Generator) -> Arguments:
    """As many samples as attributes

    zh: 样本数等于属性数
    """
    return _model(rng, 3, 3)


def one_row(rng: np.random.Generator) -> Arguments:
    """One sample

    zh: 只有一个样本
    """
    return _model(rng, 1, 3)


def one_column(rng: np.random.Generator) -> Arguments:
    """One attribute, with a zero and a repeated value

    zh: 只有一个属性，取值中有 0，也有重复
    """
    X, w, b = _model(rng, 3, 1)
    return np.vstack([X, [0], X[0]]), w, b


def no_bias(rng: np.random.Generator) -> Arguments:
    """b is 0, and there are more attributes than samples

    zh: b 为 0，且属性数多于样本数
    """
    X, w, _ = _model(rng, 2, 4)
    w[1::2] = -w[::2]  # they add up to 0
    return X, w, 0.0


def tiny_predictions(rng: np.random.Generator) -> Arguments:
    """Very small values

    zh: 数值非常小
    """
    X, w, b = _model(rng, 4, 2)
    return 1e-2 * X, 1e-10 * w, 1e-12 * b


def huge_predictions(rng: np.random.Generator) -> Arguments:
    """Very large values

    zh: 数值非常大
    """
    X, w, b = _model(rng, 4, 2)
    return np.round(1e6 * X), 1e6 * w, 1e12 * b


def many_rows(rng: np.random.Generator) -> Arguments:
    """Many samples, and two constant attributes

    zh: 样本较多，且有两个属性为常数
    """
    X, w, b = _model(rng, 110, 6)
    X[:, [0, -1]] = X[0, [0, -1]]  # where a column of ones would stand
    return X, w, b


def three_points(rng: np.random.Generator) -> Arguments:
    """Three points

    zh: 三个点
    """
    return np.array([0.0, 1.0, 2.0]), np.array([1.0, 2.0, 6.0])


def rising_line(rng: np.random.Generator) -> Arguments:
    """Noisy points on a rising line

    zh: 上升直线附近带噪声的点
    """
    x = rng.permutation(np.arange(6) + rng.uniform(-0.4, 0.4, 6))
    return x, rng.uniform(1.5, 3) * x + rng.uniform(4, 6) + rng.uniform(-1, 1, 6)


def falling_line(rng: np.random.Generator) -> Arguments:
    """A falling line, far from the origin

    zh: 远离原点的下降直线
    """
    x, y = rising_line(rng)
    return x - 30, -y


def two_points(rng: np.random.Generator) -> Arguments:
    """Two points

    zh: 只有两个点
    """
    return rng.uniform(1, 2, 2) * [1, -1], rng.uniform(1, 2, 2) * [1, 4]


def repeated_x(rng: np.random.Generator) -> Arguments:
    """Whole-number x that repeats, with mean 0

    zh: x 为整数，有重复，均值为 0
    """
    x = np.array([-2.0, -2, 0, 1, 2])
    y = 3 + x + rng.uniform(-1, 1, 5)
    rows = [3, *rng.permutation([0, 1, 2, 4]), 3]  # the first point is also the last
    return x[rows], y[rows]


def level_line(rng: np.random.Generator) -> Arguments:
    """y is constant

    zh: y 为常数
    """
    x, y = rising_line(rng)
    return x, np.full_like(y, np.round(y[0]))  # whole, so that its variance is exactly 0


def tiny_points(rng: np.random.Generator) -> Arguments:
    """Very small values

    zh: 数值非常小
    """
    x, y = rising_line(rng)
    return 3e-5 * x, 1e-13 * y


def huge_points(rng: np.random.Generator) -> Arguments:
    """Very large values

    zh: 数值非常大
    """
    x, y = rising_line(rng)
    return 1e2 * x, 1e12 * y


def many_points(rng: np.random.Generator) -> Arguments:
    """Many points, one of them far off

    zh: 点较多，其中一个偏离很远
    """
    x = rng.normal(1, 2, rng.integers(105, 130))
    y = 2 - x + rng.normal(size=len(x))
    y[rng.integers(len(x))] += 40
    return x, y


def line_through_three_points(rng: np.random.Generator) -> Arguments:
    """Three points and the line y = x + 1

    zh: 三个点与直线 y = x + 1
    """
    return *three_points(rng), 1.0, 1.0


def line_too_low(rng: np.random.Generator) -> Arguments:
    """A line that passes below the points

    zh: 直线位于各点下方
    """
    return *rising_line(rng), rng.uniform(-1, -0.5), rng.uniform(0.5, 1.5)


def line_through_one_point(rng: np.random.Generator) -> Arguments:
    """One point

    zh: 只有一个点
    """
    return rng.uniform(-3, -2, 1), rng.uniform(-2, -1, 1), rng.uniform(-2, -1), rng.uniform(1, 2)


def zero_line(rng: np.random.Generator) -> Arguments:
    """w and b are both 0

    zh: w 和 b 都为 0
    """
    return *repeated_x(rng), 0.0, 0.0


def best_line(rng: np.random.Generator) -> Arguments:
    """At the minimum

    zh: 位于最小值点
    """
    x, y = rising_line(rng)
    return x, y, *fit_simple_regression(x, y)


def line_almost_exact(rng: np.random.Generator) -> Arguments:
    """A line that misses every point by very little

    zh: 直线与各点都只差一点点
    """
    x, w, b = rng.uniform(1, 5, 4), rng.uniform(1, 2), rng.uniform(1, 2)
    return x, (w * x + b) * (1 + rng.uniform(2e-6, 6e-6, 4)), w, b


def tiny_gradient(rng: np.random.Generator) -> Arguments:
    """Very small values

    zh: 数值非常小
    """
    x, y, w, b = line_too_low(rng)
    return 1e-3 * x, 1e-10 * y, 1e-7 * w, 1e-10 * b


def huge_gradient(rng: np.random.Generator) -> Arguments:
    """Very large values

    zh: 数值非常大
    """
    x, y, w, b = line_too_low(rng)
    return 1e3 * x, 1e3 * y, w, -1e3 * b


def line_through_many_points(rng: np.random.Generator) -> Arguments:
    """Many points, on both sides of the line

    zh: 点较多，分布在直线两侧
    """
    return *many_points(rng), rng.uniform(0.5, 1.5), rng.uniform(-2, -1)


def _model(rng: np.random.Generator, m: int, d: int) -> Arguments:
    w = rng.uniform(0.5, 2, d) * np.resize([-1, 1], d)
    return rng.normal(0, 2, (m, d)), w, rng.uniform(-2, -1)
