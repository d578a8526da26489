"""Mistakes in rescaling, undersampling and SMOTE.

A random function matches a mistake by failing the same properties on the same cases, so each hint
here speaks of the property, and must suit any code that lacks it.
"""

import numpy as np
from numpy import ndarray as Array
from numpy.random import Generator

from reference.imbalance import _distances_to_others, rescale_proba, smote, undersample


def ratio_inverted(p: Array, m_pos: int, m_neg: int) -> Array:
    """The ratio of the counts is upside down. Rescaling should favour the rarer class.
    zh: 两类数目之比颠倒了。再缩放应当向少数类倾斜。"""
    return rescale_proba(p, m_neg, m_pos)


def scales_probability(p: Array, m_pos: int, m_neg: int) -> Array:
    """You multiply the probability by the ratio. It is the odds that are rescaled.
    zh: 你把概率直接乘以了比值。要缩放的是几率，不是概率。"""
    return p * m_neg / m_pos


def returns_odds(p: Array, m_pos: int, m_neg: int) -> Array:
    """You return the new odds. They still have to be turned back into probabilities.
    zh: 你返回的是新的几率，还需要把它换算回概率。"""
    return p / (1 - p) * m_neg / m_pos


def infinite_odds(p: Array, m_pos: int, m_neg: int) -> Array:
    """At p = 1 the odds are infinite, and your result is NaN. It should stay 1.
    zh: p = 1 时几率为无穷大，你的结果成了 NaN。它应当仍为 1。"""
    odds = returns_odds(p, m_pos, m_neg)
    return odds / (1 + odds)


def returns_mask(y: Array, rng: Generator) -> Array:
    """You return one entry for every row of y, as a mask would. Return the kept rows' numbers.
    zh: 你的结果与 y 一样长，像是布尔掩码。应返回被保留的那些行的行号。"""
    return np.isin(np.arange(len(y)), undersample(y, rng))


def with_replacement(y: Array, rng: Generator) -> Array:
    """Some rows come more than once. Draw without replacement.
    zh: 有些行被抽到了不止一次。应当不放回地抽样。"""
    rare, common = _by_size(y)
    return np.concatenate([rare, rng.choice(common, len(rare))])


def with_replacement_unless_equal(y: Array, rng: Generator) -> Array:
    """When the classes differ in size, some rows come more than once. Draw without replacement.
    zh: 两类数目不等时，有些行被抽到了不止一次。应当不放回地抽样。"""
    return np.arange(len(y)) if 2 * y.sum() == len(y) else with_replacement(y, rng)


def ones_are_rare(y: Array, rng: Generator) -> Array:
    """Your code breaks when 0 is the rarer label. Either label may be the rare one.
    zh: 当 0 是少数类时，你的代码出错了。两个标记都可能是少数类。"""
    ones = np.flatnonzero(y == 1)
    return np.concatenate([ones, rng.choice(np.flatnonzero(y == 0), len(ones), replace=False)])


def same_rows_always(y: Array, rng: Generator) -> Array:
    """You choose the same rows whatever the seed. Draw them from the rng that you are given.
    zh: 无论种子是什么，你选出的行都一样。请用传入的 rng 来抽取。"""
    rare, common = _by_size(y)
    return np.concatenate([rare, common[: len(rare)]])


def _by_size(y: Array) -> list[Array]:
    return sorted([np.flatnonzero(y == 0), np.flatnonzero(y == 1)], key=len)


def copies_rows(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """Your new samples are copies of old ones. SMOTE makes points between two rows.
    zh: 你的新样本只是原样本的副本。SMOTE 要在两个样本之间插值。"""
    return X[rng.integers(len(X), size=n_new)]


def own_neighbour(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """A share of your new samples equal old ones. Is a row counted among its own neighbours?
    zh: 有一部分新样本与原样本重合。是不是把样本自己也算作了它的近邻？"""
    start, step = _segments(X, np.linalg.norm(X[:, None] - X, axis=2), n_new, k, rng)
    return start + rng.random((n_new, 1)) * step


def any_partner(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """You join rows that are not neighbours. The other end must be one of the k nearest rows.
    zh: 你连接了并非近邻的两个样本。另一端必须是最近的 k 个样本之一。"""
    return smote(X, n_new, len(X) - 1, rng)


def always_nearest(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """The k neighbours do not get equal chances. Choose among them afresh for each new sample.
    zh: k 个近邻被选中的机会不均等。每合成一个样本，都要从中重新等概率地选一个。"""
    return smote(X, n_new, 1, rng)


def position_per_column(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """Your points leave the segment. All coordinates of a point must move by the same fraction.
    zh: 你的点偏离了线段。同一个点的各个坐标必须按同一个比例移动。"""
    start, step = _segments(X, _distances_to_others(X), n_new, k, rng)
    return start + rng.random(step.shape) * step


def steps_away(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """Your points lie on the right lines, but outside the segments. Check which way you step,
    and how far.
    zh: 你的点在正确的直线上，却落在线段之外。请检查移动的方向和幅度。"""
    start, step = _segments(X, _distances_to_others(X), n_new, k, rng)
    return start - rng.random((n_new, 1)) * step


def one_position(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """Many points lie equally far along their segments. Each needs its own random position.
    zh: 许多点在线段上的相对位置相同。每个新样本都需要单独抽取一个位置。"""
    start, step = _segments(X, _distances_to_others(X), n_new, k, rng)
    return start + rng.uniform(0.1, 0.9) * step


def fixed_position(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """Your points are always equally far along their segments, as midpoints are. The position
    must be random too.
    zh: 你的点在线段上的相对位置总是不变（例如总取中点）。位置也应当是随机的。"""
    start, step = _segments(X, _distances_to_others(X), n_new, k, rng)
    return start + step / 2


def same_points_always(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """You make the same points whatever the seed. Draw from the rng that you are given.
    zh: 无论种子是什么，你合成的点都一样。请使用传入的 rng。"""
    return smote(X, n_new, k, np.random.default_rng(0))


def keeps_old_rows(X: Array, n_new: int, k: int, rng: Generator) -> Array:
    """You return as many rows as the old and new samples together. Return only the new ones.
    zh: 你返回的行数是原样本与新样本之和。只需返回新样本。"""
    return np.vstack([X, smote(X, n_new, k, rng)])


def _segments(
    X: Array, distances: Array, n_new: int, k: int, rng: Generator
) -> tuple[Array, Array]:
    """Where each new point starts, and the step from there to one of the k nearest rows."""
    rows = rng.integers(len(X), size=n_new)
    return X[rows], X[distances.argsort(axis=1)[rows, rng.integers(k, size=n_new)]] - X[rows]
