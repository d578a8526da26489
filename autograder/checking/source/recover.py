"""From the files that a student handed in to the one Program that is graded."""

import re
from collections.abc import Collection, Mapping, Sequence

from ..text import Text
from . import choosing, refusals
from .documents import Document, read_document
from .limits import Budget, time_limit
from .program import Program
from .project import Project
from .ungradable import Ungradable

# Clutter, and the student folder's own files.
_IGNORED = re.compile(
    r"(?:^|/)(?:(?:__MACOSX|\.ipynb_checkpoints|\.virtual_documents|__pycache__|\.git|\.history"
    r"|\.?venv|site-packages|melon_checks|tests)/|\._|\.OTTER_LOG$|__zip_filename__$|\.DS_Store$)"
)
_CODE = re.compile(r"(?i)\.(?:py|pyw|ipynb)(?:\.txt|\.json|[ _-]*\(?\d*\)?)$")
_MAYBE_CODE = re.compile(r"(?i)(?:\.(?:txt|json|html?)|(?:^|/)[^./]*)$")
_MAX_UNREAD_NOTES = 5
_UNREAD = Text(
    "{chosen} was graded. Another file could not be read: {problem}",
    "评分采用 {chosen}。另一个文件无法读取：{problem}",
)


@time_limit()
def recover(
    files: Mapping[str, bytes], names: Sequence[str], assignment: str, allowed: Collection[str]
) -> Program:
    """Choose and read the file to grade, running none of it. Raises Ungradable."""
    paths = sorted(files, key=lambda path: (not choosing.is_named_after(path, assignment), path))
    files = {path: files[path] for path in paths if not _IGNORED.search(path)}
    documents, refused = _documents(files)
    # A file that never names one of the functions is a helper or data, if there is any other.
    likely = [d for d in documents if d.assignment or _may_hold(d, names)]
    budget, candidates = Budget(), []
    for document in likely or [d for d in documents if _CODE.search(d.path) or len(files) == 1]:
        try:
            project = Project(document, files, names, allowed, budget)
            choosing.check_assignment(project, assignment)
            candidates.append(project)
        except Ungradable as refusal:
            refused.append(refusal)
    refused.sort(key=refusals.place)
    if not candidates:
        raise refused[0] if refused else refusals.no_code()
    chosen, others = choosing.choose(candidates, assignment)
    # An untouched handout is no evidence of a 0 while the real work may lie unread beside it.
    if refused and refusals.may_be_the_work(refused[0]) and not any(choosing.progress(chosen)):
        raise refused[0]
    unread = [refusal for refusal in refused if refusals.may_hold_code(refusal)][:_MAX_UNREAD_NOTES]
    notes = [choosing.note_on_choice(chosen, others)] if others else []
    notes += [_UNREAD.format(problem=r.problem, chosen=chosen.document.path) for r in unread]
    doubts = [f"{chosen.document.path} was graded, but: {refusal}" for refusal in unread]
    return Program(chosen, notes, [*doubts, *choosing.doubts_about(chosen, others, assignment)])


def _documents(files: Mapping[str, bytes]) -> tuple[list[Document], list[Ungradable]]:
    """The files that may hold code, and why others that may be meant as the answer do not."""
    documents, refused = [], []
    for path, data in files.items():
        is_code = bool(_CODE.search(path))
        if other := refusals.other_format(path, data, trust_suffix=not is_code):
            refused.append(other)
        elif is_code or _MAYBE_CODE.search(path):
            try:
                documents.append(read_document(path, data))
            except Ungradable as refusal:
                if is_code or len(files) == 1 or refusal.status == refusals.WEB_PAGE:
                    refused.append(refusal)
    return documents, refused


def _may_hold(document: Document, names: Sequence[str]) -> bool:
    words = [*names, "import *"] if _CODE.search(document.path) else names
    return any(word in text for _, text in document.cells for word in words)
