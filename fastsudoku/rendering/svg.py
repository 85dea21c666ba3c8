"""A grid as an SVG picture.

Styles are attributes, and nothing has an id, so any number of pictures can share a page.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil, sqrt
from textwrap import wrap
from typing import TYPE_CHECKING, Any
from unicodedata import east_asian_width

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.grids import read_grid
from fastsudoku.puzzle import Puzzle
from fastsudoku.rendering.pictures import clean_title, digit_names, read_with_notation

if TYPE_CHECKING:
    from fastsudoku.grids import PuzzleLike
    from fastsudoku.logic.steps import Step

_CELL = 48
_MARGIN = 8
_LABELS = 18  # the room for row and column numbers
_CAPTION_SIZE, _CAPTION_LINE = 15, 21
_MAX_TITLE = 1000
_FONTS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"
_INK, _THIN_LINE, _FILLED, _PENCIL = "#1b1f27", "#aab1bd", "#1f5fbf", "#5c6573"
_PATTERN_CELL, _PLACED_CELL, _PLACED, _REMOVED_DISC, _REMOVED = (
    "#fff2c2",
    "#d5f2dc",
    "#0f7a37",
    "#ffd9d6",
    "#c2261b",
)


def to_svg(
    puzzle: PuzzleLike,
    *,
    solution: PuzzleLike | bool | None = None,
    candidates: bool = False,
    step: Step | None = None,
    title: str | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> str:
    """The text of an SVG picture of the puzzle.

    `solution` is a grid to write into the blanks, or True to solve the puzzle. `candidates` pencils in
    what each blank could hold. `step`, from `explain` or `hint`, shows the position before that step, with
    its pattern in yellow, its placements in green and its eliminations in red. `title` is a caption.
    """
    grid = read_with_notation(puzzle, box, symbols)
    geometry = grid.geometry
    heading = "" if title is None else clean_title(title, _MAX_TITLE)
    caption = " — ".join(filter(None, [heading, str(step or "")]))
    cells, marks = grid.cells, grid.marks
    if step is not None:
        cells, marks = _position_before(step, grid), tuple(step.candidates)
    elif candidates and marks is None:
        marks = _candidates(geometry, cells)
    if solution is not None and solution is not False:
        cells = _solution(puzzle, solution, grid, symbols)

    drawing = _Drawing(grid)
    if step is not None:
        drawing.highlight(step)
    drawing.write_digits(cells, marks)
    return drawing.finish(caption, numbered=step is not None)


def _candidates(geometry: Geometry, cells: bytes) -> tuple[int, ...]:
    digits = set(range(1, geometry.side + 1))
    free = (digits.difference(cells[peer] for peer in peers) for peers in geometry.peers)
    return tuple(sum(1 << digit - 1 for digit in left) for left in free)


def _position_before(step: Step, grid: Puzzle) -> bytes:
    if not hasattr(step, "eliminations"):
        raise TypeError(f"step must be a Step from explain() or hint(), not {type(step).__name__}")
    if grid.geometry is not CLASSIC:
        raise ValueError("steps are for 9×9 grids only")
    cells = read_grid(step.grid).cells
    for cell, (given, digit) in enumerate(zip(grid.cells, cells, strict=True)):
        if given and digit and given != digit:
            raise ValueError(f"the step is from another puzzle: it has {digit} at {CLASSIC.cell_name(cell)}")
    return cells


def _solution(puzzle: Any, solution: Any, grid: Puzzle, symbols: str | None) -> bytes:
    geometry = grid.geometry
    if solution is True:
        from fastsudoku.solving.single import solve

        solution = solve(puzzle, box=geometry.box, symbols=symbols)
    try:
        cells = read_grid(solution, geometry.box, symbols).cells
    except MalformedPuzzleError as error:
        raise MalformedPuzzleError(f"the solution: {error}") from None
    for cell, (given, digit) in enumerate(zip(grid.cells, cells, strict=True)):
        if given and given != digit:
            raise ValueError(f"the solution does not keep the given at {geometry.cell_name(cell)}")
    return cells


def _text(x: float, y: float, size: float, colour: str, text: str, *, bold: bool = False) -> str:
    """Text centred on (x, y). Not every viewer knows dominant-baseline, so the baseline is placed by hand."""
    weight = ' font-weight="bold"' if bold else ""
    place = f'x="{x:.1f}" y="{y + 0.36 * size:.1f}"'
    return f'<text {place} font-size="{size:.3g}" fill="{colour}"{weight}>{escape(text, quote=False)}</text>'


class _Drawing:
    """Elements from back to front, with the grid's top left corner at (0, 0)."""

    def __init__(self, grid: Puzzle) -> None:
        self.geometry, self.givens, self.names = grid.geometry, grid.cells, digit_names(grid)
        self.side = grid.geometry.side
        self.marks_across = ceil(sqrt(self.side))
        self.mark_pitch = (_CELL - 4) / self.marks_across
        self.scale = 1.0 if len(self.names[-1]) == 1 else 0.8
        self.placed: dict[int, int] = {}
        self.removed: set[tuple[int, int]] = set()
        self.elements: list[str] = []

    def highlight(self, step: Step) -> None:
        self.placed = {row * self.side + column: digit for row, column, digit in step.placements}
        self.removed = {(row * self.side + column, digit) for row, column, digit in step.eliminations}
        shades = {row * self.side + column: _PATTERN_CELL for row, column in step.cells}
        for cell, colour in (shades | dict.fromkeys(self.placed, _PLACED_CELL)).items():
            y, x = (_CELL * index for index in divmod(cell, self.side))
            self.elements.append(f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{colour}"/>')

    def write_digits(self, cells: bytes, marks: Sequence[int] | None) -> None:
        size = 0.6 * _CELL * self.scale
        for cell, digit in enumerate(cells):
            y, x = (_CELL * (index + 0.5) for index in divmod(cell, self.side))
            if cell in self.placed:
                self.elements.append(_text(x, y, size, _PLACED, self.names[self.placed[cell]], bold=True))
            elif digit:
                is_given = self.givens[cell] != 0
                colour = _INK if is_given else _FILLED
                self.elements.append(_text(x, y, size, colour, self.names[digit], bold=is_given))
            elif marks is not None:
                self.elements += self._pencilmarks(cell, x, y, marks[cell])

    def _pencilmarks(self, cell: int, middle_x: float, middle_y: float, mark: int) -> Iterator[str]:
        across, pitch = self.marks_across, self.mark_pitch
        down = ceil(self.side / across)
        size = min(13, 0.82 * pitch * self.scale)
        for digit in range(1, self.side + 1):
            if not mark >> digit - 1 & 1:
                continue
            row, column = divmod(digit - 1, across)
            x, y = middle_x + pitch * (column - (across - 1) / 2), middle_y + pitch * (row - (down - 1) / 2)
            if (cell, digit) not in self.removed:
                yield _text(x, y, size, _PENCIL, self.names[digit])
                continue
            # Struck through as well as red, for those who cannot tell the colours apart.
            yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="7.2" fill="{_REMOVED_DISC}"/>'
            yield _text(x, y, size, _REMOVED, self.names[digit], bold=True)
            yield f'<path d="M{x - 5:.1f} {y - 5:.1f}l10 10" stroke="{_REMOVED}" stroke-width="0.9"/>'

    def _lines(self) -> Iterator[str]:
        span, (height, width) = self.side * _CELL, self.geometry.box

        def path(every_row: int, every_column: int) -> str:
            rows = "".join(f"M0 {y}H{span}" for y in range(every_row * _CELL, span, every_row * _CELL))
            return rows + "".join(
                f"M{x} 0V{span}" for x in range(every_column * _CELL, span, every_column * _CELL)
            )

        yield f'<path d="{path(1, 1)}" fill="none" stroke="{_THIN_LINE}"/>'
        yield f'<path d="{path(height, width)}" fill="none" stroke="{_INK}" stroke-width="2"/>'
        yield f'<rect width="{span}" height="{span}" fill="none" stroke="{_INK}" stroke-width="3"/>'

    def _numbers(self) -> Iterator[str]:
        for line in range(self.side):
            middle = _CELL * (line + 0.5)
            yield _text(middle, -12, 10, _PENCIL, f"c{line + 1}")
            yield _text(-13, middle, 10, _PENCIL, f"r{line + 1}")

    def finish(self, caption: str, *, numbered: bool) -> str:
        span = self.side * _CELL
        lines = _wrap_caption(caption, span)
        inset = _MARGIN + _LABELS * numbered
        width = inset + span + _MARGIN
        height = width + (8 + _CAPTION_LINE * len(lines) if lines else 0)
        area = f'width="{width}" height="{height}"'
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" {area} viewBox="{-inset} {-inset} {width} {height}"'
                f' role="img" font-family="{_FONTS}" text-anchor="middle">',
                f"<title>{escape(caption or f'{self.side}×{self.side} Sudoku', quote=False)}</title>",
                f'<rect x="{-inset}" y="{-inset}" {area} fill="#fff"/>',
                *self.elements,
                *self._lines(),
                *(self._numbers() if numbered else ()),
                *(
                    _text(span / 2, span + _CAPTION_LINE * number, _CAPTION_SIZE, _INK, line)
                    for number, line in enumerate(lines, 1)
                ),
                "</svg>\n",
            ]
        )


def _wrap_caption(caption: str, span: int) -> list[str]:
    """The viewer picks the font, so widths are a generous guess."""
    ems = sum(1.05 if east_asian_width(c) in "WF" else 0.75 if c.isupper() else 0.56 for c in caption)
    return wrap(caption, int(span * len(caption) / (ems * _CAPTION_SIZE))) if caption else []
