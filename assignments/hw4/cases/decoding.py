"""Cases for distances to code words, and for predicting by them."""

import numpy as np

from assignments.hw4.cases.parts import (
    classifiers,
    coding,
    integers,
    numerals,
    whole_classifiers,
    words,
)
from autograder.course.question import Arguments
from reference.ecoc import ecoc_distances

SMALL_CODE = np.array([[1, 1, 1], [-1, 0, 1], [-1, -1, -1]])


def _received(rng: np.random.Generator, code: np.ndarray, m: int, metric: str) -> Arguments:
    """The first output is as near to the first code word as can be, and as far from the second."""
    outputs = rng.choice([-1, 1], (m, code.shape[1]))
    outputs[0] = np.where(code[0], code[0], np.where(code[1], -code[1], 1))
    return code, outputs, metric


def one_output(rng: np.random.Generator) -> Arguments:
    """Hamming distances to three short code words
    zh: 到三个短编码的海明距离"""
    return SMALL_CODE, np.array([[1, -1, 1]]), "hamming"


def hamming_binary(rng: np.random.Generator) -> Arguments:
    """Hamming distance, for a code without zeros
    zh: 二元码的海明距离"""
    return _received(rng, coding(rng, 3, 5, zeros=False), 4, "hamming")


def hamming_ternary(rng: np.random.Generator) -> Arguments:
    """Hamming distance, for a square code with zeros
    zh: 三元码的海明距离，编码矩阵是方阵"""
    return _received(rng, coding(rng, 5, 5, zeros=True), 5, "hamming")


def euclidean_binary(rng: np.random.Generator) -> Arguments:
    """Euclidean distance, for one row that equals a code word
    zh: 欧氏距离，唯一的一行输出恰好等于某个编码"""
    return _received(rng, coding(rng, 4, 6, zeros=False), 1, "euclidean")


def euclidean_ternary(rng: np.random.Generator) -> Arguments:
    """Euclidean distance, for a code with zeros
    zh: 三元码的欧氏距离"""
    return _received(rng, coding(rng, 4, 6, zeros=True), 4, "euclidean")


def one_bit(rng: np.random.Generator) -> Arguments:
    """A code of one column
    zh: 编码只有一列"""
    return _received(rng, coding(rng, 3, 1, zeros=True), 2, "hamming")


def long_hamming(rng: np.random.Generator) -> Arguments:
    """Hamming distance, for a long code
    zh: 长编码的海明距离"""
    return _received(rng, coding(rng, 3, 301, zeros=True), 1, "hamming")


def many_outputs(rng: np.random.Generator) -> Arguments:
    """Euclidean distance, for many code words and many rows, some repeated
    zh: 欧氏距离，编码和输出都较多，且有重复的输出"""
    code, outputs, metric = _received(rng, coding(rng, 12, 9, zeros=True), 30, "euclidean")
    return code, np.vstack([outputs, outputs[:2]]), metric


def _nearest(code: np.ndarray, outputs: np.ndarray, metric: str) -> np.ndarray:
    distances = ecoc_distances(code, outputs, metric)
    return distances == distances.min(axis=1, keepdims=True)


def _apart(first: np.ndarray, second: np.ndarray) -> bool:
    """Whether some row has no nearest class in common, so that no tie-break could hide it."""
    return not (first & second).any(axis=1).all()


def _metric_matters(rng: np.random.Generator, metric: str) -> Arguments:
    while True:
        code = coding(rng, 5, 8, zeros=False)
        # Words with many zeros and words with none are where the two metrics disagree.
        sparse = rng.choice(5, 2, replace=False)
        code[sparse] *= rng.random((2, 8)) < 0.4
        W, b, X = classifiers(rng, 8, 30, 4)
        outputs = np.where(X @ W.T + b > 0, 1, -1)
        valid = (np.ptp(code, axis=0) == 2).all()
        nearest = {name: _nearest(code, outputs, name) for name in ("hamming", "euclidean")}
        # Distances kept in an array of integers also choose wrongly.
        choices = ecoc_distances(code, outputs, metric).astype(int).argmin(axis=1)
        truncated = choices[:, None] == np.arange(5)
        # A word with no mismatch may still lose, through its zeros.
        clean = (outputs[:, None] * code >= 0).all(axis=2)
        some = clean.any(axis=1)
        valid &= _apart(nearest["hamming"][some], clean[some])
        if valid and _apart(*nearest.values()) and _apart(nearest[metric], truncated):
            return integers(rng), code, W, b, X, metric


def three_words(rng: np.random.Generator) -> Arguments:
    """Three short code words and two points
    zh: 三个短编码，两个点"""
    W, X = np.array([[1.0, 0], [0, 1], [1, 1]]), np.array([[2.0, -1], [-1, -1]])
    return np.array(["A", "B", "C"]), SMALL_CODE, W, np.zeros(3), X, "hamming"


def decoded_by_hamming(rng: np.random.Generator) -> Arguments:
    """Hamming distance, where Euclidean distance would choose another class
    zh: 海明距离（换用欧氏距离会选出别的类别）"""
    return _metric_matters(rng, "hamming")


def decoded_by_euclid(rng: np.random.Generator) -> Arguments:
    """Euclidean distance, where Hamming distance would choose another class
    zh: 欧氏距离（换用海明距离会选出别的类别）"""
    return _metric_matters(rng, "euclidean")


def many_decoded_rows(rng: np.random.Generator) -> Arguments:
    """Many rows with large scores, a long code without zeros, and classes labelled from 0
    zh: 样本多、得分大，较长的二元码，类别从 0 开始编号"""
    W, b, X = classifiers(rng, 81, 30, 5)
    return np.arange(12), coding(rng, 12, 81, zeros=False), 1e7 * W, 1e7 * b, X, "euclidean"


def square_decoding(rng: np.random.Generator) -> Arguments:
    """A square code, labels that are strings, and very small scores
    zh: 编码矩阵是方阵，标记是字符串，且得分很小"""
    classes = words(rng, 8)
    longest = np.arange(8) == np.char.str_len(classes).argmax()
    while True:
        code, (W, b, X) = coding(rng, 8, 8, zeros=True), whole_classifiers(rng, 8, 16, 8)
        nearest = _nearest(code, np.sign(X @ W.T + b + 0.5), "hamming")
        # The longest label wins a row, but not the first: an array as wide as that one cuts it.
        if (nearest == longest).all(axis=1).any() and not nearest[0, longest].any():
            return classes, code, W * 2.0**-44, (b + 0.5) * 2.0**-44, X, "hamming"


def one_decoded_row(rng: np.random.Generator) -> Arguments:
    """One row and one column
    zh: 只有一个样本、一列"""
    code = coding(rng, 3, 4, zeros=False)
    return numerals(rng, 3), code, *classifiers(rng, 4, 1, 1), "euclidean"


def tied_words(rng: np.random.Generator) -> Arguments:
    """Code words that tie for the nearest
    zh: 最近的编码出现并列"""
    while True:
        code, (W, b, X) = coding(rng, 4, 4, zeros=False), classifiers(rng, 4, 8, 2)
        if (_nearest(code, np.where(X @ W.T + b > 0, 1, -1), "hamming").sum(axis=1) > 1).any():
            return np.arange(1, 5), code, W, b, X, "hamming"


def _zeros_matter(rng: np.random.Generator, metric: str) -> Arguments:
    while True:
        code, (W, b, X) = coding(rng, 5, 6, zeros=False), whole_classifiers(rng, 6, 16, 3)
        signs = np.sign(X @ W.T + b)
        right, *wrong = (
            _nearest(code, np.where(signs, signs, zero), metric) for zero in (-1, 0, 1)
        )
        if all(_apart(right, other) for other in wrong):
            return np.arange(5), code, W, b, X, metric


def zeros_by_hamming(rng: np.random.Generator) -> Arguments:
    """Scores of exactly zero, with Hamming distance
    zh: 得分恰好为零，海明距离"""
    return _zeros_matter(rng, "hamming")


def zeros_by_euclid(rng: np.random.Generator) -> Arguments:
    """Scores of exactly zero, with Euclidean distance
    zh: 得分恰好为零，欧氏距离"""
    return _zeros_matter(rng, "euclidean")
