"""Finds the grids in a spreadsheet, where an empty row may belong to a grid or only separate two.

A *placement* says which rows make which grid. All placements that fit are found, and a grid is read only if
they agree on it. A grid is *valid* if its givens do not clash.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, product

from fastsudoku.notation.grammar.line_kinds import BLANKS_ONLY
from fastsudoku.notation.grammar.rows import UNCOUNTED, Group, IsValid, RowLines

_AMBIGUOUS = "an empty row here may be part of the grid or stand beside it: write 0 for its blanks"
_DAMAGED = "a row is missing or extra here, or an empty one is: write 0 for the blanks of a grid's empty rows"

RowIndices = tuple[int, ...] | range  # the indices of its rows; a range if it has too few or too many
Placement = tuple[RowIndices, ...]


class Sheet:
    """Consecutive rows, of which some are empty. An empty row may also stand between a grid's bands."""

    def __init__(self, rows: RowLines, side: int, is_valid: IsValid, has_bands: bool) -> None:
        self.rows, self.side = rows, side
        self.is_valid = cache(lambda grid: is_valid(self._take(grid)))
        self.is_filled = [row.kind != BLANKS_ONLY for row in rows]
        self.filled = [k for k, is_filled in enumerate(self.is_filled) if is_filled]
        # Consecutive empty rows are the spacing between two grids, plus any empty edge rows of those grids.
        self.runs = {lower - upper - 1 for upper, lower in pairwise(self.filled)} - {0}
        self.spacings = {0, *(run - edges for run in self.runs for edges in range(min(run, 2 * side)))}
        bands = [band for band in range(2, side + (not has_bands)) if side % band == 0]  # their heights
        self.shapes = [[row + row // band for row in range(side)] for band in bands]  # each row's offset

    def cut(self, rows_above: int | None = None) -> list[Group]:
        """Returns the grids. `rows_above` is how many empty rows other grids have above them, if known."""
        if not self.filled:
            return []
        even = set(self._even())
        even = {grids for grids in even if grids[0][0] == rows_above} or even
        if len(even) == 1 and all(map(self._is_framed, min(even))):
            return self._agreed(even)
        valid = {grids for grids in even if all(map(self.is_valid, grids))}
        if uneven := {grids for grids in self._uneven() if all(len(grids) < len(other) for other in valid)}:
            # Lost rows make even spacing look uneven.
            rivals = () if all(map(self._is_framed, min(uneven))) else self._damaged()
            valid = uneven | {grids for grids in rivals if min(map(len, grids)) < self.side}
        if valid and all(map(self._ends_short, valid)):
            valid |= {grids for grids in self._damaged() if len(grids) == len(min(valid, key=len))}
        if valid:
            return self._agreed(valid)
        # A clash is the puzzle's own fault, or else a sign that rows have moved.
        if placements := {*filter(self._may_clash, even), *self._damaged()}:
            return self._agreed(placements)
        if self.filled[-1] - self.filled[0] > self.side:
            return [(self.rows, UNCOUNTED)]
        return [(self.rows[self.filled[0] : self.filled[-1] + 1], _DAMAGED)]

    def cut_around(self, stray: int, most: int) -> list[Group]:
        """Cuts the rows into grids, given that a line of text stood inside one, above the row at `stray`.

        Returns no grids if that would take more than `most` of them.
        """
        placements = set(self._damaged(stray)) if self.filled else set()
        return self._agreed(placements) if any(len(grids) <= most for grids in placements) else []

    def _agreed(self, placements: set[Placement]) -> list[Group]:
        """Returns the grids, with an error for each that the placements disagree on.

        Only the placements with the fewest grids count, since the others mistake spacing for rows of grids.
        """
        count = min(map(len, placements))
        rivals = [grids for grids in placements if len(grids) == count]
        chosen = min(rivals, key=lambda grids: (_is_damaged(grids), [tuple(grid) for grid in grids]))
        is_sure = [all(grids[k] == grid for grids in rivals) for k, grid in enumerate(chosen)]
        error = _DAMAGED if _is_damaged(chosen) else _AMBIGUOUS
        if error == _DAMAGED:
            if count > 1 and len(rivals) < len(placements):
                return [(self.rows, UNCOUNTED)]
            # The sheet may be damaged in two places, so trust only grids with empty rows around them.
            is_sure = [
                sure and isinstance(grid, tuple) and self._is_framed(grid) and not _touch(chosen)
                for sure, grid in zip(is_sure, chosen, strict=True)
            ]
        return [(self._take(grid), "" if sure else error) for sure, grid in zip(is_sure, chosen, strict=True)]

    def _even(self) -> Iterator[Placement]:
        """Yields the placements that have the same number of empty rows between all grids."""
        first, last = self.filled[0], self.filled[-1]
        for shape, spacing in product(self.shapes, self.spacings):
            period, inside = shape[-1] + 1 + spacing, set(shape)
            for top in range(max(0, first - shape[-1]), first + 1):
                tops = range(top, last + 1, period)
                if tops[-1] + shape[-1] < len(self.rows) and all(
                    (k - top) % period in inside for k in self.filled
                ):
                    grids = tuple(tuple([top + offset for offset in shape]) for top in tops)
                    if all(map(self._could_be_grid, grids)):
                        yield grids

    def _uneven(self) -> set[Placement]:
        """Returns the placements in which the number of empty rows between grids varies.

        The smallest spacing must be certain: somewhere, it lies between filled edge rows of two grids.
        """
        for spacing, shape in product(sorted(self.runs, reverse=True), self.shapes):
            found = self._highest_and_lowest(shape, spacing)
            if found and all(
                any(
                    lower[0] - upper[-1] - 1 == spacing
                    and self.is_filled[upper[-1]]
                    and self.is_filled[lower[0]]
                    for upper, lower in pairwise(grids)
                )
                for grids in found
            ):
                return found
        return set()

    def _highest_and_lowest(self, shape: list[int], spacing: int) -> set[Placement]:
        """Returns the highest and lowest placements with at least this spacing. The rest lie between."""
        viable: dict[int, RowIndices] = {}  # by top row: the grids below which all the rest can be placed

        def below(end: int, margin: int) -> list[RowIndices]:
            following = self.filled[bisect_left(self.filled, end)]
            tops = range(max(end + margin, following - shape[-1]), following + 1)
            return [viable[top] for top in tops if top in viable]

        for top in reversed(range(len(self.rows) - shape[-1])):
            end = top + shape[-1] + 1
            if (end > self.filled[-1] or below(end, spacing)) and (
                grid := self._grid_at(top, shape, spacing)
            ):
                viable[top] = grid
        found = set()
        for pick in (0, -1) if below(0, 0) else ():
            grids = [below(0, 0)[pick]]
            while grids[-1][-1] < self.filled[-1]:
                grids.append(below(grids[-1][-1] + 1, spacing)[pick])
            found.add(tuple(grids))
        return found

    def _damaged(self, stray: int | None = None) -> Iterator[Placement]:
        """Yields the placements with even spacing above and below one grid that lost rows or gained one."""
        first, last = self.filled[0], self.filled[-1]
        for shape, spacing in product(self.shapes, self.spacings):
            height = shape[-1] + 1
            period = height + spacing
            uppers = [self._series(top, period, shape) for top in range(first - height + 1, first + 1)]
            lowers = [self._series(top, -period, shape) for top in range(last - height + 1, last + 1)]
            for upper, lower in product({*uppers, ()}, {*lowers, ()}):
                splits = []
                for above in range(len(upper) + 1):
                    start = upper[above - 1][0] + period if above else first
                    nearest = (lower[0][0] - spacing - start) // period + 1 if lower else 0
                    for below in range(max(nearest - 2, 0), min(nearest, len(lower)) + 1):
                        middle = range(start, lower[below - 1][0] - spacing if below else last + 1)
                        if self._could_be_damaged(middle, height, stray):
                            splits.append((above, middle, below))
                for above, middle, below in splits[:1] + splits[-1:]:
                    yield (*upper[:above], middle, *lower[:below][::-1])

    def _could_be_damaged(self, rows: range, height: int, stray: int | None) -> bool:
        if len(rows) > height + 1 or not self._count_filled(rows):
            return False
        if stray is not None:
            return rows.start <= stray <= rows.stop
        return len(rows) != height or not self._could_be_grid(rows)

    def _series(self, top: int, step: int, shape: list[int]) -> Placement:
        """Returns the grids at every `step` rows from `top`, up or down, until one does not fit."""
        grids = []
        while grid := self._grid_at(top, shape, abs(step) - shape[-1] - 1):
            grids.append(grid)
            top += step
        return tuple(grids)

    def _grid_at(self, top: int, shape: list[int], spacing: int) -> RowIndices | None:
        """Returns the grid that starts at `top`, if it is plausible and only empty rows surround it."""
        grid = tuple([top + offset for offset in shape])
        if top < 0 or grid[-1] >= len(self.rows):
            return None
        count = sum(map(self.is_filled.__getitem__, grid))
        if count != self._count_filled(range(top - spacing, grid[-1] + 1 + spacing)):
            return None
        is_solid = spacing > 0 and count == self.side  # then a clash cannot come from misplaced rows
        return grid if self._could_be_grid(grid) and (is_solid or self.is_valid(grid)) else None

    def _may_clash(self, grids: Placement) -> bool:
        """Whether the shape of the sheet is enough to accept a placement in which givens clash."""
        if not _touch(grids):  # a lost row moves all the grids below it
            return sum(not (self._is_framed(grid) or self.is_valid(grid)) for grid in grids) <= 1
        # Grids that touch fit any multiple of `side` rows, so check that no shifted grid fits better.
        others = (tuple(range(top, top + self.side)) for top in range(len(self.rows) - self.side + 1))
        return len(self.rows) == len(grids) * self.side and not any(
            grid[0] % self.side and self._is_framed(grid) and self.is_valid(grid) for grid in others
        )

    def _ends_short(self, grids: Placement) -> bool:
        """Whether the last grid may have borrowed its empty last row from the spacing below it.

        A sound sheet ends with all of that spacing or with none.
        """
        spacing = grids[-1][0] - grids[-2][-1] - 1 if len(grids) > 1 else 0
        return not self.is_filled[grids[-1][-1]] and 0 < len(self.rows) - 1 - grids[-1][-1] < spacing

    def _is_framed(self, grid: RowIndices) -> bool:
        """Whether a grid's first and last rows are filled, and the rows just outside it are not."""
        inner, outer = range(grid[0], grid[-1] + 1), range(grid[0] - 1, grid[-1] + 2)
        has_edges = self.is_filled[grid[0]] and self.is_filled[grid[-1]]
        return has_edges and self._count_filled(inner) == self._count_filled(outer)

    def _could_be_grid(self, grid: RowIndices) -> bool:
        """False if all the rows are empty, or if a filled row repeats the one above, as no grid's does."""
        texts = [self.rows[k].text for k in grid if self.is_filled[k]]
        return bool(texts) and all(upper != lower for upper, lower in pairwise(texts))

    def _count_filled(self, span: range) -> int:
        return max(0, bisect_left(self.filled, span.stop) - bisect_left(self.filled, span.start))

    def _take(self, grid: RowIndices) -> RowLines:
        return [self.rows[k] for k in grid]


def _is_damaged(grids: Placement) -> bool:
    return any(isinstance(grid, range) for grid in grids)


def _touch(grids: Placement) -> bool:
    return len(grids) > 1 and grids[1][0] == grids[0][-1] + 1
