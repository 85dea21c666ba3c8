"""Rules on how often each digit appears.

Each compiles to a tally, which the fallback back ends replace with an automaton for each digit. Both
forms read the cells in parts. A part lies within one house, so it holds a digit at most once.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial, reduce
from itertools import accumulate
from operator import eq, or_

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import bit, combinations, digits_of, span, supports
from fastsudoku.rules.primitives import Primitives, Tally
from fastsudoku.rules.rule import CellsRule, Grid, GroupsRule

_EVERY_CELL = bytes(range(256))

# A state: the position in the cells, the count so far, and whether the current part has had the digit.
_Count = tuple[int, int, bool]


def _splits(cells: bytes, geometry: Geometry) -> list[list[bytes]]:
    """Splits the cells into parts in four ways, and returns the way with the fewest parts first.

    The ways are by row, by column, by region, and greedily by the house that holds the most cells.
    """
    side, others = geometry.side, _EVERY_CELL.translate(None, cells)
    shares = [bytes(house).translate(None, others) for house in geometry.houses]
    loose = [bytes([cell]) for cell in cells.translate(None, b"".join(shares[2 * side :]))]
    splits = [shares[:side], shares[side : 2 * side], shares[2 * side :] + loose, []]
    while largest := max(shares, key=len, default=b""):
        splits[-1].append(largest)
        shares = [rest for share in shares if (rest := share.translate(None, largest))]
    return sorted(([part for part in split if part] for split in splits), key=len)


def _count(
    state: _Count, digit: int, others: int, change: int, ends: set[int]
) -> Iterator[tuple[int, _Count]]:
    """Yields the moves of an automaton that adds `change` for each `digit`. Parts stop at `ends`."""
    place, count, has_digit = state
    goes_on = place + 1 not in ends
    yield others, (place + 1, count, has_digit and goes_on)
    if not has_digit:
        yield bit(digit), (place + 1, count + change, goes_on)


class SameDigits(GroupsRule, type="same-digits", iss="SameValues"):
    """Groups of cells that hold the same digits, in any order, and each digit equally often.

    Args:
        groups: A list of cells for each group.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.SameDigits(["r1c1 r1c2", "r2c4 r2c5"])))[9:18]
        '478129356'
    """

    sentence = (
        "Cages marked # with one capital letter, or groups listed below the grid, hold the same digits."
    )
    meaning = "Every group holds the same digits, in any order."
    noun = "rule of same digits"
    picture = "matching_cages"

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return len({tuple(sorted(grid.read(group))) for group in self.groups}) == 1

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        groups = [self.indices(group, geometry) for group in self.groups]
        for group in groups[1:]:
            first, second = groups[0].translate(None, group), group.translate(None, groups[0])
            if len(first) != len(second):
                out.forbid()
            elif len(first) == 1:
                out.add_pairs([(first[0], second[0])], supports(out.side, eq))
            elif first:
                splits = [_splits(first, geometry)[0], _splits(second, geometry)[0]]
                out.add_tally(Tally(splits, (), partial(_same_counts, out.side, splits[0] + splits[1])))
                out.add_equal_sums([first, second])


def _same_counts(side: int, parts: list[bytes]) -> list[tuple[bytes, Automaton]]:
    return [(b"".join(parts), automaton) for automaton in _equally_often(side, tuple(map(len, parts)))]


@lru_cache(maxsize=256)
def _equally_often(side: int, parts: tuple[int, ...]) -> list[Automaton]:
    """Builds an automaton for each digit, which counts it up over the first half and down over the second."""
    length, ends = sum(parts), set(accumulate(parts))

    def for_digit(digit: int) -> Automaton:
        def moves(state: _Count) -> Iterator[tuple[int, _Count]]:
            return _count(state, digit, span(1, side) ^ bit(digit), 1 if 2 * state[0] < length else -1, ends)

        return unroll(length, (0, 0, False), moves, lambda state: state[1] == 0)

    return [for_digit(digit) for digit in range(1, side + 1)]


class CountingCircles(CellsRule, type="counting-circles", iss="CountingCircles", sudokumaker="306"):
    """A set of circles, in which each digit says how many of the circles hold it.

    Args:
        cells: The circled cells.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(size=4, rules=rules.CountingCircles("r1c1 r2c3")))
        '2134342112434312'
    """

    sentence = "A digit in a circle says how many circles hold that digit."
    noun = "set of counting circles"
    picture = "rings"

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all(digits.count(digit) == digit for digit in digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        splits = _splits(cells, geometry)
        sets = _adding_up(min(out.side, len(splits[0])), len(cells))
        out.restrict(cells, reduce(or_, sets, 0))
        if sets:
            out.add_tally(Tally(splits, sets, partial(_self_counts, splits, sets)))
        if len(totals := {sum(digit * digit for digit in digits_of(digits)) for digits in sets}) == 1:
            out.add_sum(cells, (1,) * len(cells), totals.pop())


def _self_counts(splits: list[list[bytes]], sets: tuple[int, ...]) -> list[tuple[bytes, Automaton]]:
    return [
        (b"".join(parts), _absent_or_counted(digit, sets, tuple(map(len, parts))))
        for parts in splits
        for digit in digits_of(reduce(or_, sets))
        # The other splits help only with a digit that nearly every part must hold.
        if parts is splits[0] or digit >= len(parts) - 1
    ]


@lru_cache(maxsize=256)
def _adding_up(highest: int, total: int) -> tuple[int, ...]:
    """Returns the sets of digits that may fill `total` circles: those that add up to `total`."""
    return tuple(digits for count in range(1, highest + 1) for digits in combinations(highest, count, total))


@lru_cache(maxsize=1024)
def _absent_or_counted(digit: int, sets: tuple[int, ...], parts: tuple[int, ...]) -> Automaton:
    """Builds an automaton that accepts `digit` exactly `digit` times, or not at all.

    If the digit is absent, one of the sets without it is in use, so some cell holds such a set's highest
    digit.
    """
    ends, without = set(accumulate(parts)), [digits for digits in sets if not digits & bit(digit)]
    beside = reduce(or_, (digits ^ bit(digit) for digits in sets if digits & bit(digit)))
    instead = reduce(or_, without, 0)
    highest = reduce(or_, (bit(digits.bit_length()) for digits in without), 0)

    def moves(state: _Count | str) -> Iterator[tuple[int, _Count | str]]:
        if state == "start":
            yield from moves((0, 0, False))
            yield from moves("absent")
        elif state == "absent":
            yield from ((instead & ~highest, "absent"), (highest, "replaced"))
        elif isinstance(state, str):
            yield instead, "replaced"
        elif state[1] <= digit:
            yield from _count(state, digit, beside, 1, ends)

    def accepts(state: _Count | str) -> bool:
        return state == "replaced" if isinstance(state, str) else state[1] == digit

    start: _Count | str = "start"
    return unroll(sum(parts), start, moves, accepts)
