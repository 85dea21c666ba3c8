"""Writing a grid as text: one line, bare rows, or rows with box lines."""

from __future__ import annotations

from collections.abc import Sequence

from fastsudoku.geometry import Geometry
from fastsudoku.notation.values import read_value
from fastsudoku.options import one_of
from fastsudoku.puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal

STYLES = ("line", "grid", "pretty")
# The characters of the box lines: the joints of the top, middle and bottom borders, the dash, and the bar.
_ASCII, _UNICODE = ("+++", "+++", "+++", "-", "|"), ("┌┬┐", "├┼┤", "└┴┘", "─", "│")
_GIVEN, _FILLED, _PLAIN = "\x1b[1m", "\x1b[36m", "\x1b[0m"


def format_grid(
    grid: object,
    style: Literal["line", "grid", "pretty"] = "pretty",
    *,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> str:
    """Writes a puzzle or a solution as text, in a form that `solve` can read back.

    Args:
        grid: A classic puzzle or solution of any size, or a `Game`, whose entries are written with its
            givens. Text keeps its own symbols.
        style: "pretty" for rows with box lines, "grid" for bare rows, or "line" for all cells on one line.
        box: The (rows, columns) of a box, where it is not the default for the size.
        symbols: The characters that stand for the digits, in order.

    Returns:
        The text, with `.` for a blank and no final newline.

    Raises:
        MalformedPuzzleError: The grid cannot be read, or is a variant, whose rules the text would lose.
        OptionError: `style` is not one of the three.

    Example:
        >>> import fastsudoku
        >>> print(fastsudoku.format_grid("1..4.4...1..4..1"))
        +-----+-----+
        | 1 . | . 4 |
        | . 4 | . . |
        +-----+-----+
        | . 1 | . . |
        | 4 . | . 1 |
        +-----+-----+
    """
    one_of("style", style, STYLES)
    return write_grid(read_value(grid, box, symbols, entries=True)[0], style)


def write_grid(grid: Puzzle, style: str) -> str:
    # Only the one-line form can show a cell that has no candidates.
    if style == "line" or (grid.marks and not all(grid.marks)):
        return grid.write_line()
    side = grid.geometry.side
    texts = _cell_texts(grid)
    if style == "pretty":
        return _draw(grid.geometry, texts, len(texts[0]), _ASCII)
    separator = " " if grid.marks else grid.notation.separator
    if separator == ",":
        texts = [text.strip() for text in texts]
    return "\n".join(separator.join(texts[top : top + side]).rstrip() for top in range(0, len(texts), side))


def draw_for_terminal(grid: Puzzle, givens: bytes, *, colour: bool, unicode: bool) -> str:
    """Draws a solved puzzle with box lines. With `colour`, givens are bold and other digits cyan."""
    texts = _cell_texts(grid)
    width = len(texts[0])
    if colour:
        texts = [
            f"{_GIVEN if given else _FILLED}{text}{_PLAIN}" for text, given in zip(texts, givens, strict=True)
        ]
    return _draw(grid.geometry, texts, width, _UNICODE if unicode else _ASCII)


def _cell_texts(grid: Puzzle) -> list[str]:
    """Returns the text of each cell, padded to the same width."""
    if grid.marks:
        texts = ["".join(str(bit + 1) for bit in range(9) if mark >> bit & 1) for mark in grid.marks]
        width = max(map(len, texts))
        return [text.ljust(width) for text in texts]
    width = len(grid.notation.symbols[-1])
    return [grid.notation.texts[digit].rjust(width) for digit in grid.cells]


def _draw(geometry: Geometry, texts: Sequence[str], width: int, characters: tuple[str, ...]) -> str:
    top, middle, bottom, dash, bar = characters
    side, (height, across) = geometry.side, geometry.box

    def border(joints: str) -> str:
        return joints[0] + joints[1].join([dash * (across * (width + 1) + 1)] * height) + joints[2]

    lines = []
    for row in range(side):
        if row % height == 0:
            lines.append(border(middle if row else top))
        starts = range(row * side, (row + 1) * side, across)
        lines.append(bar + bar.join(f" {' '.join(texts[start : start + across])} " for start in starts) + bar)
    return "\n".join([*lines, border(bottom)])
