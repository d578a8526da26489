"""The files that show a gradebook. Each is written again only when what it shows has changed."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from autograder import __version__
from autograder.course.course import Course
from autograder.errors import MelonError
from autograder.gradebook import database
from autograder.gradebook.book import Gradebook
from autograder.gradebook.records import Change, Submission
from autograder.gradebook.standing import Standing
from autograder.grading.results import GRADED, Result
from autograder.reports import feedback, tables
from autograder.reports.class_report import ClassReport
from autograder.sheets.writing import write_table, write_whole

TABLE, FINAL_GRADES, REPORT = OF_THE_CLASS = ("gradebook.csv", "final_grades.csv", "report.html")
FOLDERS = ("feedback", "results")
UNFINISHED = ""  # the fingerprint of a file that may be in any state


def refuse_to_overwrite(out: Path) -> None:
    """A folder with no gradebook may hold anything but files of the names that we write."""
    if not (out / database.FILE).exists():
        for name in (*OF_THE_CLASS, *FOLDERS):
            if os.path.lexists(out / name):
                raise MelonError(
                    f"{out} already holds {name}, and no gradebook of Melon's. "
                    "Give --out a new or empty folder."
                )


def is_ours(path: Path, folder: Path) -> bool:
    """Whether writing `path` would overwrite the gradebook in `folder`, or one of its views."""
    ours = (database.FILE, *OF_THE_CLASS, *FOLDERS)
    return any(path.resolve().is_relative_to(folder.resolve() / name) for name in ours)


@contextmanager
def up_to_date(folder: Path, course: Course | None = None) -> Iterator[tuple[Gradebook, list[str]]]:
    """The gradebook under today's late policy, with its views whole; and notes to print."""
    with Gradebook.open(folder) as book:
        notes = [take_policy(book, course or remembered_course(book))]
        yield book, notes + [str(move) for move in publish(book)]


def remembered_course(book: Gradebook) -> Course | None:
    root = Path(book.setup.course)
    course = Course.find(root) if (root / "assignments" / "course.toml").is_file() else None
    return course if course and course.settings.id == book.rubric.course_id else None


def take_policy(book: Gradebook, course: Course | None) -> str:
    """Follow the course's policy as it is now. Returns a line that says which course that is."""
    if course is None:
        return f"The course is no longer in {book.setup.course}, so its last late policy holds."
    book.setup.refuse_another_course(course.settings.id, book.folder)
    policy = course.settings.policy(book.rubric.assignment)
    if (str(course.root), policy) != (book.setup.course, book.setup.policy):
        book.setup.course, book.setup.policy = str(course.root), policy
        book.store.save_setup(book.setup)
        book.reload()
    return f"Course: {course.root}"


def publish(book: Gradebook) -> list[Change]:
    """Commit, and bring every view up to date. Returns the scores that moved."""
    wanted, written = _fingerprints(book), book.store.views()
    stale = {path for path in wanted if written.get(path) != _sized(book, path, wanted[path])}
    surplus = written.keys() - wanted.keys()
    if stale or surplus:
        # Recorded first, so that after a kill the next run trusts none of these files.
        book.store.save_views(written | dict.fromkeys(stale | surplus, UNFINISHED))
        book.store.commit()
        for path in surplus:
            (book.folder / path).unlink(missing_ok=True)
        _write(book, stale)
        book.store.save_views({path: _sized(book, path, wanted[path]) for path in wanted})
    moves = book.note_moves()
    book.store.commit()
    return moves


def feedback_text(book: Gradebook, submission: Submission) -> str:
    """For the student who handed it in."""
    standing = book.standing(book.people.owners[submission.number][0].student.id)
    return feedback.feedback_text(book.rubric, standing, book.result(standing), book.language)


def _fingerprints(book: Gradebook) -> dict[str, str]:
    def digest(*parts: object) -> str:
        return hashlib.blake2b(msgspec.json.encode(parts), digest_size=12).hexdigest()

    shared = digest(__version__, book.rubric, book.language)
    wanted = {}
    for standing in book.standings():
        checksum = book.marks[standing.digest].checksum if standing.digest else None
        wanted[_page(standing)] = digest(shared, standing, checksum)
        if standing.digest or standing.score is not None:
            wanted[_json(standing)] = wanted[_page(standing)]
    return wanted | dict.fromkeys(OF_THE_CLASS, digest(shared, wanted))


def _sized(book: Gradebook, path: str, fingerprint: str) -> str:
    """With the file's size, which gives away one that was deleted, or cut short by a power cut."""
    try:
        return f"{fingerprint} {(book.folder / path).stat().st_size}"
    except FileNotFoundError:
        return "absent"


def _write(book: Gradebook, stale: set[str]) -> None:
    rubric, folder, standings = book.rubric, book.folder, book.standings()
    for name in FOLDERS:
        (folder / name).mkdir(exist_ok=True)
    report = ClassReport(rubric)
    for standing in standings:
        result = book.result(standing)
        report.add(standing, result)
        if _page(standing) in stale:
            page = feedback.feedback_page(rubric, standing, result, book.language)
            (folder / _page(standing)).write_bytes(page.encode())
        if _json(standing) in stale:
            (folder / _json(standing)).write_bytes(_results_json(book, standing, result))
    if TABLE in stale:
        write_table(folder / TABLE, tables.gradebook_rows(standings))
    if FINAL_GRADES in stale:
        write_table(folder / FINAL_GRADES, tables.final_grades_rows(rubric, standings))
    if REPORT in stale:
        write_whole(folder / REPORT, report.page().encode())


def _results_json(book: Gradebook, standing: Standing, result: Result | None) -> bytes:
    from autograder.reports.otter import results_json

    result, language = result or Result(), book.language
    remarks = [standing.status] * (standing.status != GRADED)
    remarks += [text[language] for text in (result.problem, *standing.adjustments) if text]
    whole = results_json(
        book.rubric, result, language, standing.points, standing.raw_score, remarks
    )
    return msgspec.json.format(msgspec.json.encode(whole))


def _page(standing: Standing) -> str:
    return f"feedback/{standing.slug}.html"


def _json(standing: Standing) -> str:
    return f"results/{standing.slug}.json"
