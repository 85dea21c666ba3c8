"""Rules along a line, whose cells are in order. A line may come back to a cell."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import combinations, pairwise

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import bit, mask_of, span, supports, third_of
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.relations import apart, equal, rises, same_class
from fastsudoku.rules.rule import Cells, CellsRule, Grid, Rule, all_differ


class LineRule(CellsRule):
    repeats = True


class TwoEndedRule(LineRule):
    """A line whose two ends matter."""

    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        if len(self.cells) < 2:
            self._refuse("it needs two ends, but has 1 cell")


class Thermo(LineRule, type="thermo"):
    """The digits rise from the bulb, which is the first cell."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(a < b for a, b in pairwise(digits))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(pairwise(cells), supports(out.side, rises, 1))


class SlowThermo(LineRule, type="slow-thermo"):
    """The digits never fall from the bulb, which is the first cell."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return digits == sorted(digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(pairwise(cells), supports(out.side, rises, 0))


class Whisper(LineRule, type="whisper"):
    """Neighbours on the line differ by at least `difference`: by default half the side, rounded up."""

    difference: int | None

    def __init__(self, cells: Cells, difference: int | None = None) -> None:
        super().__init__(cells)
        self.__dict__["difference"] = (
            None if difference is None else self._number("difference", difference, 0)
        )

    def for_side(self, side: int) -> Rule:
        return Whisper(self.cells, (side + 1) // 2) if self.difference is None else self

    def holds(self, digits: list[int], grid: Grid) -> bool:
        assert self.difference is not None
        return all(abs(a - b) >= self.difference for a, b in pairwise(digits))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(pairwise(cells), supports(out.side, apart, self.difference))


class Renban(LineRule, type="renban"):
    """The cells hold consecutive digits, each once, in any order."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(b == a + 1 for a, b in pairwise(sorted(grid.read(set(self.cells)))))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        cells = bytes(dict.fromkeys(cells))
        out.add_cage(cells, _runs(out.side, len(cells)))


@cache
def _runs(side: int, length: int) -> tuple[int, ...]:
    return tuple(span(1, length) << shift for shift in range(side - length + 1))


class Nabner(LineRule, type="nabner"):
    """No two cells hold equal or consecutive digits."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(b > a + 1 for a, b in pairwise(sorted(grid.read(set(self.cells)))))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        cells = bytes(dict.fromkeys(cells))
        digit_sets = _spaced_sets(out.side, len(cells))
        out.add_cage(cells, digit_sets)
        if digit_sets:
            out.add_pairs(combinations(cells, 2), supports(out.side, apart, 2))


@cache
def _spaced_sets(side: int, count: int) -> tuple[int, ...]:
    packed = combinations(range(1, side + 2 - count), count)
    return tuple(mask_of(digit + gaps for gaps, digit in enumerate(digits)) for digits in packed)


class Palindrome(LineRule, type="palindrome"):
    """The digits read the same both ways."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return digits == digits[::-1]

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(zip(cells[: len(cells) // 2], reversed(cells), strict=False), supports(out.side, equal))


class Between(TwoEndedRule, type="between"):
    """The inner digits lie strictly between those at the ends."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        low, high = sorted((digits[0], digits[-1]))
        return all(low < digit < high for digit in digits[1:-1])

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_automaton(cells[-1:] + cells[:-1], _ends_first(out.side, len(cells), 0, _inside))


class Lockout(TwoEndedRule, type="lockout"):
    """The ends differ by at least `difference`, and the inner digits lie strictly outside their range."""

    difference: int

    def __init__(self, cells: Cells, difference: int) -> None:
        super().__init__(cells)
        self.__dict__["difference"] = self._number("difference", difference, 0)

    def holds(self, digits: list[int], grid: Grid) -> bool:
        low, high = sorted((digits[0], digits[-1]))
        return high - low >= self.difference and not any(low <= digit <= high for digit in digits[1:-1])

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_automaton(
            cells[-1:] + cells[:-1], _ends_first(out.side, len(cells), self.difference, _outside)
        )


def _inside(low: int, high: int) -> int:
    return span(low + 1, high - 1)


def _outside(low: int, high: int) -> int:
    return ~span(low, high)


@lru_cache(maxsize=256)
def _ends_first(side: int, length: int, difference: int, inner: Callable[[int, int], int]) -> Automaton:
    """Reads the two ends, and then cells that hold the `inner` digits for them."""

    def moves(ends: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
        if len(ends) == 2:
            yield inner(*ends) & span(1, side), ends
        else:
            for digit in range(1, side + 1):
                if not ends or abs(digit - ends[0]) >= difference:
                    yield bit(digit), tuple(sorted((*ends, digit)))

    no_ends: tuple[int, ...] = ()
    return unroll(length, no_ends, moves, lambda ends: True)


class Entropic(LineRule, type="entropic"):
    """Any three cells in a row along the line hold a low, a middle and a high digit."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return _differ_nearby([third_of(digit, grid.side) for digit in digits], 3)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        _cycle(cells, tuple(third_of(digit, out.side) for digit in range(1, out.side + 1)), 3, out)


class Modular(LineRule, type="modular"):
    """Any `modulus` cells in a row along the line leave different remainders when divided by it."""

    modulus: int

    def __init__(self, cells: Cells, modulus: int = 3) -> None:
        super().__init__(cells)
        self.__dict__["modulus"] = self._number("modulus", modulus, 1)

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return _differ_nearby([digit % self.modulus for digit in digits], self.modulus)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        _cycle(cells, tuple(digit % self.modulus for digit in range(1, out.side + 1)), self.modulus, out)


def _differ_nearby(classes: list[int], period: int) -> bool:
    return all(all_differ(classes[start : start + period]) for start in range(len(classes)))


def _cycle(cells: bytes, classes: tuple[int, ...], period: int, out: Primitives) -> None:
    """The first cells are each in another class of digits, and the line then repeats them."""
    if min(period, len(cells)) > out.side:
        out.forbid()
    else:
        out.add_pairs(combinations(cells[:period], 2), supports(out.side, same_class, classes, False))
        out.add_pairs(zip(cells, cells[period:], strict=False), supports(out.side, same_class, classes, True))
