"""The rules that a part-filled grid visibly breaks."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import mul

from fastsudoku.geometry import Geometry, peers_in
from fastsudoku.rules.automaton import Automaton
from fastsudoku.rules.digits import bit
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.variant import Variant


@lru_cache(maxsize=16)
def peers_of(geometry: Geometry) -> tuple[tuple[int, ...], ...]:
    """For each cell, those that cannot hold its digit, by any house, cage or move."""
    if not isinstance(geometry, Variant):
        return geometry.peers
    parts = geometry.primitives
    return peers_in(geometry.cell_count, [*parts.distinct, *(cage[0] for cage in parts.cages)])


def conflicts_in(geometry: Geometry, grid: bytes) -> list[tuple[int, int]]:
    found = {
        cell
        for cell, peers in enumerate(peers_of(geometry))
        if grid[cell] and any(grid[peer] == grid[cell] for peer in peers)
    }
    if isinstance(geometry, Variant):
        found.update(*_broken(geometry.primitives, grid))
    return [divmod(cell, geometry.side) for cell in sorted(found)]


def _broken(parts: Primitives, grid: bytes) -> Iterator[Sequence[int]]:
    """The cells of each constraint that is filled in, and does not hold."""

    def filled(cells: Sequence[int]) -> list[int]:
        digits = [grid[cell] for cell in cells]
        return digits if all(digits) else []

    yield [cell for cell, digit in enumerate(grid) if digit and not parts.allowed[cell] & bit(digit)]
    for first, second, table in parts.pairs:
        if grid[first] and grid[second] and not table[grid[first] - 1] & bit(grid[second]):
            yield first, second
    for cells, digit_sets, _ in parts.cages:
        if (digits := filled(cells)) and sum(map(bit, set(digits))) not in digit_sets:
            yield cells
    for cells, weights, total in parts.sums:
        if (digits := filled(cells)) and sum(map(mul, digits, weights)) != total:
            yield cells
    for cells, automaton in parts.automata:
        if (digits := filled(cells)) and not _accepts(automaton, digits):
            yield cells


def _accepts(automaton: Automaton, digits: list[int]) -> bool:
    states = {0}
    for edges, digit in zip(automaton.layers, digits, strict=True):
        states = {target for source, target, mask in edges if source in states and mask & bit(digit)}
    return bool(states)
