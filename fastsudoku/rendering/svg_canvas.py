"""Writing shapes as SVG elements. There are no style sheets or ids, so pictures can share a web page."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import pairwise

from fastsudoku.rendering.shapes import Border, Circle, Path, Pen, Point, Shade, Shape, Strike, Text


def element(shape: Shape) -> str:
    match shape:
        case Text((x, y), size, colour, text, bold):
            # Not every viewer knows dominant-baseline, so the baseline is placed by hand.
            place = f'x="{x:.1f}" y="{y + 0.36 * size:.1f}"'
            style = f'font-size="{size:.3g}" fill="{colour}"' + ' font-weight="bold"' * bold
            return f"<text {place} {style}>{escape(text, quote=False)}</text>"
        case Shade(x, y, width, height, colour):
            return (
                f'<rect x="{_n(x)}" y="{_n(y)}" width="{_n(width)}" height="{_n(height)}" fill="{colour}"/>'
            )
        case Border(size, pen):
            return f'<rect width="{_n(size)}" height="{_n(size)}" fill="none"{_stroke(pen)}/>'
        case Circle((x, y), radius, fill, pen):
            return (
                f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{_n(radius)}" fill="{fill or "none"}"{_stroke(pen)}/>'
            )
        case Strike((x, y), size, pen):
            return f'<path d="M{x - size / 2:.1f} {y - size / 2:.1f}l{_n(size)} {_n(size)}"{_stroke(pen)}/>'
        case Path(lines, pen, closed, fill):
            data = "".join(_path_data(line) + "Z" * closed for line in lines)
            return f'<path d="{data}" fill="{fill or "none"}"{_stroke(pen)}/>'


def _n(number: float) -> str:
    """Formats a number briefly, to at most two decimal places."""
    return f"{round(number, 2):g}"


def _path_data(line: Sequence[Point]) -> str:
    steps = (
        f"H{_n(x)}" if y == last_y else f"V{_n(y)}" if x == last_x else f"L{_n(x)} {_n(y)}"
        for (last_x, last_y), (x, y) in pairwise(line)
    )
    return f"M{_n(line[0][0])} {_n(line[0][1])}{''.join(steps)}"


def _stroke(pen: Pen | None) -> str:
    if pen is None:
        return ""
    style = f' stroke="{pen.colour}"'
    if pen.width != 1:
        style += f' stroke-width="{_n(pen.width)}"'
    if pen.dashes:
        style += f' stroke-dasharray="{_n(pen.dashes[0])} {_n(pen.dashes[1])}"'
    if pen.ends != "butt":
        style += f' stroke-linecap="{pen.ends}"'
    return style + ' stroke-linejoin="round"' * (pen.ends == "round")
