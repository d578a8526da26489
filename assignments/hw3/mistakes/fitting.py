"""Mistakes in fit_logistic."""

import numpy as np

from reference.logistic import fit_logistic, logistic_gradient, logistic_hessian, sigmoid

Fit = tuple[np.ndarray, float]


def returns_the_start(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """You return the zeros that you started from. Check that the updates run, and reach the values
    that you return.
    zh: 你返回的是全零的初始值。请检查更新是否真的执行了，并且作用在返回的变量上。"""
    return np.zeros(X.shape[1]), 0.0


def takes_one_step(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """This is where Newton's method stands after one step. The loss is not quadratic, so it needs
    more.
    zh: 这是牛顿法只迭代一步的结果。损失不是二次函数，需要反复迭代。"""
    return _newton(X, y, lam, steps=1)


def takes_five_steps(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your fit stops after five Newton steps, and some data need more. Stop when it has converged,
    not after a fixed handful.
    zh: 你的牛顿法迭代五步就停了，而有些数据需要更多步。应在收敛时停止，而不是固定只走几步。"""
    return _newton(X, y, lam, steps=5)


def descends_too_little(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your gradient descent stops far from the minimum. No one step size suits columns of very
    different scales.
    zh: 你的梯度下降在离最小值还很远时就停了。各列尺度悬殊时，没有哪个步长对所有列都合适。"""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(100):
        errors = sigmoid(X @ w + b) - y
        w, b = w - 0.1 * (errors @ X / len(X) + 2 * lam * w), b - 0.1 * errors.sum() / len(X)
    return w, b


def never_resets_the_sums(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your gradient and Hessian keep what earlier steps added to them. Each step starts its sums
    afresh.
    zh: 你的梯度和海森矩阵累积了前面各步的值。每一步都应重新从零开始求和。"""
    w, b = np.zeros(X.shape[1]), 0.0
    gradient, hessian = np.zeros(len(w) + 1), np.zeros((len(w) + 1, len(w) + 1))
    for _ in range(10):
        gradient += np.append(*logistic_gradient(X, y, w, b, lam))
        hessian += logistic_hessian(X, w, b, lam)
        step = np.linalg.solve(hessian, gradient)
        w, b = w - step[:-1], b - step[-1]
    return w, b


def truncates_the_steps(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your parameters are whole numbers. An array that starts as integers drops the fraction of
    whatever is stored in it.
    zh: 你的参数都是整数。整数类型的数组会丢掉存入其中的数的小数部分。"""
    beta = np.zeros(X.shape[1] + 1, dtype=int)
    for _ in range(10):
        gradient = np.append(*logistic_gradient(X, y, beta[:-1], beta[-1], lam))
        beta[:] = beta - np.linalg.solve(logistic_hessian(X, beta[:-1], beta[-1], lam), gradient)
    return beta[:-1], beta[-1]


def shrinks_the_bias(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your fit minimises a loss in which b is penalised too. Only the weights are.
    zh: 你最小化的损失中 b 也参与了正则化。只有权重参与正则化。"""
    return _newton(X, y, lam, bias_lam=lam)


def fits_no_bias(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your b stays at zero, so the boundary must pass through the origin. It has to be learned
    along with w.
    zh: 你的 b 始终为零，分类边界只能经过原点。b 需要与 w 一起学习。"""
    return _newton(X, y, lam, bias_lam=1e12)[0], 0.0


def fits_half_the_penalty(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your fit is the minimum for half the given lam. Check the penalty's part of the gradient.
    zh: 你的结果是 lam 减半时的最优解。请检查正则化项的梯度。"""
    return fit_logistic(X, y, lam / 2)


def fits_twice_the_penalty(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your fit is the minimum for twice the given lam. Check the penalty's part of the gradient.
    zh: 你的结果是 lam 加倍时的最优解。请检查正则化项的梯度。"""
    return fit_logistic(X, y, 2 * lam)


def fits_the_summed_loss(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """Your fit weighs the penalty against the sum of the rows' losses. The loss uses their mean.
    zh: 你把正则化项加在了各样本损失之和上，而这里用的是平均损失。"""
    return fit_logistic(X, y, lam / len(X))


def penalises_scaled_weights(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """You standardise the columns and penalise the weights of those. The penalty is on the weights
    of the original columns.
    zh: 你把各列标准化后，对新的权重做了正则化。正则化针对的是原始属性的权重。"""
    centre, spread = X.mean(axis=0), X.std(axis=0)
    w, b = fit_logistic((X - centre) / spread, y, lam)
    return w / spread, b - centre @ (w / spread)


def keeps_the_scaled_fit(X: np.ndarray, y: np.ndarray, lam: float) -> Fit:
    """These parameters fit standardised columns. The caller will use them on X as it was given.
    zh: 这组参数对应的是标准化之后的属性，而调用者会把它们用在原始的 X 上。"""
    return fit_logistic((X - X.mean(axis=0)) / X.std(axis=0), y, lam)


def _newton(X: np.ndarray, y: np.ndarray, lam: float, steps: int = 12, bias_lam: float = 0) -> Fit:
    m, d = X.shape
    X_hat, beta = np.column_stack([X, np.ones(m)]), np.zeros(d + 1)
    penalty = 2 * np.diag([lam] * d + [bias_lam])
    for _ in range(steps):
        p = sigmoid(X_hat @ beta)
        hessian = (X_hat.T * (p * (1 - p))) @ X_hat / m + penalty
        beta -= np.linalg.solve(hessian, X_hat.T @ (p - y) / m + penalty @ beta)
    return beta[:-1], beta[-1]


FIT_LOGISTIC = [
    returns_the_start,
    takes_one_step,
    takes_five_steps,
    descends_too_little,
    never_resets_the_sums,
    truncates_the_steps,
    shrinks_the_bias,
    fits_no_bias,
    fits_half_the_penalty,
    fits_twice_the_penalty,
    fits_the_summed_loss,
    penalises_scaled_weights,
    keeps_the_scaled_fit,
]
