"""Excel's old binary xls, which Chinese platforms hand out."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import xlrd
import xlwt
from xlutils.filter import XLRDReader, XLWTWriter, process

from autograder.sheets.cells import shown
from autograder.sheets.workbook import Place, Value


class Xls:
    suffixes: tuple[str, ...] = (".xls",)

    def __init__(self, data: bytes) -> None:
        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, logfile=io.StringIO()
        )
        self.pages = {
            sheet.name: [[self._shown(cell) for cell in row] for row in sheet.get_rows()]
            for sheet in self._book.sheets()
            if not sheet.visibility
        }

    def _shown(self, cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return shown(xlrd.xldate_as_datetime(cell.value, self._book.datemode))
        style = self._book.format_map.get(self._book.xf_list[cell.xf_index].format_key)
        return shown(cell.value, getattr(style, "format_str", None) or "")

    def is_formula(self, page: str, place: Place) -> bool:
        return False  # xlrd sees only a formula's value

    def edited(self, page: str, cells: Mapping[Place, Value], decimal: str) -> bytes:
        copier = XLWTWriter()
        process(XLRDReader(self._book, "copy.xls"), copier)
        [(_, copy)] = copier.output
        source = self._book.sheet_by_name(page)
        sheet = copy.get_sheet(source.number)
        for (row, column), value in cells.items():
            sheet.write(row, column, value, copier.style_list[source.cell_xf_index(row, column)])
        return _saved(copy)

    def holding(self, rows: Sequence[Sequence[Value]], decimal: str) -> bytes:
        book = xlwt.Workbook()
        sheet = book.add_sheet(next(iter(self.pages)))
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                sheet.write(r, c, value)
        return _saved(book)


def _saved(book: Any) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
