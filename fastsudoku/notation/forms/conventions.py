"""The conventions of f-puzzles, which later tools follow too. A rule's own key is in its class."""

from __future__ import annotations

from collections.abc import Iterable

from fastsudoku.geometry import boxes_for
from fastsudoku.rules.rule import Cell, Rule

TOOL = "fpuzzles"  # in each rule's `tool_keys`
DIAGONALS = {"main": "diagonal-", "anti": "diagonal+"}
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def default_regions(side: int) -> list[int]:
    """Returns each cell's default box: the squarest that is not tall, or a row if the side is prime."""
    height, width = max((box for box in boxes_for(side) if box[0] <= box[1]), default=(1, side))
    return [row // height * height + column // width for row in range(side) for column in range(side)]


def fortress_pairs(cells: set[Cell], side: int) -> list[tuple[Cell, Cell]]:
    """Pairs each minimum or maximum cell with each of its neighbours that is not one."""
    return [
        ((row, column), other)
        for row, column in sorted(cells)
        for other in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        if min(other) >= 0 and max(other) < side and other not in cells
    ]


def fortresses(signs: Iterable[Rule], side: int) -> tuple[dict[str, set[Cell]], set[tuple[Cell, ...]]]:
    """Finds the "maximum" and "minimum" cells among greater-than signs. Also returns the pairs left over."""
    found, left = {}, {sign.cells for sign in signs}
    kinds = [
        (key, order, _fortress({pair[::order] for pair in left}, side))
        for key, order in (("maximum", 1), ("minimum", -1))
    ]
    # All the cells round a minimum can pass for a maximum, so try the smaller set first.
    for key, order, marked in sorted(kinds, key=lambda kind: len(kind[2])):
        covered = {pair[::order] for pair in fortress_pairs(marked, side)}
        if covered & left:
            found[key] = marked
            left -= covered
    return found, left


def _fortress(pairs: set[tuple[Cell, ...]], side: int) -> set[Cell]:
    """Returns the largest set of cells that the (greater, lesser) pairs make greater than all around it."""
    marked = {divmod(index, side) for index in range(side * side)} - {lesser for _, lesser in pairs}
    while wrong := {pair[0] for pair in fortress_pairs(marked, side) if pair not in pairs}:
        marked -= wrong
    return marked


def ray(start: Cell, step: Cell, side: int) -> list[Cell]:
    """Returns the cells that a clue outside the grid points at."""
    cells = [(start[0] + step[0] * steps, start[1] + step[1] * steps) for steps in range(1, side + 1)]
    return [cell for cell in cells if min(cell) >= 0 and max(cell) < side]
