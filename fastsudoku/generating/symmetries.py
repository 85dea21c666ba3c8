"""The symmetries that a pattern of clues can have."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Literal, TypeAlias

Symmetry: TypeAlias = Literal[
    "rotational", "quarter", "mirror", "flip", "both-mirrors", "diagonal", "dihedral", "random"
]
Orbits: TypeAlias = tuple[tuple[int, ...], ...]

# Each move maps a (row, column) to another. `last` is the index of the last row.
_MOVES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "rotational": lambda row, column, last: (last - row, last - column),
    "quarter": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "flip": lambda row, column, last: (last - row, column),
    "diagonal": lambda row, column, last: (column, row),
}

# The moves that generate each symmetry.
SYMMETRIES = {name: (name,) for name in _MOVES} | {
    "both-mirrors": ("mirror", "flip"),
    "dihedral": ("mirror", "quarter"),
}


@cache
def orbits_of(side: int, symmetry: str | None) -> Orbits:
    """Returns the orbits: the sets of cells that the symmetry makes all clues or all blanks."""
    moves = [_MOVES[name] for name in SYMMETRIES[symmetry]] if symmetry else []
    orbits = set()
    for cell in range(side * side):
        orbit = [divmod(cell, side)]
        for place in orbit:
            orbit += {move(*place, side - 1) for move in moves}.difference(orbit)
        orbits.add(tuple(sorted(row * side + column for row, column in orbit)))
    return tuple(sorted(orbits))


@cache
def clue_counts(side: int, symmetry: str | None) -> tuple[int, ...]:
    """Returns, in ascending order, the numbers of clues that whole orbits can add up to."""
    sums = 1  # bit n is set if some of the orbits so far have n cells in all
    for orbit in orbits_of(side, symmetry):
        sums |= sums << len(orbit)
    return tuple(count for count in range(side * side + 1) if sums >> count & 1)
