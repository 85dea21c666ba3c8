"""Finds a rule that the givens alone rule out, for the message of a puzzle with no solution.

This only propagates, in plain Python. So it takes a bounded time, and is the same on every back end.
"""

from __future__ import annotations

from fastsudoku.backends.propagators import Constraint, constraints_of
from fastsudoku.geometry import Geometry
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import Rule
from fastsudoku.rules.variant import Variant

_MOST_ENTRIES = 50_000  # Larger tables than this would take tens of milliseconds for each round.
_ROUNDS = 4


def find_culprit(geometry: Geometry, givens: bytes | bytearray) -> tuple[Rule, str] | None:
    """Returns the first rule that cannot hold beside the givens, and a clause that says so, or None."""
    if not isinstance(geometry, Variant) or geometry.primitives.size > _MOST_ENTRIES:
        return None
    start = geometry.marks_of(givens)
    for house in geometry.houses:
        taken = sum({1 << givens[cell] >> 1 for cell in house})
        for cell in house:
            start[cell] &= -1 if givens[cell] else ~taken
    for rule in geometry.rules:
        own = Primitives(geometry.side, [])
        rule.compile(rule.indices(rule.cells, geometry), geometry, own)
        groups = [*own.distinct, *(cage[0] for cage in own.cages)]
        name = f"the {rule.describe()}" if rule.describe() != rule.type else f"the {rule.type} rule"
        if not all(own.allowed):
            return rule, f"no digits can meet {name}"
        for group in groups:
            holders: dict[int, int] = {}
            for cell in filter(givens.__getitem__, group):
                if (other := holders.setdefault(givens[cell], cell)) != cell:
                    cells = f"{geometry.cell_name(other)} and {geometry.cell_name(cell)}"
                    return rule, f"{cells} are both {givens[cell]}, which breaks {name}"
        constraints = [(group, _differ) for group in groups] + constraints_of(own)
        # If the houses alone leave a cell with no digit, no rule is to blame for that.
        if all(start) and _fails(list(map(int.__and__, start, own.allowed)), constraints):
            return rule, f"{name} cannot be met" + " with these givens" * any(givens)
    return None


def _differ(candidates: list[int]) -> list[int]:
    """Removes each cell's only digit from the other cells."""
    singles = [digits for digits in candidates if digits.bit_count() == 1]
    taken = sum(set(singles))
    return [digits & ~taken | (digits if singles.count(digits) == 1 else 0) for digits in candidates]


def _fails(candidates: list[int], constraints: list[Constraint]) -> bool:
    """Returns whether a few rounds of propagation leave some cell with no digit."""
    for _ in range(_ROUNDS):
        before = candidates.copy()
        for cells, propagator in constraints:
            if not all(held := [candidates[cell] for cell in cells]):
                return True
            for cell, digits in zip(cells, propagator(held), strict=True):
                candidates[cell] &= digits
        if candidates == before:
            break
    return not all(candidates)
