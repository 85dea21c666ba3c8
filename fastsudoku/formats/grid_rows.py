"""Which rows make which grid.

Rows are never simply counted off, or a grid that lost a row would borrow one from the next. A grid ends
at a *gap*, the lines between two rows, and gaps are told apart by what they are made of.
"""

from __future__ import annotations

from collections import Counter

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.chunk import Record
from fastsudoku.formats.values import Shape, commonest
from fastsudoku.notation.cells import is_rule, split_cells
from fastsudoku.notation.text import read_rows
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.status import NO_GRID

Gap = tuple[
    str, ...
]  # a mark for each line: "" if empty, a rule's characters, "#", or "T" and a title's letters
_END: Gap = ("end",)
_LOOKAHEAD = 64  # grids, where nothing parts them


class Row:
    __slots__ = ("above", "gap", "is_doubtful", "line", "packed", "text", "written")

    def __init__(self, line: int, text: str, written: str, is_doubtful: bool) -> None:
        self.line = line
        self.text = self.packed = text  # `packed` is without spaces and bars, where that is safe
        self.written = written
        self.is_doubtful = is_doubtful  # it may be a rule or a title instead
        self.gap: Gap = ()
        self.above: list[str] = []  # the gap's lines


class GridAssembler:
    def __init__(self, shape: Shape, blank_rows_part_grids: bool) -> None:
        self.shape = shape
        self._blank_rows_part_grids = blank_rows_part_grids
        self.side = shape.geometry.side
        self.rows: list[Row] = []
        self._gap: list[str] = []
        self._above: list[str] = []
        self._between: Gap = ()  # what has parted whole grids so far, and was not within them
        self._usual: Gap = ()  # what follows most rows, and so parts nothing

    def add_row(self, row: Row) -> None:
        if self._gap:
            row.gap, row.above = tuple(self._gap), self._above
            self._gap, self._above = [], []
        self.rows.append(row)

    def add_gap(self, mark: str, written: str) -> None:
        if len(self._gap) < 50:
            self._gap.append(mark)
            self._above.append(written)

    def forget_gap(self) -> None:
        self._gap, self._above = [], []

    @property
    def follows_row(self) -> bool:
        return bool(self.rows) and not self._gap

    def open_rows(self) -> int:
        """Roughly how many rows the last grid has so far: 0 if it is complete."""
        count = 0
        for row in reversed(self.rows[-_LOOKAHEAD * self.side :]):
            count += 1
            if row.gap and (row.gap == self._between or _has_title(row.gap)):
                break
        return count % self.side

    def is_ready(self) -> bool:
        """Whether the rows are whole grids as they stand, so that someone typing can have the answer now."""
        if len(self.rows) % self.side:
            return False
        starts = range(0, len(self.rows), self.side)
        return all(
            self._are_bands([k for k in range(1, self.side) if self.rows[top + k].gap]) for top in starts
        )

    def _are_bands(self, breaks: list[int]) -> bool:
        return not breaks or (
            breaks == list(range(breaks[0], self.side, breaks[0])) and self.side % breaks[0] == 0
        )

    def take(self, final: bool) -> list[Record]:
        """The grids that later lines cannot change; all of them if `final`."""
        records = []
        while self.rows and (final or len(self.rows) > 3 * self.side):
            cuts = self._next_cuts(final)
            if not cuts:
                break
            for length, doubt in cuts:
                rows, self.rows = self.rows[:length], self.rows[length:]
                if length >= 3 or not (all(row.is_doubtful for row in rows) or self._heads_border(rows)):
                    records.append(self._record(rows, doubt))
        return records

    def _gap_after(self, count: int) -> Gap:
        if count >= len(self.rows):
            return _END
        gap = self.rows[count].gap
        return () if gap == self._usual else gap

    def _next_cuts(self, final: bool) -> list[tuple[int, str]]:
        """The number of rows in each of the next records, and what is doubtful about it."""
        side = self.side
        gaps = Counter(row.gap for row in self.rows[1 : 2 * side + 1])
        usual = commonest(gaps) if gaps else ()
        count = gaps[usual]
        self._usual = usual if count > 0.55 * gaps.total() and count > 2 and not _has_title(usual) else ()
        if self._is_whole(0):
            if (end := self._gap_after(side)) not in (_END, *map(self._gap_after, range(1, side))):
                self._between = end
            return [(side, "")]
        unbroken = next(k for k in range(1, len(self.rows) + 1) if self._gap_after(k))
        if unbroken > side * 3 // 2:
            if unbroken == len(self.rows) <= _LOOKAHEAD * side and not final:
                return []
            return self._cut_unbroken(unbroken)
        length = self._damaged_length()
        return [(length, "a line of text parts the rows of this grid" if length == side else "")]

    def _is_whole(self, top: int) -> bool:
        side = self.side
        if top + side > len(self.rows):
            return False
        breaks = [k for k in range(1, side) if self._gap_after(top + k)]
        inner, end = {self._gap_after(top + k) for k in breaks}, self._gap_after(top + side)
        if any(map(_has_title, inner)) or (len(inner) > 1 and (end in inner or self._between in inner)):
            return False
        if (end in inner or self._between in inner) and not self._are_bands(breaks):
            # A stray empty line, or else what is left of two grids.
            lacks_last_row = breaks == [side - 1] and self._between in inner
            if lacks_last_row or self._clashes(top):
                return False
        if end:
            return True
        # Grids drawn in bands may touch, if the bands go on in step.
        following = [k for k in range(1, side) if self._gap_after(top + side + k)]
        return len(breaks) > 1 and self._are_bands(breaks) and following[:1] == breaks[:1]

    def _damaged_length(self) -> int:
        side = self.side
        between = self._between or (self.rows[0].gap[-1:] if _has_title(self.rows[0].gap[-1:]) else ())
        ends = []
        for k in range(1, min(len(self.rows), 2 * side) + 1):
            if gap := self._gap_after(k):
                ends.append(k)
                # Most of a grid, ended by a gap of a kind that is not within it.
                is_most = 2 * k > side and gap not in map(self._gap_after, ends[:-1])
                parts_grids = between and gap[-len(between) :] == between
                if parts_grids and (any(between) or is_most or self._is_whole(k)):
                    return k
                is_plain_end = is_most and (len(ends) == 1 or "" in gap)
                if is_plain_end and gap not in map(self._gap_after, range(k + 1, k + side // 2 + 1)):
                    return k
                within = {self._gap_after(row) for row in range(k + 1, k + side)}
                if within == {()} or (self._is_whole(k) and not within & {gap, self._gap_after(k + side)}):
                    break  # the next grid surely starts here
        ends.sort(key=lambda k: abs(k - side))
        return next((k for k in ends if k == len(self.rows) or self._is_whole(k)), ends[0])

    def _cut_unbroken(self, length: int) -> list[tuple[int, str]]:
        """With nothing between grids, a lost row shows only as givens that clash from there on."""
        side = self.side
        if length <= _LOOKAHEAD * side:
            shift = length % side
        else:
            length = _LOOKAHEAD * side
            tops = range(length - 9 * side, length - side, side)
            shift = 0
            if any(map(self._clashes, tops[-4:])):
                shift = min(range(side), key=lambda shift: sum(self._clashes(top + shift) for top in tops))
            if not shift:
                return [(side, "")] * (_LOOKAHEAD - 16)
        if not shift:
            return [(side, "")] * (length // side)
        spare = shift if shift <= side // 2 else shift - side
        count = (length - spare) // side
        before = [self._clashes(grid * side) for grid in range(count - 1)]
        after = [self._clashes(grid * side + spare) for grid in range(1, count)]
        scores = [sum(before[:grid]) + sum(after[grid:]) for grid in range(count)]
        suspects = [grid for grid, score in enumerate(scores) if score == min(scores)]
        first, last = suspects[0], suspects[-1]
        doubt = f"a row is {'extra' if spare > 0 else 'missing'} near here, and nothing parts the grids"
        return [(side, "")] * first + [(side, doubt)] * (last - first) + [(side + spare, "")]

    def _clashes(self, top: int) -> bool:
        try:
            grid = self._read(self.rows[top : top + self.side])
        except MalformedPuzzleError:
            return True
        return grid.geometry.find_clash(grid.cells) is not None

    def _read(self, rows: list[Row]) -> Puzzle:
        shape, packed = self.shape, [row.packed for row in rows]
        if len(packed) == self.side and set(map(len, packed)) == {self.side}:
            cells = "".join(packed).encode().translate(shape.table)
            if NO_GRID not in cells:
                return new_puzzle(shape.geometry, cells, shape.notation)
        return read_rows([row.text for row in rows], self.side, shape.box, shape.symbols, shape.usual)

    def _record(self, rows: list[Row], doubt: str) -> Record:
        written = [line for row in rows for line in (*row.above, row.written)]
        if rows[0].above and rows[0].above[-1].strip() and is_rule(rows[0].above[-1]):
            below = self.rows[0].above if self.rows else self._above
            if below and below[0].strip() and is_rule(below[0]) and any(row.gap for row in rows[1:]):
                written.append(below.pop(0) if len(below) > 1 or not self.rows else below[0])
        rows = self._without_headings(rows)
        if len(rows) == self.side and self._took_rule_for_row(rows):
            doubt = "a row is missing, or else a rule is"
        try:
            record = Record(rows[0].line, self._read(rows))
            if doubt:
                record.grid, record.cause = None, doubt
        except MalformedPuzzleError as error:
            record = Record(rows[0].line, None, str(error))
        record.written = "\n".join(written)
        return record

    def _took_rule_for_row(self, rows: list[Row]) -> bool:
        blank = {row.written for row in rows if row.is_doubtful}
        if rows[-1].is_doubtful and self._blank_rows_part_grids and self.rows and not self.rows[0].gap:
            return True
        rules = [k for k in range(1, self.side) if blank and not blank.isdisjoint(rows[k].above)]
        return not self._are_bands(rules)

    def _without_headings(self, rows: list[Row]) -> list[Row]:
        """A grid of too many rows may have column numbers, a count or empty rows above or below it."""
        while len(rows) > self.side:
            if self._is_heading(rows[0]):
                rows = rows[1:]
            elif self._is_heading(rows[-1]):
                rows = rows[:-1]
            else:
                break
        return rows

    def _heads_border(self, rows: list[Row]) -> bool:
        """Whether rows are only the column numbers above the next grid's top border."""
        gap = self.rows[0].gap if self.rows else ()
        return len(rows) == len(gap) == 1 and all(gap) and not _has_title(gap) and self._is_heading(rows[0])

    def _is_heading(self, row: Row) -> bool:
        if row.is_doubtful:
            return True
        cells = [cell for cell in split_cells(row.text) if cell]
        return any(cells == [str(first + k) for k in range(self.side)] for first in (0, 1))


def _has_title(gap: Gap) -> bool:
    return any(mark.startswith("T") for mark in gap)
