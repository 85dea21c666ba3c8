"""Reads .xlsx and .ods workbooks, and writes .xlsx.

The sniffer turns a sheet into CSV, so a sheet may be laid out in any way that a CSV may. Grids are written as
text, so that a spreadsheet does not turn them into numbers.
"""

from __future__ import annotations

import io
import math
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any
from zipfile import ZipFile

from fastsudoku.errors import BackendUnavailableError, OptionError
from fastsudoku.formats.columns import list_names
from fastsudoku.formats.limits import MAX_DOCUMENT, MAX_PARSED, in_words
from fastsudoku.formats.results import Rows, Values
from fastsudoku.formats.writer import Sink, Writer, as_text, refuse_what_would_be_lost

_CELL_BYTES = 64  # the memory that a cell takes in calamine and in Python, even if it is empty
_SHARED_STRING = re.compile(rb"""\bt=["']s["'][^<>]{0,99}>\s*<(?:\w+:)?v>(\d{1,12})""")
# calamine skips a cell that has only a style, unless the next cell has no name and takes its place from it.
_EMPTY = rb"""["'](?: [st]="\w*"){0,2} ?(?:/>|></c>)(?:</row>|<c r=)"""
_CELL_NAME = re.compile(rb"""\br\s*=\s*["']([A-Za-z]+)(\d+)(?!\d|%b)""" % _EMPTY)
_ERROR_TYPE = re.compile(rb"""( t=["'])e(["'][^<>]{0,99}>)""")


def _import(module: str, package: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise BackendUnavailableError(
            f"a workbook needs {package} ({error}): pip install 'fastsudoku[excel]'"
        ) from error


def read_sheets(
    archive: ZipFile, refuse: Callable[[str], Exception], wanted: str | int | None = None
) -> Iterator[tuple[str, list[list[Any]]]]:
    """Yields the name and rows of the `wanted` sheet, or of each visible one, if they fit in memory."""
    calamine = _import("python_calamine", "python-calamine")
    if sum(member.file_size for member in archive.infolist()) > MAX_DOCUMENT:
        raise refuse(f"a workbook is read whole, and this is over the limit of {in_words(MAX_DOCUMENT)}")
    if _CELL_BYTES * sum(_area(archive.read(name)) for name in archive.namelist()) > MAX_PARSED:
        raise refuse(f"the workbook's sheets span more than the limit of {MAX_PARSED // _CELL_BYTES:,} cells")
    if _repeated_bytes(archive) > MAX_DOCUMENT:
        raise refuse(f"with repeated cells written out, it is over the limit of {in_words(MAX_DOCUMENT)}")
    file = _with_errors_as_text(archive)
    file.seek(0)
    try:
        book = calamine.CalamineWorkbook.from_filelike(file)
        visible = [
            about.name for about in book.sheets_metadata if about.visible == calamine.SheetVisibleEnum.Visible
        ]
        for name in visible if wanted is None else [_find_sheet(book.sheet_names, visible, wanted, refuse)]:
            yield name, book.get_sheet_by_name(name).to_python(False)
    except calamine.CalamineError as error:
        raise refuse(f"this is a damaged workbook, or another kind of document ({error})") from error


def _find_sheet(
    names: list[str], visible: list[str], wanted: str | int, refuse: Callable[[str], Exception]
) -> str:
    """Finds a sheet by its name in any case, or else by its number among the tabs that a user sees."""
    by_number = {str(number): name for number, name in enumerate(visible, 1)}
    by_name = {name.casefold(): name for name in names if isinstance(wanted, str)}
    if found := (by_number | by_name).get(str(wanted).casefold()):
        return found
    raise refuse(f"--sheet {wanted!r} matches no sheet; the sheets are {list_names(visible)}")


def _with_errors_as_text(archive: ZipFile) -> Any:
    """Returns the workbook's file, with errors such as #REF! retyped. calamine would give them as blanks."""
    names = archive.namelist()
    if not any(_ERROR_TYPE.search(archive.read(name)) for name in names):
        return archive.fp
    with ZipFile(file := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(names):
            copy.writestr(name, _ERROR_TYPE.sub(rb"\1str\2", archive.read(name)))
    return file


def _area(xml: bytes) -> int:
    """Counts the cells from A1 to the furthest one that a sheet names. calamine allocates all of them."""
    width = height = 0
    for match in _CELL_NAME.finditer(xml):
        column = 0
        for letter in match[1][:8]:
            column = 26 * column + letter % 32
        width, height = max(width, column), max(height, int(match[2][:12]))
    return width * height


def _repeated_bytes(archive: ZipFile) -> int:
    """Estimates the size with repeats written out. The file stores a repeat once, but calamine copies it."""
    names = archive.namelist()
    shared = b"".join(archive.read(name) for name in names if name.lower().endswith("sharedstrings.xml"))
    lengths = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
    total = 0
    for xml in map(archive.read, names):
        uses = (int(match[1]) for match in _SHARED_STRING.finditer(xml))
        total += sum(lengths[index] for index in uses if index < len(lengths))
        for row in xml.split(b"<table:table-row")[1:]:
            start, *cells = row.split(b"<table:table-cell")
            filled = (cell for cell in cells if b"value-type" in cell)
            total += _repeats(start) * sum(_repeats(cell) * len(cell) for cell in filled)
    return total


def _repeats(element: bytes) -> int:
    return int(match[1]) if (match := re.search(rb"""-repeated=["'](\d{1,12})""", element)) else 1


Payload = tuple[list[str], list[list[object]]]  # the names, and the columns


class WorkbookSink(Sink):
    def __init__(self, file: Any) -> None:
        xlsxwriter = _import("xlsxwriter", "XlsxWriter")
        self._file = file
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        options = {"constant_memory": True, "tmpdir": self._folder.name, "use_zip64": True}
        self._book = xlsxwriter.Workbook(f"{self._folder.name}/book.xlsx", options)
        self._sheet = self._book.add_worksheet()
        self._as_text = self._book.add_format({"num_format": "@"})
        self._row = 0

    def write(self, payload: Payload) -> None:
        names, columns = payload
        for row in [names] * (self._row == 0) + list(map(list, zip(*columns, strict=True))):
            for column, value in enumerate(row):
                if value is not None and value != "" and self._write_cell(column, value):
                    raise OptionError(
                        f"row {self._row + 1:,} does not fit in a sheet, which has 1,048,576 rows, "
                        "16,384 columns and 32,767 characters to a cell: write CSV or Parquet"
                    )
            self._row += 1

    def _write_cell(self, column: int, value: object) -> Any:
        """Writes a cell, never as a formula. Returns XlsxWriter's status, which is 0 if the value fitted."""
        if isinstance(value, bool):
            return self._sheet.write_boolean(self._row, column, value)
        if (isinstance(value, int) and abs(value) < 10**15) or (
            isinstance(value, float) and math.isfinite(value)
        ):
            return self._sheet.write_number(self._row, column, value)
        text = as_text(value)
        if text.startswith("<r>") and text.endswith("</r>"):
            text += " "  # or XlsxWriter would take it for XML of its own
        return self._sheet.write_string(self._row, column, text, self._as_text)

    def finish(self) -> None:
        self._book.close()
        with open(self._book.filename, "rb") as book:
            shutil.copyfileobj(book, self._file)
        self._folder.cleanup()

    def abandon(self) -> None:
        self._sheet.row_data_fh.close()
        self._folder.cleanup()


class WorkbookWriter(Writer):
    sink = WorkbookSink

    def render(self, rows: Rows) -> Payload:
        refuse_what_would_be_lost(rows)
        dialect = rows.dialect
        columns: list[list[object]] = [
            rows.carried(column)
            if column != dialect.column or (dialect.is_table and not rows.batch.variants)
            else [*rows.puzzle_texts()[0].strings()]
            for column in range(len(dialect.names))
        ]
        for added in rows.result.columns:
            columns.append(added.as_spelt() if isinstance(added, Values) else [*added.texts().strings()])
        return [*dialect.names, *rows.added_names(dialect.names)], columns
