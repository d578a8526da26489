"""A submission's code, as far as it can be known without running it."""

import ast
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..calls import Outcome, Raised
from ..text import Text
from .loading import FILENAME, Step


@dataclass(frozen=True, slots=True)
class Function:
    state: Literal["written", "stub", "missing", "broken"]
    lines: tuple[int, int] | None = None
    problem: Text | None = None
    uses: frozenset[str] = frozenset()
    forbidden: frozenset[str] = frozenset()
    undefined: frozenset[str] = frozenset()


@dataclass
class Program:
    file: str
    source: str
    functions: dict[str, Function]
    statements: list[ast.stmt]
    cells: list[tuple[int, Text]] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    course_id: str = ""
    written_id: str = ""

    def plan(
        self, names: Iterable[str], skipping: Collection[int] = (), definitions_only: bool = False
    ) -> list[Step]:
        return [
            (node.lineno, compile(ast.Module([node], []), FILENAME, "exec"))
            for node in self.statements
            if node.lineno not in skipping
        ]

    def line_of(self, raised: Raised) -> int | None:
        lines = [line for file, line in raised.frames if file == FILENAME]
        return lines[-1] if lines and 0 < lines[-1] <= self.source.count("\n") + 1 else None

    def skipped(self, line: int, exception: str | None) -> Text:
        return Text(f"Line {line} was skipped.", f"已跳过第 {line} 行。")

    def forbidden(self, name: str, outcomes: Sequence[Outcome]) -> Text | None:
        return None

    def explain(self, name: str, outcomes: Sequence[Outcome]) -> Text | None:
        return None
