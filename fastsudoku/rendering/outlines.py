"""The plane geometry of cells: their centres, the outlines round them and the lines through them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import atan2, cos, dist, pi, sin

from fastsudoku.rendering.shapes import CELL, Point
from fastsudoku.rules.rule import Cell

# A cell's sides, clockwise from the top: the corner where each starts, and the way that it runs, as (x, y).
_SIDES = (((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1)))
_EDGES = ((-1, 0), (1, 0), (0, -1), (0, 1))
_CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


def centre(*cells: Cell) -> Point:
    rows, columns = zip(*cells, strict=True)
    return CELL * (sum(columns) / len(cells) + 0.5), CELL * (sum(rows) / len(cells) + 0.5)


def touch(one: Cell, other: Cell) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1


def is_straight(cells: Sequence[Cell]) -> bool:
    """Returns whether the cells run side by side in one row to the right, or in one column downward."""
    row, column = cells[0]
    steps = range(len(cells))
    return list(cells) in ([(row, column + step) for step in steps], [(row + step, column) for step in steps])


def pieces(cells: Iterable[Cell], *, by_corners: bool = False) -> list[list[Cell]]:
    """Splits cells into connected pieces, each starting with its top left cell. Corners may connect too."""
    steps = _EDGES + _CORNERS * by_corners
    left, found = set(cells), []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for row, column in piece:
            beside = left & {(row + down, column + right) for down, right in steps}
            piece += sorted(beside)
            left -= beside
        found.append(piece)
    return found


def outline(cells: Iterable[Cell], inset: float) -> list[list[Point]]:
    """Returns closed paths just inside the cells' boundary: clockwise, but anticlockwise round a hole."""
    inside = set(cells)
    edges = {
        (column + x, row + y, dx, dy)
        for row, column in inside
        for (x, y), (dx, dy) in _SIDES
        if (row - dx, column + dy) not in inside
    }
    paths = []
    for x, y, dx, dy in sorted(edges):
        path = []
        while (x, y, dx, dy) in edges:
            edges.remove((x, y, dx, dy))
            x, y = x + dx, y + dy
            # The path keeps the inside on its right, so the two cells ahead decide whether it turns.
            right, left = (_cell_at(x, y, dx - side * dy, dy + side * dx) in inside for side in (1, -1))
            if right and not left:
                continue
            turned = (dy, -dx) if right else (-dy, dx)
            path.append((CELL * x - inset * (dy + turned[1]), CELL * y + inset * (dx + turned[0])))
            dx, dy = turned
        if path:
            paths.append(path)
    return paths


def bridges(cells: Iterable[Cell], inset: float) -> list[list[Point]]:
    """Returns two short lines across each corner where separate pieces touch, to join their outlines."""
    piece_of = {cell: number for number, piece in enumerate(pieces(cells)) for cell in piece}
    found = []
    for (row, column), piece in piece_of.items():
        for right in (-1, 1):
            if piece_of.get((row + 1, column + right), piece) != piece:
                x, y = centre((row, column), (row + 1, column + right))
                near, far = inset, inset + 4
                found += [
                    [(x - right * a, y - b), (x + right * b, y + a)] for a, b in ((near, far), (far, near))
                ]
    return found


def _cell_at(x: int, y: int, dx: int, dy: int) -> Cell:
    """Returns the cell that touches the corner (x, y) in the diagonal direction (dx, dy)."""
    return y + min(dy, 0), x + min(dx, 0)


def toward(start: Point, goal: Point, length: float) -> Point:
    share = length / (dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def around(middle: Point, radius: float, angles: Iterable[float]) -> list[Point]:
    return [(middle[0] + radius * cos(angle), middle[1] + radius * sin(angle)) for angle in angles]


def polygon(middle: Point, radius: float, corners: int) -> list[Point]:
    return around(middle, radius, (2 * pi * corner / corners for corner in range(corners)))


def arrowhead(tail: Point, tip: Point, size: float) -> list[Point]:
    back = atan2(tail[1] - tip[1], tail[0] - tip[0])
    one, other = around(tip, size, (back - 0.65, back + 0.65))
    return [one, tip, other]


def pill(first: Point, last: Point, radius: float) -> list[Point]:
    along = atan2(last[1] - first[1], last[0] - first[0])
    half_turn = [along - pi / 2 + pi * step / 16 for step in range(17)]
    return around(last, radius, half_turn) + around(first, radius, (angle + pi for angle in half_turn))


def bow(start: Point, end: Point) -> list[Point]:
    """Returns a curve from `start` to `end` that avoids the centres of the cells between them."""
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    shares = [step / 16 for step in range(17)]
    bulges = [0.36 * CELL * sin(pi * share) ** 0.7 / dist(start, end) for share in shares[:-1]] + [0]
    return [
        (x + t * dx + bulge * dy, y + t * dy - bulge * dx) for t, bulge in zip(shares, bulges, strict=True)
    ]
