"""A file of answers, which are matched to another file's puzzles by their order.

A reader of puzzles passes over prose, which here is a model's answer, and to lose one would shift the rest.
So lines and CSV are read plainly.
"""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Iterator
from itertools import islice

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.columns import find_column
from fastsudoku.formats.delimited.reader import Delimited, split_fields
from fastsudoku.formats.read_options import ReadOptions
from fastsudoku.formats.reader import Reader, open_reader
from fastsudoku.formats.results import Result, Rows
from fastsudoku.formats.streams import Stream

_BLOCK = 1 << 16
_BY_LINE, _BY_ORDER = "each line is one answer", "they are matched by their order"


class AnswerFile:
    """Close its `stream` when done."""

    def __init__(
        self, path: str, column: str | None, box: tuple[int, int] | None, symbols: str | None
    ) -> None:
        self._taken, self._rule = 0, _BY_ORDER
        try:
            reader = open_reader(path, ReadOptions(column=column, box=box, symbols=symbols))
        except MalformedPuzzleError as error:
            if "no column holds" in str(error):
                raise MalformedPuzzleError(f"{error}: name that of the answers with --answers") from None
            if not (os.path.isfile(path) and re.search("no puzzle found(?!: it is)|not a table", str(error))):
                raise
            self.stream = Stream(path)
            self.stream.unpack()
            self.stream.decode()
            self._answers = self._lines() if column is None else self._under_header(column)
        else:
            self.stream, self._answers = reader.stream, self._read(reader, column is not None)

    def _read(self, reader: Reader, is_column_named: bool) -> Iterator[object]:
        dialect = reader.dialect
        if dialect.format == "line" or not (is_column_named or getattr(dialect, "has_header", True)):
            return self._lines()
        column = dialect.column if is_column_named or dialect.solutions is None else dialect.solutions
        if isinstance(dialect, Delimited) and is_column_named and not dialect.cell_runs:
            return self._fields(self._text(), dialect.delimiter, column)
        return self._records(reader, column)

    def _text(self) -> Iterator[str]:
        while block := self.stream.read_lines(_BLOCK)[0]:
            yield from (line.decode(errors="replace") for line in bytes(block).splitlines(keepends=True))

    def _lines(self) -> Iterator[object]:
        self._rule = _BY_LINE
        return (line.rstrip("\r\n") for line in self._text())

    def _under_header(self, column: str) -> Iterator[object]:
        lines = self._text()
        header = next(lines, "")
        delimiter = max(",\t;", key=header.count)
        names = split_fields(header.rstrip("\r\n"), delimiter)[0]
        return self._fields(lines, delimiter, find_column(self.stream.name, names, column, "--answers"))

    def _fields(self, lines: Iterator[str], delimiter: str, column: int) -> Iterator[object]:
        try:
            for fields in filter(None, csv.reader(lines, delimiter=delimiter)):
                yield fields[column] if column < len(fields) else ""
        except csv.Error as error:
            raise self.stream.refuse(f"it cannot be read as CSV: {error}") from None

    def _records(self, reader: Reader, column: int) -> Iterator[object]:
        dialect = reader.dialect
        for batch in map(dialect.parse, dialect.split(self.stream, lambda: _BLOCK)):
            if dialect.is_table:
                yield from batch.values(column)
            else:
                yield from Rows(batch, Result()).puzzle_texts()[0].strings()

    def take(self, count: int) -> list[object]:
        answers = list(islice(self._answers, count))
        self._taken += len(answers)
        if len(answers) < count:
            raise self._mismatch(f"it ends after {self._taken:,} answers, and there are more puzzles")
        return answers

    def check_is_used_up(self) -> None:
        if any(self._rule != _BY_LINE or str(answer).strip() for answer in self._answers):
            raise self._mismatch(f"it has more answers than the {self._taken:,} puzzles")

    def _mismatch(self, cause: str) -> MalformedPuzzleError:
        cure = ", unless --answers names a column" * (self._rule == _BY_LINE)
        return self.stream.refuse(f"{cause}: {self._rule}{cure}")
