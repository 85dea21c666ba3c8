"""Rules that hold all over the grid."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import ClassVar

from fastsudoku.geometry import Geometry, geometry_of_box
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import bit, supports, third_of
from fastsudoku.rules.dots import KropkiBlack, KropkiWhite, V, X
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.relations import add_up_to, differ_by, in_ratio, none_of
from fastsudoku.rules.rule import Grid, Rule, all_differ, shown

Steps = tuple[tuple[int, int], ...]  # down and across
_ORTHOGONAL: Steps = ((0, 1), (1, 0))


@cache
def _pairs(side: int, steps: Steps) -> list[tuple[int, int]]:
    """Every two cells that are one of the steps apart."""
    return [
        (row * side + column, (row + down) * side + column + across)
        for down, across in steps
        for row in range(side - down)
        for column in range(side)
        if 0 <= column + across < side
    ]


@cache
def _squares(side: int) -> list[bytes]:
    return [bytes((a, a + 1, b - 1, b)) for a, b in _pairs(side, ((1, 1),))]


class _ExtraHouses(Rule):
    def houses(self, geometry: Geometry) -> list[bytes]:
        raise NotImplementedError

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(all_differ([grid.digits[cell] for cell in house]) for house in self.houses(grid.geometry))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_houses(self.houses(geometry))

    def _box(self, geometry: Geometry) -> tuple[int, int]:
        if 1 in geometry.box:
            self._refuse(f"it needs boxes, and a {geometry.side}×{geometry.side} grid has none")
        return geometry.box


class Diagonal(_ExtraHouses, type="diagonal"):
    """The digits differ along a long diagonal: "main" from the top left, or "anti" from the top right."""

    direction: str

    def __init__(self, direction: str) -> None:
        if not isinstance(direction, str) or direction not in ("main", "anti"):
            self._refuse(f"direction must be 'main' or 'anti', not {shown(direction)}")
        self.__dict__["direction"] = direction

    def houses(self, geometry: Geometry) -> list[bytes]:
        side, size = geometry.side, geometry.cell_count
        is_main = self.direction == "main"
        return [bytes(range(0, size, side + 1) if is_main else range(side - 1, size - 1, side - 1))]


class Windoku(_ExtraHouses, type="windoku"):
    """The digits differ in each window. Windows are boxes set one cell from the edges and each other."""

    def houses(self, geometry: Geometry) -> list[bytes]:
        return _windows(*self._box(geometry), leftovers=False)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        height, width = self._box(geometry)
        out.add_houses(_windows(height, width, leftovers=height == width))


@cache
def _windows(height: int, width: int, leftovers: bool) -> list[bytes]:
    """Beside square windows, the rows and columns left over make more houses."""
    side = height * width

    def strips(length: int) -> list[range]:
        windows = [range(start, start + length) for start in range(1, side - length, length + 1)]
        return [*windows, range(0, side, length + 1)] if leftovers else windows

    return [
        bytes(row * side + column for row in rows for column in columns)
        for rows in strips(height)
        for columns in strips(width)
    ]


class DisjointGroups(_ExtraHouses, type="disjoint-groups"):
    """Cells at the same place in their boxes hold different digits."""

    def houses(self, geometry: Geometry) -> list[bytes]:
        return list(map(bytes, zip(*geometry_of_box(self._box(geometry)).regions, strict=True)))


class _AntiMove(Rule):
    steps: ClassVar[Steps]

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(grid.digits[a] != grid.digits[b] for a, b in _pairs(grid.side, self.steps))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_houses(_across_regions(geometry.side, self.steps, geometry.region_of))


@lru_cache(maxsize=64)
def _across_regions(side: int, steps: Steps, region_of: tuple[int | None, ...]) -> list[bytes]:
    return [
        bytes((a, b)) for a, b in _pairs(side, steps) if region_of[a] is None or region_of[a] != region_of[b]
    ]


class AntiKnight(_AntiMove, type="anti-knight"):
    """Cells a knight's move apart hold different digits."""

    steps = ((1, -2), (1, 2), (2, -1), (2, 1))


class AntiKing(_AntiMove, type="anti-king"):
    """Cells a king's move apart hold different digits."""

    steps = ((1, -1), (1, 1))  # the others stay in a row or a column


class NonConsecutive(Rule, type="non-consecutive"):
    """No orthogonal neighbours differ by 1."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(abs(grid.digits[a] - grid.digits[b]) != 1 for a, b in _pairs(grid.side, _ORTHOGONAL))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(_pairs(out.side, _ORTHOGONAL), supports(out.side, none_of, (differ_by, 1)))


def _unmarked(geometry: Geometry, *marks: type[Rule]) -> list[tuple[int, int]]:
    """The orthogonal neighbours with none of these marks between them."""
    rules = (rule for rule in geometry.rules if isinstance(rule, marks))
    marked = {tuple(sorted(rule.indices(rule.cells, geometry))) for rule in rules}
    return [pair for pair in _pairs(geometry.side, _ORTHOGONAL) if pair not in marked]


class KropkiNegative(Rule, type="kropki-negative"):
    """Neighbours with no dot between them are not consecutive ("white"), and not in a ratio ("black")."""

    defaults: ClassVar = {"ratios": (2,)}
    colors: tuple[str, ...]
    ratios: tuple[int, ...]

    def __init__(self, colors: Iterable[str] = ("white", "black"), ratios: Iterable[int] = (2,)) -> None:
        listed = [colors] if isinstance(colors, str) else self._list("colors", colors)
        if not listed or not all(isinstance(color, str) and color in ("white", "black") for color in listed):
            self._refuse(f"colors must list 'white', 'black' or both, not {shown(listed)}")
        self.__dict__.update(colors=tuple(dict.fromkeys(listed)), ratios=self._numbers("ratios", ratios, 1))

    def holds(self, digits: list[int], grid: Grid) -> bool:
        for pair in _unmarked(grid.geometry, KropkiWhite, KropkiBlack):
            low, high = sorted(grid.digits[cell] for cell in pair)
            if "white" in self.colors and high == low + 1:
                return False
            if "black" in self.colors and high / low in self.ratios:
                return False
        return True

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        white = [(differ_by, 1)] if "white" in self.colors else []
        black = [
            (in_ratio, ratio) for ratio in set(self.ratios) if "black" in self.colors and ratio <= out.side
        ]
        out.add_pairs(
            _unmarked(geometry, KropkiWhite, KropkiBlack), supports(out.side, none_of, *white, *black)
        )


class XVNegative(Rule, type="xv-negative"):
    """Neighbours with neither an X nor a V between them add up to neither 10 nor 5."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(grid.digits[a] + grid.digits[b] not in (5, 10) for a, b in _unmarked(grid.geometry, X, V))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(_unmarked(geometry, X, V), supports(out.side, none_of, (add_up_to, 5), (add_up_to, 10)))


class GlobalEntropy(Rule, type="global-entropy"):
    """Each 2×2 square holds a low, a middle and a high digit."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        thirds = [third_of(digit, grid.side) for digit in grid.digits]
        return all(len({thirds[cell] for cell in square}) == 3 for square in _squares(grid.side))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        for square in _squares(out.side):
            out.add_automaton(square, _every_third(out.side))


@cache
def _every_third(side: int) -> Automaton:
    def moves(seen: int) -> Iterator[tuple[int, int]]:
        return ((bit(digit), seen | 1 << third_of(digit, side)) for digit in range(1, side + 1))

    return unroll(4, 0, moves, lambda seen: seen == 0b111)
