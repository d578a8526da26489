"""Known mistakes in least squares and ridge regression on several attributes."""

import numpy as np

from assignments.hw2.judges import Fit
from reference.least_squares import fit_least_squares, fit_ridge


def fits_no_intercept(X: np.ndarray, y: np.ndarray) -> Fit:
    """Your model is forced through the origin. X has no column of ones, so b needs fitting too.

    zh: 你的模型被限定为经过原点。X 中没有全 1 列，b 也需要拟合。
    """
    return np.linalg.lstsq(X, y)[0], 0


def inverts_singular_matrix(X: np.ndarray, y: np.ndarray) -> Fit:
    """You invert a matrix that has no inverse when columns are collinear. Minimisers still exist
    then, and any one will do.

    zh: 各列共线时，你求逆的那个矩阵是不可逆的。这时最小值点仍然存在，任取一个即可。
    """
    A = _with_ones(X)
    return _split(np.linalg.inv(A.T @ A) @ A.T @ y)


def takes_reciprocals(X: np.ndarray, y: np.ndarray) -> Fit:
    """You take the reciprocal of each entry. On an array, ** -1 and 1 / are not the matrix inverse.

    zh: 你对矩阵的每个元素取了倒数。对数组而言，** -1 和 1 / 都不是矩阵求逆。
    """
    A = _with_ones(X)
    return _split((A.T @ A) ** -1 @ A.T @ y)


def adds_a_small_ridge(X: np.ndarray, y: np.ndarray) -> Fit:
    """You add a small number to the diagonal. That is a penalty, and it moves the minimum when the
    attributes are small too.

    zh: 你在对角线上加了一个很小的数。这相当于正则化，当属性值也很小时，它会使结果偏离最小值点。
    """
    A = _with_ones(X)
    return _split(np.linalg.solve(A.T @ A + 1e-8 * np.eye(A.shape[1]), A.T @ y))


def fits_columns_separately(X: np.ndarray, y: np.ndarray) -> Fit:
    """You fit each attribute on its own. When attributes are correlated, their weights must be
    found together.

    zh: 你对每个属性单独做了回归。属性彼此相关时，各权重必须联立求解。
    """
    centred = X - X.mean(axis=0)
    w = centred.T @ (y - y.mean()) / np.sum(centred**2, axis=0)
    return w, y.mean() - X.mean(axis=0) @ w


def returns_bias_first(X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Your two results are in the wrong order. w comes first.

    zh: 两个结果的顺序反了。w 应在前面。
    """
    w, b = fit_least_squares(X, y)
    return b, w


def penalises_the_sum(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """You add the penalty to the sum of squared errors. Here it is added to their mean, which
    changes what lam is worth.

    zh: 你把正则化项加在了平方误差之和上。本题是加在均方误差上，同一个 lam 的正则化强度因此不同。
    """
    return fit_ridge(X, y, lam / len(y))


def penalises_the_bias(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """You shrink b along with w. Only w is penalised.

    zh: 你把 b 和 w 一起做了正则化。受惩罚的只有 w。
    """
    A = _with_ones(X)
    return _split(np.linalg.solve(A.T @ A + len(y) * lam * np.eye(A.shape[1]), A.T @ y))


def uses_textbook_ridge(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """You add lam to the whole diagonal as it is. That formula is for a sum of squared errors and a
    penalised b; here the errors are averaged and b is free.

    zh: 你把 lam 直接加到了整条对角线上。那个公式对应的是误差求和，且 b 也受惩罚；
    本题的误差取平均，b 不受惩罚。
    """
    return penalises_the_bias(X, y, lam / len(y))


def doubles_the_penalty(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your penalty is twice as strong as it should be. Both terms of the objective are squares, and
    neither has a ½.

    zh: 你的正则化强度是应有的两倍。目标函数的两项都是平方，且都不带 ½。
    """
    return fit_ridge(X, y, 2 * lam)


def adds_lam_everywhere(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """You add the penalty to every entry of the matrix. Adding a number to an array reaches more
    than its diagonal.

    zh: 你把正则化系数加到了矩阵的每个元素上。数组加上一个数，改变的不只是对角线。
    """
    centred = X - X.mean(axis=0)
    w = np.linalg.solve(centred.T @ centred + len(y) * lam, centred.T @ (y - y.mean()))
    return w, y.mean() - X.mean(axis=0) @ w


def leaves_bias_centred(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your b fits the centred attributes. It has to fit X as it was given.

    zh: 你的 b 对应的是中心化之后的属性。它应当适用于原始的 X。
    """
    return fit_ridge(X - X.mean(axis=0), y, lam)


def _with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([X, np.ones(len(X))])


def _split(theta: np.ndarray) -> Fit:
    return theta[:-1], theta[-1]
