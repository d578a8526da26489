"""Following names from a function to everything that it needs."""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass, field

from .modules import Entry, Module
from .project import Project
from .statements import Broken, Import

_ALWAYS_THERE = {*vars(builtins), "np", "plt", "display", "get_ipython", "exit", "quit", "__file__"}


@dataclass(slots=True)
class Slice:
    entries: set[Entry] = field(default_factory=set)
    stars: set[tuple[Module, Entry, str]] = field(default_factory=set)  # each may supply the name
    helpers: set[Module] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    forbidden: set[tuple[Entry, Import]] = field(default_factory=set)
    undefined: set[str] = field(default_factory=set)
    lost: dict[str, Broken] = field(default_factory=dict)  # to syntax errors


def slice_for(name: str, project: Project) -> Slice:
    slicer = _Slicer(project)
    slicer.need(project.main, name)
    while slicer.pending:
        slicer.follow(slicer.pending.pop())
    return slicer.slice


class _Slicer:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.slice = Slice()
        self.pending: list[Entry] = []

    def need(
        self, module: Module, name: str, reader: Entry | None = None, now: bool = False
    ) -> list[Entry]:
        self.slice.names.add(name)
        suppliers = module.suppliers(name, reader, now)
        for entry in suppliers:
            if entry not in self.slice.entries:
                self.slice.entries.add(entry)
                self.pending.append(entry)
        if module.stars or not suppliers:
            self._look_elsewhere(module, name, reader)
        return suppliers

    def _look_elsewhere(self, module: Module, name: str, reader: Entry | None) -> None:
        binders = module.binders(name)
        # A star import replaces other imports, as in Python, but nothing of the student's own.
        if any(e.statement.is_final and not e.statement.is_import for e in binders):
            return
        self.slice.stars.update((module, star, name) for star in module.stars)
        own = reader is not None and name in reader.statement.names.binds
        if binders or own or name in _ALWAYS_THERE or name in module.bound_by_calls:
            return
        if broken := next((b for b in reversed(module.broken) if name in b.binds), None):
            self.slice.lost[name] = broken
        elif not module.stars:
            self.slice.undefined.add(name)
        for star in module.stars:
            self._note_imports(star)

    def follow(self, entry: Entry) -> None:
        module, statement = entry.module, entry.statement
        names = statement.names
        reads = [(name, True) for name in names.reads]
        reads += [(name, False) for name in names.reads_later]
        if statement.looks_up_globals:
            reads += [(name, False) for name in _reachable_by_string(entry, self._project.graded)]
        helpers = self._note_imports(entry) if statement.imports else []
        for name, now in reads:
            for supplier in self.need(module, name, entry, now):
                if supplier.statement.imports and len(self._project.modules) > 1:
                    helpers += self._whole_modules(supplier)
        for helper in dict.fromkeys(helpers):
            for name in names.words | statement.strings:
                if name in helper.bound or any(name in b.binds for b in helper.broken):
                    self.need(helper, name)

    def _note_imports(self, entry: Entry) -> list[Module]:
        helpers = []
        for wanted in entry.statement.imports:
            helpers += self._project.helpers(wanted, entry.module)
            if self._project.is_forbidden(wanted, entry.module):
                self.slice.forbidden.add((entry, wanted))
        self.slice.helpers.update(helpers)
        return helpers

    def _whole_modules(self, entry: Entry) -> list[Module]:
        """The helpers that `entry` binds as modules, whose attributes a reader may use."""
        return [
            helper
            for wanted in entry.statement.imports
            for helper in self._project.helpers(wanted, entry.module)
            if helper.name.endswith(wanted.member)
        ]


def _reachable_by_string(entry: Entry, graded: Sequence[str]) -> set[str]:
    """What `globals()` or `eval` may find: what its strings name, or any function or constant."""
    return {
        name
        for name, binders in entry.module.bound.items()
        if name in entry.statement.strings
        or (
            name not in graded
            and binders[-1].statement.is_final
            and not binders[-1].statement.is_import
        )
    }
