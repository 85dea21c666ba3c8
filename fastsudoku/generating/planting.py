"""Planting a rare technique: choosing cells of a solution to blank and to keep, so that it may apply."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from fastsudoku.generating.draws import Draws
from fastsudoku.geometry import CLASSIC

Plant = tuple[set[int], set[int]]  # the cells that must be blank, and those that must be clues


def _fish(size: int, solution: bytes, draws: Draws) -> Plant:
    """Confines a digit in `size` rows to as many columns, by making clues of the rest of those rows.

    The rows span all three bands and the columns all three stacks. Otherwise an easier step would usually
    make the same eliminations.
    """
    while True:
        digit, rows = draws.between(1, 9), draws.shuffled(range(9))[:size]
        columns = [solution.index(digit, 9 * row) % 9 for row in rows]
        if all(len({line // 3 for line in lines}) == 3 for lines in (rows, columns)):
            break
    blanks = {9 * row + column for row in rows for column in columns}
    blanks |= {cell for cell, held in enumerate(solution) if held == digit}
    return blanks, {cell for row in rows for cell in CLASSIC.houses[row]} - blanks


def _hidden_quad(solution: bytes, draws: Draws) -> Plant:
    """Empties a box, and keeps the clues that bar four digits from one row and one column of the box."""
    row, column = draws.below(9), draws.below(9)
    box = set(CLASSIC.houses[18 + row // 3 * 3 + column // 3])
    cross = {*CLASSIC.houses[row], *CLASSIC.houses[9 + column]}
    digits = {solution[cell] for cell in box - cross}
    return box, {cell for cell in cross if solution[cell] in digits}


PLANTS: dict[str | None, Callable[[bytes, Draws], Plant]] = {
    "swordfish": partial(_fish, 3),
    "jellyfish": partial(_fish, 4),
    "hidden quad": _hidden_quad,
}
