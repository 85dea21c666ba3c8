"""Rules on which digits a set of cells holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import bit, mask_of, span, supports
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.relations import equal
from fastsudoku.rules.rule import Cell, Cells, CellsRule, Grid, all_differ


class AllDifferent(CellsRule, type="all-different"):
    """The digits differ."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all_differ(digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_distinct(cells)


class Odd(CellsRule, type="odd"):
    """Each digit is odd."""

    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(digit % 2 == 1 for digit in digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.restrict(cells, 0x5555)


class Even(CellsRule, type="even"):
    """Each digit is even."""

    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(digit % 2 == 0 for digit in digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.restrict(cells, 0xAAAA)


class _DigitsRule(CellsRule):
    digits: tuple[int, ...]

    def __init__(self, cells: Cells, digits: Iterable[int]) -> None:
        super().__init__(cells)
        self.__dict__["digits"] = self._numbers("digits", digits)


class Candidates(_DigitsRule, type="candidates"):
    """Each cell holds one of `digits`."""

    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return set(digits) <= set(self.digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.restrict(cells, _mask_within(out.side, self.digits))


@lru_cache(maxsize=1024)
def _mask_within(side: int, digits: tuple[int, ...]) -> int:
    return mask_of(digit for digit in digits if 1 <= digit <= side)


class Quadruple(_DigitsRule, type="quadruple"):
    """The cells of a 2×2 square hold each of `digits`, at least as often as it is listed."""

    def __init__(self, cells: Cells, digits: Iterable[int]) -> None:
        super().__init__(cells, digits)
        if any(max(lines) - min(lines) > 1 for lines in zip(*self.cells, strict=True)):
            self._refuse("its cells must lie in one 2×2 square")

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return Counter(self.digits) <= Counter(digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        if len(self.digits) > len(cells) or not all(1 <= digit <= out.side for digit in self.digits):
            out.forbid()
        else:
            out.add_automaton(cells, _including(out.side, len(cells), tuple(sorted(self.digits))))


@lru_cache(maxsize=1024)
def _including(side: int, length: int, digits: tuple[int, ...]) -> Automaton:
    def moves(missing: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
        yield span(1, side) & ~mask_of(missing), missing
        for i, digit in enumerate(missing):
            yield bit(digit), missing[:i] + missing[i + 1 :]

    return unroll(length, digits, moves, lambda missing: not missing)


class Clone(CellsRule, type="clone"):
    """Each cell holds the same digit as the cell at the same place in `copy`."""

    repeats = True
    copy: tuple[Cell, ...]

    def __init__(self, cells: Cells, copy: Cells) -> None:
        super().__init__(cells)
        self.__dict__["copy"] = self._cells("copy", copy, repeats=True)
        if len(self.copy) != len(self.cells):
            self._refuse(f"cells has {len(self.cells)} entries, but copy has {len(self.copy)}")

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return digits == grid.read(self.copy)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(zip(cells, self.indices(self.copy, geometry), strict=True), supports(out.side, equal))


class ColumnIndex(CellsRule, type="column-index"):
    """A digit in column c says in which column of its row the digit c is."""

    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(grid[row, grid[row, column] - 1] == column + 1 for row, column in self.cells)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        for cell in cells:
            row, column = divmod(cell, out.side)
            out.add_index(cell, geometry.houses[row], column + 1)


class RowIndex(CellsRule, type="row-index"):
    """A digit in row r says in which row of its column the digit r is."""

    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(grid[grid[row, column] - 1, column] == row + 1 for row, column in self.cells)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        for cell in cells:
            row, column = divmod(cell, out.side)
            out.add_index(cell, geometry.houses[out.side + column], row + 1)
