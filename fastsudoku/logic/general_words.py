"""A step at another size or in a variant, in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from fastsudoku.logic.constraint_words import (
    Origin,
    area_name,
    house_name,
    rule_meaning,
    rule_name,
    rules_behind,
)
from fastsudoku.logic.findings import listed
from fastsudoku.logic.general_scale import GeneralTechnique

if TYPE_CHECKING:
    from fastsudoku.puzzle import Puzzle

_MOST_COMBINATIONS_LISTED = 6
_NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), 2))


class Deduction(NamedTuple):
    """`FsGeneralStep`. A digit counts from 0, and a set of them is a mask."""

    technique: int
    score: int
    origins: list[Origin]  # its constraint, or the houses of innies and outies
    placement: tuple[int, int] | None  # the cell and the digit
    removals: list[tuple[int, int]]  # cells and their digits
    cells: list[int]
    digits: int
    total: int


class Telling:
    """The words for one deduction. `cells` and `marks` are the position before it."""

    def __init__(self, puzzle: Puzzle, found: Deduction, cells: bytes, marks: Sequence[int]) -> None:
        self.geometry: Any = puzzle.geometry
        self.symbols = puzzle.notation.symbols
        self.found, self.cells, self.marks = found, cells, marks

    def reason(self) -> str:
        """A clause that "so ..." can follow."""
        return str(getattr(self, f"_{GeneralTechnique(self.found.technique).name.lower()}")())

    def outcome(self) -> str:
        if self.found.placement is not None:
            return f"{self._target()} is {self._placed_digit()}"
        cells_by_digits: dict[int, list[int]] = {}
        for cell, digits in self.found.removals:
            cells_by_digits.setdefault(digits, []).append(cell)
        removals = (f"{self._digits(d)} from {self._names(cells)}" for d, cells in cells_by_digits.items())
        return f"remove {'; '.join(removals)}"

    # The parts of a sentence.

    def _digits(self, mask: int, conjunction: str = "and") -> str:
        return listed((symbol for bit, symbol in enumerate(self.symbols) if mask >> bit & 1), conjunction)

    def _names(self, cells: Iterable[int], conjunction: str = "and") -> str:
        return listed(map(self.geometry.cell_name, cells), conjunction)

    def _states(self, cells: Iterable[int]) -> str:
        """Such as "r1c1 (5) and r1c2 (1 or 3)"."""
        every_digit = (1 << self.geometry.side) - 1
        return listed(
            f"{self._names([cell])} "
            f"({'any digit' if self.marks[cell] == every_digit else self._digits(self.marks[cell], 'or')})"
            for cell in cells
        )

    def _target(self) -> str:
        assert self.found.placement is not None
        return self._names(self.found.placement[:1])

    def _placed_digit(self) -> str:
        assert self.found.placement is not None
        return self.symbols[self.found.placement[1]]

    def _house(self) -> str:
        return house_name(self.geometry, self.found.origins[0])

    def _meaning(self) -> str:
        rules = rules_behind(self.geometry, self.found.origins[0])
        return listed(rule_meaning(self.geometry, rule) for rule in rules)

    def _filled(self) -> list[int]:
        return [cell for cell in self.found.cells if self.cells[cell]]

    def _given_that(self) -> str:
        facts = [f"{self._names([cell])} is {self._digits(self.marks[cell])}" for cell in self._filled()]
        return f", given that {listed(facts)}" if facts else ""

    # The reasons, each named after its technique.

    def _full_house(self) -> str:
        return f"{self._target()} is the last empty cell in {self._house()}"

    def _last_cell(self) -> str:
        return f"{self._meaning()} leaves {self._target()} one digit{self._given_that()}"

    def _hidden_single(self) -> str:
        return f"{self._placed_digit()} has only one place left in {self._house()}"

    def _naked_single(self) -> str:
        return f"every other digit is ruled out of {self._target()}"

    def _rule(self) -> str:
        return f"{self._meaning()} must hold for {self._states(self.found.cells)}"

    _sum = _rule

    def _only_combination(self) -> str:
        [rule] = rules_behind(self.geometry, self.found.origins[0])
        size, digits = len(self.found.cells), self._digits(self.found.digits)
        return f"{rule_name(rule)}, in {_NUMBERS.get(size, size)} cells, is {digits}{self._given_that()}"

    def _combinations(self) -> str:
        written = sum(self.marks[cell] for cell in self._filled())
        digit_sets = self.geometry.primitives.cages[self.found.origins[0][1]][1]
        left = [digits for digits in digit_sets if digits & written == written]
        cells = self._states(self.found.cells)
        if len(left) > _MOST_COMBINATIONS_LISTED:
            return f"{self._meaning()} must fit one of its {len(left)} combinations into {cells}"
        ways = ("+".join(s for bit, s in enumerate(self.symbols) if digits >> bit & 1) for digits in left)
        return f"{self._meaning()} must fit {listed(ways, 'or')} into {cells}"

    def _leftover(self, reason: str) -> str:
        side, houses = self.geometry.side, len(self.found.origins)
        area = f"{area_name(self.geometry, self.found.origins)} must total {houses * side * (side + 1) // 2}"
        return f"{area}, and {reason} {self.found.total} for {self._states(self.found.cells)}"

    def _innies(self) -> str:
        return self._leftover("the cages that lie within leave")

    def _outies(self) -> str:
        return self._leftover("the cages that cover it all have an excess of")

    def _pointing(self) -> str:
        digit, places = self._digits(self.found.digits), self._names(self.found.cells, "or")
        where = f"in {self._house()}, {digit} must go in {places}"
        return f"{where}, which keeps it from any cell that sees them all"

    _claiming = _pointing

    def _cage_pointing(self) -> str:
        return f"every combination that still fits has {self._digits(self.found.digits)}; {self._pointing()}"

    def _naked_set(self) -> str:
        return (
            f"{self._names(self.found.cells)} can hold only {self._digits(self.found.digits)}, "
            f"which keeps those digits out of the rest of {self._house()}"
        )

    def _hidden_set(self) -> str:
        return (
            f"in {self._house()}, the digits {self._digits(self.found.digits)} can go only in "
            f"{self._names(self.found.cells)}, and fill them"
        )

    def _guess(self) -> str:
        cell = self._states(self.found.cells)
        return f"no technique applies; by trial, only {self._placed_digit()} works in {cell}"
