"""Tables for people to open, in which text stays text."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from autograder.errors import MelonError


def as_text(cell: str) -> str:
    """A CSV cell that no spreadsheet will run as a formula."""
    runs = re.match(r"\s*[=+\-@＝＋－＠]", cell) and not re.fullmatch(r"-+|-[\d.]+", cell)
    return "'" + cell if runs else cell


def write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Write a CSV or an xlsx, by the suffix. Numbers stay numbers, and None is an empty cell."""
    if path.suffix.lower() == ".xlsx":
        from autograder.sheets.xlsx import new_xlsx

        write_whole(path, new_xlsx(rows))
    elif path.suffix.lower() == ".csv":
        text = io.StringIO()
        csv.writer(text).writerows(
            [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )
        write_whole(path, text.getvalue().encode("utf-8-sig"))
    else:
        raise MelonError(f"Cannot write {path}: give a name that ends in .csv or .xlsx.")


def write_whole(path: Path, data: bytes) -> None:
    """Leave either the old file or the new one, however the run ends."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        if os.path.lexists(partial):
            partial.unlink()
        raise MelonError(
            f"Cannot write {path}: {error.strerror}. Close it if it is open, or choose another."
        ) from error
