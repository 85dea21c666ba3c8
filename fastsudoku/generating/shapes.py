"""Cells that touch, and the look of a jigsaw's regions."""

from __future__ import annotations

from functools import cache
from operator import ne

from fastsudoku.geometry import Geometry

ORTHOGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))


@cache
def neighbours(side: int, steps: tuple[tuple[int, int], ...] = ORTHOGONAL) -> list[list[int]]:
    """For each cell, the cells that are one step away."""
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
    """Every two cells that share an edge."""
    return [(cell, other) for cell, others in enumerate(neighbours(side)) for other in others if cell < other]


def is_boxy(plain: Geometry, labels: list[int]) -> bool:
    """Whether, from 9×9 up, a border runs right across a jigsaw, or boxes or lines are among its regions."""
    side, (height, width) = plain.side, plain.box
    below = [
        (labels[(row - 1) * side : row * side], labels[row * side :]) for row in range(height, side, height)
    ]
    beside = [(labels[column - 1 :: side], labels[column::side]) for column in range(width, side, width)]
    if side >= 9 and any(all(map(ne, *lines)) for lines in below + beside):
        return True
    return sum(len({labels[cell] for cell in house}) == 1 for house in plain.houses) > side // 8
