"""Known mistakes in the two encodings."""

import numpy as np

from reference.encoding import encode_one_hot, encode_ordinal


def ranks_alphabetically(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """You put the levels in alphabetical order. Their order is a fact about the attribute, and it
    is given.

    zh: 你把各取值按字典序排列了。取值的高低是属性本身的含义，已由 levels 给出。
    """
    return encode_ordinal(values, np.sort(levels))


def returns_positions(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """You return the positions themselves. The highest level should become 1, however many there
    are.

    zh: 你直接返回了位置编号。无论有多少个等级，最高的一级都应编码为 1。
    """
    return encode_ordinal(values, levels) * (len(levels) - 1)


def divides_by_level_count(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """You divide by the number of levels, so the highest never reaches 1. Count the gaps between
    them.

    zh: 你除以的是等级的个数，最高的一级就到不了 1。请数一数等级之间有几个间隔。
    """
    return returns_positions(values, levels) / len(levels)


def ranks_highest_first(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Your scale is upside down. levels starts with the lowest.

    zh: 你的编码高低颠倒了。levels 是从最低的一级开始排列的。
    """
    return 1 - encode_ordinal(values, levels)


def stretches_to_the_sample(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Your scale runs between the lowest and highest values in the sample. A level's code must not
    depend on which others occur.

    zh: 你按样本中出现的最低值和最高值来缩放。一个取值的编码不应随样本中有哪些取值而改变。
    """
    codes = encode_ordinal(values, levels)
    return (codes - codes.min()) / np.ptp(codes)


def sorts_columns(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """Your columns are in alphabetical order. They should follow levels.

    zh: 你的各列是按字典序排列的。列的顺序应与 levels 一致。
    """
    return encode_one_hot(values, np.sort(levels))


def rebuilds_levels(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """You take the columns from the values that occur, so training and test sets could get
    different ones. They are given in levels.

    zh: 你根据出现过的取值来确定各列，这样训练集和测试集的列可能对不上。各列已由 levels 给出。
    """
    return encode_one_hot(values, np.unique(values))


def drops_first_column(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """You leave out the first level's column, as dummy coding does. Here every level has a column.

    zh: 你像哑变量编码那样去掉了第一个取值的列。本题中每种取值都要有一列。
    """
    return encode_one_hot(values, levels)[:, 1:]


def returns_integer_codes(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """You give each value a number, which invents an order among them. An unordered attribute needs
    a column for each level.

    zh: 你给每个取值编了一个号，这就凭空引入了大小关系。无序属性的每种取值应各占一列。
    """
    return encode_one_hot(values, levels).argmax(axis=1)
