"""Rules along a line, except those on totals, which are in sum_lines.py."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import combinations, pairwise
from operator import eq

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import apart, bit, mask_of, rises, same_class, span, supports, third_of
from fastsudoku.rules.display import Display, LineStyle
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import Cells, CellsRule, Grid, Key, Rule, all_differ


class LineRule(CellsRule):
    """A rule on cells in order. The line may visit a cell again."""

    repeats = True

    def _tagged(self, name: str, tag: str) -> Display:
        """Returns the class's display with another name, and another tag on its line."""
        line = self.display.line
        return self.display._replace(name=name, line=line and line._replace(tag=tag))


class TwoEndedRule(LineRule):
    """A line that needs two ends, because they play a part of their own."""

    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        if len(self.cells) < 2:
            self._refuse("it needs two ends, but has 1 cell")


class Thermo(LineRule, type="thermo", fpuzzles="thermometer", iss="Thermo"):
    """A thermometer, whose digits rise from the first cell. Give each branch of a fork a rule of its own.

    Args:
        cells: The cells in order, starting with the bulb.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Thermo("r1c3 r1c2 r1c1")))[:3]
        '321'
    """

    sentence = "Digits rise along a thermometer from its bulb."
    noun = "thermometer"
    picture = "thermometer"

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(a < b for a, b in pairwise(digits))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(pairwise(cells), supports(out.side, rises, 1))


class SlowThermo(LineRule, type="slow-thermo", fpuzzles=Key("slowthermometer", label="Slow Thermometer")):
    """A slow thermometer, whose digits rise or stay the same from the bulb, which is the first cell.

    Args:
        cells: The cells in order, starting with the bulb.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(size=4, rules=rules.SlowThermo("r2c3 r1c2 r1c1")))
        '2134341212434321'
    """

    sentence = "Digits rise or stay the same along a hollow thermometer from its bulb."
    noun = "slow thermometer"
    picture = "hollow_thermometer"

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return digits == sorted(digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(pairwise(cells), supports(out.side, rises, 0))


class Whisper(
    LineRule,
    type="whisper",
    fpuzzles=Key("whispers", "difference", "German Whispers"),
    iss=Key("Whisper", "difference"),
):
    """A line on which neighbours differ by at least `difference`: by default half the rows, rounded up.

    Args:
        cells: The cells of the line, in order.
        difference: The least difference, or None for the default.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Whisper("r1c1 r1c2 r1c3")))[:3]
        '172'
    """

    name = "German whisper"
    sentence = "Neighbours on {look} differ by at least {difference}."
    noun = "whisper line"
    line = LineStyle("green", "#86dd86", "W")
    difference: int | None

    def __init__(self, cells: Cells, difference: int | None = None) -> None:
        super().__init__(cells)
        self.__dict__["difference"] = (
            None if difference is None else self._number("difference", difference, 0)
        )

    def for_side(self, side: int) -> Rule:
        return Whisper(self.cells, (side + 1) // 2) if self.difference is None else self

    def display_for(self, side: int) -> Display:
        german = (side + 1) // 2
        if self.difference == german:
            return self.display
        if self.difference == german - 1:
            return self.display._replace(name="Dutch whisper", line=LineStyle("orange", "#ffb454", "D"))
        return self._tagged(f"Whisper of {self.difference}", str(self.difference))

    def holds(self, digits: list[int], grid: Grid) -> bool:
        assert self.difference is not None
        return all(abs(a - b) >= self.difference for a, b in pairwise(digits))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(pairwise(cells), supports(out.side, apart, self.difference))


class Renban(LineRule, type="renban", fpuzzles=Key("renban", label="Renban"), iss="Renban"):
    """A line whose digits are consecutive, in any order, and do not repeat.

    Args:
        cells: The cells of the line, in order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Renban("r1c1 r1c3")))[:3]
        '132'
    """

    sentence = "Digits on {look} are consecutive, in any order, and do not repeat."
    line = LineStyle("pink", "#f0a6ec", "R")

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(b == a + 1 for a, b in pairwise(sorted(grid.read(set(self.cells)))))

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        cells = bytes(dict.fromkeys(cells))
        out.add_cage(cells, _runs(out.side, len(cells)))


@cache
def _runs(side: int, length: int) -> tuple[int, ...]:
    """Returns every set of `length` consecutive digits."""
    return tuple(span(1, length) << shift for shift in range(side - length + 1))


class Nabner(LineRule, type="nabner", fpuzzles=Key("nabner", label="Nabner")):
    """A line on which no two digits are equal or consecutive.

    Args:
        cells: The cells of the line, in order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Nabner("r1c1 r1c2 r1c3")))[:3]
        '135'
    """

    sentence = "No two digits on {look} are equal or consecutive."
    line = LineStyle("yellow", "#ecd75e", "N")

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
    """Returns every set of `count` digits in which no two are consecutive."""
    packed = combinations(range(1, side + 2 - count), count)
    return tuple(mask_of(digit + gaps for gaps, digit in enumerate(digits)) for digits in packed)


class Palindrome(LineRule, type="palindrome", fpuzzles="palindrome", iss="Palindrome", sudokumaker="402"):
    """A line whose digits read the same both ways.

    Args:
        cells: The cells of the line, in order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(size=4, rules=rules.Palindrome("r1c2 r2c2 r2c3")))
        '1234342121434312'
    """

    sentence = "Digits on {look} read the same both ways."
    noun = "palindrome"
    line = LineStyle("grey", "#c4c7cc", "P")

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return digits == digits[::-1]

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_pairs(zip(cells[: len(cells) // 2], reversed(cells), strict=False), supports(out.side, eq))


class Between(TwoEndedRule, type="between", fpuzzles="betweenline", iss="Between", sudokumaker="403"):
    """A line whose inner digits lie strictly between those at its ends.

    Args:
        cells: The cells of the line in order, including both ends.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Between("r1c1 r1c3 r1c2")))[:3]
        '132'
    """

    sentence = "Digits on a line that joins two circles lie strictly between theirs."
    noun = "between line"
    picture = "between_line"

    def holds(self, digits: list[int], grid: Grid) -> bool:
        low, high = sorted((digits[0], digits[-1]))
        return all(low < digit < high for digit in digits[1:-1])

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_automaton(cells[-1:] + cells[:-1], _ends_first(out.side, len(cells), 0, _inside))


class Lockout(
    TwoEndedRule, type="lockout", fpuzzles=Key("lockout", label="Lockout"), iss=Key("Lockout", "difference")
):
    """A line whose ends differ by at least `difference`, with inner digits strictly outside their range.

    Args:
        cells: The cells of the line in order, including both ends.
        difference: The least difference between the two ends.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Lockout("r1c1 r1c2 r1c3", 4)))[:3]
        '165'
    """

    sentence = (
        "Two joined diamonds differ by at least {difference}, and digits on their line lie strictly outside "
        "their range."
    )
    noun = "lockout line"
    picture = "lockout_line"
    caption = "Lockout of {difference}"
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
    """Builds an automaton that reads both ends, and then cells from the mask `inner(low, high)`."""

    def moves(ends: tuple[int, ...]) -> Iterator[tuple[int, tuple[int, ...]]]:
        if len(ends) == 2:
            yield inner(*ends) & span(1, side), ends
        else:
            for digit in range(1, side + 1):
                if not ends or abs(digit - ends[0]) >= difference:
                    yield bit(digit), tuple(sorted((*ends, digit)))

    no_ends: tuple[int, ...] = ()
    return unroll(length, no_ends, moves, lambda ends: True)


class Entropic(
    LineRule, type="entropic", fpuzzles=Key("entropicline", label="Entropic Line"), iss="Entropic"
):
    """A line on which any three cells in succession hold a low, a middle and a high digit.

    Args:
        cells: The cells of the line, in order.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Entropic("r1c1 r1c2 r1c3 r1c4")))[:4]
        '1472'
    """

    sentence = "Any three cells in a row on {look} hold a low, a middle and a high digit."
    line = LineStyle("peach", "#ffc9a3", "E")

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return _differ_nearby([third_of(digit, grid.side) for digit in digits], 3)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        _cycle(cells, tuple(third_of(digit, out.side) for digit in range(1, out.side + 1)), 3, out)


class Modular(
    LineRule, type="modular", fpuzzles=Key("modularline", label="Modular Line"), iss=Key("Modular", "modulus")
):
    """A line on which any `modulus` cells in succession differ modulo `modulus`.

    Args:
        cells: The cells of the line, in order.
        modulus: The number to divide by. With 2, odd and even digits alternate.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Modular("r1c1 r1c3", 2)))[:3]
        '124'
    """

    sentence = "Any {modulus} cells in a row on {look} leave different remainders on division by {modulus}."
    line = LineStyle("teal", "#6cccc4", "M")
    modulus: int

    def __init__(self, cells: Cells, modulus: int = 3) -> None:
        super().__init__(cells)
        self.__dict__["modulus"] = self._number("modulus", modulus, 1)

    def display_for(self, side: int) -> Display:
        if self.modulus == 2:
            return self.display._replace(name="Parity", line=LineStyle("red", "#f79a94", "O"))
        return (
            self.display if self.modulus == 3 else self._tagged(f"Modulo {self.modulus}", f"M{self.modulus}")
        )

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return _differ_nearby([digit % self.modulus for digit in digits], self.modulus)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        _cycle(cells, tuple(digit % self.modulus for digit in range(1, out.side + 1)), self.modulus, out)


def _differ_nearby(classes: list[int], period: int) -> bool:
    return all(all_differ(classes[start : start + period]) for start in range(len(classes)))


def _cycle(cells: bytes, classes: tuple[int, ...], period: int, out: Primitives) -> None:
    """Puts the first `period` cells in different classes of digits, and repeats those along the line."""
    if min(period, len(cells)) > out.side:
        out.forbid()
    else:
        out.add_pairs(combinations(cells[:period], 2), supports(out.side, same_class, classes, False))
        out.add_pairs(zip(cells, cells[period:], strict=False), supports(out.side, same_class, classes, True))
