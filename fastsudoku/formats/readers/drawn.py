"""Many grids that are drawn alike, read in bulk. The parser still judges what stands between them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import accumulate, groupby
from operator import add

from fastsudoku.formats.readers.scan import Stretch
from fastsudoku.notation.grammar.lines import Line
from fastsudoku.notation.grammar.parser import Layout, Parser
from fastsudoku.notation.grammar.rows import inner_gaps

_CELLS = b"0123456789.xX?"  # a row of any other blank may be a rule
_TO_DOTS = bytes.maketrans(_CELLS, b"." * len(_CELLS))
_TO_ONES = bytes.maketrans(b"23456789", b"1" * 8)
_NOT_CELLS = bytes(set(range(256)) - set(_CELLS))


class Drawing:
    """One grid's text from its first row to its last, with a dot for each cell."""

    def __init__(self, layout: Layout, rows: list[Line], lines: list[Line]) -> None:
        self.layout = layout
        self.template = "".join([line.written + "\n" for line in lines]).encode().translate(_TO_DOTS)
        self.height = len(lines)
        self.first_row = rows[0].written
        self.inner = inner_gaps(rows, layout.side) or set()
        cells = "".join([row.written for row in rows]).encode().translate(None, _NOT_CELLS).decode()
        self.is_plain = (
            bool(self.inner)
            and self.template.count(b".") == len(cells)
            and list(cells) == [cell for row in rows for cell in row.cells]
        )

    def split(self, text: bytes, first_line: int, table: bytes) -> Iterator[tuple[int, bytes] | Stretch]:
        """Stretches of plain grids, and the text that is left for the parser, after its first line's number.

        A stretch is cut out from between two whole grids, so the parser sees those as neighbours.
        """
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        width = len(self.template)
        lengths = list(map(len, text.translate(_TO_DOTS).split(self.template)))[:-1]
        ends = list(accumulate([length + width for length in lengths], initial=0))
        # Grid k ends at ends[k + 1], and gaps[k] stands above it.
        gaps = [text[end : end + length] for end, length in zip(ends, lengths, strict=False)]
        kinds = [gap.translate(_TO_ONES) for gap in gaps]
        borders = {kind: self._judge(gap) for kind, gap in dict(zip(kinds, gaps, strict=True)).items()}
        tops = list(accumulate([gap.count(b"\n") + self.height for gap in gaps], initial=first_line))
        done, first = 0, 0
        for is_separator, run in groupby([borders[kind] is not None for kind in kinds]):
            last = first + len(list(run)) - 1
            first, inside = last + 1, range(first + 2, last)
            if not (is_separator and inside):
                continue
            grids = [text[ends[k + 1] - width : ends[k + 1]] for k in inside]
            cells = b"".join(grids).translate(table, _NOT_CELLS)
            if max(set(cells)) > self.layout.side:
                continue
            above = [gaps[k][borders[kinds[k]][1] :] for k in inside]  # type: ignore[index]
            below = [gaps[k + 1][: borders[kinds[k + 1]][0]] for k in inside]  # type: ignore[index]
            yield tops[done], text[ends[done] : ends[inside.start]]
            texts = [whole[:-1] for whole in map(add, map(add, above, grids), below)]
            yield Stretch(cells, [tops[k + 1] - self.height for k in inside], texts)
            done = inside.stop
        yield tops[done], text[ends[done] :]

    def _judge(self, gap: bytes) -> tuple[int, int] | None:
        """None unless it separates grids. Else the bytes that are the upper one's border, and only its."""
        if not gap.endswith(b"\n"):
            return None
        lines = gap.decode(errors="replace").split("\n")[:-1]
        found = Parser(self.layout).judge_gap(lines, self.first_row)
        if found is None or found[0] in self.inner:
            return None
        border = gap.index(b"\n") + 1 if found[1] and self.inner != {""} else 0
        return border, border * (len(lines) > 1)
