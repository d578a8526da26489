"""One trial as code that a student can paste and run.

The code needs only NumPy and the student's function. It has no words, so it serves every language.
"""

import functools
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from autograder.checking.calls import Given, Seed
from autograder.checking.expected.base import Expectation
from autograder.checking.expected.geometry import MAX_SINE, NearMinimum, Span
from autograder.checking.expected.values import Choices, Close, Parts
from autograder.checking.trial import Trial
from autograder.course.judges import RELATIVE

WIDTH = 84


def pasteable(name: str, trial: Trial, parameters: Sequence[str] = ()) -> str:
    """Code that fails unless the function `name` answers `trial` rightly."""
    taken = {name, "np", "got", "seed"}
    names = [p + "_" * (p in taken) for p in parameters]
    names += [f"argument_{i + 1}" for i in range(len(names), len(trial.arguments))]
    named = list(zip(names, trial.arguments, strict=False))
    setup = [line for variable, value in named for line in _argument(variable, value)]
    call = f"{name}({', '.join(variable for variable, _ in named)})"
    body = ["import numpy as np", *setup, f"got = {call}", *_assertions(trial.expected, "got")]
    # Inside a function, so that no name of the student's is rebound; and with no blank line, which
    # would end that function at a Python prompt.
    lines = [line for line in "\n".join(body).split("\n") if line]
    return "def melon_example():\n" + "".join(f"    {x}\n" for x in lines) + "\nmelon_example()\n"


def _argument(variable: str, value: Any) -> Iterator[str]:
    if not isinstance(value, Given):
        yield f"{variable} = {_literal(value)}"
        return
    yield value.source.removeprefix("import numpy as np\n")
    if value.bound:
        bound = [f"{variable}_{i + 1}" for i in range(len(value.bound))]
        for pair in zip(bound, value.bound, strict=True):
            yield from _argument(*pair)
        yield "from functools import partial"
        yield f"{variable} = partial({value.name}, {', '.join(bound)})"
    elif variable != value.name:
        yield f"{variable} = {value.name}"


def _literal(value: Any) -> str:
    """An expression for exactly `value`."""
    if isinstance(value, Seed):
        return f"np.random.default_rng({value.value})"
    if not isinstance(value, np.ndarray):
        return _listed(value)
    if not value.size:
        return f"np.zeros({value.shape}, dtype={value.dtype.str[1:]!r})"
    items = value.tolist()
    dtype = "" if np.array(items).dtype == value.dtype else f", dtype={value.dtype.str[1:]!r}"
    return f"np.array({_listed(items)}{dtype})"


def _listed(value: Any) -> str:
    """A number, a string or nested lists of them; a matrix has a line for each row."""
    if isinstance(value, float) and not np.isfinite(value):
        return str(value).replace("inf", "np.inf").replace("nan", "np.nan")
    if not isinstance(value, list):
        return repr(value)
    items = [_listed(item) for item in value]
    if len(flat := ", ".join(items)) <= WIDTH - 24 and "\n" not in flat:
        return f"[{flat}]"
    is_matrix = isinstance(value[0], list) and min(map(len, value)) > 1
    rows: list[str] = []
    for item in items:
        if rows and not is_matrix and len(rows[-1]) + len(item) < WIDTH - 8:
            rows[-1] += f" {item},"
        else:
            rows.append(f"{item},")
    return "[\n" + textwrap.indent("\n".join(rows), "    ") + "\n]"


@functools.singledispatch
def _assertions(expected: Expectation, got: str) -> Iterator[str]:
    """Lines that say about the variable `got` what `expected.check` says about an answer."""
    raise TypeError(f"no example can be written for {type(expected).__name__}")


@_assertions.register
def _close(expected: Close, got: str) -> Iterator[str]:
    values = expected.values.squeeze()
    allowance = np.broadcast_to(expected.allowance, expected.values.shape).squeeze()
    short = _rounded(values, 10)
    wanted = got.replace("got", "expected")
    beyond = allowance - RELATIVE * abs(values)
    yield f"{wanted} = {_array(np.where(abs(short - values) <= allowance / 1e3, short, values))}"
    if values.size and np.ptp(beyond) <= 1e-3 * beyond.min():
        limit = f"{RELATIVE} * abs({wanted}) + {beyond.max():.4g}"
    elif values.size and np.ptp(allowance) == 0:
        limit = f"{allowance.max():.4g}"
    else:
        yield f"tolerance = {_array(_rounded(allowance, 4))}"
        limit = "tolerance"
    yield from _shaped(got, values.shape)
    yield f"assert np.all(abs({got} - {wanted}) <= {limit}), {got}"


@_assertions.register
def _choices(expected: Choices, got: str) -> Iterator[str]:
    options = expected.options
    if options.dtype.kind == "f" and (options == options.astype(int)).all():
        options = options.astype(int)
    allowed = [options[row].tolist() for row in expected.allowed]
    yield from _shaped(got, (len(allowed),))
    if all(len(labels) == 1 for labels in allowed):
        yield f"expected = {_listed([labels[0] for labels in allowed])}"
        yield f"assert {got}.ravel().tolist() == expected, {got}"
    else:
        yield f"allowed = {_listed(allowed)}"
        yield f"assert all(a in b for a, b in zip({got}.ravel().tolist(), allowed)), {got}"


@_assertions.register
def _parts(expected: Parts, got: str) -> Iterator[str]:
    parts, unpacking = _unpacked(got, len(expected.parts))
    yield unpacking
    for part, variable in zip(expected.parts, parts, strict=True):
        yield from _assertions(part, variable)


@_assertions.register
def _span(expected: Span, got: str) -> Iterator[str]:
    basis = expected.basis.reshape(len(expected.basis), -1)
    yield from _shaped(got, basis.shape)
    yield f"assert np.isfinite({got}).all() and {got}.any(), {got}"
    if basis.shape[1] == 1:
        yield f"direction = {_array(_rounded(basis.ravel(), 12))}"
        yield f"unit = {got}.ravel() / abs({got}).max()"
        yield "unit = unit / np.linalg.norm(unit)"
        yield f"assert np.linalg.norm(unit - (unit @ direction) * direction) <= {MAX_SINE}, {got}"
    else:
        yield f"basis = {_array(_rounded(basis, 12))}"
        yield f"unit, sizes, _ = np.linalg.svd({got} / abs({got}).max(axis=0), full_matrices=False)"
        yield f"assert sizes[-1] >= 1e-10 * sizes[0], {got}"
        yield f"assert np.linalg.norm(unit - basis @ basis.T @ unit) <= {MAX_SINE}, {got}"


@_assertions.register
def _near_minimum(expected: NearMinimum, got: str) -> Iterator[str]:
    parts, unpacking = _unpacked(got, len(expected.best))
    yield unpacking
    for best, variable in zip(expected.best, parts, strict=True):
        yield from _shaped(variable, best.shape)
    yield f"expected = {_array(np.concatenate(expected.best, axis=None))}"
    yield f"metric = {_array(expected.metric)}"
    yield f"error = np.concatenate([{', '.join(parts)}], axis=None) - expected"
    yield f"assert np.linalg.norm(metric @ error) <= 1, {got}"


def _shaped(got: str, shape: tuple[int, ...]) -> Iterator[str]:
    """Any container will do, and axes of length one do not count."""
    yield f"{got} = np.array({got}).squeeze()"
    yield f"assert {got}.shape == {tuple(n for n in shape if n != 1)}, {got}.shape"


def _unpacked(got: str, count: int) -> tuple[list[str], str]:
    parts = [f"{got}_{i + 1}" for i in range(count)]
    results = f"{got} if len({got}) == {count} else np.array({got}).squeeze()"
    return parts, f"{', '.join(parts)}{',' * (count == 1)} = {results}"


def _array(values: np.ndarray) -> str:
    return _literal(values if values.ndim else values.item())


def _rounded(values: np.ndarray, digits: int) -> np.ndarray:
    return np.reshape([float(f"{value:.{digits}g}") for value in np.ravel(values)], values.shape)
