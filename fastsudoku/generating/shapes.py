"""Cells that touch: neighbours, connected sets, and the regions of a jigsaw."""

from __future__ import annotations

from functools import cache

from fastsudoku.generating.draws import Draws
from fastsudoku.geometry import Geometry

ORTHOGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0))
DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))

_ROUNDS = 5  # of offering a swap to every two regions that touch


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


class Regions:
    """Regions as bitboards, whose rows are a bit apart so that a shift never wraps round."""

    def __init__(self, geometry: Geometry) -> None:
        side = geometry.side
        self.stride = side + 1
        self.bits = [1 << cell + cell // side for cell in range(geometry.size)]
        self.cells = [list(region) for region in geometry.regions]
        self.boards = [sum(self.bits[cell] for cell in region) for region in self.cells]
        self.plain = {sum(self.bits[cell] for cell in unit) for unit in geometry.units}

    def spread(self, board: int) -> int:
        return board | board << 1 | board >> 1 | board << self.stride | board >> self.stride

    def is_shapely(self, board: int) -> bool:
        """Whether it is connected, is no box or line, and has a 2×2 block for a body unless it is small."""
        pairs = board & board >> 1
        if board in self.plain or (board.bit_count() > 6 and not pairs & pairs >> self.stride):
            return False
        reached, before = board & -board, 0
        while reached != before:
            reached, before = self.spread(reached) & board, reached
        return reached == board

    def try_swap(self, first: int, second: int, solution: bytes, draws: Draws) -> None:
        """Trades two cells that hold the same digit, so that the solution stays one."""
        ours, theirs = self.boards[first], self.boards[second]
        near_ours, near_theirs = self.spread(ours), self.spread(theirs)
        offered = {solution[cell]: cell for cell in self.cells[first] if self.bits[cell] & near_theirs}
        swaps = [
            (offered[solution[cell]], cell)
            for cell in self.cells[second]
            if self.bits[cell] & near_ours and solution[cell] in offered
        ]
        for given, taken in draws.shuffled(swaps):
            both = self.bits[given] | self.bits[taken]
            if self.is_shapely(ours ^ both) and self.is_shapely(theirs ^ both):
                self.boards[first], self.boards[second] = ours ^ both, theirs ^ both
                self.cells[first][self.cells[first].index(given)] = taken
                self.cells[second][self.cells[second].index(taken)] = given
                return

    def touching(self) -> list[tuple[int, int]]:
        return [
            (first, second)
            for first, near in enumerate(map(self.spread, self.boards))
            for second in range(first)
            if near & self.boards[second]
        ]


def jigsaw_regions(geometry: Geometry, solution: bytes, draws: Draws) -> list[int] | None:
    """The region of each cell, in a layout that `solution` fits. None if it stayed too like the boxes."""
    regions = Regions(geometry)
    for _ in range(_ROUNDS):
        for first, second in draws.shuffled(regions.touching()):
            regions.try_swap(first, second, solution, draws)
    if len(regions.plain.intersection(regions.boards)) > geometry.side // 8:
        return None
    labels = [0] * geometry.size
    for label, cells in enumerate(regions.cells):
        for cell in cells:
            labels[cell] = label
    return labels
