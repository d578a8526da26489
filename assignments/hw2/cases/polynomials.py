"""Cases for polynomial features, and for choosing a degree."""

import numpy as np
from numpy.polynomial.polynomial import polyvander

from autograder.course.question import Arguments


def two_cubes(rng: np.random.Generator) -> Arguments:
    """Two samples, up to the cube

    zh: 两个样本，最高三次
    """
    return np.array([2.0, -3.0]), 3


def both_signs(rng: np.random.Generator) -> Arguments:
    """Negative, zero and positive values

    zh: 取值有负数、零和正数
    """
    return rng.permutation(rng.uniform(1.2, 2, 5) * [-1, 0, 1, 0.3, -0.3]), 3


def first_degree(rng: np.random.Generator) -> Arguments:
    """Degree 1

    zh: 次数为 1
    """
    return rng.uniform(1.2, 3, 3) * [1, -1, 1], 1


def one_point(rng: np.random.Generator) -> Arguments:
    """One sample

    zh: 只有一个样本
    """
    return rng.uniform(-3, -1.2, 1), rng.integers(3, 6)


def square_features(rng: np.random.Generator) -> Arguments:
    """As many samples as powers, and a repeated value

    zh: 样本数等于次数，且有重复的值
    """
    return rng.uniform(1.2, 3, 3)[[0, 1, 0, 2]], 4


def tiny_powers(rng: np.random.Generator) -> Arguments:
    """Very small values

    zh: 数值非常小
    """
    return 1e-5 * rng.uniform(1, 3, 3), 4


def huge_powers(rng: np.random.Generator) -> Arguments:
    """Whole numbers with very large powers

    zh: 整数，其高次幂非常大
    """
    return rng.integers(2000, 9000, 3) * np.array([1.0, -1, 1]), 7


def high_degree(rng: np.random.Generator) -> Arguments:
    """Many samples and a high degree

    zh: 样本较多，次数较高
    """
    return rng.uniform(-1.5, 1.5, 30), rng.integers(11, 14)


def noisy_parabola(rng: np.random.Generator) -> Arguments:
    """Four training points and two validation points

    zh: 四个训练点，两个验证点
    """
    x_train, y_train = np.array([-1, -0.5, 0.5, 1]), np.array([4.0, 3, 1, 6])
    return x_train, y_train, np.array([-0.75, 0.75]), np.array([3.0, 3.5]), 3


def line_wins(rng: np.random.Generator) -> Arguments:
    """The simplest model is the best

    zh: 最简单的模型最好
    """
    return _contest(rng, winner=1, max_degree=3)


def highest_wins(rng: np.random.Generator) -> Arguments:
    """The highest degree is the best

    zh: 最高的次数最好
    """
    degree = int(rng.integers(3, 5))
    return _contest(rng, winner=degree, max_degree=degree)


def only_one_degree(rng: np.random.Generator) -> Arguments:
    """max_degree is 1

    zh: max_degree 为 1
    """
    return _contest(rng, winner=1, max_degree=1)


def error_rises_then_falls(rng: np.random.Generator) -> Arguments:
    """The validation error rises before it falls, with many samples

    zh: 样本较多，验证误差先升后降
    """
    while True:
        case = _contest(rng, winner=int(rng.integers(6, 8)), max_degree=8, m=30, n=20)
        errors = _mean_squares(_errors(*case))
        if (errors[1:5] > 1.05 * errors[:4]).any():
            return case


def large_offset(rng: np.random.Generator) -> Arguments:
    """Very large targets, far from 0

    zh: y 非常大，且远离 0
    """
    while True:
        x, y, x_val, y_val, top = _contest(rng, winner=int(rng.choice([2, 3])), max_degree=5)
        case = x, 1e9 * (y + 30), x_val, 1e9 * (y_val + 30), top
        if _clear_winner(_errors(*case, intercept=False)) not in (
            None,
            _clear_winner(_errors(*case)),
        ):
            return case


def tiny_targets(rng: np.random.Generator) -> Arguments:
    """Very small targets, and one validation point

    zh: y 非常小，且只有一个验证点
    """
    x, y, x_val, y_val, top = _contest(rng, winner=int(rng.integers(2, 4)), max_degree=4, n=1)
    return x, 1e-9 * y, x_val, 1e-9 * y_val, top


def validation_outlier(rng: np.random.Generator) -> Arguments:
    """One validation point is far off

    zh: 有一个验证点偏离很远
    """
    while True:
        x, y, x_val, y_val, top = _contest(rng, winner=int(rng.integers(1, 4)), max_degree=3)
        y_val[rng.integers(len(y_val))] += rng.choice([-6, 6])
        errors = _errors(x, y, x_val, y_val, top)
        if _clear_winner(errors) not in (None, 1 + np.abs(errors).mean(axis=1).argmin()):
            return x, y, x_val, y_val, top


def no_trend(rng: np.random.Generator) -> Arguments:
    """The validation set shows no trend

    zh: 验证集没有明显的趋势
    """
    while True:
        x, y, x_val, y_val, top = _contest(rng, winner=1, max_degree=3)
        case = x, y, x_val, y.mean() + 0.01 * y_val, top
        if _clear_winner(_errors(*case)):
            return case


def _contest(
    rng: np.random.Generator, winner: int, max_degree: int, m: int = 8, n: int = 5
) -> Arguments:
    """A rough training set, and a validation set that lies near its fit of degree `winner`."""
    while True:
        # Spread evenly, so that the normal equations are well conditioned.
        x = rng.permutation(np.linspace(-0.95, 0.95, m) + rng.uniform(-0.05, 0.05, m))
        y, x_val = rng.normal(1, 2, m), rng.uniform(-0.9, 0.9, n)
        y_val = _errors(x, y, x_val, np.zeros(n), winner)[-1] + rng.normal(0, 0.02, n)
        if _clear_winner(_errors(x, y, x_val, y_val, max_degree)) == winner:
            return x, y, x_val, y_val, max_degree


def _errors(
    x: np.ndarray,
    y: np.ndarray,
    x_val: np.ndarray,
    y_val: np.ndarray,
    max_degree: int,
    intercept: bool = True,
) -> np.ndarray:
    """Prediction minus target at each validation point, in a row for each degree."""
    first = 0 if intercept else 1
    train, val = polyvander(x, max_degree), polyvander(x_val, max_degree)
    columns = [slice(first, degree + 1) for degree in range(1, max_degree + 1)]
    return np.array([val[:, c] @ np.linalg.lstsq(train[:, c], y)[0] for c in columns]) - y_val


def _mean_squares(errors: np.ndarray) -> np.ndarray:
    return np.mean(errors**2, axis=1)


def _clear_winner(errors: np.ndarray) -> int | None:
    squares = _mean_squares(errors)
    contenders = np.flatnonzero(squares <= 1.05 * squares.min())
    return int(contenders[0]) + 1 if len(contenders) == 1 else None
