"""Polynomial regression, and choosing its degree."""

import numpy as np

from reference.least_squares import fit_least_squares, predict_linear


def polynomial_features(x: np.ndarray, degree: int) -> np.ndarray:
    """The columns x, x², …, up to the power `degree`, with no column of ones.

    x: (m,). degree >= 1. Returns (m, degree).

    zh: 多项式特征：各列依次为 x, x², …，直到 degree 次幂，不含全 1 列。

    x：(m,)。degree >= 1。返回 (m, degree)。
    """
    return np.cumprod(np.column_stack([x] * degree), axis=1, dtype=float)


def select_degree(
    x_train: np.ndarray, y_train: np.ndarray, x_val: np.ndarray, y_val: np.ndarray, max_degree: int
) -> int:
    """The degree in 1..max_degree whose fit has the least mean squared error on the validation set.

    Each polynomial has an intercept, and is fitted by least squares to the training set alone.
    x_train, y_train: (m,). x_val, y_val: (n,). x lies in [−1, 1], and there is no tie.

    zh: 在 1..max_degree 中选出验证集上均方误差最小的多项式次数。

    每个多项式都带截距，且只在训练集上用最小二乘法拟合。
    x_train, y_train：(m,)。x_val, y_val：(n,)。x 在 [−1, 1] 内，不会出现并列。
    """

    def validation_error(degree: int) -> float:
        w, b = fit_least_squares(polynomial_features(x_train, degree), y_train)
        y_pred = predict_linear(polynomial_features(x_val, degree), w, b)
        return float(np.mean((y_val - y_pred) ** 2))

    return min(range(1, max_degree + 1), key=validation_error)
