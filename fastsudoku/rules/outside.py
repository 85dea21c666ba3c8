"""Clues outside a row or a column, whose cells start at the clue, and the lunchbox, a sandwich anywhere."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations as pairs_of

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import bit, combinations, digits_of, span
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import Cells, CellsRule, Grid, TotalRule, all_differ

# Up to this many sets of digits, an automaton follows each set, and so knows what the other cells lack.
# Past it, following only the total keeps the automaton small.
_FEW_SETS = 48


@cache
def _whole_lines(side: int) -> frozenset[bytes]:
    rows = [bytes(range(start, start + side)) for start in range(0, side * side, side)]
    columns = [bytes(range(start, side * side, side)) for start in range(side)]
    return frozenset(line[::step] for line in rows + columns for step in (1, -1))


class _OutsideClue(CellsRule):
    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        if cells not in _whole_lines(out.side):
            self._refuse("its cells must be a whole row or column, in order from the clue")
        self.compile_line(cells, out)

    def compile_line(self, cells: bytes, out: Primitives) -> None:
        raise NotImplementedError


def _filling(digits: list[int]) -> int:
    start, end = sorted((digits.index(min(digits)), digits.index(max(digits))))
    return sum(digits[start + 1 : end])


class Sandwich(_OutsideClue, TotalRule, type="sandwich"):
    """The digits between the 1 and the highest digit add up to `sum`."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return _filling(digits) == self.sum

    def compile_line(self, cells: bytes, out: Primitives) -> None:
        out.add_automaton(cells, _sandwich(out.side, out.side, self.sum))


class Lunchbox(TotalRule, type="lunchbox"):
    """The digits differ, and those between the smallest and the largest add up to `sum`."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return all_differ(digits) and _filling(digits) == self.sum

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_distinct(cells)
        if len(cells) > 1:
            out.add_automaton(cells, _sandwich(out.side, len(cells), self.sum))
        elif self.sum != 0:
            out.forbid()


# The crusts still to come, the digits for the filling and for the cells outside, and what the filling lacks.
_Sandwich = tuple[int, int, int, int]


@lru_cache(maxsize=1024)
def _sandwich(side: int, length: int, total: int) -> Automaton:
    """For cells that differ. It guesses the crusts at the start, and the filling too if there are few."""
    fillings = [
        (bit(low) | bit(high), span(low + 1, high - 1), filling)
        for low, high in pairs_of(range(1, side + 1), 2)
        if high - low + 1 >= length
        for count in range(length - 1)
        for shifted in combinations(high - low - 1, count, total - count * low)
        for filling in [shifted << low]
    ]
    by_set = len(fillings) <= _FEW_SETS
    starts = {
        (crusts, filling, inner ^ filling, filling.bit_count()) if by_set else (crusts, inner, inner, total)
        for crusts, inner, filling in fillings
    }

    def moves(state: _Sandwich | None) -> Iterator[tuple[int, _Sandwich | None]]:
        for crusts, inside, outside, lacking in starts if state is None else [state]:
            if crusts.bit_count() != 1:
                yield outside, (crusts, inside, outside, lacking)
                yield from ((bit(d), (crusts ^ bit(d), inside, outside, lacking)) for d in digits_of(crusts))
            elif lacking == 0:
                yield crusts, (0, 0, outside, 0)
            elif by_set:
                yield inside, (crusts, inside, outside, lacking - 1)
            else:
                fitting = (digit for digit in digits_of(inside) if digit <= lacking)
                yield from ((bit(digit), (crusts, inside, outside, lacking - digit)) for digit in fitting)

    return unroll(length, None, moves, lambda state: state is not None and state[0] == 0)


class XSum(_OutsideClue, TotalRule, type="x-sum"):
    """The first X digits add up to `sum`, where X is the first digit."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return sum(digits[: digits[0]]) == self.sum

    def compile_line(self, cells: bytes, out: Primitives) -> None:
        out.add_automaton(cells, _x_sum(out.side, self.sum))


# The cells still to add, the digits for them and for the later cells, and what their total lacks.
_XSum = tuple[int, int, int, int]


@lru_cache(maxsize=512)
def _x_sum(side: int, total: int) -> Automaton:
    every = span(1, side)
    sets = [(x, s) for x in range(1, side + 1) for s in combinations(side, x, total) if s & bit(x)]
    by_set = len(sets) <= _FEW_SETS

    def moves(state: _XSum | None) -> Iterator[tuple[int, _XSum | None]]:
        if state is None:
            for x, digits in sets:
                yield (
                    bit(x),
                    (x - 1, digits ^ bit(x), every ^ digits, 0)
                    if by_set
                    else (x - 1, every, every, total - x),
                )
            return
        count, inside, outside, lacking = state
        if count == 0:
            yield outside, (0, 0, outside, 0)
        elif by_set:
            yield inside, (count - 1, inside, outside, 0)
        else:
            fitting = (digit for digit in digits_of(inside) if combinations(side, count - 1, lacking - digit))
            yield from ((bit(digit), (count - 1, inside, outside, lacking - digit)) for digit in fitting)

    return unroll(side, None, moves, lambda state: True)


class Skyscraper(_OutsideClue, type="skyscraper"):
    """`count` digits are higher than all those before them."""

    count: int

    def __init__(self, cells: Cells, count: int) -> None:
        super().__init__(cells)
        self.__dict__["count"] = self._number("count", count)

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return sum(digit == max(digits[: i + 1]) for i, digit in enumerate(digits)) == self.count

    def compile_line(self, cells: bytes, out: Primitives) -> None:
        out.add_automaton(cells, _skyscraper(out.side, self.count))


@lru_cache(maxsize=256)
def _skyscraper(side: int, count: int) -> Automaton:
    def moves(state: tuple[int, int, int]) -> Iterator[tuple[int, tuple[int, int, int]]]:
        place, highest, seen = state
        if place < highest:  # or else the lower digits are used up
            yield span(1, highest - 1), (place + 1, highest, seen)
        if seen < count:
            yield from ((bit(digit), (place + 1, digit, seen + 1)) for digit in range(highest + 1, side + 1))

    return unroll(side, (0, 0, 0), moves, lambda state: state[2] == count)


class _DigitClue(_OutsideClue):
    digit: int

    def __init__(self, cells: Cells, digit: int) -> None:
        super().__init__(cells)
        self.__dict__["digit"] = self._number("digit", digit)


class HiddenSkyscraper(_DigitClue, type="hidden-skyscraper"):
    """`digit` is the first that is lower than one before it."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return [digit for i, digit in enumerate(digits) if digit < max(digits[: i + 1])][:1] == [self.digit]

    def compile_line(self, cells: bytes, out: Primitives) -> None:
        if 1 <= self.digit < out.side:
            out.add_automaton(cells, _hidden_skyscraper(out.side, self.digit))
        else:
            out.forbid()


@cache
def _hidden_skyscraper(side: int, hidden: int) -> Automaton:
    done = -1  # the state once the hidden digit has come; before that, it is the highest digit so far

    def moves(highest: int) -> Iterator[tuple[int, int]]:
        if highest == done:
            yield span(1, side) ^ bit(hidden), done
            return
        yield from ((bit(digit), digit) for digit in range(highest + 1, side + 1) if digit != hidden)
        if highest > hidden:
            yield bit(hidden), done

    return unroll(side, 0, moves, lambda highest: highest == done)


class NumberedRoom(_DigitClue, type="numbered-room"):
    """The X-th cell holds `digit`, where X is the first digit."""

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return digits[digits[0] - 1] == self.digit

    def compile_line(self, cells: bytes, out: Primitives) -> None:
        out.add_index(cells[0], cells, self.digit)
