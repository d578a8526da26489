"""Telling a class from one student's work, and submissions from what lies beside them."""

import re
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from autograder.intake.members import CODE, Member
from autograder.intake.unpacking import DAMAGE, LARGEST_OTHER, read_up_to

Entries = Mapping[str, list[Member]]

_WORK = (*CODE, ".zip", ".rar", ".7z", ".gz", ".tar")
_MARKS = {"melon_checks", ".OTTER_LOG", "__zip_filename__"}  # of a released folder or an export
_RELEASED = {"tests", "data"}
_SHEETS = (".csv", ".tsv", ".xls", ".xlsx", ".ods")


def is_folder(members: list[Member]) -> bool:
    return any(member.kind == "folder" or len(member.parts) > 1 for member in members)


def stem(name: str, members: list[Member]) -> str:
    """An entry's name without its suffix. The 'li.ming' of a folder has none."""
    if is_folder(members):
        return name
    return re.sub(r"(?i)(?<=.)(\.(py|ipynb|tar))?\.[a-z0-9]*[a-z][a-z0-9]*$", "", name)


def work_in(entries: Entries) -> list[str]:
    """The entries that hold code, or may."""
    return [
        name
        for name, members in entries.items()
        if any(member.parts[-1].lower().endswith(_WORK) for member in members)
    ]


def is_stray(name: str, members: list[Member]) -> bool:
    """What a TA keeps beside the submissions: sheets, notes, the results of an earlier run."""
    if is_folder(members):
        inside = {member.parts[1:] for member in members}
        if {("final_grades.csv",), ("gradebook.csv",)} <= inside:
            return True
    elif name.lower().endswith(_SHEETS) or PurePosixPath(name).stem.lower() in ("readme", "roster"):
        return not name.lower().endswith(_WORK)
    return name.startswith(".") and not work_in({name: members})


def is_one_submission(
    name: str, entries: Entries, assignment: str, owner_of: Callable[[str], str | None], sure: bool
) -> bool:
    """Whether this folder or zip is one student's. If in doubt it is a class: then all is graded.

    `owner_of` finds the student id in a name, and is `sure` when it has a roster to go by.
    """
    work = work_in(entries)
    owner = owner_of(name)
    owners = {owner_of(entry) for entry in work} - {None}
    if len(owners) > 1:
        return False
    if _MARKS & entries.keys():
        return True
    mains = [entry for entry in work if entry.lower() in (assignment + end for end in CODE)]
    if owner and owners <= {owner} and (sure or mains or owners or len(work) == 1):
        return True
    if not mains or owners:
        return False
    imported = {module for main in mains for module in _imports(entries[main][0])}
    beside = set(work) - set(mains) - _RELEASED
    return all(entry.removesuffix(".py") in imported for entry in beside)


def _imports(member: Member) -> list[str]:
    if member.kind != "file":
        return []
    try:
        with member.open() as stream:
            source = read_up_to(stream, LARGEST_OTHER)
    except DAMAGE:
        return []  # reading it as a submission will say what is wrong
    return [name.decode() for name in re.findall(rb"\b(?:import|from) +(\w+)", source)]
