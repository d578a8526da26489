"""One file's statements, and which of them give a name its meaning."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from .causes import REMOVED_FROM_NUMPY
from .effects import FUNCTIONS
from .statements import Broken, Statement


@dataclass(eq=False, slots=True)
class Entry:
    """A statement in its place."""

    statement: Statement
    module: "Module"
    offset: int  # add this to its own line numbers
    cell: int
    order: int
    borrows: bool  # a forbidden import, which gives way to any other definition of its name

    @property
    def line(self) -> int:
        return self.statement.first + self.offset


class Module:
    def __init__(self, name: str, graded: Collection[str]) -> None:
        self.name = name
        self.entries: list[Entry] = []
        self.stars: list[Entry] = []
        self.broken: list[Broken] = []  # with their lines in the whole source
        self.bound: defaultdict[str, list[Entry]] = defaultdict(list)
        self.bound_by_calls: set[str] = set()  # under `global`
        self._changed: defaultdict[str, list[Entry]] = defaultdict(list)
        self._histories: dict[str, list[Entry]] = {}
        self._binders: dict[str, list[Entry]] = {}
        self._suppliers: dict[tuple[str, Entry | None, bool], list[Entry]] = {}
        self._graded = graded

    def add(self, statement: Statement, offset: int, cell: int, borrows: bool = False) -> None:
        entry = Entry(statement, self, offset, cell, len(self.entries), borrows)
        self.entries.append(entry)
        for name in statement.may_bind:
            self.bound[name].append(entry)
        for name in (*statement.effects.changes, *statement.effects.commands):
            self._changed[name].append(entry)
        self.bound_by_calls |= statement.names.binds_later
        if statement.is_star:
            self.stars.append(entry)

    def is_code(self, name: str) -> bool:
        """Whether the name stands for a function or a library, which no later value erases."""
        if name in self._graded or name in ("np", "int", "float", "bool"):
            return True
        definitions = [e.statement.defines.get(name) for e in self.bound.get(name, ())]
        if any(node and not isinstance(node, ast.ImportFrom) for node in definitions):
            return True
        # `sum = 0` is scratch if `sum` is called, while `max = 100` may be a constant.
        rivals = len(definitions) > 1 or bool(self.stars) or hasattr(builtins, name)
        return rivals and any(name in e.statement.called for e in self._mentions[name])

    def binders(self, name: str) -> list[Entry]:
        """The statements that bind `name`, less those that would erase a function."""
        if name not in self._binders:
            entries = self.bound.get(name, [])
            if any(name not in e.statement.defines for e in entries) and self.is_code(name):
                entries = [e for e in entries if not self._gives_value(e.statement, name)]
            real = [e for e in entries if not (e.statement.is_stub or e.borrows)]
            if any(name in e.statement.defines for e in real):
                entries = [e for e in real if name in e.statement.names.binds]
            elif real:
                entries = [e for e in entries if not e.statement.is_stub]
            self._binders[name] = entries
        return self._binders[name]

    def _gives_value(self, statement: Statement, name: str) -> bool:
        computed = name not in statement.defines and self._tries_functions(statement)
        return computed or statement.gives_value(name)

    def _tries_functions(self, statement: Statement) -> bool:
        return not statement.effects.calls.isdisjoint(self._graded)

    def suppliers(self, name: str, reader: Entry | None = None, now: bool = False) -> list[Entry]:
        """What must run for `name` to be right: `now`, as `reader` runs, or else in the end."""
        history = self._history(name)
        if len(history) < 2:
            return history
        if (key := (name, reader, now)) not in self._suppliers:
            self._suppliers[key] = self._narrowed(history, *key)
        return self._suppliers[key]

    def _narrowed(
        self, history: list[Entry], name: str, reader: Entry | None, now: bool
    ) -> list[Entry]:
        binders = self.binders(name)
        if reader and binders and binders[0].order < reader.order:
            later = [e for e in history if e.order >= reader.order]
            kept = [] if now else [e for e in later if not self._reuses(e, name)]
            history = history[: len(history) - len(later)] + kept
        finals = [e for e in history if e.statement.is_final and name in e.statement.may_bind]
        if not finals or finals[-1] is binders[0] or _imports_package(finals[-1].statement):
            return history
        # An earlier constant is harmless, and a function called on the way may have read it.
        # A patched library stays so when it is imported again.
        return [
            e
            for e in history
            if e.order >= finals[-1].order or e.statement.is_literal or _patches(e.statement)
        ]

    def _reuses(self, entry: Entry, name: str) -> bool:
        """Whether an experiment only takes over the name, for a value of its own."""
        statement = entry.statement
        if name in statement.defines or name not in statement.names.binds or self.is_code(name):
            return False
        trying = statement.guarded or entry.cell in self._experiment_cells
        return trying or name in statement.loop_variables

    def _history(self, name: str) -> list[Entry]:
        """The statements that bind `name` or change its object, in order."""
        if name not in self._histories:
            binders = self.binders(name)
            changers: Iterable[Entry] = self._changed.get(name, ())
            kinds = {type(e.statement.defines.get(name)) for e in binders}
            if name == "np" or ast.Import in kinds:
                # `np.seterr(...)` is never wanted, while `np.mat = np.asmatrix` is.
                changers = [e for e in changers if _patches(e.statement)]
            elif name in self.bound_by_calls or not kinds <= set(FUNCTIONS):
                changers = self._changers(name)
            elif not kinds:
                changers = []
            if kinds == {ast.ImportFrom}:
                changers = [e for e in changers if name in e.statement.effects.changes]
            self._histories[name] = sorted({*binders, *changers}, key=lambda e: e.order)
        return self._histories[name]

    def _changers(self, name: str) -> set[Entry]:
        """Those that change it themselves, under another name, or by calling a function."""
        found: set[Entry] = set()
        objects = [name]
        functions: list[str] = []
        seen = {name}
        for variable in objects:
            found.update(self._changed.get(variable, ()))
            for entry in self._mentions[variable]:
                statement = entry.statement
                effects, names = statement.effects, statement.names
                aliases = {a for a, source in effects.aliases if source == variable} - seen
                if isinstance(statement.node, ast.Assign):
                    objects += aliases
                    seen |= aliases
                if any(a == variable and self._changes_arguments(f) for f, a in effects.passes):
                    found.add(entry)
                inside = variable in names.reads_later or variable in names.binds_later
                if inside and names.binds.isdisjoint(self._graded):
                    functions += names.binds if variable in statement.changed_by_calls else []
        seen = set(functions)
        for function in functions:
            for entry in self._mentions[function]:
                names = entry.statement.names
                if function in entry.statement.effects.calls:
                    found.add(entry)
                elif function in names.reads_later and names.binds.isdisjoint(self._graded):
                    functions += names.binds - seen
                    seen |= names.binds
        return found

    def _changes_arguments(self, function: str) -> bool:
        binders = self.binders(function) if function not in self._graded else []
        return bool(binders) and binders[-1].statement.changes_arguments

    @cached_property
    def _mentions(self) -> defaultdict[str, list[Entry]]:
        mentions = defaultdict(list)
        for entry in self.entries:
            names = entry.statement.names
            for name in names.reads | names.reads_later | names.binds_later:
                mentions[name].append(entry)
        return mentions

    @cached_property
    def _experiment_cells(self) -> set[int]:
        """Those that call a graded function, and define none."""
        trying = {e.cell for e in self.entries if self._tries_functions(e.statement)}
        return trying - {e.cell for name in self._graded for e in self.binders(name)}


def _imports_package(statement: Statement) -> bool:
    """`import a.b` adds to what `import a.c` bound."""
    return isinstance(statement.node, ast.Import) and not statement.node.names[0].asname


def _patches(statement: Statement) -> bool:
    return not statement.effects.attributes.isdisjoint(REMOVED_FROM_NUMPY)
