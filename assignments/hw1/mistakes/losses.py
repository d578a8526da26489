"""Known mistakes in the four losses."""

import numpy as np

from reference.losses import log_loss


def rewards_agreement(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Your loss is reversed: it charges the right predictions. A loss is what an error costs.

    zh: 损失写反了：预测正确的样本反而记了 1。损失衡量的是犯错的代价。
    """
    return y == y_pred


def subtracts_labels(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """You measure how far apart two labels are. Labels are only names, perhaps strings, and every
    error costs the same.

    zh: 你计算的是两个标记相差多少。标记只是名称，还可能是字符串，每个错误的代价都一样。
    """
    return np.abs(y - y_pred)


def needs_numeric_labels(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Your function works on integer labels only. Labels may be strings, on which there is no
    arithmetic.

    zh: 你的函数只能处理整数标记。标记也可能是字符串，不能对它做算术运算。
    """
    return y - y_pred != 0


def returns_error_rate(y: np.ndarray, y_pred: np.ndarray) -> float:
    """You return the error rate of the whole sample. A loss function gives one value for each
    sample.

    zh: 你返回的是整个样本集的错误率。损失函数应对每个样本各给出一个值。
    """
    return float(np.mean(y != y_pred))


def counts_errors(y: np.ndarray, y_pred: np.ndarray) -> float:
    """You return the number of errors. A loss function gives one value for each sample.

    zh: 你返回的是错误的个数。损失函数应对每个样本各给出一个值。
    """
    return float(np.sum(y != y_pred))


def halves_the_square(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Your loss has a factor ½. Some books add it to tidy the derivative; this definition has none.

    zh: 你的损失多了系数 ½。有些书为了求导方便加上它，但本题的定义中没有。
    """
    return (y - y_pred) ** 2 / 2


def returns_mean_square(y: np.ndarray, y_pred: np.ndarray) -> float:
    """You return the mean squared error. A loss function gives one value for each sample; averaging
    comes later.

    zh: 你返回的是均方误差。损失函数应对每个样本各给出一个值，取平均是后面的事。
    """
    return float(np.mean((y - y_pred) ** 2))


def returns_sum_of_squares(y: np.ndarray, y_pred: np.ndarray) -> float:
    """You add up the squared errors. A loss function gives one value for each sample.

    zh: 你把平方误差加在了一起。损失函数应对每个样本各给出一个值。
    """
    return float(np.sum((y - y_pred) ** 2))


def subtracts_squares(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """You square the two values before subtracting. That is not the square of the error.

    zh: 你先把两个数分别平方再相减，这并不是误差的平方。
    """
    return y**2 - y_pred**2


def keeps_the_sign(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Your loss keeps the sign of the error, so predicting too high would count as a gain.

    zh: 你的损失保留了误差的符号，预测偏高反而成了收益。
    """
    return y - y_pred


def compares_magnitudes(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """You compare the sizes of the two values, so predicting −3 for 3 would cost nothing.

    zh: 你比较的是两个数各自的绝对值，这样把 3 预测成 −3 就没有损失了。
    """
    return np.abs(np.abs(y) - np.abs(y_pred))


def returns_mean_distance(y: np.ndarray, y_pred: np.ndarray) -> float:
    """You return the mean absolute error. A loss function gives one value for each sample;
    averaging comes later.

    zh: 你返回的是平均绝对误差。损失函数应对每个样本各给出一个值，取平均是后面的事。
    """
    return float(np.mean(np.abs(y - y_pred)))


def returns_log_likelihood(y: np.ndarray, proba: np.ndarray) -> np.ndarray:
    """You return the log-likelihood, which is higher for better predictions. A loss is lower for
    them.

    zh: 你返回的是对数似然，预测越好它越大；而损失应当是预测越好越小。
    """
    return -log_loss(y, proba)


def uses_base_ten(y: np.ndarray, proba: np.ndarray) -> np.ndarray:
    """Your logarithm is to base 10. In this course logarithms are natural.

    zh: 你用的是以 10 为底的对数。本课程中的对数都是自然对数。
    """
    return log_loss(y, proba) / np.log(10)


def uses_base_two(y: np.ndarray, proba: np.ndarray) -> np.ndarray:
    """Your logarithm is to base 2. In this course logarithms are natural.

    zh: 你用的是以 2 为底的对数。本课程中的对数都是自然对数。
    """
    return log_loss(y, proba) / np.log(2)


def scores_likeliest_class(y: np.ndarray, proba: np.ndarray) -> np.ndarray:
    """You score the class that the model likes best. The loss depends on the class that really
    occurred.

    zh: 你取的是模型认为最可能的类别的概率。损失取决于样本的真实类别。
    """
    return log_loss(proba.argmax(axis=1), proba)


def has_no_floor(y: np.ndarray, proba: np.ndarray) -> np.ndarray:
    """Probabilities below 1e-15 reach your logarithm as they are, and a probability of 0 gives an
    infinite loss.

    zh: 小于 1e-15 的概率被直接取了对数，概率为 0 时损失成了无穷大。
    """
    return -np.log(proba[np.arange(len(y)), y])


def adds_the_floor(y: np.ndarray, proba: np.ndarray) -> np.ndarray:
    """You add 1e-15 to every probability. It is a floor: probabilities above it stay as they are.

    zh: 你给每个概率都加上了 1e-15。它只是一个下限，高于它的概率应保持不变。
    """
    return -np.log(proba[np.arange(len(y)), y] + 1e-15)


def takes_whole_columns(y: np.ndarray, proba: np.ndarray) -> np.ndarray:
    """You pick the columns in y from every row, which gives an m × m table. Each row has just one
    true class.

    zh: 你从每一行都取出了 y 所列的全部列，得到 m × m 的表。每一行只有一个真实类别。
    """
    return -np.log(np.maximum(proba[:, y], 1e-15))


def returns_mean_log_loss(y: np.ndarray, proba: np.ndarray) -> float:
    """You return the mean log loss. A loss function gives one value for each sample; averaging
    comes later.

    zh: 你返回的是对数损失的平均值。损失函数应对每个样本各给出一个值，取平均是后面的事。
    """
    return float(np.mean(log_loss(y, proba)))
