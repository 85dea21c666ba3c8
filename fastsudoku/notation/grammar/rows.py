"""Groups rows into grids.

Rows are not simply counted off, because a grid that lost a row would then borrow one from the next. The
lines between two rows are a *gap*, and gaps of one kind have the same name. A grid is *whole* when its
inner gaps are regular and differ from the gaps around it. `Cutter` handles the rows that are left between
whole grids.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from fastsudoku.geometry import SIDES
from fastsudoku.notation.grammar.line_kinds import BORDER, COMMENT, EMPTY, TITLE, TextLine

EDGE = "^"  # the gap at either end of the text, and beside a puzzle on one line
INTERRUPTED = "a line of text stands among the rows of this grid"
# This error is fatal, because later records would be misaligned.
UNCOUNTED = (
    "the rows from here on do not divide into grids, and may be more grids or fewer: "
    "put an empty line between the grids, and write 0 for the blanks of an empty row"
)
RowLines = list[TextLine]
Group = tuple[RowLines, str]  # the rows of one record, and an error, or "" if they can be read
IsValid = Callable[[RowLines], bool]  # whether rows read as a grid whose givens do not clash


def name_gap(lines: Sequence[TextLine]) -> str:
    """Names a gap: by a title's first letters, else by its empty lines and comments, else by its borders."""
    if titles := [line.text for line in lines if line.kind not in (EMPTY, BORDER, COMMENT)]:
        return TITLE + "".join(filter(str.isalpha, titles[-1][:20]))[:4]
    if spacing := [line.kind for line in lines if line.kind != BORDER]:
        return " ".join(spacing)
    return "|" * len(lines) + "".join(sorted({mark for line in lines for mark in line.text} - {" "}))


def inner_gaps(rows: RowLines, side: int) -> set[str] | None:
    """Returns the gaps inside a grid, or None unless bands have one kind between them, and rows another."""
    gaps = [row.gap for row in rows[1:]]
    kinds = set(gaps)
    if len(rows) != side or len(kinds) > 2 or any(gap.startswith(TITLE) for gap in kinds):
        return None
    height = next((k for k, gap in enumerate(gaps, 1) if gap != gaps[0]), side)
    bands = [gaps[0] if k % height else gaps[height - 1] for k in range(1, side)]
    return kinds if side % height == 0 and gaps == bands and (height == side or gaps[height - 1]) else None


def is_whole(rows: RowLines, above: str, below: str, side: int) -> bool:
    """Whether the rows are a regular grid, with no inner gap of the kind that is above or below it."""
    inner = inner_gaps(rows, side)
    return inner is not None and not {"", *inner} & {above, below}


def is_heading(row: TextLine, side: int) -> bool:
    """Whether a row only numbers the columns."""
    cells = [cell for cell in row.cells if cell]
    return (
        len(cells) == side
        and cells[0] in ("0", "1")
        and cells == [str(int(cells[0]) + k) for k in range(side)]
    )


def split_at(rows: RowLines, is_cut: Callable[[str], object]) -> list[RowLines]:
    cuts = [k for k, row in enumerate(rows) if not k or is_cut(row.gap)]
    return [rows[start:end] for start, end in pairwise([*cuts, len(rows)])]


def _apportion(rows: RowLines, count: int, error: str) -> list[Group]:
    """Splits rows that cannot be told apart evenly into `count` records, each with the same error."""
    cuts = [len(rows) * k // max(count, 1) for k in range(max(count, 1) + 1)]
    return [(rows[start:end], error) for start, end in pairwise(cuts)]


class Cutter:
    """Cuts rows into grids, where none of the rows is empty."""

    def __init__(self, side: int, is_valid: IsValid) -> None:
        self.side, self.is_valid = side, is_valid

    def cut(self, rows: RowLines, below: str) -> Iterator[Group]:
        """Yields the grids, cutting at titles and at gaps like those around the rows."""
        bands = self._band_gaps(rows)
        separators = {rows[0].gap, below} - bands - {""}
        pieces = split_at(rows, lambda gap: gap.startswith(TITLE) or gap in separators)
        start = 0
        while start < len(pieces):
            count, error = self._interrupted(pieces[start : start + self.side])
            piece = [row for piece in pieces[start : start + count] for row in piece]
            if error:
                yield from _apportion(piece, round(len(piece) / self.side), error)
            else:
                yield from self._cut_piece(piece, bands)
            start += count

    def _band_gaps(self, rows: RowLines) -> set[str]:
        """Returns the gaps inside the first regular grid."""
        windows = (rows[k : k + self.side] for k, row in enumerate(rows) if row.gap or not k)
        return next(filter(None, (inner_gaps(window, self.side) for window in windows)), {""})

    def _interrupted(self, pieces: list[RowLines]) -> tuple[int, str]:
        """Finds how many leading pieces are one grid that a stray line has split. Also returns the error."""
        side, first = self.side, pieces[0]
        spare = len(first) % side
        for strays, piece in enumerate(pieces[1:] if spare else (), 1):
            gap = piece[0].gap
            if not gap.startswith(TITLE):
                if strays == 1 < len(piece) and self.is_valid(first + piece):
                    return 2, "what separates grids here stands within this one: remove it, if it is one grid"
                break
            spare += len(piece) % side
            if gap == first[0].gap or spare > side or not len(piece) % side:
                break
            if spare + strays >= side:
                return strays + 1, INTERRUPTED
        return 1, ""

    def _cut_piece(self, rows: RowLines, bands: set[str]) -> Iterator[Group]:
        side = self.side
        is_other_size = len(rows) in SIDES and self.is_square(rows) and len(rows) != side
        if grids := self.under_headings(rows) or ([rows] if is_other_size else self._in_step(rows)):
            yield from ((grid, "") for grid in grids)
        elif len(rows) <= side + 1:
            is_clear = len(rows) != side or all(row.gap[:1] in "|" for row in rows[1:]) or self.is_valid(rows)
            yield (
                rows,
                "" if is_clear else "the gaps between these rows are uneven, and they may be two grids",
            )
        elif others := {row.gap for row in rows[1:]} - bands - {""}:
            widest = max(others, key=lambda gap: (gap.count(EMPTY), COMMENT in gap, gap.count("|"), gap))
            pieces = split_at(rows, widest.__eq__)
            if widest[0] == "|" and len(rows) < side * 3 // 2 and 2 * max(map(len, pieces)) <= side + 1:
                yield rows, ""  # those are its bands
            else:
                for piece in pieces:
                    yield from self._cut_piece(piece, bands)
        else:
            yield from self._out_of_step(rows)

    @staticmethod
    def is_square(rows: RowLines) -> bool:
        return all(len(row.cells) == len(rows) for row in rows)

    def _in_step(self, rows: RowLines) -> list[RowLines]:
        """Splits the rows evenly into grids. Returns none unless all are complete, with the same gaps."""
        grids = [rows[top : top + self.side] for top in range(0, len(rows), self.side)]
        inner = inner_gaps(grids[0], self.side)
        return grids if inner and all(inner_gaps(grid, self.side) == inner for grid in grids[1:]) else []

    def under_headings(self, rows: RowLines) -> list[RowLines]:
        """Returns the grids, if each has a row of column numbers above it, below it, or both."""
        side = self.side
        for above, below in (1, 0), (0, 1), (1, 1):
            period = above + side + below
            parts = [rows[top : top + period] for top in range(0, len(rows), period)]
            margins = (row for part in parts for row in part[:above] + part[above + side :])
            grids = [part[above : above + side] for part in parts]
            if len(rows) % period == 0 and all(is_heading(row, side) for row in margins):
                return grids if all(inner_gaps(grid, side) for grid in grids) else []
        return []

    def _out_of_step(self, rows: RowLines) -> Iterator[Group]:
        """Splits touching grids apart when their rows do not add up to a whole number of grids.

        Where borders divide the grids into bands, the bands show which grid lost or gained a row.
        """
        side = self.side
        runs = split_at(rows, bool)
        height = next((len(a) for a, b in pairwise(runs) if len(a) == len(b) and side % len(a) == 0), 1)
        if 1 < height < side and max(map(len, runs)) < 2 * height - 1:
            per_grid = side // height
            if len(runs) % per_grid == 0:
                for top in range(0, len(runs), per_grid):
                    grid = [row for run in runs[top : top + per_grid] for row in run]
                    is_uneven = len(grid) == side and not inner_gaps(grid, side)
                    yield grid, "the bands of this grid differ in height" if is_uneven else ""
                return
        count, spare = divmod(len(rows) + 1, side)
        if count < 2:
            yield rows, ""
        elif spare > 2:  # more than a row from any count of grids
            yield rows, UNCOUNTED
        else:
            error = f"the grids here have no separator, and their {len(rows):,} rows do not divide into grids"
            yield from _apportion(rows, count, error)
