"""CSV and its kin, written back with the encoding, separator and quoting that they came with."""

import csv
import io
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from bs4.dammit import UnicodeDammit

from autograder.sheets.workbook import Place, Value

SEPARATORS = ",;\t|"
LONGEST_CELL = 2**24  # Moodle's online text can hold pasted pictures


class Delimited:
    suffixes: tuple[str, ...] = (".csv", ".tsv", ".txt", ".xls")  # Blackboard's xls is text

    def __init__(self, data: bytes) -> None:
        # Not a statistical detector: those take a short list of names in UTF-8 for GBK.
        decoded = UnicodeDammit(data, user_encodings=["utf-8", "gb18030", "cp1252"])
        self._text = decoded.unicode_markup or ""
        self._encoding = decoded.original_encoding or "utf-8"
        self._bom = "\ufeff" if decoded.detector.sniffed_encoding else ""
        csv.field_size_limit(LONGEST_CELL)
        self._separator = max(SEPARATORS, key=self._regularity)
        self.pages = {"": list(csv.reader(self._lines(), delimiter=self._separator))}
        first = self._lines().readline()
        self._line_end = first[len(first.rstrip("\r\n")) :] or "\r\n"
        self._quoted = first.startswith('"') and f'"{self._separator}"' in first

    def _lines(self) -> io.StringIO:
        return io.StringIO(self._text, newline="")

    def _regularity(self, separator: str) -> tuple[int, int]:
        """How many of the first rows this splits to one width. Titles above them do no harm."""
        rows = islice(csv.reader(self._lines(), delimiter=separator), 200)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    def is_formula(self, page: str, place: Place) -> bool:
        row, column = place
        return "".join(self.pages[page][row][column : column + 1]).startswith("=")

    def edited(self, page: str, cells: Mapping[Place, Value], decimal: str) -> bytes:
        rows: list[list[Value]] = [list(row) for row in self.pages[page]]
        for (row, column), value in cells.items():
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = value
        return self.holding(rows, decimal)

    def holding(self, rows: Sequence[Sequence[Value]], decimal: str) -> bytes:
        lines = []
        for row in rows:
            line = io.StringIO()
            # The writer quotes only the line ends that it writes itself, so it is given both.
            csv.writer(
                line,
                delimiter=self._separator,
                quoting=csv.QUOTE_ALL if self._quoted else csv.QUOTE_MINIMAL,
            ).writerow(v if isinstance(v, str) else f"{v:.12g}".replace(".", decimal) for v in row)
            lines.append(line.getvalue().removesuffix("\r\n") + self._line_end)
        return (self._bom + "".join(lines)).encode(self._encoding)
