"""How commands show their progress and their findings."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

import click


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Shown on a terminal, from the first call on."""
    with ExitStack() as stack:
        bar = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if sys.stderr.isatty():
                bar = bar or stack.enter_context(
                    click.progressbar(length=total, label=label, show_pos=True, file=sys.stderr)
                )
                bar.update(done - bar.pos)

        yield show


def say(lines: Iterable[str]) -> None:
    """Students choose their names and their files', which must not steer the terminal."""
    for line in lines:
        click.echo("".join(c if c.isprintable() else " " for c in line))
