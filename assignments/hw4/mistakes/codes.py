"""Mistakes with error-correcting output codes."""

import numpy as np
from numpy import ndarray as Array

from assignments.hw4.mistakes.splitting import Fitted, Learner, _as_first_seen
from reference.ecoc import ecoc_distances, fit_ecoc, predict_ecoc


def zero_as_negative(fit_binary: Learner, code: Array, X: Array, y: Array) -> Fitted:
    """You train on classes coded 0 as if they were negative. They take no part in that column.
    zh: 你把编码为 0 的类别当作反例来训练。停用类不参与这一列的训练。"""
    return fit_ecoc(fit_binary, np.where(code == 1, 1, -1), X, y)


def code_as_labels(fit_binary: Learner, code: Array, X: Array, y: Array) -> Fitted:
    """You give fit_binary the code's +1 and -1. It takes the labels 1 and 0.
    zh: 你把编码中的 +1 和 -1 直接传给了 fit_binary，而它接受的标记是 1 和 0。"""
    return fit_ecoc(lambda rows, y01: fit_binary(rows, 2 * y01 - 1), code, X, y)


def words_in_first_seen_order(fit_binary: Learner, code: Array, X: Array, y: Array) -> Fitted:
    """You hand out code words in the order in which classes first occur, not in sorted order.
    zh: 你按类别首次出现的先后分配编码，而编码矩阵的各行对应的是排序后的类别。"""
    return fit_ecoc(fit_binary, code, X, _as_first_seen(y))


def label_as_row(fit_binary: Learner, code: Array, X: Array, y: Array) -> Fitted:
    """You use a label as a row number of the code. That works only for labels 0, 1, ..., k-1.
    zh: 你把标记直接当作编码矩阵的行号。只有标记恰好是 0, 1, ..., k-1 时才能这样做。"""
    return fit_ecoc(fit_binary, code[np.unique(y)], X, y)


def code_transposed(fit_binary: Learner, code: Array, X: Array, y: Array) -> Fitted:
    """You have swapped the code's axes: a row is a class, and a column is a classifier.
    zh: 编码矩阵的行列弄反了：每行是一个类别，每列是一个分类器。"""
    return fit_ecoc(fit_binary, code.T, X, y)


def zero_costs_one(code: Array, outputs: Array, metric: str) -> Array:
    """Your Hamming distance counts a zero in a code word as a whole mismatch.
    zh: 你的海明距离把编码中的 0 算成了一次完整的不一致。"""
    return ecoc_distances(code, outputs, metric) + (metric == "hamming") * (code == 0).sum(1) / 2


def zero_costs_nothing(code: Array, outputs: Array, metric: str) -> Array:
    """Your Hamming distance skips the zeros of a code word. They have a cost too.
    zh: 你的海明距离跳过了编码中的 0。这些位置同样要计入距离。"""
    return ecoc_distances(code, outputs, metric) - (metric == "hamming") * (code == 0).sum(1) / 2


def squared_distance(code: Array, outputs: Array, metric: str) -> Array:
    """Your Euclidean distance is still squared.
    zh: 你返回的是欧氏距离的平方。"""
    return ecoc_distances(code, outputs, metric) ** (2 if metric == "euclidean" else 1)


def mismatch_costs_two(code: Array, outputs: Array, metric: str) -> Array:
    """Your Hamming distances are twice too large: +1 and -1 are 2 apart, but are one mismatch.
    zh: 你的海明距离是正确值的两倍：+1 与 -1 相差 2，但只算一次不一致。"""
    return ecoc_distances(code, outputs, metric) * (2 if metric == "hamming" else 1)


def share_of_mismatches(code: Array, outputs: Array, metric: str) -> Array:
    """Your Hamming distance is divided by the code's length. It should be a count.
    zh: 你的海明距离除以了码长。这里要的是个数，不是比例。"""
    return ecoc_distances(code, outputs, metric) / (code.shape[1] if metric == "hamming" else 1)


def farthest_word(classes: Array, code: Array, W: Array, b: Array, X: Array, metric: str) -> Array:
    """You choose the farthest code word. A distance is not a score: smaller is better.
    zh: 你选的是最远的编码。距离不是得分，越小越好。"""
    return classes[ecoc_distances(code, np.where(X @ W.T + b > 0, 1, -1), metric).argmax(axis=1)]


def raw_scores(classes: Array, code: Array, W: Array, b: Array, X: Array, metric: str) -> Array:
    """You measure distances from the scores themselves. Each classifier outputs only +1 or -1.
    zh: 你直接用得分去计算距离。每个分类器的输出只能是 +1 或 -1。"""
    return classes[ecoc_distances(code, X @ W.T + b, metric).argmin(axis=1)]


def zero_abstains(classes: Array, code: Array, W: Array, b: Array, X: Array, metric: str) -> Array:
    """A score of exactly 0 gives an output of 0 in your code, as np.sign does. It is a negative.
    zh: 得分恰好为 0 时你的输出是 0（np.sign 就是这样）。这种情况应判为反例。"""
    return classes[ecoc_distances(code, np.sign(X @ W.T + b), metric).argmin(axis=1)]


def always_hamming(classes: Array, code: Array, W: Array, b: Array, X: Array, metric: str) -> Array:
    """You decode by Hamming distance whatever the metric. With zeros in the code, the two differ.
    zh: 无论 metric 是什么，你都按海明距离解码。编码含 0 时，两种距离的结果可能不同。"""
    return predict_ecoc(classes, code, W, b, X, "hamming")


def word_number(classes: Array, code: Array, W: Array, b: Array, X: Array, metric: str) -> Array:
    """You return the nearest code word's row number. Its class may have any label.
    zh: 你返回的是最近编码的行号，而不是它所对应的类别标记。"""
    return predict_ecoc(np.arange(len(classes)), code, W, b, X, metric)
