"""A board whose candidates also obey a variant's rules, as far as the filled cells can tell."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from fastsudoku.geometry import peers_in
from fastsudoku.rules.automaton import Automaton
from fastsudoku.rules.variant import Variant
from fastsudoku.tracing.searches import Board

Check = Callable[[list[int]], bool]  # of a constraint's digits, with 0 for a blank


class VariantBoard(Board):
    def __init__(self, geometry: Variant, cells: bytes) -> None:
        super().__init__(geometry, cells)
        compiled, side = geometry.primitives, geometry.side
        self.peers = peers_in(len(cells), [*compiled.distinct, *(cage for cage, _, _ in compiled.cages)])
        self._allowed = compiled.allowed
        self._checks: list[list[tuple[Sequence[int], Check]]] = [[] for _ in cells]
        self._add((cage, partial(_fits_cage, sets)) for cage, sets, _ in compiled.cages)
        self._add(
            (terms, partial(_fits_sum, side, weights, total)) for terms, weights, total in compiled.sums
        )
        self._add(((first, second), partial(_fits_pair, table)) for first, second, table in compiled.pairs)
        self._add((line, partial(_fits_automaton, automaton)) for line, automaton in compiled.automata)

    def _add(self, constraints: Iterable[tuple[Sequence[int], Check]]) -> None:
        for cells, check in constraints:
            for cell in set(cells):
                self._checks[cell].append((cells, check))

    def candidates(self, cell: int) -> list[int]:
        return [digit for digit in super().candidates(cell) if self._fits(cell, digit)]

    def _fits(self, cell: int, digit: int) -> bool:
        return bool(self._allowed[cell] >> digit - 1 & 1) and all(
            check([digit if other == cell else self.cells[other] for other in cells])
            for cells, check in self._checks[cell]
        )


def _fits_cage(digit_sets: Sequence[int], digits: list[int]) -> bool:
    held = sum(1 << digit >> 1 for digit in set(digits))
    return any(held & digit_set == held for digit_set in digit_sets)


def _fits_sum(side: int, weights: Sequence[int], total: int, digits: list[int]) -> bool:
    terms = [(w * (digit or 1), w * (digit or side)) for w, digit in zip(weights, digits, strict=True)]
    return sum(map(min, terms)) <= total <= sum(map(max, terms))


def _fits_pair(table: Sequence[int], digits: list[int]) -> bool:
    first, second = digits
    rows = table[first - 1 : first] if first else table
    return any(row >> second - 1 & 1 if second else row for row in rows)


def _fits_automaton(automaton: Automaton, digits: list[int]) -> bool:
    states = {0}
    for edges, digit in zip(automaton.layers, digits, strict=True):
        wanted = 1 << digit - 1 if digit else -1
        states = {target for source, target, mask in edges if source in states and mask & wanted}
    return bool(states)
