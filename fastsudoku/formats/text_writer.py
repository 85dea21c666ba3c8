"""Writes free text: a line for each grid, bare rows, rows with box borders, links or ISS strings."""

from __future__ import annotations

import os

from fastsudoku.formats.bulk import Bytes, Texts, join, loops
from fastsudoku.formats.results import Column, Grids, Rows, Values
from fastsudoku.formats.writer import Output, TextPayload, Writer, shown_grids
from fastsudoku.notation import Notation
from fastsudoku.puzzle import Puzzle, new_puzzle


class PlainWriter(Writer):
    def __init__(self, output: Output) -> None:
        super().__init__(output)
        self.style, self.is_as_read = output.format.name, output.is_as_read
        self.is_for_terminal = bool(output.terminal) and not output.is_stated
        keeps_separator = self.is_for_terminal or (output.is_as_read and not output.extension)
        self.separator = output.dialect.separator if keeps_separator else ""  # between cells
        self.colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self.unicode = str(getattr(output.terminal, "encoding", "")).lower().replace("-", "") == "utf8"

    def _picture(self, rows: Rows) -> str | None:
        """Draws the solution for a terminal, if the whole input is one puzzle and it was solved."""
        if not (self.is_for_terminal and rows.batch.is_whole_file and rows.count == 1):
            return None
        column, puzzle = rows.shown()[0], rows.batch.puzzle(0)
        if puzzle and isinstance(column, Grids) and column.name == "solution" and not column.missing_rows():
            from fastsudoku.rendering.grid_text import draw_for_terminal

            return draw_for_terminal(column.grid(0), puzzle.cells, colour=self.colour, unicode=self.unicode)
        return None

    def render(self, rows: Rows) -> TextPayload:
        if picture := self._picture(rows):
            return TextPayload(f"{picture}\n".encode())
        if rows.result.verbatim and self.is_as_read and (written := rows.verbatim()) is not None:
            return TextPayload(join([written, b"\n"], rows.count)[0])
        rows.refuse_variants("plain text")
        shown = rows.shown()
        if len(shown) == 1 and isinstance(shown[0], Grids):
            if self.style == "line":
                return TextPayload(self._grids(shown[0], rows, "\n"))
            return TextPayload(memoryview(self._grids(shown[0], rows, "\n\n"))[:-1], between=b"\n")
        missing = _missing_rows(shown[0])
        if len(shown) == 1 and isinstance(shown[0], Values):
            lines = shown[0].strings()
            for row in missing:
                lines[row] = rows.status_word(row)
            return TextPayload("\n".join([*lines, ""]).encode(errors="replace"))
        parts = [part for column in shown for part in (b" ", column.texts())]
        joined = Texts.packed(*join([*parts[1:], b"\n"], rows.count))
        return TextPayload(_packed(joined, {row: rows.status_word(row) + "\n" for row in missing}))

    def _write(self, grid: Puzzle) -> str:
        if self.separator and grid.marks is None:
            grid = new_puzzle(grid.geometry, grid.cells, Notation(grid.notation.symbols, self.separator))
        if self.style == "line":
            return grid.write_line()
        from fastsudoku.rendering.grid_text import write_grid

        return write_grid(grid, self.style)

    def _grids(self, grids: Grids, rows: Rows, ending: str) -> Bytes:
        odd = {
            row: (self._write(grids.others[row]) if row in grids.others else rows.status_word(row)) + ending
            for row in grids.odd_rows()
        }
        table, size = grids.notation.table, grids.geometry.cell_count
        if table is None:
            texts = (odd.get(row) or self._write(grids.grid(row)) + ending for row in range(grids.count))
            return "".join(texts).encode()
        if self.style == "line" and not self.separator:
            return _packed(Texts.packed(*loops.write_cells(grids.cells, table, size, b"\n")), odd)
        # A grid of dots shows where each cell goes.
        dots = new_puzzle(grids.geometry, b"\1" * size, Notation(["."] * grids.geometry.side))
        pattern = (self._write(dots) + ending).encode()
        data, stride = loops.write_drawn(grids.cells, table, pattern), len(pattern)
        return _with_rows(data, [(row * stride, (row + 1) * stride, text) for row, text in odd.items()])


def _missing_rows(column: Column) -> list[int]:
    if isinstance(column, Values):
        return (
            [row for row, value in enumerate(column.values) if value is None] if None in column.values else []
        )
    return column.missing_rows() if isinstance(column, Grids) else []


def _packed(lines: Texts, replaced: dict[int, str]) -> Bytes:
    return _with_rows(
        lines.data, [(lines.starts[row], lines.ends[row], text) for row, text in replaced.items()]
    )


def _with_rows(data: Bytes, replacements: list[tuple[int, int, str]]) -> Bytes:
    """Applies replacements, each of which is (start, end, text), in ascending order."""
    if not replacements:
        return data
    parts: list[Bytes] = []
    view, done = memoryview(data), 0
    for start, end, text in replacements:
        parts += view[done:start], text.encode()
        done = end
    return b"".join([*parts, view[done:]])


class LinkWriter(Writer):
    def render(self, rows: Rows) -> TextPayload:
        puzzles = enumerate(shown_grids(rows, "a link"))
        lines = (rows.link(row, puzzle) if puzzle else rows.status_word(row) for row, puzzle in puzzles)
        return TextPayload("".join(f"{line}\n" for line in lines).encode())


class IssWriter(Writer):
    def render(self, rows: Rows) -> TextPayload:
        from fastsudoku.notation.forms.iss import write

        puzzles = enumerate(shown_grids(rows, "an ISS string"))
        lines = (
            rows.link(row, puzzle, write) if puzzle else rows.status_word(row) for row, puzzle in puzzles
        )
        return TextPayload("".join(f"{line}\n" for line in lines).encode())
