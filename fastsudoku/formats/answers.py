"""A file of answers, which are matched to another file's puzzles by their order."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import islice

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.dialect import TextDialect
from fastsudoku.formats.readers import Reader, open_reader
from fastsudoku.formats.results import Result, Rows
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.values import Shape

_BLOCK = 1 << 16


def open_answers(path: str, column: str | None, box: tuple[int, int] | None, symbols: str | None) -> Reader:
    try:
        return open_reader(path, column=column, box=box, symbols=symbols)
    except MalformedPuzzleError as error:
        if not (os.path.isfile(path) and re.search("no puzzle found(?!: it is)", str(error))):
            raise
    reader = Reader(Stream(path), TextDialect(path, Shape(9)))  # lines of which none is a grid
    reader.stream.unpack()
    reader.stream.decode()
    return reader


class AnswerFile:
    """In a file of lines each line is an answer, even an empty one: to pass one over would shift the rest."""

    def __init__(self, reader: Reader, is_column_named: bool) -> None:
        dialect = reader.dialect
        self._reader, self._taken = reader, 0
        self._is_lines = dialect.format == "line" or not (
            is_column_named or getattr(dialect, "has_header", True)
        )
        self._column = dialect.column if is_column_named or dialect.solutions is None else dialect.solutions
        self._answers = self._lines() if self._is_lines else self._records()

    def _lines(self) -> Iterator[object]:
        while block := self._reader.stream.read_lines(_BLOCK)[0]:
            yield from (line.decode(errors="replace") for line in bytes(block).splitlines())

    def _records(self) -> Iterator[object]:
        dialect = self._reader.dialect
        for block in dialect.split(self._reader.stream, lambda: _BLOCK):
            batch = dialect.parse(block)
            if dialect.is_table:
                yield from batch.values(self._column)
            else:
                yield from Rows(batch, Result()).puzzle_texts()[0].strings()

    def take(self, count: int) -> list[object]:
        answers = list(islice(self._answers, count))
        self._taken += len(answers)
        if len(answers) < count:
            raise self._mismatch(f"it ends after {self._taken:,} answers, and there are more puzzles")
        return answers

    def check_is_used_up(self) -> None:
        if any(not self._is_lines or str(answer).strip() for answer in self._answers):
            raise self._mismatch(f"it has more answers than the {self._taken:,} puzzles")

    def _mismatch(self, cause: str) -> MalformedPuzzleError:
        rule = "each line is one answer" if self._is_lines else "they are matched by their order"
        return self._reader.stream.refuse(f"{cause}: {rule}")
