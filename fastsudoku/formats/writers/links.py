"""Each grid with its rules: as a line that opens it in f-puzzles, or all of them drawn in one SVG."""

from __future__ import annotations

from typing import Any

from fastsudoku.errors import OptionError
from fastsudoku.formats.results import Grids, Rows
from fastsudoku.formats.writers.protocol import Request, Sink, Text, Writer
from fastsudoku.puzzle import Puzzle
from fastsudoku.rendering.svg import sheet_svg

_MOST_DRAWN = 100


def writer(request: Request) -> Writer:
    return LinkWriter() if request.format == "link" else SvgWriter()


def _puzzles(rows: Rows, holder: str) -> list[Puzzle | None]:
    column = rows.shown()[0]
    if not isinstance(column, Grids):
        raise OptionError(f"{holder} holds grids, and {column.name} is none: choose another format")
    missing = set(column.missing_rows())
    return [None if row in missing else column.grid(row) for row in range(rows.count)]


class LinkWriter(Writer):
    def render(self, rows: Rows) -> Text:
        puzzles = enumerate(_puzzles(rows, "a link"))
        lines = (rows.link(row, puzzle) if puzzle else rows.status_word(row) for row, puzzle in puzzles)
        return Text("".join(f"{line}\n" for line in lines).encode())


class SvgWriter(Writer):
    extension = ".svg"

    def render(self, rows: Rows) -> list[Puzzle]:
        puzzles = _puzzles(rows, "a picture")
        for row in (row for row, puzzle in enumerate(puzzles) if puzzle is None):
            raise OptionError(
                f"{rows.place(row)}: no grid to draw ({rows.status_word(row)}), so nothing was written"
            )
        return [puzzle for puzzle in puzzles if puzzle]

    def open(self, file: Any, is_first_part: bool = True) -> Sink:
        return SvgSink(file)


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
