"""Checks a part-filled grid against a puzzle's rules, without searching. Games and traces share this."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, cast

from fastsudoku.geometry import Geometry, peers_in

if TYPE_CHECKING:
    from fastsudoku.rules.automaton import Automaton
    from fastsudoku.rules.variant import Variant

# A constraint's cells, and a test of their digits, with 0 for a blank. On filled cells the test is exact.
# With blanks, it fails only if the constraint can no longer hold.
Check = tuple[Sequence[int], Callable[[list[int]], bool]]


@lru_cache(maxsize=16)
def peers_of(geometry: Geometry) -> tuple[tuple[int, ...], ...]:
    """Lists for each cell the cells that must differ from it, by a house, a cage or a chess move."""
    if not geometry.is_variant:
        return geometry.peers
    parts = cast("Variant", geometry).primitives
    return peers_in(geometry.cell_count, [*parts.distinct, *(cage[0] for cage in parts.cages)])


@lru_cache(maxsize=16)
def checks_of(geometry: Geometry) -> list[Check]:
    """Lists a check for each constraint that `peers_of` does not cover."""
    if not geometry.is_variant:
        return []
    parts, side = cast("Variant", geometry).primitives, geometry.side
    restricted = [(cell, mask) for cell, mask in enumerate(parts.allowed) if mask.bit_count() < side]
    return [
        *(((cell,), partial(_fits_set, [mask])) for cell, mask in restricted),
        *((cells, partial(_fits_set, digit_sets)) for cells, digit_sets, _ in parts.cages),
        *((cells, partial(_fits_sum, side, weights, total)) for cells, weights, total in parts.sums),
        *(((first, second), partial(_fits_pair, table)) for first, second, table in parts.pairs),
        *((cells, partial(_fits_automaton, automaton)) for cells, automaton in parts.automata),
    ]


def conflicts_in(geometry: Geometry, grid: bytes) -> list[int]:
    """Lists the cells that repeat a peer's digit, or belong to a filled constraint that does not hold."""
    found = {
        cell
        for cell, peers in enumerate(peers_of(geometry))
        if grid[cell] and any(grid[peer] == grid[cell] for peer in peers)
    }
    for cells, fits in checks_of(geometry):
        digits = [grid[cell] for cell in cells]
        if all(digits) and not fits(digits):
            found.update(cells)
    return sorted(found)


def _fits_set(digit_sets: Sequence[int], digits: list[int]) -> bool:
    """Returns whether the digits all differ, and one of the sets includes them."""
    held = sum(1 << digit >> 1 for digit in set(digits))
    all_differ = held.bit_count() == len(digits) - digits.count(0)
    return all_differ and any(held & digit_set == held for digit_set in digit_sets)


def _fits_sum(side: int, weights: Sequence[int], total: int, digits: list[int]) -> bool:
    bounds = [(w * (digit or 1), w * (digit or side)) for w, digit in zip(weights, digits, strict=True)]
    return sum(map(min, bounds)) <= total <= sum(map(max, bounds))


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
