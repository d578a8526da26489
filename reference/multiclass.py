"""Many classes from a two-class learner: one against the rest, and one against one."""

import itertools
from collections.abc import Callable

import numpy as np


def fit_one_vs_rest(
    fit_binary: Callable[..., tuple[np.ndarray, float]], X: np.ndarray, y: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Train one classifier for each class, against all the others.

    X is (m, d). y is (m,), of any integers or strings; classes = np.unique(y) has k >= 3 of them.
    fit_binary(X, y01) takes labels 0 and 1, and returns (w, b).
    Return (W, b), of shapes (k, d) and (k,): row i has classes[i] as 1 and all others as 0.

    zh: 一对其余：为每个类别训练一个二分类器。

    X 的形状为 (m, d)。y 的形状为 (m,)，标记可以是任意整数或字符串；
    classes = np.unique(y)，共 k >= 3 个类别。fit_binary(X, y01) 接受 0/1 标记，返回 (w, b)。
    返回 (W, b)，形状为 (k, d) 和 (k,)：第 i 行以 classes[i] 为 1，其余类别为 0。
    """
    fits = [fit_binary(X, (y == label).astype(int)) for label in np.unique(y)]
    return np.array([w for w, _ in fits]), np.array([b for _, b in fits])


def predict_one_vs_rest(
    classes: np.ndarray, W: np.ndarray, b: np.ndarray, X: np.ndarray
) -> np.ndarray:
    """For each row x of X, the label whose classifier gives the highest score x·w + b.

    classes is (k,), W is (k, d), b is (k,) and X is (m, d). Row i of W belongs to classes[i].
    Return (m,) labels from classes. On a tie, any of the tied labels is right.

    zh: 对 X 的每一行 x，返回得分 x·w + b 最高的分类器所对应的类别标记。

    classes 为 (k,)，W 为 (k, d)，b 为 (k,)，X 为 (m, d)。W 的第 i 行对应 classes[i]。
    返回 (m,) 个取自 classes 的标记。得分并列最高时，任取其一。
    """
    return classes[np.argmax(X @ W.T + b, axis=1)]


def fit_one_vs_one(
    fit_binary: Callable[..., tuple[np.ndarray, float]], X: np.ndarray, y: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Train one classifier for each pair of classes, on the rows of those two classes only.

    The arguments are as in fit_one_vs_rest. Pairs of positions in classes = np.unique(y) come in
    the order (0, 1), (0, 2), ..., (1, 2), ...; the first class of a pair is 1 and the second is 0.
    Return (W, b), of shapes (k(k-1)/2, d) and (k(k-1)/2,): one row for each pair.

    zh: 一对一：为每一对类别训练一个二分类器，只使用这两类的样本。

    参数与 fit_one_vs_rest 相同。类别对按其在 classes = np.unique(y) 中的位置排列：
    (0, 1), (0, 2), ..., (1, 2), ...；每对中前一类为 1，后一类为 0。
    返回 (W, b)，形状为 (k(k-1)/2, d) 和 (k(k-1)/2,)：每对类别占一行。
    """
    fits = []
    for first, second in itertools.combinations(np.unique(y), 2):
        rows = (y == first) | (y == second)
        fits.append(fit_binary(X[rows], (y[rows] == first).astype(int)))
    return np.array([w for w, _ in fits]), np.array([b for _, b in fits])


def predict_one_vs_one(
    classes: np.ndarray, W: np.ndarray, b: np.ndarray, X: np.ndarray
) -> np.ndarray:
    """For each row x of X, the label with the most votes.

    classes is (k,) and X is (m, d). W and b are as fit_one_vs_one returns them. Each classifier
    votes for the first class of its pair where x·w + b > 0, and otherwise for the second.
    Return (m,) labels from classes. On a tie, any of the tied labels is right.

    zh: 对 X 的每一行 x，返回得票最多的类别标记。

    classes 为 (k,)，X 为 (m, d)，W 和 b 的排列与 fit_one_vs_one 的返回值相同。
    当 x·w + b > 0 时，分类器投票给该对中的前一类，否则投给后一类。
    返回 (m,) 个取自 classes 的标记。票数并列最多时，任取其一。
    """
    return classes[np.argmax(_votes(X @ W.T + b > 0, len(classes)), axis=1)]


def _votes(positive: np.ndarray, k: int) -> np.ndarray:
    """Each class's votes (m, k), from each pair's verdict (m, pairs)."""
    votes = np.zeros((len(positive), k))
    for pair, (first, second) in enumerate(itertools.combinations(range(k), 2)):
        votes[:, first] += positive[:, pair]
        votes[:, second] += ~positive[:, pair]
    return votes
