"""Mistakes in sigmoid and predict_proba."""

import math

import numpy as np

from reference.logistic import predict_proba, sigmoid


def flips_the_sign(z: np.ndarray) -> np.ndarray:
    """Your function falls as z grows, but a sigmoid rises. Check the sign in the exponent.
    zh: 你的函数随 z 增大而减小，而对数几率函数是递增的。请检查指数的符号。"""
    return sigmoid(-z)


def divides_infinities(z: np.ndarray) -> np.ndarray:
    """For a large z, e^z overflows, and infinity divided by infinity is NaN. Look for a form in
    which that cannot happen.
    zh: z 很大时 e^z 会溢出，而无穷大除以无穷大得到 NaN。请换一种不会出现这种情况的写法。"""
    return np.exp(z) / (1 + np.exp(z))


def drops_the_brackets(z: np.ndarray) -> np.ndarray:
    """Your values are above 1. Division comes before addition: check what the denominator is.
    zh: 你的结果大于 1。除法先于加法计算，请检查分母到底是什么。"""
    return 1 / 1 + np.exp(-z)


def takes_one_number(z: np.ndarray) -> np.ndarray:
    """Your function works on one number only, but z is a whole array. An `if` cannot decide for
    many entries at once.
    zh: 你的函数只能处理一个数，而 z 是整个数组。一条 `if` 语句不能同时对多个元素作判断。"""
    return 1 / (1 + np.exp(-z)) if z >= 0 else np.exp(z) / (1 + np.exp(z))


def takes_flat_arrays(z: np.ndarray) -> np.ndarray:
    """Your function works on flat arrays only. Looping over a 2-D array gives whole rows, not
    numbers.
    zh: 你的函数只能处理一维数组。遍历二维数组得到的是一整行，而不是一个数。"""
    return np.array([sigmoid(score) if score else 0.5 for score in z])


def overflows_in_math(z: np.ndarray) -> np.ndarray:
    """For a huge score your exponential raises an error, as `math.exp` does where NumPy only warns.
    Keep the exponent from growing large.
    zh: 得分的绝对值很大时，你的指数运算抛出了异常（`math.exp` 会报错，NumPy 只是警告）。请避
    免让指数变得很大。"""
    return np.reshape([1 / (1 + math.exp(-score)) for score in z.flat], z.shape)


def flattens_the_result(z: np.ndarray) -> np.ndarray:
    """The values are right, but a 2-D z must give a 2-D result of the same shape.
    zh: 数值是对的，但 z 是二维数组时，结果也应是同样形状的二维数组。"""
    return sigmoid(z).ravel()


def clips_at_ten(z: np.ndarray) -> np.ndarray:
    """Your values stop changing beyond ±10. Clipping there makes small probabilities far too large.
    zh: 你的结果在 ±10 以外不再变化。在这里截断会使很小的概率大出许多倍。"""
    return sigmoid(np.clip(z, -10, 10))


def drops_the_bias(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """Your probabilities do not depend on b. The bias is part of every score.
    zh: 你的概率与 b 无关。每个样本的得分都包含偏置。"""
    return predict_proba(X, w, 0)


def subtracts_the_bias(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """A larger b lowers your probabilities, but it should raise them. Check its sign.
    zh: b 越大，你的概率反而越小。请检查 b 的符号。"""
    return predict_proba(X, w, -b)


def adds_the_bias_last(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You add b to the probability. It belongs to the score.
    zh: 你把 b 加在了概率上，而它应是得分的一部分。"""
    return sigmoid(X @ w) + b


def returns_scores(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """These are scores, which can be any number. They still have to become probabilities.
    zh: 你返回的是得分，它可以是任意实数，还需要转换成概率。"""
    return X @ w + b


def returns_labels(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """These are predicted labels. Return the probabilities, with no threshold.
    zh: 你返回的是预测的类别标记。应直接返回概率，不要与阈值比较。"""
    return predict_proba(X, w, b) >= 0.5


def gives_class_zero(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """These are the probabilities of class 0, not of class 1.
    zh: 你返回的是属于类别 0 的概率，而不是类别 1 的。"""
    return 1 - predict_proba(X, w, b)


def gives_both_classes(X: np.ndarray, w: np.ndarray, b: float) -> np.ndarray:
    """You return a column for each class. Only P(y = 1) is wanted: one number for each row.
    zh: 你为每个类别各返回了一列。这里只需要 P(y = 1)，每个样本一个数。"""
    p = predict_proba(X, w, b)
    return np.column_stack([1 - p, p])


SIGMOID = [
    flips_the_sign,
    divides_infinities,
    drops_the_brackets,
    takes_one_number,
    takes_flat_arrays,
    overflows_in_math,
    flattens_the_result,
    clips_at_ten,
]
PREDICT_PROBA = [
    drops_the_bias,
    subtracts_the_bias,
    adds_the_bias_last,
    returns_scores,
    returns_labels,
    gives_class_zero,
    gives_both_classes,
]
