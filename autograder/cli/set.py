"""`melon set`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autograder.cli.options import PATH, unconfined_option

if TYPE_CHECKING:
    from autograder.course.course import Course

moved_course_option = click.option(
    "--course", type=PATH, metavar="DIR", help="The course, if it has moved since grading."
)


def given_course(folder: Path | None) -> "Course | None":
    """A gradebook remembers its course, so there is no default."""
    from autograder.course.course import Course

    given = folder or click.get_current_context().find_root().params.get("course")
    return Course.find(Path(given)) if given else None


@click.command("set")
@click.argument("folder", metavar="DIR", type=PATH)
@click.argument("student", metavar="[ID]", required=False)
@click.option("--entry", metavar="NAME", help="Give them this entry of the download.")
@click.option("--team", is_flag=True, help="With --entry: whoever has it keeps it too.")
@click.option("--file", type=PATH, metavar="PATH", help="Grade this in place of their own.")
@click.option("--attempt", type=int, metavar="N", help="Count this attempt of theirs.")
@click.option("--submitted", metavar="TIME", help="Say when the work came.")
@click.option(
    "--question",
    "questions",
    type=(str, float),
    multiple=True,
    metavar="NAME POINTS",
    help="Override one question.",
)
@click.option("--total", type=float, metavar="POINTS", help="Override the score, penalty and all.")
@click.option("--extend", metavar="TIME", help='A new deadline: "2026-10-15 23:59", 3d or 12h.')
@click.option("--excuse", is_flag=True, help="Leave the assignment out of their total.")
@click.option(
    "--undo", multiple=True, metavar="WHAT", help="Take back one of these, such as total or extend."
)
@click.option("--reason", metavar="TEXT", help="Why. The student sees that of an override.")
@moved_course_option
@unconfined_option
def command(
    folder: Path,
    student: str | None,
    reason: str | None,
    course: Path | None,
    unconfined: bool,
    **changes: Any,
) -> None:
    """Assign, replace, override, excuse or extend.

    With no options, show the history of a student, or of the class.
    """
    from autograder.workflow.history import history
    from autograder.workflow.set import Request, decide

    request = Request(**changes)
    if request.team and request.entry is None:
        raise click.UsageError("--team goes with --entry.")
    if request.file and request.attempt is not None:
        raise click.UsageError("Give --file or --attempt, not both.")
    if request == Request():
        if reason is not None:
            raise click.UsageError("Say what to set, such as --total 85.")
        click.echo(history(folder, student, given_course(course)))
    elif student is None:
        raise click.UsageError("Give the student's ID after DIR.")
    elif not (reason := " ".join((reason or "").split())):
        raise click.UsageError("Say why, with --reason TEXT.")
    else:
        click.echo(decide(folder, student, request, reason, given_course(course), not unconfined))
