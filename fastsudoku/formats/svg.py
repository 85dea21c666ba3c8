"""Draws all the grids in one SVG picture."""

from __future__ import annotations

from typing import Any

from fastsudoku.errors import OptionError
from fastsudoku.formats.results import Rows
from fastsudoku.formats.writer import Sink, Writer, shown_grids
from fastsudoku.puzzle import Puzzle
from fastsudoku.rendering.svg import sheet_svg

_MOST_DRAWN = 100


class SvgSink(Sink):
    def __init__(self, file: Any) -> None:
        self._file = file
        self._puzzles: list[Puzzle] = []

    def write(self, payload: list[Puzzle]) -> None:
        self._puzzles += payload
        if len(self._puzzles) > _MOST_DRAWN:
            raise OptionError(
                f"a picture holds at most {_MOST_DRAWN} puzzles: `fastsudoku print` makes a booklet"
            )

    def finish(self) -> None:
        self._file.write(sheet_svg(self._puzzles).encode())


class SvgWriter(Writer):
    sink = SvgSink
    extension = ".svg"

    def render(self, rows: Rows) -> list[Puzzle]:
        puzzles = shown_grids(rows, "a picture")
        for row in (row for row, puzzle in enumerate(puzzles) if puzzle is None):
            raise OptionError(
                f"{rows.place(row)}: no grid to draw ({rows.status_word(row)}), so nothing was written"
            )
        return [puzzle for puzzle in puzzles if puzzle]
