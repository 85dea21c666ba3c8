"""Results as an .xlsx workbook. Grids are text, so that a spreadsheet leaves their digits alone."""

from __future__ import annotations

import math
import shutil
import tempfile
from typing import Any

from fastsudoku.errors import BackendUnavailableError, OptionError
from fastsudoku.formats.results import Rows, Values
from fastsudoku.formats.writer import Sink, Writer, as_text, refuse_what_would_be_lost

try:
    import xlsxwriter  # type: ignore[import-untyped]
except ImportError as error:
    raise BackendUnavailableError(
        f"a workbook needs XlsxWriter ({error}): pip install 'fastsudoku[excel]'"
    ) from error

Payload = tuple[list[str], list[list[object]]]  # the names, and the columns


class WorkbookWriter(Writer):
    extension = ".xlsx"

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

    def open(self, file: Any, is_first_part: bool = True) -> Sink:
        return WorkbookSink(file)


class WorkbookSink(Sink):
    def __init__(self, file: Any) -> None:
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
        """XlsxWriter's status, which is 0 if the value fitted. Text is never taken for a formula."""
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
