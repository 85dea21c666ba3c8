"""Grids in a sheet: between empty columns, and among empty rows that may or may not be their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from fastsudoku.notation.grammar.lines import BLANKS_ONLY
from fastsudoku.notation.grammar.rows import Group, IsSound, Rows, apportion
from fastsudoku.notation.tokens import DELIMITERS

_PADDING = ' "'
_BOXES_APART = (0, 1, 2, 4, 5, 6, 8, 9, 10)
_SPACINGS = range(5)  # empty rows between grids
_AMBIGUOUS = "an empty row here may be part of the grid or stand beside it: write 0 for its blanks"
_UNEVEN = "a row is missing or extra here, or an empty one is: write 0 for the blanks of a grid's empty rows"

Placement = tuple[tuple[int, ...], ...]  # for each grid, the indices of its rows


class Columns:
    """Where a 9×9 grid lies in a wider sheet."""

    def __init__(self, delimiter: str, width: int, columns: Sequence[int]) -> None:
        self.delimiter, self.width, self.columns = delimiter, width, columns

    def crop(self, line: str) -> str:
        """Just the grid's columns, if the line has nothing in the others."""
        fields = line.split(self.delimiter)
        beside = [field for column, field in enumerate(fields) if column not in self.columns]
        if len(fields) != self.width or "".join(beside).strip(_PADDING):
            return line
        return self.delimiter.join([fields[column] for column in self.columns])


def find_columns(lines: Sequence[str]) -> Columns | None:
    """None unless the lines are such a sheet, and their cells fit just one place in it."""
    for delimiter in DELIMITERS:
        split = (line.split(delimiter) for line in lines if 9 <= line.count(delimiter) < 80)
        rows = [[field.strip(_PADDING) for field in fields] for fields in split]
        rows = [row for row in rows if any(map(str.isdigit, row)) and max(map(len, row)) <= 3]
        rows = [row for row in rows if len(row) == len(rows[0])]
        if len(rows) < 4 or any(field.isdigit() and len(field) > 1 for field in rows[0]):
            continue
        width = len(rows[0])
        used = {column for row in rows for column, field in enumerate(row) if field}
        places = [
            [first + step for step in steps]
            for steps in (range(9), _BOXES_APART)
            for first in range(width - steps[-1])
        ]
        fitting = [columns for columns in places if used <= set(columns)]
        if len(fitting) == 1:
            return Columns(delimiter, width, fitting[0])
    return None


class Sheet:
    """Rows with no gap between them, of which some are empty.

    Its grids are evenly spaced, perhaps with an empty row between bands too. Each such placement is tried.
    """

    def __init__(self, rows: Rows, side: int, is_sound: IsSound, has_bands: bool) -> None:
        self.rows, self.side, self.is_sound = rows, side, is_sound
        self.bands = [band for band in range(2, side + (not has_bands)) if side % band == 0]  # their heights
        self.filled = [row.kind != BLANKS_ONLY for row in rows]

    def placements(self, span: range, spacings: Sequence[int] = _SPACINGS) -> set[Placement]:
        """Those that leave no filled row of the span outside a grid."""
        side, found = self.side, set()
        filled = [k for k in span if self.filled[k]]
        for band, spacing in product(self.bands, spacings):
            offsets = [row + row // band for row in range(side)]
            period, inside = offsets[-1] + 1 + spacing, set(offsets)
            for first in range(max(span.start, filled[0] - offsets[-1]), filled[0] + 1):
                tops = range(first, filled[-1] + 1, period)
                if tops[-1] + offsets[-1] < span.stop and all((k - first) % period in inside for k in filled):
                    grids = tuple(tuple(top + offset for offset in offsets) for top in tops)
                    if all(map(self._could_be_grid, grids)):
                        found.add(grids)
        return found

    def cut(self, rows_above: int | None) -> Iterator[Group]:
        """`rows_above` is the number of empty rows above a grid elsewhere in the text, if that is known."""
        everything = range(len(self.rows))
        if not any(self.filled):
            return
        fitting = self.placements(everything)
        framed = self._framed() if self.side in self.bands else []
        # Any count of rows that comes out even fits grids that touch, so those need more if there is padding.
        is_padded = bool(framed) or len(self.rows) % self.side > 0
        fitting = {
            grids for grids in fitting if not (is_padded and self._touch(grids)) or self._are_sound(grids)
        }
        if len(fitting) == 1 and self._touch(min(fitting)) and not set(framed) <= set(min(fitting)):
            yield from ((self._take(grid), "" if grid in framed else _AMBIGUOUS) for grid in min(fitting))
            return
        if fitting:
            yield from self._choose({grids for grids in fitting if grids[0][0] == rows_above} or fitting)
            return
        between = [range(a[-1] + 1, b[0]) for a, b in pairwise([(-1,), *framed, (len(self.rows),)])]
        spacing = next((len(span) for span in between[1:-1] if self._is_empty(span)), self._spacing())
        for index, span in enumerate(between):
            if not self._is_empty(span):
                yield from self._cut_between(span, spacing)
            if index < len(framed):
                yield self._take(framed[index]), ""

    def _spacing(self) -> int:
        """How many empty rows follow each of the first two grids, or stand above each of the last two."""
        side = self.side
        for spacing, filled in product(_SPACINGS[:0:-1], (self.filled, self.filled[::-1])):
            filled = filled[filled.index(True) :]
            gaps = filled[side : side + spacing] + filled[2 * side + spacing : 2 * (side + spacing)]
            if gaps and not any(gaps):
                return spacing
        return 0

    def _could_be_grid(self, indices: Sequence[int]) -> bool:
        """Not if it is empty, or has a row twice: then an empty row beside it was its own."""
        texts = [self.rows[k].text for k in indices if self.filled[k]]
        return bool(texts) and all(upper != lower for upper, lower in pairwise(texts))

    def _take(self, indices: Sequence[int]) -> Rows:
        return [self.rows[k] for k in indices]

    def _is_empty(self, span: range) -> bool:
        return not any(self.filled[span.start : span.stop])

    def _are_sound(self, grids: Placement) -> bool:
        return all(self.is_sound(self._take(grid)) for grid in grids)

    @staticmethod
    def _touch(grids: Placement) -> bool:
        return len(grids) > 1 and grids[1][0] == grids[0][-1] + 1

    def _choose(self, fitting: set[Placement]) -> Iterator[Group]:
        """Where several fit, one in which givens clash does not. A grid that all agree on is sure."""
        if len(fitting) > 1:
            fitting = set(filter(self._are_sound, fitting)) or fitting
        chosen, agreed = min(sorted(fitting), key=len), set.intersection(*map(set, fitting))
        movable = {grid for grid in chosen if not (self.filled[grid[0]] and self.filled[grid[-1]])}
        # If a row was lost, the grids below it may still fit, each taking an empty row for its own.
        has_slipped = len(chosen) > 1 and not (self._touch(chosen) or self._are_sound(tuple(movable)))
        for grid in chosen:
            is_sure = grid in agreed and not (has_slipped and grid in movable)
            yield self._take(grid), "" if is_sure else _AMBIGUOUS

    def _framed(self) -> list[tuple[int, ...]]:
        """Grids that start and end with a filled row, and have just empty rows up to another or the edge."""
        side, filled = self.side, [False, *self.filled, False]
        windows = (
            range(top, top + side)
            for top in range(len(self.rows) - side + 1)
            if filled[top + 1] and filled[top + side] and not filled[top] and not filled[top + side + 1]
        )
        sound = [range(0), *(window for window in windows if self.is_sound(self._take(window)))]
        sound.append(range(len(self.rows), len(self.rows)))
        return [
            tuple(window)
            for above, window, below in zip(sound, sound[1:], sound[2:], strict=False)
            if above.stop <= window.start
            and window.stop <= below.start
            and (
                self._is_empty(range(above.stop, window.start))
                or self._is_empty(range(window.stop, below.start))
            )
        ]

    def _cut_between(self, span: range, spacing: int) -> Iterator[Group]:
        """The rows between two framed grids, or between one and an edge."""
        top = span.start + spacing if span.start else None
        end = span.stop - spacing if span.stop < len(self.rows) else None
        fitting = {
            grids
            for grids in (self.placements(span, [spacing]) if spacing else ())
            if top in (None, grids[0][0]) and end in (None, grids[-1][-1] + 1)
        }
        if fitting:
            yield from self._choose(fitting)
            return
        filled = [k for k in span if self.filled[k]]
        rows = self.rows[filled[0] : filled[-1] + 1]
        count = round((len(rows) + spacing) / (self.side + spacing))
        yield from apportion(rows, count, _UNEVEN if count > 1 or len(rows) == self.side else "")
