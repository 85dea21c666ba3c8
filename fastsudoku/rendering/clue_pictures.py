"""Pictures of the clues between two cells, and of those outside the grid."""

from __future__ import annotations

from typing import Any

from fastsudoku.notation.forms.fpuzzles.keys import outside_cell
from fastsudoku.rendering.outlines import Cell, arrowhead, centre, polygon, toward
from fastsudoku.rendering.shapes import WHITE, Circle, Path, Pen, Point, Text
from fastsudoku.rendering.sketch import Layer, Sketch

_CLUE_SIZE, _CLUE_PITCH = 18, 36


def _on_edge(sketch: Sketch, cells: tuple[Cell, Cell]) -> Point:
    """The middle of the edge between two cells, or beside the marks that are there."""
    x, y = centre(*cells)
    shift = (0, 14, -14)[sketch.take(("edge", x, y)) % 3]
    return (x, y + shift) if cells[0][0] == cells[1][0] else (x + shift, y)


def dot(sketch: Sketch, rule: Any) -> None:
    ink, place = sketch.theme.ink, _on_edge(sketch, rule.cells)
    is_white = rule.type == "kropki-white"
    number, usual = (rule.difference, 1) if is_white else (rule.ratio, 2)
    radius = 5.5 if number == usual else 7
    sketch.add(Layer.MARKS, Circle(place, radius, WHITE if is_white else ink, Pen(ink, 1.2)))
    if number != usual:
        sketch.add(Layer.MARKS, Text(place, 10, ink if is_white else WHITE, str(number), bold=True))


def xv(sketch: Sketch, rule: Any) -> None:
    place = _on_edge(sketch, rule.cells)
    letter = Text(place, 15, sketch.theme.ink, rule.type.upper(), bold=True)
    sketch.add(Layer.MARKS, Circle(place, 8, WHITE), letter)


def greater_than(sketch: Sketch, rule: Any) -> None:
    x, y = place = _on_edge(sketch, rule.cells)
    (row, column), (lesser_row, lesser_column) = rule.cells
    dx, dy = 4 * (lesser_column - column), 4 * (lesser_row - row)
    sign = arrowhead((x - dx, y - dy), (x + dx, y + dy), 9.5)
    pen = Pen(sketch.theme.ink, 1.7, ends="round")
    sketch.add(Layer.MARKS, Circle(place, 7.5, WHITE), Path([sign], pen))


def little_killer(sketch: Sketch, rule: Any) -> None:
    cell, ink = outside_cell(rule.cells, sketch.side), sketch.theme.ink
    sketch.take(("outside", cell))
    place, corner = centre(cell), centre(cell, rule.cells[0])
    is_crowded = sketch.little_killers[cell] > 1
    size, start = (13, 13) if is_crowded else (_CLUE_SIZE, 19)
    tail, tip = toward(corner, place, start), toward(corner, place, 4)
    if is_crowded:  # two clues share the cell, so each moves to the side of its arrow
        x, y = toward(place, corner, 18)
        place = (x, place[1]) if cell[0] in (-1, sketch.side) else (place[0], y)
    sketch.add(Layer.MARKS, Path([[tail, tip], arrowhead(tail, tip, 6)], Pen(ink, 1.4, ends="round")))
    sketch.add(Layer.MARKS, Text(place, size, ink, str(rule.sum)))
    sketch.make_room(place, 14)


def outside_clue(sketch: Sketch, rule: Any) -> None:
    """Each kind has its own frame. Several at one end stand one behind another."""
    cell, ink = outside_cell(rule.cells, sketch.side), sketch.theme.ink
    distance = 46 + _CLUE_PITCH * sketch.take(("outside", cell))
    x, y = place = toward(centre(rule.cells[0]), centre(cell), distance)
    if rule.type in ("hidden-skyscraper", "numbered-room"):
        text = sketch.names[rule.digit] if 0 < rule.digit <= sketch.side else str(rule.digit)
    else:
        text = str(rule.count if rule.type == "skyscraper" else rule.sum)
    pen = Pen(sketch.theme.pencil, 1)
    frames = {
        "skyscraper": [(x - 13, y - 14), (x + 13, y - 14), (x + 13, y + 14), (x - 13, y + 14)],
        "hidden-skyscraper": polygon(place, 17, 4),
        "numbered-room": polygon(place, 16, 6),
    }
    if rule.type == "x-sum":
        sketch.add(Layer.MARKS, Circle(place, 16, None, pen))
    elif rule.type in frames:
        sketch.add(Layer.MARKS, Path([frames[rule.type]], pen, closed=True))
    sketch.add(Layer.MARKS, Text(place, _CLUE_SIZE if len(text) < 3 else 14, ink, text))
    sketch.make_room(place, 18)
