"""Writes each grid with its rules as an f-puzzles link."""

from __future__ import annotations

from fastsudoku.formats.results import Rows
from fastsudoku.formats.writer import TextPayload, Writer, shown_grids


class LinkWriter(Writer):
    def render(self, rows: Rows) -> TextPayload:
        puzzles = enumerate(shown_grids(rows, "a link"))
        lines = (rows.link(row, puzzle) if puzzle else rows.status_word(row) for row, puzzle in puzzles)
        return TextPayload("".join(f"{line}\n" for line in lines).encode())
