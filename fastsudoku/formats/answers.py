"""Reads a file of answers, which are matched to the puzzles of another file by their order.

The readers of puzzles skip prose. Here a line of prose is a model's answer, and skipping it would shift every
later answer. So this module reads lines and CSV rows as they stand.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.columns import find_column
from fastsudoku.formats.delimited import Delimited, csv, split_fields
from fastsudoku.formats.dialect import INPUT_ONLY, ReadOptions, TextDialect
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.reader import Reader, open_reader
from fastsudoku.formats.results import Result, Rows

_BLOCK = 1 << 16
_BY_LINE, _BY_ORDER = "each line is one answer", "answers are matched to puzzles by their order"


class AnswerFile:
    """Gives the answers in order. The caller must close its `stream`."""

    def __init__(self, path: str, options: ReadOptions) -> None:
        self._taken, self._matching = 0, _BY_ORDER
        options = options.replace(**INPUT_ONLY)
        try:
            reader = open_reader(path, options)
        except MalformedPuzzleError as error:
            if "no column holds" in str(error):
                raise MalformedPuzzleError(f"{error}: name the answers' column with --answers") from None
            if not (os.path.isfile(path) and re.search("no puzzle found(?!: it is)|not a table", str(error))):
                raise
            # The file is text that shows no grid, such as prose replies. Open it again without sniffing.
            self.stream = open_reader(path, dialect=TextDialect(path, FieldReader(9))).stream
            self._answers = self._lines() if options.column is None else self._under_header(options.column)
        else:
            self.stream, self._answers = reader.stream, self._read(reader, options.column is not None)

    def _read(self, reader: Reader, is_column_named: bool) -> Iterator[object]:
        """Chooses how to take the answers from a file that the sniffers recognised."""
        dialect = reader.dialect
        if dialect.is_line_per_puzzle or not (is_column_named or getattr(dialect, "has_header", True)):
            return self._lines()
        column = dialect.column if is_column_named or dialect.solutions is None else dialect.solutions
        if isinstance(dialect, Delimited) and is_column_named and not dialect.cell_runs:
            return self._fields(self._text(), dialect.delimiter, column)
        return self._records(reader, column)

    def _text(self) -> Iterator[str]:
        while block := self.stream.read_lines(_BLOCK)[0]:
            yield from (line.decode(errors="replace") for line in bytes(block).splitlines(keepends=True))

    def _lines(self) -> Iterator[object]:
        self._matching = _BY_LINE
        return (line.rstrip("\r\n") for line in self._text())

    def _under_header(self, column: str | int) -> Iterator[object]:
        """Reads a column, with the delimiter under which the first line has a column of that name."""
        lines, name = self._text(), self.stream.name
        header = next(lines, "").rstrip("\r\n")
        names = {delimiter: split_fields(header, delimiter)[0] for delimiter in ",\t;"}
        places = {}
        for delimiter in names:
            with suppress(MalformedPuzzleError):
                places[delimiter] = find_column(name, names[delimiter], column)
        if len(splitting := [delimiter for delimiter in places if len(names[delimiter]) > 1]) > 1:
            self.stream.close()
            raise self.stream.refuse(
                f"--answers {column!r} names a column whether the header is split at "
                f"{' or '.join(map(repr, splitting))}: keep only one of those delimiters in the header"
            )
        # With no such delimiter, the one that gives the most columns serves to list them in the error.
        delimiter = max(places or names, key=lambda delimiter: len(names[delimiter]))
        return self._fields(lines, delimiter, find_column(name, names[delimiter], column, "--answers"))

    def _fields(self, lines: Iterator[str], delimiter: str, column: int) -> Iterator[object]:
        try:
            for fields in filter(None, csv.reader(lines, delimiter=delimiter)):
                yield fields[column] if column < len(fields) else ""
        except csv.Error as error:
            raise self.stream.refuse(f"the file cannot be read as CSV: {error}") from None

    def _records(self, reader: Reader, column: int) -> Iterator[object]:
        dialect = reader.dialect
        for batch in map(dialect.parse, dialect.split(self.stream, lambda: _BLOCK)):
            if dialect.is_table:
                yield from batch.values(column)
            else:
                yield from Rows(batch, Result()).puzzle_texts()[0].strings()

    def take(self, count: int) -> list[object]:
        """Returns the next `count` answers, or raises if the file has fewer."""
        answers = list(islice(self._answers, count))
        self._taken += len(answers)
        if len(answers) < count:
            raise self._mismatch(f"the file ends after {self._taken:,} answers, but there are more puzzles")
        return answers

    def check_is_used_up(self) -> None:
        """Raises if any answers are left. Empty lines at the end of the file do not count."""
        if any(self._matching != _BY_LINE or str(answer).strip() for answer in self._answers):
            raise self._mismatch(f"the file has more answers than the {self._taken:,} puzzles")

    def _mismatch(self, reason: str) -> MalformedPuzzleError:
        cure = ", unless --answers names a column" * (self._matching == _BY_LINE)
        return self.stream.refuse(f"{reason}: {self._matching}{cure}")
