"""Cutting a file into slices that can be worked apart, on any machine that sees the file.

    with open_reader(path) as reader:
        job.prepare(reader.layout)
        slices, writer = plan_slices(reader, 64 << 20), choose_writer(reader.layout, to)
    for piece in slices:
        run_slice(job, writer, piece, f"part-{piece.index:05}{writer.extension}")

Text parts, end to end, are the output of a local run. Each Parquet or npy part is a whole file.
"""

from __future__ import annotations

import os
from itertools import pairwise

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.chunk import Layout, Reader
from fastsudoku.formats.limits import MAX_LINE
from fastsudoku.formats.plain import PlainLayout, PlainReader
from fastsudoku.formats.scanned import LineReader, TextLayout
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.table import TableLayout, TableReader
from fastsudoku.formats.target import Target
from fastsudoku.formats.writers import Writer
from fastsudoku.pipeline.job import CountedLayout, CountedReader, Job, Summary
from fastsudoku.pipeline.running import pump

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


class Slice:
    """`span` is bytes of a text file, row groups of a Parquet file, or the numbers of items to make."""

    def __init__(self, index: int, path: str, layout: Layout, span: range, first_line: int | None) -> None:
        self.index = index
        self.path = path
        self.layout = layout
        self.span = span
        self.first_line = first_line  # None if it would take reading the file to know

    def open(self) -> Reader:
        layout, span = self.layout, self.span
        if isinstance(layout, CountedLayout):
            return CountedReader(layout.name, layout.geometry, len(span), span.start)
        stream = Stream(self.path)
        reader: Reader
        if isinstance(layout, TextLayout):
            stream.narrow(span)
            if isinstance(layout, PlainLayout):
                reader = PlainReader(layout, stream)
            else:
                reader = (TableReader if isinstance(layout, TableLayout) else LineReader)(layout, stream)
        else:
            from fastsudoku.formats.parquet import ParquetReader

            reader = ParquetReader(stream, layout, span)
        reader.first_line = self.first_line or 0
        return reader


def plan_slices(reader: Reader, size: int) -> list[Slice]:
    """Slices of about `size` bytes, from a reader that has not been read from."""
    layout, stream = reader.layout, reader.stream
    assert stream is not None
    if stream.path and stream.size and not stream.layers:
        path = os.path.abspath(stream.path)
        if isinstance(layout, TextLayout) and layout.can_be_sliced:
            first = stream.position - len(stream.ahead)
            with open(path, "rb") as file:
                cuts = [first]
                while cuts[-1] < stream.size:
                    cuts.append(_next_boundary(file, cuts[-1] + size, stream.size, layout))
            spans = [range(start, end) for start, end in pairwise(cuts)]
            return [
                Slice(i, path, layout, span, None if i else reader.first_line) for i, span in enumerate(spans)
            ]
        if layout.format == "parquet":
            return _row_group_slices(reader, path, size)
    better = "puzzles.csv" if layout.is_table else "puzzles.txt --to line"
    raise MalformedPuzzleError(
        f"{layout.name} cannot be cut into slices, as only an uncompressed UTF-8 file of lines, CSV, "
        f"JSON Lines or Parquet can: first run `fastsudoku convert {stream.path or '-'} -o {better}`"
    )


def _next_boundary(file: BinaryIO, start: int, end: int, layout: TextLayout) -> int:
    file.seek(min(start, end))
    file.readline(MAX_LINE)
    while line := file.readline(MAX_LINE):
        if line.endswith(b"\n") and layout.is_boundary(line.rstrip(b"\r\n").rpartition(b"\r")[2]):
            return file.tell()
    return end


def _row_group_slices(reader: Reader, path: str, size: int) -> list[Slice]:
    from fastsudoku.formats.parquet import ParquetReader

    assert isinstance(reader, ParquetReader)
    metadata = reader.file.metadata
    slices: list[Slice] = []
    first = first_row = rows = held = 0
    for group in range(metadata.num_row_groups):
        held += metadata.row_group(group).total_byte_size
        rows += metadata.row_group(group).num_rows
        if rows > first_row and (held >= size or rows == metadata.num_rows):
            slices.append(Slice(len(slices), path, reader.layout, range(first, group + 1), first_row))
            first, first_row, held = group + 1, rows, 0
    return slices


def counted_slices(reader: CountedReader, count: int, size: int) -> list[Slice]:
    """Slices of `size` items, for a job that makes `count` puzzles."""
    start = reader.first_record
    spans = [range(first, min(first + size, start + count)) for first in range(start, start + count, size)]
    return [Slice(index, "", reader.layout, span, span.start) for index, span in enumerate(spans)]


def run_slice(job: Job, writer: Writer, piece: Slice, part: str, threads: int = 1) -> Summary:
    """Writes one part file, whole or not at all. Messages give lines of the whole input."""
    with piece.open() as reader, Target(part) as file:
        summary = pump(job, reader, writer, writer.open(file, is_first_part=piece.index == 0), threads)
    if summary.problems and piece.first_line is None:
        prefix, before = f"{piece.layout.name}:", _lines_before(piece.path, piece.span.start)
        places = (problem.removeprefix(prefix).split(":", 1) for problem in summary.problems)
        summary.problems = [f"{prefix}{int(line) + before}:{cause}" for line, cause in places]
    return summary


def _lines_before(path: str, end: int) -> int:
    count = 0
    with open(path, "rb") as file:
        while data := file.read(min(1 << 22, end - file.tell())):
            count += data.count(b"\n")
    return count
