"""Planting a rare technique in a solution: the cells that must be blank, and the clues that it rests on."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from fastsudoku.generating.draws import Draws
from fastsudoku.geometry import CLASSIC

Plant = tuple[set[int], set[int]]  # the blanks, and the clues


def _fish(size: int, solution: bytes, draws: Draws) -> Plant:
    """A digit's places in some rows are kept to as many columns, by filling the rest of those rows.
    Lines that share a box would mostly give the same eliminations by an easier step."""
    while True:
        digit, rows = draws.between(1, 9), draws.shuffled(range(9))[:size]
        columns = [solution.index(digit, 9 * row) % 9 for row in rows]
        if all(len({line // 3 for line in lines}) == 3 for lines in (rows, columns)):
            break
    blanks = {9 * row + column for row in rows for column in columns}
    blanks |= {cell for cell, held in enumerate(solution) if held == digit}
    return blanks, {cell for row in rows for cell in CLASSIC.houses[row]} - blanks


def _hidden_quad(solution: bytes, draws: Draws) -> Plant:
    """An empty box, from a row and a column of which four digits are barred."""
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
