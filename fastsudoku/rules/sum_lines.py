"""Lines whose parts have equal totals. A cell counts each time that the line visits it."""

from __future__ import annotations

from itertools import groupby

from fastsudoku.geometry import Geometry
from fastsudoku.rules.display import LineStyle
from fastsudoku.rules.lines import LineRule, TwoEndedRule
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import Cell, Cells, Grid, Key


class Arrow(LineRule, type="arrow", fpuzzles="arrow", iss="Arrow"):
    """An arrow whose shaft, `cells`, adds up to the number in `circle`: one digit, or a pill of 2 or 3.

    Args:
        cells: The cells of the shaft, without the circle.
        circle: The cell of the circle, or the cells of a pill, a decimal number with the units last.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Arrow("r1c2 r1c3", circle="r1c1")))[:3]
        '312'
    """

    sentence = "Digits on an arrow add up to the number in its circle or pill, and may repeat."
    meaning = "The shaft adds up to the number in {circle}."
    picture = "arrow"
    circle: tuple[Cell, ...]

    def __init__(self, cells: Cells, circle: Cells) -> None:
        super().__init__(cells)
        self.__dict__["circle"] = self._cells("circle", circle)
        if len(self.circle) > 3:
            self._refuse(f"circle has {len(self.circle)} cells, and may have at most 3")

    def holds(self, digits: list[int], grid: Grid) -> bool:
        number = 0
        for digit in grid.read(self.circle):
            number = 10 * number + digit
        return sum(digits) == number

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        circle = self.indices(self.circle, geometry)
        out.add_sum(cells + circle, (1,) * len(cells) + (-100, -10, -1)[-len(circle) :], 0)


class DoubleArrow(
    TwoEndedRule,
    type="double-arrow",
    fpuzzles=Key("doublearrow", label="Double Arrow"),
    iss="DoubleArrow",
    sudokumaker="409",
):
    """A line whose two ends add up to the same as the digits between them.

    Args:
        cells: The cells of the line in order, including both ends.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.DoubleArrow("r1c1 r1c2 r1c3")))[:3]
        '132'
    """

    sentence = "Digits on a double line add up to the total of its two circles."
    picture = "double_arrow"

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return digits[0] + digits[-1] == sum(digits[1:-1])

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_equal_sums([cells[:1] + cells[-1:], cells[1:-1]])


class RegionSum(
    LineRule, type="region-sum", fpuzzles=Key("regionsumline", label="Region Sum Line"), iss="RegionSumLine"
):
    """A line with the same total in each region that it passes through. Each visit counts separately.

    Args:
        cells: The cells of the line, in order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.RegionSum("r1c2 r1c3 r1c4")))[:4]
        '1235'
    """

    sentence = "Thick borders cut {look} into parts with equal totals."
    line = LineStyle("blue", "#86d0f7", "S")

    def runs(self, cells: bytes, geometry: Geometry) -> list[bytes]:
        """Cuts the line at the borders of the regions."""
        region_of = geometry.region_of.__getitem__
        is_loop = len(cells) > 2 and cells[0] == cells[-1]
        runs = [bytes(run) for _, run in groupby(cells, region_of)]
        if is_loop and len(runs) > 1:
            runs[0] += runs.pop()[:-1]  # a loop's first and last runs are one
        return runs

    def holds(self, digits: list[int], grid: Grid) -> bool:
        runs = self.runs(self.indices(self.cells, grid.geometry), grid.geometry)
        return len({sum(grid.digits[cell] for cell in run) for run in runs}) == 1

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        if not geometry.regions:
            self._refuse("it needs boxes or regions, and this grid has none")
        out.add_equal_sums(self.runs(cells, geometry))


class Zipper(LineRule, type="zipper", fpuzzles=Key("zipperline", label="Zipper Line"), iss="Zipper"):
    """A line on which digits equally far from the middle have equal totals, which a middle cell holds.

    Args:
        cells: The cells of the line, in order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Zipper("r1c1 r1c2 r1c3")))[:3]
        '132'
    """

    sentence = (
        "Pairs of digits equally far from the middle of {look} have equal totals, which a middle cell holds."
    )
    line = LineStyle("lavender", "#c5b3f0", "Z")

    def holds(self, digits: list[int], grid: Grid) -> bool:
        half = len(digits) // 2
        totals = {digits[i] + digits[-1 - i] for i in range(half)}
        return len(totals | set(digits[half : len(digits) - half])) == 1

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        half = len(cells) // 2
        middle = [cells[half : half + 1]] if len(cells) % 2 else []
        out.add_equal_sums(middle + [bytes((cells[i], cells[-1 - i])) for i in range(half)])
