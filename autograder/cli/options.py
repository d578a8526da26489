"""What several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from autograder.course.course import Course

PATH = click.Path(path_type=Path, readable=False)

course_option = click.option(
    "--course",
    type=PATH,
    metavar="DIR",
    help="The course. By default the current folder if it is one, else the bundled course.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Workers. By default, one a core."
)
unconfined_option = click.option(
    "--unconfined", is_flag=True, help="Run trusted code with no sandbox, and mark the results."
)


def open_course(folder: Path | None, default: Path | None = None) -> "Course":
    """Find the course, and say which it is."""
    from autograder.course.course import BUNDLED, Course

    before_command = click.get_current_context().find_root().params.get("course")
    course = Course.find(folder or (Path(before_command) if before_command else default))
    click.echo(f"Course: {course.root}" + " (bundled, public)" * (course.root == BUNDLED))
    return course
