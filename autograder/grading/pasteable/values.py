"""Assertions about one answer, each saying what its expectation's `check` says."""

import functools
from collections.abc import Iterator

import numpy as np

from autograder.checking.expected.base import Expectation
from autograder.checking.expected.geometry import MAX_SINE, NearMinimum, Span
from autograder.checking.expected.values import Choices, Close, Parts
from autograder.course.judges import RELATIVE
from autograder.grading.pasteable.literals import array, listed, rounded


@functools.singledispatch
def assertions(expected: Expectation, got: str) -> Iterator[str]:
    """Lines that fail unless the variable named `got` holds a right answer."""
    raise TypeError(f"no example can be written for {type(expected).__name__}")


@assertions.register
def _close(expected: Close, got: str) -> Iterator[str]:
    values = expected.values.squeeze()
    allowance = np.broadcast_to(expected.allowance, expected.values.shape).squeeze()
    short = rounded(values, 10)
    wanted = got.replace("got", "expected")
    beyond = allowance - RELATIVE * abs(values)
    yield f"{wanted} = {array(np.where(abs(short - values) <= allowance / 1e3, short, values))}"
    if values.size and np.ptp(beyond) <= 1e-3 * beyond.min():
        limit = f"{RELATIVE} * abs({wanted}) + {beyond.max():.4g}"
    elif values.size and np.ptp(allowance) == 0:
        limit = f"{allowance.max():.4g}"
    else:
        yield f"tolerance = {array(rounded(allowance, 4))}"
        limit = "tolerance"
    yield from shaped(got, values.shape)
    yield f"assert np.all(abs({got} - {wanted}) <= {limit}), {got}"


@assertions.register
def _choices(expected: Choices, got: str) -> Iterator[str]:
    options = expected.options
    if options.dtype.kind == "f" and (options == options.astype(int)).all():
        options = options.astype(int)
    allowed = [options[row].tolist() for row in expected.allowed]
    yield from shaped(got, (len(allowed),))
    if all(len(labels) == 1 for labels in allowed):
        yield f"expected = {listed([labels[0] for labels in allowed])}"
        yield f"assert {got}.ravel().tolist() == expected, {got}"
    else:
        yield f"allowed = {listed(allowed)}"
        yield f"assert all(a in b for a, b in zip({got}.ravel().tolist(), allowed)), {got}"


@assertions.register
def _parts(expected: Parts, got: str) -> Iterator[str]:
    parts, unpacking = _unpacked(got, len(expected.parts))
    yield unpacking
    for part, variable in zip(expected.parts, parts, strict=True):
        yield from assertions(part, variable)


@assertions.register
def _span(expected: Span, got: str) -> Iterator[str]:
    basis = expected.basis.reshape(len(expected.basis), -1)
    yield from shaped(got, basis.shape)
    yield f"assert np.isfinite({got}).all() and {got}.any(), {got}"
    if basis.shape[1] == 1:
        yield f"direction = {array(rounded(basis.ravel(), 12))}"
        yield f"unit = {got}.ravel() / abs({got}).max()"
        yield "unit = unit / np.linalg.norm(unit)"
        yield "aside = unit - (unit.real @ direction) * direction"
        yield f"assert np.linalg.norm(aside) <= {MAX_SINE}, {got}"
    else:
        yield f"basis = {array(rounded(basis, 12))}"
        yield f"unit, sizes, _ = np.linalg.svd({got} / abs({got}).max(axis=0), full_matrices=False)"
        yield f"assert sizes[-1] >= 1e-10 * sizes[0], {got}"
        yield f"assert np.linalg.norm(unit - basis @ basis.T @ unit) <= {MAX_SINE}, {got}"


@assertions.register
def _near_minimum(expected: NearMinimum, got: str) -> Iterator[str]:
    parts, unpacking = _unpacked(got, len(expected.best))
    yield unpacking
    for best, variable in zip(expected.best, parts, strict=True):
        yield from shaped(variable, best.shape)
    yield f"expected = {array(np.concatenate(expected.best, axis=None))}"
    yield f"metric = {array(expected.metric)}"
    yield f"error = np.concatenate([{', '.join(parts)}], axis=None) - expected"
    yield f"assert np.linalg.norm(metric @ error) <= 1, {got}"


def shaped(got: str, shape: tuple[int, ...]) -> Iterator[str]:
    yield f"{got} = squeezed({got})"
    yield f"assert {got}.shape == {tuple(n for n in shape if n != 1)}, {got}.shape"


def _unpacked(got: str, count: int) -> tuple[list[str], str]:
    parts = [f"{got}_{i + 1}" for i in range(count)]
    results = f"{got} if isinstance({got}, (list, tuple)) and {got}[1:] else squeezed({got})"
    return parts, f"{', '.join(parts)}{',' * (count == 1)} = {results}"
