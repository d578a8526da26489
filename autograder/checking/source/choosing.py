"""Which of the files that hold the assignment's functions is graded."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from ..text import Text
from . import refusals
from .effects import FUNCTIONS
from .functions import definition, fingerprint, is_written
from .project import Project
from .statements import Broken

_CHOSEN = Text(
    "{chosen} was graded, and not {others}. The rule: the file with the most functions written;"
    " then the one named after the assignment; then one that no other imports; then a notebook;"
    " then the least deeply nested; then the last by name.",
    "评分采用 {chosen}，没有采用 {others}。规则依次是：完成的函数最多的文件、以作业命名的文件、"
    "未被其他文件导入的文件、notebook、所在层级最浅的文件、按名称排在最后的文件。",
)


def is_named_after(path: str, assignment: str) -> bool:
    return PurePosixPath(path).stem.lower() == assignment.lower()


def progress(project: Project) -> tuple[int, int]:
    """How many functions were attempted, and how many of those can be read."""
    found = [definition(name, project) for name in project.graded]
    written = sum(map(is_written, found))
    return written + sum(isinstance(statement, Broken) for statement in found), written


def choose(candidates: Sequence[Project], assignment: str) -> tuple[Project, list[Project]]:
    """The one to grade, and the other versions. A helper module is no version."""
    helpers = {path for p in candidates for path in p.paths if path != p.document.path}

    def rank(project: Project) -> tuple[object, ...]:
        path, is_notebook = project.document.path, project.document.is_notebook
        named = is_named_after(path, assignment)
        return progress(project), named, path not in helpers, is_notebook, -path.count("/"), path

    chosen, *others = sorted(candidates, key=rank, reverse=True) if candidates[1:] else candidates
    return chosen, [other for other in others if other.document.path not in chosen.paths]


def note_on_choice(chosen: Project, others: Sequence[Project]) -> Text:
    paths = ", ".join(other.document.path for other in others[:5]) + ", ..." * (len(others) > 5)
    return _CHOSEN.format(chosen=chosen.document.path, others=paths)


def check_assignment(project: Project, assignment: str) -> None:
    """The functions decide: a student may have started from another assignment's file."""
    document = project.document
    present = any(definition(name, project) for name in project.graded)
    if document.assignment not in ("", assignment) and (not present or _is_other_work(project)):
        raise refusals.stamped_otherwise(document.path, document.assignment, assignment)
    if not present:
        if not any(line.strip() for line in project.lines):
            raise refusals.empty(document.path)
        others = _other_functions(project)
        raise refusals.without_functions(document.path, assignment, project.graded, others)


def doubts_about(chosen: Project, others: Sequence[Project], assignment: str) -> Iterator[str]:
    path = chosen.document.path
    ours = {name: fingerprint(definition(name, chosen)) for name in chosen.graded if others}
    for other in others:
        theirs = {name: definition(name, other) for name in ours}
        differing = [n for n, f in theirs.items() if is_written(f) and fingerprint(f) != ours[n]]
        if differing:
            names = ", ".join(differing)
            yield f"{path} was graded, but {other.document.path} has another version of {names}."
    if _is_other_work(chosen):
        yield f"{path} has few of the functions of {assignment}: is it another assignment?"
    broken, entries = chosen.main.broken, chosen.main.entries
    ends_broken = broken and all(entry.line < broken[-1].first for entry in entries[-1:])
    if ends_broken and definition(chosen.graded[-1], chosen) is None:
        yield f"{path} ends in the middle of a statement, and may have been cut off."


def _other_functions(project: Project) -> list[str]:
    nodes = (entry.statement.node for entry in project.main.entries)
    defined = (node.name for node in nodes if isinstance(node, FUNCTIONS))
    return [name for name in defined if name not in project.graded and name[0] != "_"]


def _is_other_work(project: Project) -> bool:
    """Whether the few functions that it has may be helpers in another assignment."""
    present = sum(definition(name, project) is not None for name in project.graded)
    return 3 * present <= len(project.graded) and len(_other_functions(project)) > 2 * present
