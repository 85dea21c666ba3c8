"""Rules on the total of a set of cells."""

from __future__ import annotations

from itertools import repeat

from fastsudoku.geometry import Geometry
from fastsudoku.rules.digits import combinations
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import Cells, Grid, GroupsRule, Rule, TotalRule, all_differ


class Cage(Rule, type="cage"):
    """The digits differ, and add up to `sum` if there is one."""

    sum: int | None

    def __init__(self, cells: Cells, sum: int | None = None) -> None:
        fields = self.__dict__
        fields["cells"] = self._cells("cells", cells)
        fields["sum"] = sum if sum is None or type(sum) is int else self._number("sum", sum)

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all_differ(digits) and self.sum in (None, sum(digits))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        total = self.sum
        if total is None:
            out.add_distinct(cells)
        else:
            out.add_cage(cells, combinations(out.side, len(cells), total), total)


class Sum(TotalRule, type="sum"):
    """The digits, which may repeat, add up to `sum`."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return sum(digits) == self.sum

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_sum(zip(cells, repeat(1)), self.sum)


class LittleKiller(TotalRule, type="little-killer"):
    """The digits along a diagonal, which may repeat, add up to the clue outside its first cell."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return sum(digits) == self.sum

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        if not any(self._spans(out.side, down, across) for down in (1, -1) for across in (1, -1)):
            self._refuse("its cells must be a whole diagonal, in order (any other cells are a 'sum')")
        out.add_sum(zip(cells, repeat(1)), self.sum)

    def _spans(self, side: int, down: int, across: int) -> bool:
        (row, column), length = self.cells[0], len(self.cells)
        if self.cells[-1] != (row + (length - 1) * down, column + (length - 1) * across):
            return False
        before, *inside, after = [(row + i * down, column + i * across) for i in range(-1, length + 1)]
        return tuple(inside) == self.cells and all(-1 in end or side in end for end in (before, after))


class EqualSums(GroupsRule, type="equal-sums"):
    """Every group has the same total."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return len({sum(grid.read(group)) for group in self.groups}) == 1

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_equal_sums([self.indices(group, geometry) for group in self.groups])
