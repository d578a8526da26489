"""Linear regression by least squares."""

import numpy as np


def predict_linear(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """The linear model's prediction for each row of X: f(x) = wᵀx + b.

    X: (m, d), one sample a row. w: (d,). b: a number. Returns (m,).

    zh: 线性模型对 X 中每一行的预测：f(x) = wᵀx + b。

    X：(m, d)，每行一个样本。w：(d,)。b：一个数。返回 (m,)。
    """
    return np.asarray(X) @ w + b


def squared_error_gradient(x: np.ndarray, y: np.ndarray, w: float, b: float) -> tuple[float, float]:
    """The derivatives of E = Σ(y − wx − b)², a sum with no factor ½, with respect to w and b.

    x, y: (m,). w, b: numbers. Returns (dw, db), two numbers.

    zh: E = Σ(y − wx − b)² 对 w 和 b 的偏导数。E 是求和而非平均，也不带系数 ½。

    x, y：(m,)。w, b：两个数。返回两个数 (dw, db)。
    """
    error = w * x + b - y
    return 2 * float(error @ x), 2 * float(error.sum())


def fit_simple_regression(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """The line that minimises E = Σ(y − wx − b)².

    x, y: (m,); x is not constant. Returns (w, b), two numbers.

    zh: 一元线性回归：求使 E = Σ(y − wx − b)² 最小的直线。

    x, y：(m,)，x 的取值不全相同。返回两个数 (w, b)。
    """
    centred = x - x.mean()
    w = centred @ (y - y.mean()) / (centred @ centred)
    return float(w), float(y.mean() - w * x.mean())


def fit_least_squares(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, float]:
    """Any w and b that minimise Σ(y − wᵀx − b)². The columns of X may be exactly collinear.

    X: (m, d), with no column of ones added. y: (m,). Returns (w, b): (d,) and a number.

    zh: 多元线性回归：求使 Σ(y − wᵀx − b)² 最小的任意一组 w 和 b。X 的各列可能完全共线。

    X：(m, d)，未添加全 1 列。y：(m,)。返回 (w, b)：w 为 (d,)，b 是一个数。
    """
    A = np.column_stack([np.asarray(X), np.ones(len(y))])
    # Units must not decide which columns count. Dividing by a power of two rounds nothing.
    _, exponents = np.frexp(np.abs(A).max(axis=0))
    theta = np.ldexp(_refined_solution(np.ldexp(A, -exponents), np.ravel(y)), -exponents)
    return theta[:-1], float(theta[-1])


def fit_ridge(X: np.ndarray, y: np.ndarray, lam: float) -> tuple[np.ndarray, float]:
    """The w and b that minimise the MEAN squared error + lam·‖w‖². b is not penalised.

    X: (m, d). y: (m,). lam > 0. Returns (w, b): (d,) and a number.

    zh: 岭回归：求使均方误差（平均而非求和）+ lam·‖w‖² 最小的 w 和 b。b 不参与正则化。

    X：(m, d)。y：(m,)。lam > 0。返回 (w, b)：w 为 (d,)，b 是一个数。
    """
    m, d = X.shape
    mean = X.mean(axis=0)
    centred = X - mean
    w = np.linalg.solve(centred.T @ centred + m * lam * np.eye(d), centred.T @ (y - y.mean()))
    return w, float(y.mean() - mean @ w)


def _refined_solution(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The shortest θ that minimises ‖y − Aθ‖, without forming AᵀA, which loses half the digits."""
    theta = _solution(A, y)
    # At the minimum Aᵀ(y − Aθ) = 0. Measure what is left of it in extended precision,
    # and take one Newton step: that wins back the digits that large residuals cost.
    precise = A.astype(np.longdouble)
    left = (precise.T @ (y - precise @ theta)).astype(float)
    return theta + _solution(A, _solution(A.T, left))


def _solution(A: np.ndarray, y: np.ndarray) -> np.ndarray:
    # A singular value below this share of the largest is rounding: the columns are collinear.
    return np.linalg.lstsq(A, y, rcond=1e-12)[0]
