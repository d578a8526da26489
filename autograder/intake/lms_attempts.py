"""From what an LMS's names say to attempts."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial

from autograder.intake.layout import Entries, is_folder, work_in
from autograder.intake.matching import Match, Matcher
from autograder.intake.members import Member
from autograder.intake.records import Attempt, Student
from autograder.intake.roster import student_of
from autograder.intake.unpacking import unpack
from autograder.lms.interface import HandIn, HandIns


def lms_attempts(
    kind: str, hand_ins: HandIns, entries: Entries, matcher: Matcher | None
) -> tuple[list[Attempt], list[str]]:
    """The attempts, and notes on the download as a whole."""
    together: dict[object, dict[str, HandIn]] = defaultdict(dict)
    for name, hand_in in hand_ins.items():
        if hand_in:
            together[hand_in.attempt][name] = hand_in
    attempts = [_attempt(group, entries, matcher) for group in together.values()]
    if matcher is None:
        return attempts, []
    senders = [next(iter(group.values())).senders for group in together.values()]
    accounts = [sender[0].ids.get(kind.lower(), "") if sender else "" for sender in senders]
    attempts = _one_account_each(attempts, accounts)
    notes = []
    own_ids = kind in ("Canvas", "Moodle")
    if own_ids and kind.lower() not in matcher.roster.kinds:
        notes.append(f"The roster has none of {kind}'s ids. Give {kind}'s grade sheet as --roster.")
    elif kind == "Moodle" and not matcher.roster.rows:
        notes.append("Moodle's zip has no times. Give a fresh grading worksheet as --roster.")
    if kind == "Brightspace" and not any(student.name for student in matcher.roster.students):
        notes.append("Brightspace's zip has only names. Export its grades with names, as --roster.")
    return attempts, notes


def _attempt(group: dict[str, HandIn], entries: Entries, matcher: Matcher | None) -> Attempt:
    first = next(iter(group.values()))
    files = [file for name, hand_in in group.items() for file in _files(hand_in, entries[name])]
    entry = [*work_in({name: entries[name] for name in group}), *group][0]
    if matcher:
        match = matcher.by_lms(first, " ".join(file.path for file in files[:20]))
    else:
        people = first.senders if first.team else first.senders[:1]
        known = tuple(student for person in people if (student := student_of(person)))
        match = Match(known or (Student(entry),))
    attempt = Attempt(
        entry,
        partial(unpack, files),
        match.students,
        first.submitted_at,
        max((h.sequence for h in group.values() if h.sequence is not None), default=None),
        first.late,
        match.doubts,
    )
    row = matcher.roster.rows.get(match.students[0].id) if matcher and match.students else None
    if row and "moodle" in first.senders[0].ids:
        doubts = (*attempt.doubts, row.doubt) if row.doubt else attempt.doubts
        return replace(attempt, submitted_at=row.submitted_at, late=row.late, doubts=doubts)
    return attempt


def _files(hand_in: HandIn, members: list[Member]) -> list[Member]:
    """Under the names that the student gave them."""
    if is_folder(members):
        return [member.below() for member in members if member.parts[1:]]
    return [member._replace(parts=(hand_in.file or member.path,)) for member in members]


def _one_account_each(attempts: list[Attempt], accounts: list[str]) -> list[Attempt]:
    """Two accounts that lead to one student are namesakes, of whom one is not on the roster."""
    pairs = {
        (a.students[0].id, n)
        for a, n in zip(attempts, accounts, strict=True)
        if n and len(a.students) == 1
    }
    shared = {student for student, count in Counter(s for s, _ in pairs).items() if count > 1}
    return [
        replace(a, students=(), doubts=(f"several accounts in the LMS fit {a.students[0].id}",))
        if len(a.students) == 1 and a.students[0].id in shared
        else a
        for a in attempts
    ]
