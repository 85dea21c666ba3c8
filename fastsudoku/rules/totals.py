"""Rules on the total of a set of cells."""

from __future__ import annotations

from functools import cache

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


def _add_total(cells: bytes, total: int, geometry: Geometry, out: Primitives) -> None:
    """Cells of one house differ, so that their total is a cage, which tells more than a sum."""
    side, region = out.side, geometry.region_of[cells[0]]
    row, column = divmod(cells[0], side)
    for house in (row, side + column) if region is None else (row, side + column, 2 * side + region):
        if cells[-1] in geometry.houses[house] and set(cells).issubset(geometry.houses[house]):
            out.add_cage(cells, combinations(side, len(cells), total), total)
            return
    out.add_sum(cells, (1,) * len(cells), total)


class Sum(TotalRule, type="sum"):
    """The digits, which may repeat, add up to `sum`."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return sum(digits) == self.sum

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        _add_total(cells, self.sum, geometry, out)


class LittleKiller(TotalRule, type="little-killer"):
    """The digits along a diagonal, which may repeat, add up to the clue outside its first cell."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return sum(digits) == self.sum

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        if cells not in _whole_diagonals(out.side):
            self._refuse("its cells must be a whole diagonal, in order (any other cells are a 'sum')")
        _add_total(cells, self.sum, geometry, out)


@cache
def _whole_diagonals(side: int) -> frozenset[bytes]:
    lines: dict[tuple[int, int], list[int]] = {}
    for cell in range(side * side):
        for slope in (1, -1):
            lines.setdefault((slope, cell // side + slope * (cell % side)), []).append(cell)
    return frozenset(bytes(line[::step]) for line in lines.values() for step in (1, -1))


class EqualSums(GroupsRule, type="equal-sums"):
    """Every group has the same total."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return len({sum(grid.read(group)) for group in self.groups}) == 1

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_equal_sums([self.indices(group, geometry) for group in self.groups])
