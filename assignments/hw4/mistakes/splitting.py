"""Mistakes in one-against-the-rest and one-against-one."""

import itertools
from collections.abc import Callable, Iterable

import numpy as np
from numpy import ndarray as Array

from reference.multiclass import (
    _votes,
    fit_one_vs_one,
    fit_one_vs_rest,
    predict_one_vs_one,
    predict_one_vs_rest,
)

Learner = Callable[..., tuple[Array, float]]
Fitted = tuple[Array, Array]


def _fit_all(fit_binary: Learner, tasks: Iterable[tuple[Array, Array]]) -> Fitted:
    fits = [fit_binary(X, y01) for X, y01 in tasks]
    return np.array([w for w, _ in fits]), np.array([b for _, b in fits])


def _as_first_seen(y: Array) -> Array:
    """Labels that sort in the order in which those of `y` first occur."""
    _, first, inverse = np.unique(y, return_index=True, return_inverse=True)
    return first[inverse]


def position_as_label(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """Your code takes the labels to be 0, 1, ..., k-1. A class's position is not its label.
    zh: 你的代码假定标记是 0, 1, ..., k-1。类别的位置编号并不等于它的标记。"""
    return _fit_all(fit_binary, ((X, y == i) for i in range(len(np.unique(y)))))


def three_classes(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """You always train three classifiers. The number of classes depends on y.
    zh: 你总是训练三个分类器。类别数应由 y 决定。"""
    W, b = fit_one_vs_rest(fit_binary, X, y)
    return W[:3], b[:3]


def rest_in_first_seen_order(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """Your classes come in the order in which they first occur. They should be sorted.
    zh: 你按首次出现的先后排列类别。类别应当按排序后的顺序排列。"""
    return fit_one_vs_rest(fit_binary, X, _as_first_seen(y))


def rest_as_positive(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """Your labels are the wrong way round: the one class is the positive one, not the rest.
    zh: 正反例弄反了：单独的那一类才是正例，其余类别是反例。"""
    return _fit_all(fit_binary, ((X, y != label) for label in np.unique(y)))


def signs_as_labels(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """You give fit_binary the labels +1 and -1. It takes 1 and 0.
    zh: 你传给 fit_binary 的标记是 +1 和 -1，而它接受的是 1 和 0。"""
    return _fit_all(fit_binary, ((X, np.where(y == label, 1, -1)) for label in np.unique(y)))


def top_position(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """You return the winning classifier's row number. Its class may have any label.
    zh: 你返回的是获胜分类器的行号，而不是它所对应的类别标记。"""
    return predict_one_vs_rest(np.arange(len(classes)), W, b, X)


def first_positive(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """You turn scores into yes or no before comparing them. That cannot choose when several
    classifiers say yes, or none does.
    zh: 你先把得分变成了“是/否”再比较。多个分类器都说“是”或都说“否”时，这样无法做出选择。"""
    return classes[np.argmax(X @ W.T + b > 0, axis=1)]


def scores_without_bias(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """Your scores leave out b.
    zh: 你计算得分时漏掉了 b。"""
    return predict_one_vs_rest(classes, W, 0 * b, X)


def farthest_from_boundary(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """You compare the sizes of the scores. A very negative score is a confident no.
    zh: 你比较的是得分的绝对值。很大的负分表示分类器确信“不是这一类”。"""
    return classes[np.argmax(abs(X @ W.T + b), axis=1)]


def pairs_on_all_rows(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """Each classifier is trained on all rows. It should see only the two classes of its pair.
    zh: 每个分类器都用了全部样本来训练。它只应看到该对中两个类别的样本。"""
    return _fit_all(fit_binary, ((X, y == i) for i, _ in itertools.combinations(np.unique(y), 2)))


def second_as_positive(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """You make the second class of each pair the positive one. It should be the first.
    zh: 你把每对中的后一类当作了正例。正例应当是前一类。"""
    return fit_one_vs_one(lambda rows, y01: fit_binary(rows, 1 - y01), X, y)


def pairs_by_second_class(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """Your pairs are in another order. All pairs with class 0 come first: (0, 3) before (1, 2).
    zh: 类别对的顺序不对。含第 0 类的各对都要排在前面：(0, 3) 在 (1, 2) 之前。"""
    W, b = fit_one_vs_one(fit_binary, X, y)
    order = np.lexsort(np.triu_indices(len(np.unique(y)), 1))
    return W[order], b[order]


def pairs_in_first_seen_order(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """Your classes come in the order in which they first occur. They should be sorted.
    zh: 你按首次出现的先后排列类别。类别应当按排序后的顺序排列。"""
    return fit_one_vs_one(fit_binary, X, _as_first_seen(y))


def relabels_in_two_steps(fit_binary: Learner, X: Array, y: Array) -> Fitted:
    """You overwrite the labels one class at a time. If a class is itself labelled 0 or 1, the
    second step also changes the rows that the first has just written.
    zh: 你分两步就地改写标记。若某类的标记本来就是 0 或 1，第二步会把刚改好的行再改掉。"""
    tasks = []
    for first, second in itertools.combinations(np.unique(y), 2):
        rows = (y == first) | (y == second)
        labels = y[rows]
        labels[labels == first] = 1
        labels[labels == second] = 0
        tasks.append((X[rows], labels))
    return _fit_all(fit_binary, tasks)


def most_voted_position(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """You return the winning class's position. Its label may be any integer or string.
    zh: 你返回的是获胜类别的位置编号，而不是它的标记。"""
    return predict_one_vs_one(np.arange(len(classes)), W, b, X)


def votes_reversed(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """Your votes go to the wrong side: a positive score is a vote for the first class of the pair.
    zh: 票投反了：得分为正时，应投给该对中的前一类。"""
    return classes[np.argmax(_votes(X @ W.T + b <= 0, len(classes)), axis=1)]


def zero_votes_for_first(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """You count a score of exactly 0 as positive. Only scores above 0 are.
    zh: 你把恰好为 0 的得分当成了正例。只有大于 0 才算正例。"""
    return classes[np.argmax(_votes(X @ W.T + b >= 0, len(classes)), axis=1)]


def sums_scores(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """You add up scores. Each classifier has one vote, however sure it is.
    zh: 你累加的是得分。每个分类器只有一票，与它有多确信无关。"""
    first, second = np.eye(len(classes))[np.array(np.triu_indices(len(classes), 1))]
    return classes[np.argmax((X @ W.T + b) @ (first - second), axis=1)]


def extra_vote(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """The first class gets one vote too many. Does a placeholder entry take part in the count?
    zh: 第一个类别多得了一票。是不是有占位用的初始元素也参与了计票？"""
    votes = _votes(X @ W.T + b > 0, len(classes))
    votes[:, 0] += 1
    return classes[np.argmax(votes, axis=1)]


def pairs_not_combined(classes: Array, W: Array, b: Array, X: Array) -> Array:
    """You return every pair's verdict. They still have to be combined into one label for each row.
    zh: 你返回了每个分类器各自的判断。还需要把它们合成每个样本的一个标记。"""
    first, second = np.triu_indices(len(classes), 1)
    return classes[np.where(X @ W.T + b > 0, first, second)]
