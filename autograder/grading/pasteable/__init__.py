"""One trial as code that a student can paste and run, needing only NumPy and their function."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from autograder.checking.calls import Given, Seed
from autograder.checking.trial import Trial
from autograder.grading.pasteable.chance import properties
from autograder.grading.pasteable.literals import literal
from autograder.grading.pasteable.values import assertions

# Any container will do, and axes of length one do not count.
SQUEEZED = """def squeezed(x):
    return np.array([*map(squeezed, x)] if type(x) in (list, tuple) else x).squeeze()"""


def pasteable(name: str, trial: Trial, parameters: Sequence[str]) -> str:
    """Code that fails unless the function `name` answers `trial` rightly."""
    arguments = _named(name, trial, parameters)
    body = ["import numpy as np"]
    if trial.expected.draws:
        body += [*_repeated(name, arguments), SQUEEZED, *properties(trial.expected)]
    else:
        body += [*_once(name, arguments), SQUEEZED, *assertions(trial.expected, "got")]
    # Inside a function, so that no name of the student's is rebound; and with no blank line, which
    # would end that function at a Python prompt.
    lines = filter(None, "\n".join(body).split("\n"))
    return "def melon_example():\n" + "".join(f"    {x}\n" for x in lines) + "\nmelon_example()\n"


def call_lines(name: str, trial: Trial, parameters: Sequence[str]) -> tuple[list[str], str]:
    """The lines that set the arguments, and the call."""
    *lines, last = _once(name, _named(name, trial, parameters))
    return lines, last.removeprefix("got = ")


def _named(name: str, trial: Trial, parameters: Sequence[str]) -> dict[str, Any]:
    names = [p + "_" * (p in (name, "np", "draw", "seed", "got", "squeezed")) for p in parameters]
    return dict(zip(names, trial.arguments, strict=False))


def _once(name: str, arguments: dict[str, Any]) -> Iterator[str]:
    for variable, value in arguments.items():
        yield from _argument(variable, value, "")
    yield f"got = {name}({', '.join(arguments)})"


def _repeated(name: str, arguments: dict[str, Any]) -> Iterator[str]:
    """`draw(seed)`, which calls the function on fresh arguments."""
    yield "def draw(seed):"
    for variable, value in arguments.items():
        yield textwrap.indent("\n".join(_argument(variable, value, " + seed")), "    ")
    yield f"    return squeezed({name}({', '.join(arguments)}))"


def _argument(variable: str, value: Any, offset: str) -> Iterator[str]:
    if isinstance(value, Seed):
        yield f"{variable} = np.random.default_rng({value.value}{offset})"
    elif not isinstance(value, Given):
        yield f"{variable} = {literal(value)}"
    else:
        yield from (line for line in value.source.split("\n") if line != "import numpy as np")
        bound = {f"{variable}_{i + 1}": item for i, item in enumerate(value.bound)}
        for part, item in bound.items():
            yield from _argument(part, item, offset)
        if bound:
            yield "from functools import partial"
            yield f"{variable} = partial({value.name}, {', '.join(bound)})"
        elif variable != value.name:
            yield f"{variable} = {value.name}"
