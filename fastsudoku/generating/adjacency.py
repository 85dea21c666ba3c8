"""Which cells touch, and whether a jigsaw's regions look too regular."""

from __future__ import annotations

from functools import cache
from operator import ne

from fastsudoku.geometry import Geometry

ORTHOGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))


@cache
def neighbours(side: int, steps: tuple[tuple[int, int], ...] = ORTHOGONAL) -> list[list[int]]:
    """Returns, for each cell, the cells that are one of `steps` away."""
    inside = range(side)
    return [
        [
            (row + down) * side + column + across
            for down, across in steps
            if row + down in inside and column + across in inside
        ]
        for row in inside
        for column in inside
    ]


@cache
def borders(side: int) -> list[tuple[int, int]]:
    """Returns every pair of cells that share an edge."""
    return [(cell, other) for cell, others in enumerate(neighbours(side)) for other in others if cell < other]


def is_boxy(plain: Geometry, labels: list[int]) -> bool:
    """Whether a jigsaw looks too like the plain grid.

    It does if over an eighth of its regions are boxes, rows or columns. From 9×9 up, it also does if a border
    between bands or stacks still runs right across the grid.
    """
    side, (height, width) = plain.side, plain.box
    below = [
        (labels[(row - 1) * side : row * side], labels[row * side :]) for row in range(height, side, height)
    ]
    beside = [(labels[column - 1 :: side], labels[column::side]) for column in range(width, side, width)]
    if side >= 9 and any(all(map(ne, *lines)) for lines in below + beside):
        return True
    return sum(len({labels[cell] for cell in house}) == 1 for house in plain.houses) > side // 8
