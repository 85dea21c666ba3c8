"""Cells that touch, and the look of a jigsaw's regions."""

from __future__ import annotations

from functools import cache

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


def is_boxy(plain: Geometry, jigsaw: Geometry) -> bool:
    """Whether boxes or lines are left among the regions or, from 9×9 up, a border runs across the grid."""
    side, (height, width) = plain.side, plain.box
    regions = [frozenset(region) for region in jigsaw.regions]
    if len({*map(frozenset, plain.units)}.intersection(regions)) > side // 8:
        return True
    spans = [
        ({cell // side // height for cell in region}, {cell % side // width for cell in region})
        for region in regions
    ]
    return side >= 9 and any(
        not any({band - 1, band} <= span[axis] for span in spans)
        for axis, bands in enumerate((width, height))
        for band in range(1, bands)
    )
