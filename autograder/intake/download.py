"""From the PATH of `melon grade` to attempts."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from autograder.errors import MelonError
from autograder.intake.layout import Entries, is_folder, is_one_submission, is_stray, stem, work_in
from autograder.intake.lms_attempts import lms_attempts
from autograder.intake.matching import Match, Matcher
from autograder.intake.members import Member, by_entry, list_file, list_folder, list_zip
from autograder.intake.records import Attempt, Student
from autograder.intake.roster import Roster
from autograder.intake.unpacking import DAMAGE, LARGEST_TOTAL, read_up_to, unpack
from autograder.lms.interface import HandIns, Listing
from autograder.lms.recognising import recognise_download

DEEPEST_WRAPPER = 4


@dataclass
class Download:
    kind: str = "folder"  # or "zip", "one submission", or the name of the LMS
    attempts: list[Attempt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@contextmanager
def open_download(
    path: Path, roster: Roster | None, assignment: str, skip: Path | None = None
) -> Iterator[Download]:
    """The attempts in a file, a folder or a zip. They can be read until the block ends."""
    if not path.exists():
        raise MelonError(f"There is no {path}. Give a submission, a folder or the LMS's zip.")
    if skip and skip.resolve() == path.resolve():
        raise MelonError(f"{path} cannot hold the results as well. Choose another --out.")
    with ExitStack() as stack:
        reader = _Reader(roster, assignment.lower(), stack)
        if path.is_dir():
            beside = [each for each in (skip, roster and roster.path) if each]
            name = list_file(path.resolve()).path
            members = list_folder(path, beside)
            reader.add_top(name, [m._replace(parts=(name, *m.parts)) for m in members])
        else:
            file = list_file(path)
            reader.add_top(file.path, [file])
        download = reader.finished()
        if not download.attempts:
            raise MelonError(f"{path} holds no submissions. Give the folder or zip that does.")
        yield download


class _Reader:
    def __init__(self, roster: Roster | None, assignment: str, stack: ExitStack) -> None:
        self.roster = roster
        self.matcher = Matcher(roster) if roster else None
        self.assignment = assignment
        self.stack = stack  # of the zips that hold a class
        self.download = Download(notes=list(roster.notes) if roster else [])
        self.named_by_entry: set[str] = set()

    def add_top(self, name: str, members: list[Member]) -> None:
        if not members:
            return
        zipped = not is_folder(members)
        self.download.kind = "zip" if zipped else "folder"
        inside = self._inside(name, members, self.stack)
        label = name
        for _ in range(DEEPEST_WRAPPER):
            if inside is None or self._recognise(inside)[1]:
                break
            if self._is_one(label, inside):
                inside = None
                break
            # Zipping a folder wraps it. Unless that is a student's, look inside.
            kept = [entry for entry in inside if not is_stray(entry, inside[entry])]
            if len(kept) != 1 or not is_folder(inside[kept[0]]) or self._owner_of(kept[0]):
                break
            deeper = self._inside(kept[0], inside[kept[0]], self.stack) or {}
            released = kept[0].lower() in (
                "student",
                self.assignment,
                f"{self.assignment}-student",
                stem(name, members).lower(),
            )
            if not released and (not zipped or self._is_one(kept[0], deeper)):
                break
            inside = deeper
        if inside is None:
            self.download.kind = "one submission"
            inside = {name: members}
            self._add_entries(inside, "", DEEPEST_WRAPPER, strays=False)
        else:
            self._add_entries(inside, "", 0)

    def _add_entries(self, entries: Entries, prefix: str, depth: int, strays: bool = True) -> None:
        kind, hand_ins = self._recognise(entries)
        if hand_ins:
            self.download.kind = kind
            attempts, notes = lms_attempts(kind, hand_ins, entries, self.matcher)
            self.download.attempts += [replace(a, entry=prefix + a.entry) for a in attempts]
            self.download.notes += notes
        for name, members in entries.items():
            if name in hand_ins:
                continue
            match = self.matcher.by_text(stem(name, members)) if self.matcher else Match()
            if strays and not match.students and is_stray(name, members):
                self.download.notes.append(f"{prefix}{name} is not a submission, and was left out.")
                continue
            if not match.students:
                with ExitStack() as stack:
                    inside = self._inside(name, members, stack) or {}
                    if depth < DEEPEST_WRAPPER and self._is_class(
                        name, inside, len(work_in(entries)) == 1 if len(entries) < 20 else False
                    ):
                        self.stack.enter_context(stack.pop_all())
                        self._add_entries(inside, f"{prefix}{name}/", depth + 1)
                        continue
                if self.matcher and inside:  # hw1.zip may hold 202611001_林晓舟.ipynb
                    match = self.matcher.by_text(" ".join([name, *work_in(inside)[:20]]))
            if not self.matcher:
                match = Match((Student(stem(name, members)),))
                self.named_by_entry.add(prefix + name)
            files = (
                [m.below() for m in members if m.parts[1:]]
                if is_folder(members) and members[0].parts[0] != ".."
                else members
            )
            self.download.attempts.append(
                Attempt(prefix + name, partial(unpack, files), match.students, doubts=match.doubts)
            )

    def finished(self) -> Download:
        """With no roster, entries that would share an id go by their whole names."""
        attempts = self.download.attempts
        uses = Counter(student.id.casefold() for a in attempts for student in a.students)
        for index, attempt in enumerate(attempts):
            if attempt.entry in self.named_by_entry and uses[attempt.students[0].id.casefold()] > 1:
                attempts[index] = replace(attempt, students=(Student(attempt.entry),))
        return self.download

    def _inside(self, name: str, members: list[Member], stack: ExitStack) -> Entries | None:
        """The entries of a folder or a zip. None for anything else, a broken zip included."""
        if is_folder(members):
            return by_entry(member.below() for member in members if member.parts[1:])
        member = members[0]
        if member.kind != "file" or not name.lower().endswith(".zip"):
            return None
        try:
            stream = stack.enter_context(member.open())
            if isinstance(stream, zipfile.ZipExtFile):
                if member.size > LARGEST_TOTAL:
                    return None
                stream = io.BytesIO(read_up_to(stream, member.size))
            return by_entry(list_zip(stack.enter_context(zipfile.ZipFile(stream))))
        except DAMAGE:
            return None

    def _recognise(self, entries: Entries) -> tuple[str, HandIns]:
        def read(name: str) -> bytes:
            member = entries[name][0]
            if member.kind != "file":
                return b""
            with member.open() as stream:
                return read_up_to(stream, LARGEST_TOTAL)

        def on_roster(kind: str, value: str) -> bool:
            return bool(self.roster and self.roster.having(kind, value))

        return recognise_download(Listing(list(entries), self.assignment, read, on_roster))

    def _owner_of(self, name: str) -> str | None:
        if self.matcher:
            return next((student.id for student in self.matcher.by_text(name).students), None)
        return next(iter(re.findall(r"\d{6,}", name)), None)

    def _is_one(self, name: str, entries: Entries) -> bool:
        return is_one_submission(name, entries, self.assignment, self._owner_of, bool(self.matcher))

    def _is_class(self, name: str, entries: Entries, alone: bool) -> bool:
        """Whether an entry is plainly no student's, but a section's or the download itself."""
        if len(entries) == 1 and is_folder(members := next(iter(entries.values()))):
            entries = by_entry(member.below() for member in members if member.parts[1:])
        try:
            hand_ins = self._recognise(entries)[1].values()
        except (MelonError, *DAMAGE):
            return False
        senders = {str(hand_in.senders) for hand_in in hand_ins if hand_in}
        if len(senders) > 1 or (senders and alone):
            return True
        owners = {self._owner_of(entry) for entry in work_in(entries)} - {None}
        return len(owners) > 1 and (bool(self.matcher) or (alone and not self._owner_of(name)))
