"""Cases for predicting by the highest score, and by votes."""

import numpy as np

from assignments.hw4.cases.parts import (
    classifiers,
    integers,
    numerals,
    scoring,
    whole_classifiers,
    words,
)
from autograder.course.question import Arguments
from reference.multiclass import _votes

LETTERS = np.array(["A", "B", "C"])


def _scored(rng: np.random.Generator, classes: np.ndarray, m: int, d: int) -> Arguments:
    """The rows have clear winners, not all the same, and `b` decides some of them."""
    while True:
        W, b, X = classifiers(rng, len(classes), m, d)
        scores = X @ W.T + b
        clear = np.diff(np.sort(scores)[:, -2:]).min() > 0.02
        winners = scores.argmax(axis=1)
        if clear and len(set(winners)) >= min(m, 2) and (winners != (X @ W.T).argmax(axis=1)).any():
            return classes, W, b, X


def _each_wins(rng: np.random.Generator, k: int) -> np.ndarray:
    """Scores (k, k) in [0, 1], such that every class clearly wins one row."""
    return rng.permutation(np.maximum(np.eye(k), rng.uniform(0, 0.8, (k, k))))


def _short_word_first(rng: np.random.Generator) -> np.ndarray:
    """As `_each_wins` for four words. An array as wide as the first winner would cut the others."""
    scores = _each_wins(rng, 4)
    return np.roll(scores, -scores[:, 0].argmax(), axis=0)


def three_scores(rng: np.random.Generator) -> Arguments:
    """Three classifiers and two points
    zh: 三个分类器，两个点"""
    W = np.array([[1.0, 0], [0, 1], [-1, -1]])
    return LETTERS, W, np.array([0.0, 0, 1]), np.array([[1.0, 2], [0, 0]])


def scores_of_many_rows(rng: np.random.Generator) -> Arguments:
    """Many rows, and classes labelled from 0
    zh: 样本较多，类别从 0 开始编号"""
    return np.arange(7), *classifiers(rng, 7, 120, 5)


def scores_of_words(rng: np.random.Generator) -> Arguments:
    """Labels that are strings
    zh: 字符串标记"""
    return words(rng, 4), *scoring(rng, 4 * _short_word_first(rng) - 2)


def all_negative(rng: np.random.Generator) -> Arguments:
    """Every classifier gives a score far below zero
    zh: 所有分类器的得分都远小于零"""
    # Not so low that a sigmoid of the scores would tie, even a clipped one or one built on tanh.
    return integers(rng), *scoring(rng, 10 * _each_wins(rng, 5) - 25)


def square_scores(rng: np.random.Generator) -> Arguments:
    """As many rows as columns and classes, with very small scores
    zh: 样本数、列数与类别数相等，且得分很小"""
    return np.arange(1, 4), *scoring(rng, 2e-7 * _each_wins(rng, 3))


def close_scores(rng: np.random.Generator) -> Arguments:
    """Twelve classes whose scores are all high, and close together
    zh: 十二个类别的得分都很高，且彼此接近"""
    # Not so high that a sigmoid of the scores would tie.
    return np.arange(12), *scoring(rng, 16 + 0.005 * _each_wins(rng, 12))


def one_scored_row(rng: np.random.Generator) -> Arguments:
    """One row
    zh: 只有一个样本"""
    return _scored(rng, numerals(rng, 4), 1, 3)


def one_scored_column(rng: np.random.Generator) -> Arguments:
    """One column, and scores that are all positive
    zh: 只有一列，且得分均为正"""
    classes, W, b, X = _scored(rng, np.arange(-1, 2), 6, 1)
    return classes, W, b + 1 - (X @ W.T + b).min(), X


def tied_scores(rng: np.random.Generator) -> Arguments:
    """Scores that tie for the highest
    zh: 最高得分出现并列"""
    W, b, X = whole_classifiers(rng, 5, 12, 3)
    X[0], b[:] = 0, [-1, *rng.permutation([0, 0, -1, -1])]
    return integers(rng), W, b, X


def _voted(rng: np.random.Generator, classes: np.ndarray, m: int, d: int) -> Arguments:
    """Some row has one winner, which is not the first class."""
    k = len(classes)
    while True:
        W, b, X = classifiers(rng, k * (k - 1) // 2, m, d)
        winners = _winners(X @ W.T + b > 0, k)
        if ((winners.sum(axis=1) == 1) & ~winners[:, 0]).any():
            return classes, W, b, X


def _winners(positive: np.ndarray, k: int) -> np.ndarray:
    votes = _votes(positive, k)
    return votes == votes.max(axis=1, keepdims=True)


def three_votes(rng: np.random.Generator) -> Arguments:
    """Three classifiers and two points
    zh: 三个分类器，两个点"""
    W = np.array([[1.0, 0], [0, 1], [1, 1]])
    return LETTERS, W, np.array([0.0, 0, -1]), np.array([[1.0, 2], [-1, 3]])


def votes_of_many_rows(rng: np.random.Generator) -> Arguments:
    """Many rows, and twelve classes labelled from 0
    zh: 样本较多，十二个类别从 0 开始编号"""
    return np.arange(12), *classifiers(rng, 66, 120, 5)


def votes_for_words(rng: np.random.Generator) -> Arguments:
    """Labels that are strings, and very large scores
    zh: 字符串标记，且得分很大"""
    first, second = np.triu_indices(4, 1)
    strength = _short_word_first(rng)
    # Each class wins one row, by narrow margins; the other pairs are decided by wide ones.
    margins = np.where(np.maximum(strength[:, first], strength[:, second]) == 1, 1, 1e5)
    signs = np.sign(strength[:, first] - strength[:, second])
    return words(rng, 4), *scoring(rng, signs * margins)


def square_votes(rng: np.random.Generator) -> Arguments:
    """As many rows as columns and classifiers, with very small scores
    zh: 样本数、列数与分类器数相等，且得分很小"""
    W, b, X = whole_classifiers(rng, 10, 10, 10)
    return integers(rng), W * 2.0**-44, (b + 0.5) * 2.0**-44, X


def one_voted_row(rng: np.random.Generator) -> Arguments:
    """One row
    zh: 只有一个样本"""
    return _voted(rng, numerals(rng, 3), 1, 2)


def one_voted_column(rng: np.random.Generator) -> Arguments:
    """One column
    zh: 只有一列"""
    return _voted(rng, np.arange(1, 4), 6, 1)


def tied_votes(rng: np.random.Generator) -> Arguments:
    """Votes that tie for the most
    zh: 最高票数出现并列"""
    while True:
        classes, W, b, X = _voted(rng, integers(rng), 10, 4)
        winners = _winners(X @ W.T + b > 0, 5)
        tied = winners.sum(axis=1) > 1
        # The last and largest label also wins a row outright.
        if tied.any() and winners[~tied, -1].any():
            return classes, W, b, X


def votes_at_zero(rng: np.random.Generator) -> Arguments:
    """Scores of exactly zero
    zh: 得分恰好为零"""
    W, b, X = whole_classifiers(rng, 6, 12, 3)
    # At the origin, the last class wins only if a zero is a whole vote for the second of a pair.
    X[rng.integers(12)], b[:] = 0, [1, 1, 0, 1, 0, 0]
    return np.arange(4), W, b, X
