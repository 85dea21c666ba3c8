"""Rules on which digits a set of cells holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import bit, combinations, digits_of, mask_of, span, supports
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.relations import equal
from fastsudoku.rules.rule import Cell, Cells, CellsRule, Grid, GroupsRule, all_differ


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


def _most_repeats(cells: Iterable[int], geometry: Geometry) -> int:
    """A digit comes at most once in each row, column and region that the cells meet."""
    side, region_of = geometry.side, geometry.region_of
    places = [(i // side, i % side, ~i if region_of[i] is None else region_of[i]) for i in cells]
    return min((len(set(units)) for units in zip(*places, strict=True)), default=0)


class SameDigits(GroupsRule, type="same-digits"):
    """Every group holds the same digits, each as often, in any order."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return len({tuple(sorted(grid.read(group))) for group in self.groups}) == 1

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        groups = [self.indices(group, geometry) for group in self.groups]
        for group in groups[1:]:
            first, second = groups[0].translate(None, group), group.translate(None, groups[0])
            if len(first) != len(second):
                out.forbid()
            elif len(first) == 1:
                out.add_pairs([(first[0], second[0])], supports(out.side, equal))
            elif first:
                most = min(_most_repeats(first, geometry), _most_repeats(second, geometry))
                for digit in range(1, out.side + 1):
                    out.add_automaton(first + second, _equally_often(out.side, len(first), digit, most))
                out.add_equal_sums([first, second])


@lru_cache(maxsize=1024)
def _equally_often(side: int, half: int, digit: int, most: int) -> Automaton:
    def moves(state: tuple[int, int]) -> Iterator[tuple[int, tuple[int, int]]]:
        place, surplus = state
        yield span(1, side) ^ bit(digit), (place + 1, surplus)
        if 0 <= (surplus := surplus + (1 if place < half else -1)) <= most:
            yield bit(digit), (place + 1, surplus)

    return unroll(2 * half, (0, 0), moves, lambda state: state[1] == 0)


class CountingCircles(CellsRule, type="counting-circles"):
    """A digit in a circle says how many circles hold that digit."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(digits.count(digit) == digit for digit in digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        # The digits that appear add up to the number of circles.
        most = _most_repeats(cells, geometry)
        possible, certain = 0, -1
        for count in range(1, most + 1):
            for digit_set in combinations(most, count, len(cells)):
                possible, certain = possible | digit_set, certain & digit_set
        out.restrict(cells, possible)
        for digit in digits_of(possible):
            counts = (digit,) if certain & bit(digit) else (0, digit)
            out.add_automaton(cells, _counting(out.side, len(cells), digit, counts))


@lru_cache(maxsize=1024)
def _counting(side: int, length: int, digit: int, counts: tuple[int, ...]) -> Automaton:
    def moves(count: int) -> list[tuple[int, int]]:
        return [(span(1, side) ^ bit(digit), count), (bit(digit) if count < digit else 0, count + 1)]

    return unroll(length, 0, moves, counts.__contains__)


class ColumnIndex(CellsRule, type="column-index"):
    """A digit in column c says in which column of its row the digit c is."""

    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(grid[row, grid[row, column] - 1] == column + 1 for row, column in self.cells)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        for cell in cells:
            row, column = divmod(cell, out.side)
            out.add_index(cell, geometry.units[row], column + 1)


class RowIndex(CellsRule, type="row-index"):
    """A digit in row r says in which row of its column the digit r is."""

    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(grid[grid[row, column] - 1, column] == row + 1 for row, column in self.cells)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        for cell in cells:
            row, column = divmod(cell, out.side)
            out.add_index(cell, geometry.units[out.side + column], row + 1)
