"""The few constraints that every rule compiles to, and that the back ends know.

Cells are indices in reading order, a byte each. Sets of digits are masks, with bit d-1 for digit d.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations

from fastsudoku.rules.automaton import Automaton
from fastsudoku.rules.digits import bit

MAX_SIZE = 1 << 21  # entries in the tables of one puzzle


class Primitives:
    """A puzzle's constraints, a list of each kind. A back end only reads the lists."""

    __slots__ = ("allowed", "automata", "cages", "distinct", "pairs", "side", "size", "sums")

    def __init__(self, side: int, units: Iterable[bytes]) -> None:
        self.side = side
        self.size = 0
        # The digits that each cell may hold. A puzzle with an empty cell has no solution.
        self.allowed = [(1 << side) - 1] * (side * side)
        # From 2 to `side` cells that all differ: the rows, the columns, the regions, and then others.
        self.distinct = list(units)
        # Cells that all differ, the sets of digits that they may be, and their total, or 0 if it varies.
        self.cages: list[tuple[bytes, tuple[int, ...], int]] = []
        # Cells, each once, their weights, none 0, and a total within their reach. All fit 16 signed bits.
        self.sums: list[tuple[bytes, tuple[int, ...], int]] = []
        # Two cells, and for each digit of the first, the digits that the second may hold.
        self.pairs: list[tuple[int, int, tuple[int, ...]]] = []
        # Cells, of which one may come twice, and the automaton that accepts their digits.
        self.automata: list[tuple[bytes, Automaton]] = []

    def forbid(self) -> None:
        """For a rule that no digits can meet."""
        self.allowed[0] = 0

    def restrict(self, cells: Iterable[int], digits: int) -> None:
        for cell in cells:
            self.allowed[cell] &= digits

    def add_distinct(self, cells: bytes) -> None:
        if len(cells) > self.side:
            self.forbid()
        elif len(cells) > 1:
            self.distinct.append(cells)

    def add_cage(self, cells: bytes, digit_sets: tuple[int, ...], total: int = 0) -> None:
        if digit_sets:
            self.cages.append((cells, digit_sets, total))
        else:
            self.forbid()

    def add_sum(self, terms: Iterable[tuple[int, int]], total: int) -> None:
        """`terms` are cells with their weights. A cell may be in several."""
        merged: dict[int, int] = {}
        for cell, weight in terms:
            merged[cell] = merged.get(cell, 0) + weight
        if 0 in merged.values():
            merged = {cell: weight for cell, weight in merged.items() if weight}
        weights = tuple(merged.values())
        added = sum([weight for weight in weights if weight > 0])
        taken = added - sum(weights)
        if not added - taken * self.side <= total <= added * self.side - taken:
            self.forbid()
        elif weights:
            self._grow(len(weights))
            self.sums.append((bytes(merged), weights, total))

    def add_equal_sums(self, groups: list[bytes]) -> None:
        """Bounds pass best by direct comparison, so a few groups are compared each with each."""
        shortest, *others = groups = sorted(groups, key=len)
        pairs = combinations(groups, 2) if len(groups) <= 5 else ((shortest, other) for other in others)
        for first, second in pairs:
            self.add_sum([(cell, 1) for cell in second] + [(cell, -1) for cell in first], 0)

    def add_pairs(self, pairs: Iterable[tuple[int, int]], supports: tuple[int, ...]) -> None:
        before = len(self.pairs)
        for first, second in pairs:
            if first != second:
                self.pairs.append((first, second, supports))
            else:
                self.allowed[first] &= sum(bit(d) & digits for d, digits in enumerate(supports, 1))
        self._grow((len(self.pairs) - before) * self.side)

    def add_automaton(self, cells: bytes, automaton: Automaton) -> None:
        if automaton.size:
            self._grow(automaton.size)
            self.automata.append((cells, automaton))
        else:
            self.forbid()

    def _grow(self, entries: int) -> None:
        self.size += entries
        if self.size > MAX_SIZE:
            raise OverflowError(f"the puzzle's tables are too large: over {MAX_SIZE:,} entries in all")
