"""The keys of f-puzzles JSON, and the types of rule that they stand for. Reader and writer share them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fastsudoku.geometry import boxes_for

Cell = tuple[int, int]  # (row, column) from 0. An outside clue's is just beyond the grid.

FLAGS = {
    "diagonal-": {"type": "diagonal", "direction": "main"},
    "diagonal+": {"type": "diagonal", "direction": "anti"},
    "antiknight": {"type": "anti-knight"},
    "antiking": {"type": "anti-king"},
    "disjointgroups": {"type": "disjoint-groups"},
}
LINES = {
    "thermometer": "thermo",
    "slowthermometer": "slow-thermo",
    "palindrome": "palindrome",
    "betweenline": "between",
    "renban": "renban",
    "whispers": "whisper",
    "regionsumline": "region-sum",
    "entropicline": "entropic",
    "modularline": "modular",
    "nabner": "nabner",
    "doublearrow": "double-arrow",
    "zipperline": "zipper",
}
SETS = {"extraregion": "all-different", "rowindexer": "row-index", "columnindexer": "column-index"}
# The type, and the field that takes the entry's value.
DOTS = {"difference": ("kropki-white", "difference"), "ratio": ("kropki-black", "ratio")}
OUTSIDE = {
    "sandwichsum": ("sandwich", "sum"),
    "xsum": ("x-sum", "sum"),
    "skyscraper": ("skyscraper", "count"),
}
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


def default_regions(side: int) -> list[int]:
    """Each cell's box: the squarest, wider than tall. A prime side has its rows."""
    height, width = max((box for box in boxes_for(side) if box[0] <= box[1]), default=(1, side))
    return [row // height * height + column // width for row in range(side) for column in range(side)]


def neighbours(cell: Cell, side: int) -> Iterator[Cell]:
    row, column = cell
    for other in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)):
        if min(other) >= 0 and max(other) < side:
            yield other


def fortress_pairs(cells: set[Cell], side: int) -> list[tuple[Cell, Cell]]:
    """Each marked cell, with each neighbour that lacks the mark."""
    return [(cell, other) for cell in sorted(cells) for other in neighbours(cell, side) if other not in cells]


def outside_cell(cells: Sequence[Cell], side: int) -> Cell:
    """Where the clue to a row, column or diagonal stands. A lone corner's clue looks across the corner."""
    row, column = cells[0]
    if len(cells) > 1:
        return 2 * row - cells[1][0], 2 * column - cells[1][1]
    return (-1 if row == 0 else side), (1 if column == 0 else side - 2)
