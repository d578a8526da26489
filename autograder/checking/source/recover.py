"""From the files that a student handed in to the one Program that is graded."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from ..text import Text
from . import refusals
from .documents import read_document
from .effects import FUNCTIONS
from .functions import definition, fingerprint, is_written
from .limits import Budget
from .program import Program
from .project import Project
from .statements import Broken
from .ungradable import WRONG_ASSIGNMENT, Ungradable

_IGNORED = re.compile(
    r"(?:^|/)(?:(?:__MACOSX|\.ipynb_checkpoints|\.virtual_documents|__pycache__|\.git|\.history"
    r"|\.?venv|site-packages|melon_checks|tests)/|\._|\.OTTER_LOG$|__zip_filename__$|\.DS_Store$)"
)
_CODE = re.compile(r"(?i)\.(?:py|pyw|ipynb)(?:\.txt|\.json|[ _-]*\(?\d*\)?)$")
_MAYBE_CODE = re.compile(r"(?i)(?:\.(?:txt|json|html?)|(?:^|/)[^./]*)$")
_MAX_NOTED_FILES = 5

_CHOSEN = Text(
    "{chosen} was graded, and not {others}. The rule: the file with the most functions written;"
    " then the one named after the assignment; then a notebook; then the least deeply nested;"
    " then the last by name.",
    "评分采用 {chosen}，没有采用 {others}。规则依次是：完成的函数最多的文件、以作业命名的文件、"
    "notebook、所在层级最浅的文件、按名称排在最后的文件。",
)


def recover(
    files: Mapping[str, bytes], names: Sequence[str], assignment: str, allowed: Collection[str]
) -> Program:
    """Choose and read the file to grade, running none of it. Raises Ungradable."""
    files = {path: data for path, data in sorted(files.items()) if not _IGNORED.search(path)}
    budget = Budget()
    candidates: list[Project] = []
    refused: list[Ungradable] = []
    for path in sorted(files, key=lambda path: not _is_named_after(path, assignment)):
        try:
            if project := _project(path, files, names, allowed, budget):
                _check_assignment(project, assignment)
                candidates.append(project)
        except Ungradable as refusal:
            refused.append(refusal)
    refused.sort(key=_seriousness)
    if not candidates:
        raise refused[0] if refused else refusals.no_code()
    candidates.sort(key=lambda project: _rank(project, assignment), reverse=True)
    chosen, *others = candidates
    # The untouched handout is no evidence of a 0 while the real work lies unread beside it.
    unread = [r for r in refused if _seriousness(r) <= refusals.STATUSES.index("web page")]
    if unread and not _rank(chosen, assignment)[0]:
        raise unread[0]
    unread = [r for r in unread if _seriousness(r) < refusals.STATUSES.index("PDF file")]
    others = [other for other in others if other.document.path not in chosen.paths]
    others = others[:_MAX_NOTED_FILES]
    notes = [refusal.problem for refusal in unread[:_MAX_NOTED_FILES]]
    doubts = [
        f"{chosen.document.path} was graded, but: {refusal}"
        for refusal in unread[:_MAX_NOTED_FILES]
        if refusal.status != WRONG_ASSIGNMENT
    ]
    if others:
        paths = ", ".join(other.document.path for other in others)
        notes.insert(0, _CHOSEN.format(chosen=chosen.document.path, others=paths))
    return Program(chosen, notes, [*doubts, *_doubts(chosen, others, assignment)])


def _seriousness(refusal: Ungradable) -> int:
    return refusals.STATUSES.index(refusal.status)


def _is_named_after(path: str, assignment: str) -> bool:
    return PurePosixPath(path).stem.lower() == assignment.lower()


def _project(
    path: str,
    files: Mapping[str, bytes],
    names: Sequence[str],
    allowed: Collection[str],
    budget: Budget,
) -> Project | None:
    """None for a file that was never meant as the answer, such as data."""
    is_code = bool(_CODE.search(path))
    if refusal := refusals.other_format(path, files[path], trust_suffix=not is_code):
        raise refusal
    if not is_code and not _MAYBE_CODE.search(path):
        return None
    alone = len(files) == 1
    try:
        document = read_document(path, files[path])
    except Ungradable as refusal:
        if is_code or alone or refusal.status == "web page":
            raise
        return None
    if not (is_code or alone or any(n in text for _, text in document.cells for n in names)):
        return None
    return Project(document, files, names, allowed, budget)


def _other_functions(project: Project) -> list[str]:
    nodes = (entry.statement.node for entry in project.main.entries)
    defined = (node.name for node in nodes if isinstance(node, FUNCTIONS))
    return [name for name in defined if name not in project.graded and name[0] != "_"]


def _present(project: Project) -> int:
    return sum(definition(name, project) is not None for name in project.graded)


def _is_mostly_other_work(project: Project) -> bool:
    present = _present(project)
    return 2 * present < len(project.graded) and len(_other_functions(project)) > 2 * present


def _check_assignment(project: Project, assignment: str) -> None:
    """The functions decide: a student may have started from another assignment's file."""
    document, present = project.document, _present(project)
    stamped_otherwise = document.assignment not in ("", assignment)
    if stamped_otherwise and (not present or _is_mostly_other_work(project)):
        raise refusals.stamped_otherwise(document.path, document.assignment, assignment)
    if not present:
        if not any(line.strip() for line in project.lines):
            raise refusals.empty(document.path)
        others = _other_functions(project)
        raise refusals.without_functions(document.path, assignment, project.graded, others)


def _rank(project: Project, assignment: str) -> tuple[int, int, bool, bool, int, str]:
    found = [definition(name, project) for name in project.graded]
    begun = sum(isinstance(f, Broken) for f in found)
    written = sum(map(is_written, found))
    path = project.document.path
    named = _is_named_after(path, assignment)
    return written + begun, written, named, project.document.is_notebook, -path.count("/"), path


def _doubts(chosen: Project, others: list[Project], assignment: str) -> Iterator[str]:
    path = chosen.document.path
    for other in others:
        versions = {n: (definition(n, other), definition(n, chosen)) for n in chosen.graded}
        differing = [
            name
            for name, (theirs, ours) in versions.items()
            if is_written(theirs) and fingerprint(theirs) != fingerprint(ours)
        ]
        if differing:
            yield (
                f"{path} was graded, but {other.document.path} has another version of"
                f" {', '.join(differing)}."
            )
    if _is_mostly_other_work(chosen):
        yield f"{path} has few of the functions of {assignment}: is it another assignment?"
    broken, entries = chosen.main.broken, chosen.main.entries
    ends_broken = broken and all(entry.line < broken[-1].first for entry in entries[-1:])
    if ends_broken and definition(chosen.graded[-1], chosen) is None:
        yield f"{path} ends in the middle of a statement, and may have been cut off."
