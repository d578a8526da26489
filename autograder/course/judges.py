"""The course's half of a judge: `judge(result, *arguments)` turns a case into plain data.

`result` is what the reference returned. A course may write judges of its own from these pieces.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from autograder.checking.expected.base import Expectation
from autograder.checking.expected.geometry import NearMinimum, Span
from autograder.checking.expected.values import Choices, Close, Parts
from autograder.checking.plain import to_plain

Judge = Callable[..., Expectation]
RELATIVE = 1e-6
OF_SCALE = 1e-9


def close(result: Any, *_: Any) -> Expectation:
    """The default: the same numbers or strings, part by part if the result is a tuple."""
    if _has_parts(result):
        return Parts(tuple(close(part) for part in result))
    return same_labels(result) if np.asarray(result).dtype.kind == "U" else close_at_scale(result)


def close_at_scale(values: Any, scale: Any = None) -> Close:
    """A relative 1e-6, plus 1e-9 of `scale`: by default, the largest of `values`.

    Give the size of the terms as `scale` where they may cancel, as a gradient's do at a minimum.
    """
    values = np.array(values, dtype=float)
    if scale is None:
        scale = np.abs(values).max(initial=0) or 1e-3
    return Close(values, np.asarray(RELATIVE * np.abs(values) + OF_SCALE * scale))


def within(distance: float) -> Judge:
    """A judge that allows each number to be `distance` off, whatever its size."""

    def judge(result: Any, *_: Any) -> Expectation:
        if _has_parts(result):
            return Parts(tuple(map(judge, result)))
        return Close(np.array(result, dtype=float), np.array(distance))

    return judge


def same_labels(result: Any, *_: Any) -> Expectation:
    """Exactly these labels."""
    if _has_parts(result) or np.squeeze(result).ndim > 1:
        return Parts(tuple(map(same_labels, result)))
    labels = np.ravel(result)
    options = np.unique(labels)
    return Choices(_as_labels(options), labels[:, None] == options)


def any_best(scores: np.ndarray, options: np.ndarray | None = None) -> Choices:
    """For each row of `scores` `(m, k)`, any column of the highest score, ties by rounding too.

    The answer names the column by `options[column]`; by default, by its number.
    """
    slack = OF_SCALE * np.abs(scores).max(axis=1, keepdims=True)
    allowed = scores >= scores.max(axis=1, keepdims=True) - slack
    return Choices(_as_labels(np.arange(scores.shape[1]) if options is None else options), allowed)


def same_direction(result: Any, *_: Any) -> Span:
    """Any non-zero multiple of a vector."""
    return Span(np.asarray(result / np.linalg.norm(result), dtype=float))


def same_span(result: Any, *_: Any) -> Span:
    """Any basis of the span of the result's columns."""
    return Span(np.linalg.qr(np.asarray(result, dtype=float))[0])


def near_minimum(result: tuple[Any, ...], hessian: np.ndarray, gap: float) -> NearMinimum:
    """Any parameters whose loss is within `gap` of the least, by the quadratic model there."""
    return NearMinimum(
        tuple(np.array(part, dtype=float) for part in result),
        np.linalg.cholesky(hessian).T / np.sqrt(2 * gap),
    )


def _has_parts(result: Any) -> bool:
    return isinstance(result, tuple) or isinstance(to_plain(result), tuple)


def _as_labels(options: np.ndarray) -> np.ndarray:
    return options if options.dtype.kind == "U" else options.astype(float)
