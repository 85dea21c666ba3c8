"""Rules on which digits a set of cells holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import eq
from typing import ClassVar

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import bit, mask_of, span, supports
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import Cell, Cells, CellsRule, Grid, Key, all_differ


class AllDifferent(
    CellsRule, type="all-different", fpuzzles="extraregion", iss="AllDifferent", sudokumaker="305"
):
    """A set of cells whose digits differ, such as an extra region.

    Args:
        cells: The cells, in any order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(size=4, rules=rules.AllDifferent("r1c1 r2c3")))
        '1234342121434312'
    """

    name = "Extra region"
    sentence = "Digits do not repeat in a shaded region."
    noun = "set of different digits"
    picture = "region"
    meaning = ""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all_differ(digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_distinct(cells)


class _Parity(CellsRule):
    repeats = True
    remainder: ClassVar[int]

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(digit % 2 == self.remainder for digit in digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.restrict(cells, 0x5555 if self.remainder else 0xAAAA)


class Odd(_Parity, type="odd", fpuzzles="odd", sudokumaker="101"):
    """Cells that each hold an odd digit.

    Args:
        cells: The cells, in any order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Odd("r1c1 r1c2 r1c3")))[:3]
        '135'
    """

    sentence = "A grey circle holds an odd digit."
    noun = "rule of odd digits"
    picture = "grey_circles"
    meaning = ""
    remainder = 1


class Even(_Parity, type="even", fpuzzles="even", sudokumaker="100"):
    """Cells that each hold an even digit.

    Args:
        cells: The cells, in any order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Even("r1c1 r1c2 r1c3")))[:3]
        '246'
    """

    sentence = "A grey square holds an even digit."
    noun = "rule of even digits"
    picture = "grey_squares"
    meaning = ""
    remainder = 0


class _DigitsRule(CellsRule):
    digits: tuple[int, ...]

    def __init__(self, cells: Cells, digits: Iterable[int]) -> None:
        super().__init__(cells)
        self.__dict__["digits"] = self._numbers("digits", digits)


class Candidates(_DigitsRule, type="candidates"):
    """Cells that may hold only `digits`.

    Args:
        cells: The cells, in any order.
        digits: The digits that each cell may hold.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Candidates("r1c1 r1c2", [5, 7])))[:2]
        '57'
    """

    sentence = "A cell with small digits holds one of them."
    meaning = "Only {digits} may go in these cells."
    noun = "list of candidates"
    picture = "candidates"
    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return set(digits) <= set(self.digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.restrict(cells, _mask_within(out.side, self.digits))


@lru_cache(maxsize=1024)
def _mask_within(side: int, digits: tuple[int, ...]) -> int:
    return mask_of(digit for digit in digits if 1 <= digit <= side)


class Quadruple(_DigitsRule, type="quadruple", fpuzzles="quadruple", iss="Quad"):
    """A 2×2 square that includes `digits`. A digit that is listed twice appears at least twice.

    Args:
        cells: The cells of a 2×2 square.
        digits: The digits that must appear.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(size=4, rules=rules.Quadruple("r1c2 r1c3 r2c2 r2c3", [4, 4])))
        '1243341221344321'
    """

    sentence = "The digits in a small circle all appear in the four cells around it."
    meaning = "The cells of the 2×2 square include {digits}."
    picture = "quadruple"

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
    """Builds the automaton for a quadruple. A state is the digits that are still missing."""

    def moves(missing: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
        yield span(1, side) & ~mask_of(missing), missing
        for i, digit in enumerate(missing):
            yield bit(digit), missing[:i] + missing[i + 1 :]

    return unroll(length, digits, moves, lambda missing: not missing)


class Clone(CellsRule, type="clone", fpuzzles="clone"):
    """Two shapes with the same digits: `cells[i]` holds the same digit as `copy[i]`.

    Args:
        cells: The original cells.
        copy: The cells that repeat them, in the same order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(size=4, rules=rules.Clone("r1c1 r1c2", "r4c3 r4c4")))
        '1234342121434312'
    """

    name = "Clones"
    sentence = "Shaded shapes with the same letter hold the same digits in the same places."
    meaning = "The digits are repeated in {copy}."
    noun = "clone"
    picture = "clone"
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
        out.add_pairs(zip(cells, self.indices(self.copy, geometry), strict=True), supports(out.side, eq))


class ColumnIndex(
    CellsRule,
    type="column-index",
    fpuzzles=Key("columnindexer", label="Column Indexer"),
    iss="Indexing",
    sudokumaker="601",
):
    """Cells that index their rows: if row r, column c holds v, then row r, column v holds c.

    Args:
        cells: The cells that act as indexers.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=[rules.ColumnIndex("r1c1"), rules.Even("r1c1")]))[:3]
        '213'
    """

    sentence = "A digit in {look} names the column where its row has the number of its own column."
    meaning = "A digit in column c says in which column of its row the digit c is."
    noun = "column indexer"
    picture = "column_indexers"
    looks = ("a cell with side bars", "a red cell")
    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(grid[row, grid[row, column] - 1] == column + 1 for row, column in self.cells)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        for cell in cells:
            row, column = divmod(cell, out.side)
            out.add_index(cell, geometry.houses[row], column + 1)


class RowIndex(
    CellsRule,
    type="row-index",
    fpuzzles=Key("rowindexer", label="Row Indexer"),
    iss="Indexing",
    sudokumaker="600",
):
    """Cells that index their columns: if row r, column c holds v, then row v, column c holds r.

    Args:
        cells: The cells that act as indexers.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=[rules.RowIndex("r1c1"), rules.Even("r1c1")]))[:27:9]
        '217'
    """

    sentence = "A digit in {look} names the row where its column has the number of its own row."
    meaning = "A digit in row r says in which row of its column the digit r is."
    noun = "row indexer"
    picture = "row_indexers"
    looks = ("a cell with bars above and below", "a green cell")
    repeats = True

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(grid[grid[row, column] - 1, column] == row + 1 for row, column in self.cells)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        for cell in cells:
            row, column = divmod(cell, out.side)
            out.add_index(cell, geometry.houses[out.side + column], row + 1)
