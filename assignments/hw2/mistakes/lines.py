"""Known mistakes in predictions, and in regression on one attribute."""

import numpy as np

from reference.least_squares import fit_simple_regression, squared_error_gradient


def forgets_the_bias(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Your predictions leave out b, so the model must pass through the origin.

    zh: 你的预测漏掉了 b，模型就只能经过原点了。
    """
    return X @ w


def multiplies_entrywise(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You weight each attribute but never add them up. A sample gets one prediction.

    zh: 你给每个属性乘了权重，却没有把它们加起来。每个样本只应有一个预测值。
    """
    return X * w + b


def adds_bias_to_each_term(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You add b once for every attribute. It belongs in a prediction only once.

    zh: 你对每个属性都加了一次 b。每个预测值中 b 只应出现一次。
    """
    return np.sum(X * w + b, axis=1)


def reads_samples_as_columns(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You treat the columns of X as samples. Here each row is a sample.

    zh: 你把 X 的列当成了样本。本课程中每一行是一个样本。
    """
    return w @ X + b


def points_downhill(x: np.ndarray, y: np.ndarray, w: float, b: float) -> tuple[float, float]:
    """Both signs are reversed. The gradient points uphill: check the inner derivative of y − wx −
    b.

    zh: 两个偏导数的符号都反了。梯度指向函数上升的方向，请检查 y − wx − b 的内层导数。
    """
    dw, db = squared_error_gradient(x, y, w, b)
    return -dw, -db


def drops_the_two(x: np.ndarray, y: np.ndarray, w: float, b: float) -> tuple[float, float]:
    """Your gradient is that of half of E. This E has no factor ½ to cancel what the square brings
    down.

    zh: 你求的是 E 的一半的梯度。本题的 E 不带 ½，平方求导得到的系数不会被消掉。
    """
    dw, db = squared_error_gradient(x, y, w, b)
    return dw / 2, db / 2


def differentiates_the_mean(
    x: np.ndarray, y: np.ndarray, w: float, b: float
) -> tuple[float, float]:
    """Your gradient is that of the mean squared error. E is a sum over the samples.

    zh: 你求的是均方误差的梯度。本题的 E 是对样本求和。
    """
    dw, db = squared_error_gradient(x, y, w, b)
    return dw / len(x), db / len(x)


def differentiates_half_the_mean(
    x: np.ndarray, y: np.ndarray, w: float, b: float
) -> tuple[float, float]:
    """Your gradient is that of half the mean squared error. E is a plain sum, with no 1/(2m) in
    front.

    zh: 你求的是均方误差的一半的梯度。本题的 E 只是求和，前面没有 1/(2m)。
    """
    dw, db = squared_error_gradient(x, y, w, b)
    return dw / (2 * len(x)), db / (2 * len(x))


def returns_db_first(x: np.ndarray, y: np.ndarray, w: float, b: float) -> tuple[float, float]:
    """Your two derivatives are in the wrong order. The one for w comes first.

    zh: 两个偏导数的顺序反了。对 w 的偏导数应在前面。
    """
    dw, db = squared_error_gradient(x, y, w, b)
    return db, dw


def fits_through_origin(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Your line is forced through the origin. The intercept is fitted too, and that changes the
    slope.

    zh: 你的直线被限定为经过原点。截距也需要拟合，而且它会影响斜率。
    """
    return x @ y / (x @ x), 0


def returns_intercept_first(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Your two results are in the wrong order. The slope comes first.

    zh: 两个结果的顺序反了。斜率应在前面。
    """
    w, b = fit_simple_regression(x, y)
    return b, w


def mixes_variance_conventions(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Your slope is too large by m/(m − 1). np.cov divides by m − 1, but np.var divides by m.

    zh: 你的斜率是正确值的 m/(m − 1) 倍。np.cov 除以的是 m − 1，而 np.var 除以的是 m。
    """
    w = np.cov(x, y)[0, 1] / np.var(x)
    return w, y.mean() - w * x.mean()


def keeps_centred_intercept(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Your intercept is the line's height at the mean of x. b is its height at x = 0.

    zh: 你的截距是直线在 x 的均值处的高度。b 应是直线在 x = 0 处的高度。
    """
    return fit_simple_regression(x - x.mean(), y)
