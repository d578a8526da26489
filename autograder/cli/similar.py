"""`melon similar`."""

from pathlib import Path

import click

from autograder.cli.options import PATH
from autograder.cli.set import given_course, moved_course_option

NAMED = 10


@click.command("similar")
@click.argument("folder", metavar="DIR", type=PATH)
@moved_course_option
def command(folder: Path, course: Path | None) -> None:
    """Find pairs of submissions that look copied.

    DIR is the --out of `melon grade`. A pair is a lead for a person, and changes no grade.
    """
    from autograder.gradebook.book import Gradebook
    from autograder.reports.pages import visible
    from autograder.sheets.writing import write_whole

    given, out = given_course(course), folder / "similar.html"
    with Gradebook.open(folder) as book:
        # Only now, since copydetect brings in matplotlib and a refusal should be quick.
        from autograder.reports.similar.page import Comparison

        if given:
            book.setup.refuse_another_course(given.settings.id, folder)
        click.echo(f"Course: {given.root if given else book.setup.course}")
        comparison = Comparison(book.standings(), book.result)
        write_whole(out, comparison.page(book.rubric).encode())
    leads = comparison.leads
    click.echo(f"Submissions compared: {comparison.size}. Pairs that look alike: {len(leads)}.")
    for pair, teams in leads[:NAMED]:
        first, second = (" + ".join(member.student.id for member in team) for team in teams)
        click.echo(visible(f"  {first} and {second} (evidence {pair.evidence:.0f})"))
    click.echo(f"Wrote {out}. A pair is a lead for a person to check; no grade has changed.")
