"""Drawing the links of a chain as arrows between candidates."""

from __future__ import annotations

from collections.abc import Iterator

from fastsudoku.rendering.shapes import Path, Pen, Point, Shape

RADIUS = 6.6  # of the disc behind a linked candidate
TRUE_DISC, FALSE_DISC = "#c4ecd0", "#d3e3fb"

_STRONG, _WEAK = Pen("#0f7a37", 1.5), Pen("#1f5fbf", 1.2, (4, 2.5))
_HEAD, _SEGMENTS, _BEND = 6, 16, 18


def arrow(source: Point, target: Point, strong: bool) -> Iterator[Shape]:
    """Draws a strong link solid and a weak one dashed. The arrow bends to miss the candidates in between."""
    start, end, pen = complex(*source), complex(*target), _STRONG if strong else _WEAK
    span = end - start
    control = (start + end) / 2 + 1j * span / abs(span) * _BEND
    start, end = (point + RADIUS * _direction(control - point) for point in (start, end))
    shares = [step / _SEGMENTS for step in range(_SEGMENTS + 1)]
    curve = [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in shares]
    back = _HEAD * _direction(control - end)
    head = [end, end + back * (1 + 0.42j), end + back * (1 - 0.42j)]
    yield Path([[(point.real, point.imag) for point in curve]], pen)
    yield Path([[(point.real, point.imag) for point in head]], None, closed=True, fill=pen.colour)


def _direction(vector: complex) -> complex:
    return vector / abs(vector)
