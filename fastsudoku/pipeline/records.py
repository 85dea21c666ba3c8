"""A file's records one at a time, for commands that want only a few."""

from __future__ import annotations

from collections.abc import Iterator

from fastsudoku.formats.chunk import Reader
from fastsudoku.pipeline.running import no_puzzle_in
from fastsudoku.puzzle import Puzzle

_PIECE = 1 << 14


def each_record(reader: Reader) -> Iterator[tuple[str, Puzzle | str]]:
    """Each record's FILE:LINE, with its puzzle or the reason why it has none. There is at least one."""
    reader.need_only_puzzles()
    line, total = reader.first_line, 0
    while (piece := reader.read(_PIECE)) is not None:
        chunk = reader.layout.parse(piece)
        chunk.first_line = line
        for index in range(chunk.count):
            yield chunk.place(index), chunk.grid(index) or chunk.faults[index].cause
        line, total = line + chunk.line_count, total + chunk.count
    if not total:
        raise no_puzzle_in(reader.layout.name)
