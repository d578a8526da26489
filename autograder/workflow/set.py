"""`melon set`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.checking.source.ungradable import Ungradable
from autograder.course.course import Course
from autograder.errors import MelonError
from autograder.gradebook.book import Gradebook
from autograder.gradebook.deciding import Deciding
from autograder.grading.suite import Suite
from autograder.intake.members import list_file
from autograder.intake.records import Attempt
from autograder.intake.unpacking import read_submission
from autograder.reports.pages import visible
from autograder.workflow import views
from autograder.workflow.grade import setup_for
from autograder.workflow.marking import Marking, Options
from autograder.workflow.summary import summarise


@dataclass(frozen=True)
class Request:
    """What to change for one student: all of it, in this order, or none."""

    undo: Sequence[str] = ()
    entry: str | None = None
    team: bool = False
    file: Path | None = None
    attempt: int | None = None
    submitted: str | None = None
    questions: Sequence[tuple[str, float]] = ()
    total: float | None = None
    extend: str | None = None
    excuse: bool = False


def decide(
    folder: Path,
    typed_id: str,
    request: Request,
    reason: str,
    course: Course | None = None,
    confined: bool = True,
) -> str:
    """Record the request and refresh the views. Returns what to tell staff."""
    with Gradebook.open(folder) as book:
        id = book.find(typed_id)
        course = course or views.remembered_course(book)
        said = [views.take_policy(book, course)]
        digest = _grade(book, course, request.file, confined) if request.file else ""
        deciding = Deciding(book, id, visible(reason))
        for what in request.undo:
            deciding.undo(what)
        if request.entry is not None:
            deciding.assign(request.entry, request.team)
        if request.file:
            deciding.replace(list_file(request.file.resolve()).path, digest)
        if request.attempt is not None:
            deciding.choose(request.attempt)
        if request.submitted is not None:
            deciding.date(request.submitted)
        for question, points in request.questions:
            deciding.override_question(question, points)
        if request.total is not None:
            deciding.override_total(request.total)
        if request.extend is not None:
            deciding.extend(request.extend)
        if request.excuse:
            deciding.excuse()
        summary = summarise(book, views.publish(book))
    said.append(f"Recorded for {id}: {'; '.join(deciding.done)}.")
    said += summary.moved() or ["No score moved."]
    said += [f"To look at: {summary.concerns[id]}"] if id in summary.concerns else []
    return visible("\n".join(said))


def _grade(book: Gradebook, course: Course | None, file: Path, confined: bool) -> str:
    """Grade a replacement, and everyone else too if the tests have changed. Returns its digest."""
    if course is None:
        raise MelonError(f"The course is no longer in {book.setup.course}. Give it as --course.")
    try:
        files = read_submission(file)
    except Ungradable as error:
        raise MelonError(f"{file} cannot be graded, so nothing was changed. {error}") from error
    suite = Suite(course.assignment(book.rubric.assignment))
    attempts = [Attempt(file.name, lambda: files)]
    marking = Marking(book.store, suite, attempts, Options(confined=confined))
    marking.run(private=[file, book.folder])
    book.setup = setup_for(suite, book.setup, book.folder)
    book.store.save_setup(book.setup)
    book.reload()
    marks = book.marks[marking.digests[0]]
    if not marks.graded:
        raise MelonError(f"{file} cannot be graded, so nothing was changed. {marks.problem}")
    return marking.digests[0]
