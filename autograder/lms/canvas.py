"""Canvas: NAME[_LATE]_USER_ATTACHMENT_FILE, and the gradebook's CSV export."""

import re
from collections import Counter
from datetime import datetime
from typing import NamedTuple

import msgspec

from autograder.errors import MelonError
from autograder.lms.interface import Column, GradeSheet, HandIn, HandIns, Listing, Person, Row
from autograder.lms.people import People
from autograder.lms.table import Table
from autograder.sheets.cells import as_number

NAME = "Canvas"
SIDECAR = "canvas-submissions.json"  # written by `melon pull`: a zip has no times

_TAIL = r"(?:(?P<attachment>\d{1,18})_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
_AFTER_NAME = re.compile(rf"(?P<late>_LATE|_late)?_(?P<user>\d{{1,18}})_{_TAIL}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_|late_)?(?P<user>anon_[A-Za-z0-9]{{5}})_{_TAIL}")


class Pulled(msgspec.Struct):
    submitted_at: datetime | None = None
    attempt: int | None = None


class Split(NamedTuple):
    """One way to read an entry's name."""

    name: str
    user: str
    attachment: int | None
    file: str
    late: bool


def read_names(listing: Listing) -> HandIns:
    pulled = _pulled(listing)
    splits = {entry: found for entry in listing.names if (found := _splits(entry, listing))}
    if not pulled and not _is_download(splits, listing):
        return {}
    taken = {(ways[0].user, ways[0].file) for ways in splits.values()}
    hand_ins: HandIns = {SIDECAR: None} if SIDECAR in listing.names else {}
    for entry, ways in splits.items():
        split, facts = ways[0], pulled.get(entry, Pulled())
        # A file that is uploaded again is renamed, which would break the import of a helper.
        first = re.sub(r"^(\w+)-\d+(\.py|\.ipynb)$", r"\1\2", split.file)
        expected = first.endswith(".py") or first.lower() == f"{listing.assignment}.ipynb"
        file = first if expected and (split.user, first) not in taken else split.file
        hand_ins[entry] = HandIn(
            attempt=(split.name, split.user, split.late, facts.attempt),
            senders=tuple(Person({"canvas": way.user}, way.name) for way in ways),
            file=file,
            submitted_at=facts.submitted_at,
            sequence=split.attachment,
            late=split.late,
        )
    return hand_ins


def _splits(entry: str, listing: Listing) -> list[Split]:
    """A name may end in _123, so there can be two. The roster picks where it can."""
    found = [("", match)] if (match := _ANONYMOUS.fullmatch(entry)) else []
    for underscore in () if found else re.finditer("_", entry):
        name = entry[: underscore.start()]
        if re.search(r"_\d+_|_LATE$|_late$", name):
            break
        if match := _AFTER_NAME.fullmatch(entry, len(name)):
            found.append((name, match))
    ways = [
        Split(
            name,
            m["user"],
            int(m["attachment"] or 0) or None,
            m["file"] or m["page"],
            bool(m["late"]),
        )
        for name, m in found
    ]
    known = [way for way in ways if listing.on_roster("canvas", way.user)]
    # Otherwise team_3 is more likely a name than 3 a user, and users are fewer than files.
    ways.sort(key=lambda way: (len(way.user) < 3, len(way.user) > len(str(way.attachment))))
    return known or ways[:1]


def _is_download(splits: dict[str, list[Split]], listing: Listing) -> bool:
    """Files that people name, such as hw1_2026_10_lin.py, can fit the pattern by chance."""
    ways = [found[0] for found in splits.values()]
    if any(listing.on_roster("canvas", way.user) for way in ways):
        return True
    attachments = Counter(way.attachment for way in ways if way.attachment)
    return (
        2 * len(ways) >= len(listing.names)
        and all(re.fullmatch(r"\w*", way.name) and way.name == way.name.lower() for way in ways)
        and all(number >= 100 and count == 1 for number, count in attachments.items())
        and not any(listing.on_roster("number", str(number)) for number in attachments)
        and (
            len({way.name for way in ways}) > 1
            or len({way.user for way in ways}) == 1
            or not ways
            or not ways[0].name
        )
    )


def _pulled(listing: Listing) -> dict[str, Pulled]:
    if SIDECAR not in listing.names:
        return {}
    try:
        return msgspec.json.decode(listing.read(SIDECAR), type=dict[str, Pulled])
    except msgspec.DecodeError as error:
        raise MelonError(f"{SIDECAR} is damaged ({error}). Run `melon pull` again.") from error


def read_sheet(table: Table) -> GradeSheet | None:
    first, user = table.column("student|lastname"), table.column("id")
    section = table.column("section")
    if first is None or user is None or section is None:
        return None
    people = People.of(table, number=table.column("sisuserid"), canvas=user)
    body = list(table.body())
    preamble = [row for row in body[:2] if not table.cell(row, user)]
    points = [row for row in preamble if table.cell(row, first)]
    columns = [
        Column(index, title[1], as_number(table.cell(points[-1], index)) if points else None)
        for index, heading in enumerate(table.header)
        if index > section and (title := re.fullmatch(r"(.*?) ?\(\d+\)", heading))
    ]
    if not columns and not points and table.column("sisloginid") is None:
        return None  # someone's own list, whose ID is a student number
    rows = [
        Row(row, people.at(row))
        for row in body
        if table.cell(row, user).strip("0123456789,. ") == "" and table.cell(row, user)
    ]
    return GradeSheet(
        NAME,
        table,
        [row for row in rows if not _is_test_student(row.person)],
        columns,
        identity=range(first, section + 1),
        preamble=preamble,
        excused="EX",
        advice=["Canvas imports no comments. `melon push` attaches the feedback."],
    )


def _is_test_student(person: Person) -> bool:
    """Its name is translated, but its login is always a SHA-1."""
    login = person.ids.get("login", "")
    return "number" not in person.ids and bool(re.fullmatch(r"[0-9a-f]{40}", login))
