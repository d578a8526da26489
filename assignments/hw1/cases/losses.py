"""Cases for the four losses."""

import numpy as np

from autograder.course.question import Arguments


def four_labels(rng: np.random.Generator) -> Arguments:
    """Four labels, two of them predicted wrongly

    zh: 四个标记，其中两个预测错误
    """
    return np.array([0, 1, 2, 1]), np.array([0, 2, 0, 1])


def two_classes(rng: np.random.Generator) -> Arguments:
    """Labels 0 and 1

    zh: 标记为 0 和 1
    """
    return _confused(rng, np.array([0, 1]), extra=3)


def signed_labels(rng: np.random.Generator) -> Arguments:
    """Negative labels, and labels with gaps between them

    zh: 标记有负数，且不连续
    """
    size = rng.integers(2, 9)
    return _confused(rng, np.array([-size, 0, size]))


def string_labels(rng: np.random.Generator) -> Arguments:
    """Labels that are strings

    zh: 标记为字符串
    """
    good, bad = rng.choice(["好瓜", "坏瓜", "生瓜", "熟瓜", "甜瓜"], 2, replace=False)
    y_pred, y = _never_first(rng, [f"{good}王", good, bad])
    return y, y_pred


def similar_strings(rng: np.random.Generator) -> Arguments:
    """Strings that differ only slightly

    zh: 只有细微差别的字符串
    """
    word = rng.choice(["watermelon_grade", "watermelon_batch", "watermelon_class"])
    return _never_first(rng, [f"{word}_10", f"{word}_1", f"{word.title()}_1"])


def numeral_strings(rng: np.random.Generator) -> Arguments:
    """Different strings that spell the same number

    zh: 写法不同、数值相同的数字字符串
    """
    digit = rng.integers(1, 10)
    return _confused(rng, np.array([f"{digit}", f"0{digit}", f" {digit}"]))


def large_labels(rng: np.random.Generator) -> Arguments:
    """Large integer labels that are close together

    zh: 数值很大且彼此接近的整数标记
    """
    return _confused(rng, rng.integers(10**9, 2 * 10**9) + np.array([0, 1, 256]))


def unshared_labels(rng: np.random.Generator) -> Arguments:
    """One label is never predicted, and another is never true

    zh: 有的标记从未被预测，有的只出现在预测中
    """
    y, y_pred = _confused(rng, np.array([0, 1]), extra=2)
    return y - 1, y_pred


def one_label(rng: np.random.Generator) -> Arguments:
    """One sample

    zh: 只有一个样本
    """
    # Even labels, so that their difference is never 1.
    return tuple(2 * rng.choice(10, (2, 1), replace=False))


def all_labels_right(rng: np.random.Generator) -> Arguments:
    """Every prediction is right

    zh: 预测全部正确
    """
    y = rng.integers(1, 9, 5)
    return y, y


def many_labels(rng: np.random.Generator) -> Arguments:
    """Many samples of many classes

    zh: 样本多，类别也多
    """
    return _confused(rng, np.arange(11), extra=int(rng.integers(10, 40)))


def three_values(rng: np.random.Generator) -> Arguments:
    """One prediction too low, one exact and one too high

    zh: 三个预测：偏低、准确、偏高
    """
    return np.array([3.0, 1.0, 2.0]), np.array([2.5, 1.0, 5.0])


def both_signs(rng: np.random.Generator) -> Arguments:
    """Values and errors of both signs

    zh: 真实值与误差都有正有负
    """
    y = rng.uniform(0.5, 1.5, 6) * [1, 1, -1, -1, 1, -1]
    error = rng.uniform(2, 4, 6) * [1, -1, 1, -1, 0.1, -0.1]
    order = rng.permutation(6)
    return y[order], (y + error)[order]


def one_value(rng: np.random.Generator) -> Arguments:
    """One sample

    zh: 只有一个样本
    """
    return rng.uniform(-3, -2, 1), rng.uniform(1, 2, 1)


def exact_predictions(rng: np.random.Generator) -> Arguments:
    """Whole-number targets, zero among them, and some exact predictions

    zh: 真实值为整数（含 0），部分预测完全准确
    """
    y = rng.integers(1, 9, 5) * np.array([1.0, 0, -1, 0, 1])
    return y, y + rng.uniform(0.1, 0.9, 5) * [0, 1, -1, 0, 1]


def binary_targets(rng: np.random.Generator) -> Arguments:
    """Targets of 0 and 1, with predictions between and beyond them

    zh: 真实值为 0 或 1，预测值有的在两者之间，有的在两者之外
    """
    y, order = np.array([0.0, 0, 1, 1]), rng.permutation(4)
    return y[order], (y + rng.uniform(0.1, 0.4, 4) * [1, -1, 1, -1])[order]


def tiny_values(rng: np.random.Generator) -> Arguments:
    """Very small values

    zh: 数值非常小
    """
    return tuple(1e-11 * values for values in both_signs(rng))


def huge_values(rng: np.random.Generator) -> Arguments:
    """Very large values

    zh: 数值非常大
    """
    return tuple(1e11 * values for values in both_signs(rng))


def small_errors(rng: np.random.Generator) -> Arguments:
    """Errors that are small beside the values

    zh: 误差远小于数值本身
    """
    y = rng.uniform(200, 300, 5)
    return y, y + rng.uniform(1, 2, 5) * [1, -1, 0.1, -0.01, 0.001]


def many_values(rng: np.random.Generator) -> Arguments:
    """Many samples, one of them far off

    zh: 样本较多，其中一个误差很大
    """
    y, y_pred = rng.normal(size=(2, rng.integers(130, 160)))
    y_pred[rng.integers(len(y))] += 50
    return y, y_pred


def two_forecasts(rng: np.random.Generator) -> Arguments:
    """Two samples and three classes

    zh: 两个样本，三个类别
    """
    return np.array([0, 2]), np.array([[0.5, 0.3, 0.2], [0.1, 0.65, 0.25]])


def two_columns(rng: np.random.Generator) -> Arguments:
    """Two classes

    zh: 两个类别
    """
    return _forecasts(rng, rng.permutation([0, 0, 1, 1, 1]), 2, rng.uniform(0.1, 0.45, 5))


def square_forecasts(rng: np.random.Generator) -> Arguments:
    """As many samples as classes

    zh: 样本数等于类别数
    """
    # The columns add up to 1 as well, so their sums say nothing about the layout.
    row = np.array([6, 1, 4, 2]) + rng.uniform(0, 0.5, 4)
    proba = np.array([np.roll(row, shift) for shift in range(4)]) / row.sum()
    return np.array([1, 3, 0, 2]), proba


def one_forecast(rng: np.random.Generator) -> Arguments:
    """One sample

    zh: 只有一个样本
    """
    return _forecasts(rng, rng.integers(1, 3, 1), 4, rng.uniform(0.05, 0.2, 1))


def absent_columns(rng: np.random.Generator) -> Arguments:
    """Some classes never occur in y

    zh: 有些类别没有在 y 中出现
    """
    return _forecasts(rng, rng.permutation([1, 3, 3]), 5, rng.uniform(0.1, 0.9, 3))


def zeros_and_ones(rng: np.random.Generator) -> Arguments:
    """Probabilities of exactly 0 and 1

    zh: 概率恰好为 0 或 1
    """
    return _forecasts(rng, rng.permutation(3), 3, np.array([0, 1, rng.uniform(0.2, 0.8)]))


def tiny_probabilities(rng: np.random.Generator) -> Arguments:
    """Tiny probabilities, above and below 1e-15

    zh: 极小的概率，有的大于 1e-15，有的小于 1e-15
    """
    p = rng.uniform(1.5, 4, 5) * [1e-6, 1e-11, 1e-15, 1e-16, 1e-30]
    return _forecasts(rng, rng.integers(3, size=5), 3, rng.permutation(p))


def confident_and_right(rng: np.random.Generator) -> Arguments:
    """True classes with probabilities very near 1

    zh: 真实类别的概率非常接近 1
    """
    doubt = rng.uniform(1, 4, 4) * [1e-3, 1e-6, 1e-9, 0]
    return _forecasts(rng, rng.integers(3, size=4), 3, 1 - doubt)


def many_forecasts(rng: np.random.Generator) -> Arguments:
    """Many samples of many classes

    zh: 样本多，类别也多
    """
    m = rng.integers(105, 130)
    return _forecasts(rng, rng.permutation(m) % 12, 12, rng.uniform(0.01, 0.99, m))


def _confused(rng: np.random.Generator, labels: np.ndarray, extra: int = 0) -> Arguments:
    """Every pair of a true and a predicted label, and `extra` more pairs, shuffled."""
    k = len(labels)
    pairs = rng.permutation(np.append(np.arange(k * k), rng.integers(k * k, size=extra)))
    return labels[pairs // k], labels[pairs % k]


def _never_first(rng: np.random.Generator, words: list[str]) -> Arguments:
    """As `_confused`, but only the second array holds the first word: casting would cut it."""
    first, second = _confused(rng, np.array(words))
    kept = first != words[0]
    return np.array(first[kept].tolist()), second[kept]


def _forecasts(rng: np.random.Generator, y: np.ndarray, k: int, p: np.ndarray) -> Arguments:
    """Distributions that give each true class its `p`, and share the rest at random."""
    true = y[:, None] == np.arange(k)
    others = rng.uniform(0.2, 1, true.shape) * ~true
    others /= others.sum(axis=1, keepdims=True)
    return y, np.where(true, p[:, None], (1 - p[:, None]) * others)
