"""The symmetries that a pattern of clues can have."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Literal, TypeAlias

Symmetry: TypeAlias = Literal[
    "rotational", "quarter", "mirror", "flip", "both-mirrors", "diagonal", "dihedral", "random"
]
Orbits: TypeAlias = tuple[tuple[int, ...], ...]

# Where a move sends a row and a column. `last` is the side less one.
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
    """The sets of cells that are clues, or blanks, together."""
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
    """The numbers of clues that whole orbits can make up."""
    sums = 1
    for orbit in orbits_of(side, symmetry):
        sums |= sums << len(orbit)
    return tuple(count for count in range(side * side + 1) if sums >> count & 1)
