"""Cuts an input into slices that workers can process independently, on any machine that sees the file.

Each slice gives one part file. Text parts, concatenated, equal the output of a local run. Each part in a
binary format is a whole file.
"""

from __future__ import annotations

import codecs
import os
from itertools import pairwise
from typing import BinaryIO

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.dialect import Dialect, TextDialect
from fastsudoku.formats.limits import MAX_LINE
from fastsudoku.formats.reader import Reader
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.target import Target
from fastsudoku.formats.writer import Writer
from fastsudoku.notation.unread import UnreadTally
from fastsudoku.pipeline.job import Job, Summary
from fastsudoku.pipeline.numbers import Numbers, read_numbers
from fastsudoku.pipeline.running import Run


class Slice:
    """One task's input. `span` is a range of a text's bytes, of Parquet row groups, or of puzzles to make."""

    def __init__(self, index: int, path: str, dialect: Dialect, span: range, first_line: int = 0) -> None:
        self.index, self.path, self.dialect, self.span = index, path, dialect, span
        # For a text file, these are set later, once the earlier slices have been counted.
        self.first_line = self.first_record = first_line

    def open(self) -> Reader:
        dialect = self.dialect
        if isinstance(dialect, Numbers):
            return read_numbers(dialect.name, dialect.geometry, self.span)
        stream = Stream(self.path)
        if not isinstance(dialect, TextDialect):
            return Reader(stream, dialect.replace(row_groups=self.span), self.first_line, self.first_record)
        stream.narrow(self.span)
        stream.decode(dialect.encoding)
        return Reader(stream, dialect, self.first_line, self.first_record)

    def count(self) -> tuple[int, int]:
        """Returns the slice's numbers of lines and of records."""
        lines = records = 0
        with self.open() as reader, UnreadTally():  # `run` gives the warning
            dialect = reader.dialect.only_puzzles()
            for batch in map(dialect.parse, dialect.split(reader.stream, lambda: 1 << 18)):
                lines, records = lines + batch.line_count, records + batch.count
        return lines, records

    def run(self, job: Job, writer: Writer, part: str, threads: int) -> Summary:
        """Writes one part file, whole or not at all."""
        with self.open() as reader, Target(part) as file:
            sink = writer.open(file, is_first_part=self.index == 0)
            return Run(job, reader, writer, threads).into(sink, is_whole_input=False)


def plan_slices(reader: Reader, size: int) -> list[Slice]:
    """Returns slices of about `size` bytes, or puzzles. Changing the cuts would stop folders resuming."""
    dialect, stream = reader.dialect, reader.stream
    if isinstance(dialect, Numbers):
        spans = [dialect.items[first : first + size] for first in range(0, max(1, len(dialect.items)), size)]
        return [Slice(index, "", dialect, span) for index, span in enumerate(spans)]
    path = os.path.abspath(stream.path or "")
    if stream.is_plain_file and isinstance(dialect, TextDialect) and dialect.can_be_sliced:
        with open(path, "rb") as file:
            cuts, end = [_end_of_preamble(file, dialect.preamble)], stream.size or 0
            while cuts[-1] < end:
                cuts.append(_next_boundary(file, cuts[-1] + size, end, dialect))
        return [Slice(index, path, dialect, range(*cut)) for index, cut in enumerate(pairwise(cuts))]
    if stream.is_plain_file and dialect.traits.has_row_groups:
        return _row_group_slices(reader, path, size)
    better = "puzzles.csv" if dialect.is_table else "puzzles.txt --to line"
    raise MalformedPuzzleError(
        f"{dialect.name} cannot be divided among workers, which need Parquet or an uncompressed UTF-8 file "
        f"of lines, CSV or JSON Lines: first run `fastsudoku convert {stream.path or '-'} -o {better}`"
    )


def _end_of_preamble(file: BinaryIO, lines: int) -> int:
    head = file.read(2 * MAX_LINE)
    bom = len(codecs.BOM_UTF8) * head.startswith(codecs.BOM_UTF8)
    return max(bom, sum(map(len, head.splitlines(keepends=True)[:lines])))


def _next_boundary(file: BinaryIO, start: int, end: int, dialect: TextDialect) -> int:
    """Returns a position after `start` at which a record is certain to begin, or else `end`."""
    file.seek(min(start, end))
    file.readline(MAX_LINE)
    while line := file.readline(MAX_LINE):
        if line.endswith(b"\n") and dialect.is_boundary(line.rstrip(b"\r\n").rpartition(b"\r")[2]):
            return file.tell()
    return end


def _row_group_slices(reader: Reader, path: str, size: int) -> list[Slice]:
    from fastsudoku.formats.parquet_reader import read_metadata

    metadata = read_metadata(reader.stream)
    slices: list[Slice] = []
    first = first_row = rows = held = 0
    for group in range(metadata.num_row_groups):
        held += metadata.row_group(group).total_byte_size
        rows += metadata.row_group(group).num_rows
        if rows > first_row and (held >= size or rows == metadata.num_rows):
            slices.append(Slice(len(slices), path, reader.dialect, range(first, group + 1), first_row))
            first, first_row, held = group + 1, rows, 0
    return slices
