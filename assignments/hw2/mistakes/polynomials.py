"""Known mistakes in polynomial features, and in choosing a degree."""

import numpy as np

from reference.least_squares import fit_least_squares, predict_linear
from reference.polynomials import polynomial_features, select_degree


def includes_ones(x: np.ndarray, degree: int) -> np.ndarray:
    """Your result has an extra column of ones. The intercept is the fit's business, not a feature.

    zh: 你的结果多了一个全 1 列。截距由拟合函数负责，不属于特征。
    """
    return np.vander(x, degree + 1, increasing=True)


def starts_at_power_zero(x: np.ndarray, degree: int) -> np.ndarray:
    """Your powers start at 0 and stop one short of the degree.

    zh: 你的幂次从 0 开始，最高次也少了 1。
    """
    return np.vander(x, degree, increasing=True)


def puts_highest_power_first(x: np.ndarray, degree: int) -> np.ndarray:
    """Your columns run from the highest power down. They should start with x itself.

    zh: 你的各列是从高次到低次排列的。第一列应是 x 本身。
    """
    return polynomial_features(x, degree)[:, ::-1]


def keeps_squaring(x: np.ndarray, degree: int) -> np.ndarray:
    """Each of your columns is the square of the one before. The powers should go up by one.

    zh: 你的每一列都是前一列的平方。幂次应当每次只增加 1。
    """
    return x[:, None] ** 2 ** np.arange(degree)


def scores_the_fitted_points(
    x: np.ndarray, y: np.ndarray, x_val: np.ndarray, y_val: np.ndarray, max_degree: int
) -> int:
    """You always choose the highest degree, as happens when a fit is scored on the points it was
    fitted to. That error never rises with the degree.

    zh: 你总是选出最高的次数，在用于拟合的数据上评估模型就会这样。那个误差不会随次数升高而增大。
    """
    return select_degree(x, y, x, y, max_degree)


def returns_list_position(
    x: np.ndarray, y: np.ndarray, x_val: np.ndarray, y_val: np.ndarray, max_degree: int
) -> int:
    """Your answer is always one too low, like a position in a list. Degrees start at 1.

    zh: 你的答案总是小 1，像是列表的下标。次数是从 1 开始的。
    """
    return select_degree(x, y, x_val, y_val, max_degree) - 1


def never_tries_highest(
    x: np.ndarray, y: np.ndarray, x_val: np.ndarray, y_val: np.ndarray, max_degree: int
) -> int:
    """You never choose max_degree. It is one of the candidates.

    zh: 你从不选择 max_degree。它也是候选的次数之一。
    """
    return select_degree(x, y, x_val, y_val, max(max_degree - 1, 1))


def stops_at_first_rise(
    x: np.ndarray, y: np.ndarray, x_val: np.ndarray, y_val: np.ndarray, max_degree: int
) -> int:
    """You stop as soon as the validation error rises. It can fall again at a higher degree.

    zh: 验证误差一上升你就停止了。次数更高时，它还可能再次下降。
    """
    for degree in range(1, max_degree):
        if select_degree(x, y, x_val, y_val, degree + 1) <= degree:
            return degree
    return max_degree


def fits_without_intercept(
    x: np.ndarray, y: np.ndarray, x_val: np.ndarray, y_val: np.ndarray, max_degree: int
) -> int:
    """Your polynomials have no constant term. The features hold no column of ones, so the fit must
    supply b.

    zh: 你的多项式没有常数项。特征中不含全 1 列，b 需要由拟合给出。
    """

    def error(degree: int) -> float:
        w = np.linalg.lstsq(polynomial_features(x, degree), y)[0]
        return np.mean((y_val - polynomial_features(x_val, degree) @ w) ** 2)

    return min(range(1, max_degree + 1), key=error)


def compares_absolute_errors(
    x: np.ndarray, y: np.ndarray, x_val: np.ndarray, y_val: np.ndarray, max_degree: int
) -> int:
    """You compare the degrees by absolute error. The squared error weighs a large miss more
    heavily.

    zh: 你用绝对误差来比较各个次数。平方误差对大的偏差惩罚更重。
    """

    def error(degree: int) -> float:
        w, b = fit_least_squares(polynomial_features(x, degree), y)
        return np.mean(np.abs(y_val - predict_linear(polynomial_features(x_val, degree), w, b)))

    return min(range(1, max_degree + 1), key=error)
