"""Reads in bulk the grids that are all drawn alike.

The grammar's parser still checks the text between them.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise

from fastsudoku.formats.bulk import loops
from fastsudoku.formats.scan import Stretch
from fastsudoku.notation.grammar.layout import TextLayout
from fastsudoku.notation.grammar.line_kinds import TextLine
from fastsudoku.notation.grammar.parser import Parser
from fastsudoku.notation.grammar.rows import inner_gaps
from fastsudoku.status import NO_GRID

_CELLS = b"0123456789.xX?"  # a row of any other blank character may be a border
_TO_DOTS = bytes.maketrans(_CELLS, b"." * len(_CELLS))
_TO_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_NOT_CELLS = bytes(set(range(256)) - set(_CELLS))


class GridPattern:
    """The text of one grid from its first row to its last, with a dot for each cell."""

    def __init__(self, layout: TextLayout, rows: list[TextLine], lines: list[TextLine], table: bytes) -> None:
        self.layout = layout
        self.pattern = "".join([line.written + "\n" for line in lines]).encode().translate(_TO_DOTS)
        self.table = bytes(table[byte] if byte in _CELLS else NO_GRID for byte in range(256))
        self.height = len(lines)
        self.first_row = rows[0].written
        self.inner = inner_gaps(rows, layout.side) or set()
        cells = "".join([row.written for row in rows]).encode().translate(None, _NOT_CELLS).decode()
        self.is_plain = (
            bool(self.inner)
            and self.pattern.count(b".") == len(cells)
            and list(cells) == [cell for row in rows for cell in row.cells]
        )

    def split(self, text: bytes, first_line: int) -> Iterator[tuple[int, bytes] | Stretch]:
        """Yields, in order, stretches of grids read in bulk and (first line's number, text) for the parser.

        The parser keeps a whole grid on each side of a stretch, so it sees those two as neighbours.
        """
        if b"\r" in text:
            text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        cells, ends, lines, changes = loops.scan_grids(text, self.table, self.pattern)
        size = self.layout.side**2
        judged: dict[bytes, tuple[int, int] | None] = {}

        def margins(span: tuple[int, int]) -> tuple[int, int] | None:
            """Returns the margins for a span of grids whose gaps are alike, or None if those are no
            separators.
            """
            gap = text[ends[span[0] - 1] if span[0] else 0 : ends[span[0]] - len(self.pattern)]
            kind = gap.translate(_TO_ZEROS)
            if kind not in judged:
                judged[kind] = self._judge(gap)
            return judged[kind]

        done, line = 0, first_line
        for found, group in groupby(pairwise([*changes, len(ends)]), margins):
            spans = list(group)
            start, stop = spans[0][0] + 1, spans[-1][1] - 1
            if found and start < stop:
                yield line, text[done : ends[start - 1]]
                numbers = [first_line + number for number in lines[start:stop]]
                yield Stretch(cells[start * size : stop * size], numbers, text, ends[start - 1 : stop], found)
                done, line = ends[stop - 1], numbers[-1] + self.height
        yield line, text[done:]

    def _judge(self, gap: bytes) -> tuple[int, int] | None:
        """Returns the margins of a `Stretch` whose grids have this gap, or None if the gap does not separate
        grids.
        """
        if not gap:
            return None
        lines = gap.decode(errors="replace").split("\n")[:-1]
        found = Parser(self.layout).judge_gap(lines, self.first_row)
        if found is None or found[0] in self.inner:
            return None
        border = gap.index(b"\n") + 1 if found[1] and self.inner != {""} else 0
        return border * (len(lines) > 1), border - 1
