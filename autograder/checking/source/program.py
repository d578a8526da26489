"""A submission's code, as far as it can be known without running it."""

import ast
import builtins
import contextlib
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from ..calls import Outcome, Raised
from ..text import Text
from . import explaining
from .bytecode import moved
from .containing import contained
from .effects import FUNCTIONS
from .functions import Function, function_of, libraries
from .loading import FILENAME, Step
from .modules import Entry, Module
from .notes import notes_on
from .project import Project
from .slicing import slice_for
from .statements import compiled

__all__ = ["Function", "Program"]

_NOTHING = compile("", FILENAME, "exec")


class Program:
    def __init__(self, project: Project, notes: list[Text], doubts: list[str]) -> None:
        self._project = project
        self._slices = {name: slice_for(name, project) for name in project.graded}
        needed: set[Entry] = set()
        near_forbidden: set[Entry] = set()
        for needs in self._slices.values():
            needed |= needs.entries
            if needs.forbidden or "plt" in needs.names:
                near_forbidden |= needs.entries
        self._steps = {entry: _step(entry, entry in near_forbidden, project) for entry in needed}
        self.file = project.document.path
        self.source = "\n".join(project.lines)
        self.cells = project.cells
        self.notes = [*notes, *notes_on(project, needed)]
        self.doubts = doubts
        self.course_id = project.document.course_id
        self.written_id = _written_id(project.main)
        self.functions = {n: function_of(n, needs, project) for n, needs in self._slices.items()}

    def plan(
        self, names: Iterable[str], skipping: Collection[int] = (), definitions_only: bool = False
    ) -> list[Step]:
        """The steps that these functions need, without those whose first line is in `skipping`.

        With `definitions_only`, a step is a definition, an import or an assignment with no call.
        """
        slices = [self._slices[name] for name in names]
        steps: defaultdict[Module, list[tuple[int, Step]]] = defaultdict(list)
        for entry in {entry for needs in slices for entry in needs.entries}:
            if not definitions_only or _is_definition(entry):
                steps[entry.module].append((entry.order, self._steps[entry]))
        wanted = defaultdict(list)
        for module, star, name in {star for needs in slices for star in needs.stars}:
            wanted[module, star].append(name)
        for (module, star), supplied in wanted.items():
            library = star.statement.imports[0].module
            step = star.line, module.name, library, tuple(sorted(supplied))
            steps[module].append((star.order if star.module is module else -1, step))
        plan: list[Step] = []
        for module in self._project.finished:
            if module not in steps and any(module in needs.helpers for needs in slices):
                plan.append((1, module.name, _NOTHING, ()))  # so that it can still be imported
            ordered = sorted(steps[module], key=lambda pair: (pair[0], pair[1][0]))
            plan += [step for _, step in ordered if step[0] not in skipping]
        return plan

    def where(self, line: int) -> Text:
        """A line of `source` as the student knows it, such as "cell 7, line 2"."""
        return self._project.where(line)

    def line_of(self, raised: Raised) -> int | None:
        """The innermost line of the student's own source."""
        count = len(self._project.lines)
        own = (n for file, n in reversed(raised.frames) if file == FILENAME and 0 < n <= count)
        return next(own, None)

    def skipped(self, line: int, exception: str | None) -> Text:
        """The note for a needed step that raised, or (None) ran out of time or crashed."""
        known = isinstance(getattr(builtins, exception or "", None), type)
        kind = exception if known or exception is None else "Exception"
        return explaining.skipped(self._project, line, kind)

    def forbidden(self, name: str, outcomes: Sequence[Outcome]) -> Text | None:
        """Why the function earns nothing, if its answers came from a forbidden import."""
        needs = self._slices[name]
        return explaining.forbidden(libraries(needs), outcomes) if needs.forbidden else None

    def explain(self, name: str, outcomes: Sequence[Outcome]) -> Text | None:
        """What the source shows about why these outcomes are errors."""
        errors = [outcome for outcome in outcomes if isinstance(outcome, Raised)]
        lines = [line for line in map(self.line_of, errors) if line]
        kinds = {error.kind for error in errors}
        if any(map(explaining.is_placeholder, outcomes)):
            kinds.add("ImportError")
        return explaining.explain(self._project, self._slices[name], kinds, lines)


def _step(entry: Entry, near_forbidden: bool, project: Project) -> Step:
    statement, code = entry.statement, entry.statement.code
    header_may_fail = isinstance(statement.node, FUNCTIONS) and statement.names.reads
    # Code too deeply nested to rewrite runs as it is, or not at all.
    if near_forbidden or header_may_fail:
        is_forbidden = partial(project.is_forbidden, importer=entry.module)
        with warnings.catch_warnings(), contextlib.suppress(SyntaxError, RecursionError):
            warnings.simplefilter("ignore")
            code = compiled(contained(statement.node, is_forbidden))
    try:
        code = moved(code, entry.offset)
    except RecursionError:
        code = _NOTHING
    assigned = statement.names.binds - statement.defines.keys()
    held = tuple(sorted(filter(entry.module.is_code, assigned)))
    return entry.line, entry.module.name, code, held


def _is_definition(entry: Entry) -> bool:
    statement = entry.statement
    plain = isinstance(statement.node, (ast.Assign, ast.AnnAssign)) and not statement.effects.calls
    return plain or bool(statement.defines)


def _written_id(module: Module) -> str:
    for entry in reversed(module.bound.get("STUDENT_ID", [])):
        match getattr(entry.statement.node, "value", None):
            case ast.Constant(value=str(text)) if text.strip(". "):
                return text.strip()[:100].encode("utf-8", "replace").decode("utf-8")
            case ast.Constant(value=int(number)) if 1 < number < 10**30:
                return str(number)
    return ""
