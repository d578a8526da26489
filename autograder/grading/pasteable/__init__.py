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
    if trial.expected.draws:
        setup, call = call_lines(name, trial, parameters, " + seed")
        draw = textwrap.indent("\n".join([*setup, f"return squeezed({call})"]), "    ")
        body = ["def draw(seed):", draw, SQUEEZED, *properties(trial.expected)]
    else:
        setup, call = call_lines(name, trial, parameters)
        body = [*setup, f"got = {call}", SQUEEZED, *assertions(trial.expected, "got")]
    # Inside a function, so that no name of the student's is rebound; and with no blank line, which
    # would end that function at a Python prompt.
    lines = filter(None, "\n".join(["import numpy as np", *body]).split("\n"))
    return "def melon_example():\n" + "".join(f"    {x}\n" for x in lines) + "\nmelon_example()\n"


def call_lines(
    name: str, trial: Trial, parameters: Sequence[str], offset: str = ""
) -> tuple[list[str], str]:
    """The lines that set the arguments, and the call. `offset` is written after each seed."""
    names = [p + "_" * (p in (name, "np", "draw", "seed", "got", "squeezed")) for p in parameters]
    arguments = dict(zip(names, trial.arguments, strict=False))
    setup = [line for pair in arguments.items() for line in _argument(*pair, offset)]
    return setup, f"{name}({', '.join(arguments)})"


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
