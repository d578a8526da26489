"""The one definition of a question, from which stubs, checks and grades are all made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from autograder.checking.text import Text
from autograder.course.judges import Judge, close

Function = Callable[..., Any]
Arguments = tuple[Any, ...]
Case = Callable[[np.random.Generator], Arguments]


@dataclass(frozen=True, eq=False)
class Question:
    """A function for students to write. The reference's signature and docstring are its stub."""

    reference: Function
    _: KW_ONLY
    hidden: Sequence[Case]
    points: float = 10  # a weight; 0 drops the question, which still serves as a stand-in
    judge: Judge = close
    public: Sequence[Case] = ()  # the first is the handout's worked example
    mistakes: Sequence[Function] = ()
    # Mutants that no case can catch, each as `melon verify` prints it, with the reason.
    equivalent: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.reference.__name__


def summary(function: Function) -> Text:
    """A case's title or a mistake's hint: its docstring, or else its name."""
    return Text.parse(function.__doc__ or function.__name__.replace("_", " ")).unwrapped()
