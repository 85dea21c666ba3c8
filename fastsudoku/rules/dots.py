"""Marks between two orthogonal neighbours."""

from __future__ import annotations

from typing import ClassVar

from fastsudoku.geometry import Geometry
from fastsudoku.rules.digits import combinations, supports
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.relations import differ_by, in_ratio, rises
from fastsudoku.rules.rule import Cells, CellsRule, Grid, cell_name


class _Mark(CellsRule):
    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        if len(self.cells) != 2:
            self._refuse(f"it needs 2 cells, not {len(self.cells)}")
        (row, column), other = self.cells
        if abs(row - other[0]) + abs(column - other[1]) != 1:
            self._refuse(f"{cell_name(other)} is not its orthogonal neighbour")


class KropkiWhite(_Mark, type="kropki-white"):
    """The two digits differ by 1, or by the number in the dot."""

    defaults: ClassVar = {"difference": 1}
    difference: int

    def __init__(self, cells: Cells, difference: int = 1) -> None:
        super().__init__(cells)
        self.__dict__["difference"] = self._number("difference", difference)

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return max(digits) - min(digits) == self.difference

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs([(cells[0], cells[1])], supports(out.side, differ_by, self.difference))


class KropkiBlack(_Mark, type="kropki-black"):
    """One digit is the other times 2, or times the number in the dot."""

    defaults: ClassVar = {"ratio": 2}
    ratio: int

    def __init__(self, cells: Cells, ratio: int = 2) -> None:
        super().__init__(cells)
        self.__dict__["ratio"] = self._number("ratio", ratio)

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return max(digits) == min(digits) * self.ratio

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs([(cells[0], cells[1])], supports(out.side, in_ratio, self.ratio))


class _Numeral(_Mark):
    total: ClassVar[int]

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return sum(digits) == self.total

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_cage(cells, combinations(out.side, 2, self.total), self.total)


class X(_Numeral, type="x"):
    """The two digits add up to 10."""

    total = 10


class V(_Numeral, type="v"):
    """The two digits add up to 5."""

    total = 5


class GreaterThan(_Mark, type="greater-than"):
    """The first digit is greater than the second."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return digits[0] > digits[1]

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs([(cells[1], cells[0])], supports(out.side, rises, 1))
