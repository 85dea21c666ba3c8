"""A puzzle as shapes: its rules, its digits and its grid. SVG and PDF both draw these."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import ceil, sqrt
from typing import TYPE_CHECKING, Any

from fastsudoku.rendering import area_pictures, arrows, clue_pictures, line_pictures
from fastsudoku.rendering.outlines import centre
from fastsudoku.rendering.shapes import (
    CELL,
    Border,
    Circle,
    Path,
    Pen,
    Point,
    Shade,
    Shape,
    Strike,
    Text,
    Theme,
)
from fastsudoku.rendering.sketch import Layer, Sketch
from fastsudoku.rules.display import cell_names, line_style, rule_name

if TYPE_CHECKING:
    from fastsudoku.logic.steps import Step
    from fastsudoku.puzzle import Puzzle

_PATTERN_CELL, _PLACED_CELL, _PLACED = "#fff2c2", "#d5f2dc", "#0f7a37"
_REMOVED_DISC, _REMOVED = "#ffd9d6", "#c2261b"

# A rule that is not here, and is no coloured line, has no picture: it is only named in the caption.
_PICTURES: dict[str, Callable[[Sketch, Any], None]] = {
    "diagonal": line_pictures.diagonal,
    "windoku": area_pictures.windoku,
    "all-different": area_pictures.extra_region,
    "cage": area_pictures.cage,
    "sum": area_pictures.sum_cage,
    "lunchbox": area_pictures.lunchbox,
    "equal-sums": area_pictures.groups,
    "same-digits": area_pictures.groups,
    "clone": area_pictures.clone,
    "quadruple": area_pictures.quadruple,
    "odd": area_pictures.parity,
    "even": area_pictures.parity,
    "counting-circles": area_pictures.counting_circles,
    "column-index": area_pictures.index,
    "row-index": area_pictures.index,
    "kropki-white": clue_pictures.dot,
    "kropki-black": clue_pictures.dot,
    "x": clue_pictures.xv,
    "v": clue_pictures.xv,
    "greater-than": clue_pictures.greater_than,
    "thermo": line_pictures.thermo,
    "slow-thermo": line_pictures.thermo,
    "arrow": line_pictures.arrow,
    "between": line_pictures.between,
    "double-arrow": line_pictures.between,
    "lockout": line_pictures.lockout,
    "little-killer": clue_pictures.little_killer,
    "sandwich": clue_pictures.outside_clue,
    "x-sum": clue_pictures.outside_clue,
    "skyscraper": clue_pictures.outside_clue,
    "hidden-skyscraper": clue_pictures.outside_clue,
    "numbered-room": clue_pictures.outside_clue,
}
# Every player knows these by their picture, so the caption need not name them.
_WELL_KNOWN = {
    "diagonal",
    "cage",
    "thermo",
    "arrow",
    "little-killer",
    "odd",
    "even",
    "quadruple",
    "candidates",
}
_WELL_KNOWN |= {"kropki-white", "kropki-black", "x", "v", "greater-than"}
_FIRST = ("thermo", "slow-thermo", "little-killer")  # these cannot give way to others; coloured lines go last
_MAX_CUSTOM_NAMES = 4


def digit_names(puzzle: Puzzle) -> list[str]:
    """By digit, from 1. Zeros that only pad a number are left off."""
    return ["", *(name.lstrip("0") or name for name in puzzle.notation.symbols)]


class Drawing:
    def __init__(self, puzzle: Puzzle, theme: Theme) -> None:
        self.puzzle, self.theme, self.side = puzzle, theme, puzzle.geometry.side
        self._rules: Sequence[Any] = puzzle.rules  # each type has its own fields
        self.names = digit_names(puzzle)
        self.sketch = _sketch_rules(puzzle, theme, self.names)
        self.margins = self.sketch.margins
        self._scale = 1.0 if len(self.names[-1]) == 1 else 0.8
        self._placed: dict[int, int] = {}
        self._removed: set[tuple[int, int]] = set()
        self._linked: dict[tuple[int, int], str] = {}  # the colours of a chain's candidates

    def key(self) -> list[str]:
        """For a caption: the rules that the picture does not show, or that it could be mistaken about."""
        names = []
        customs = [rule for rule in self._rules if rule.type == "custom"]
        for rule in self._rules:
            name, style = rule_name(rule, self.side), line_style(rule, self.side)
            if style:
                name += f" ({style.colour_name if self.theme.in_colour else style.tag})"
            elif rule.type == "lockout":
                name += f" of {rule.difference}"
            elif rule.type == "custom" and len(customs) > _MAX_CUSTOM_NAMES:
                name = f"{len(customs)} custom rules"
            elif rule.type == "custom":
                name += f" at {cell_names(rule.cells)}"
            if rule.type not in _WELL_KNOWN:
                names.append(name)
        return list(dict.fromkeys(names + self.sketch.notes))

    def shade_givens(self, colour: str) -> None:
        self._shade({cell: colour for cell, digit in enumerate(self.puzzle.cells) if digit})

    def highlight(self, step: Step) -> None:
        self._placed = {row * self.side + column: digit for row, column, digit in step.placements}
        self._removed = {(row * self.side + column, digit) for row, column, digit in step.eliminations}
        pattern = {row * self.side + column: _PATTERN_CELL for row, column in step.cells}
        self._shade(pattern | dict.fromkeys(self._placed, _PLACED_CELL))
        for source, target, strong in step.links:
            ends = [(row * self.side + column, digit) for row, column, digit in (source, target)]
            for end, holds in zip(ends, (not strong, strong), strict=True):
                self._linked.setdefault(end, arrows.TRUE_DISC if holds else arrows.FALSE_DISC)
            self.sketch.add(Layer.MARKS, *arrows.arrow(self._spot(*ends[0]), self._spot(*ends[1]), strong))

    def _shade(self, colours: dict[int, str]) -> None:
        for cell, colour in colours.items():
            row, column = divmod(cell, self.side)
            self.sketch.add(Layer.TINTS, Shade(CELL * column, CELL * row, CELL, CELL, colour))

    def shapes(self, cells: bytes, marks: Sequence[int] | None = None) -> Iterator[Shape]:
        """From back to front, with these digits, and these pencilmarks in the blanks."""
        for layer in self.sketch.layers[: Layer.MARKS]:
            yield from layer
        yield from self._digits(cells, marks)
        yield from self._grid()
        yield from self.sketch.layers[Layer.MARKS]

    def _digits(self, cells: bytes, marks: Sequence[int] | None) -> Iterator[Shape]:
        theme = self.theme
        size = theme.digit_size * CELL * self._scale * (0.9 if self.sketch.label_ends else 1)
        pencilled = {} if marks is None else dict(enumerate(marks))
        for rule in self._rules:
            for row, column in rule.cells if rule.type == "candidates" else ():
                cell, mark = row * self.side + column, sum(1 << digit - 1 for digit in set(rule.digits))
                pencilled[cell] = pencilled.get(cell, mark) & mark
        for cell, digit in enumerate(cells):
            if cell in self._placed and not self._linked:  # a chain's arrows need the marks
                yield Text(self._centre(cell), size, _PLACED, self.names[self._placed[cell]], bold=True)
            elif digit and self.puzzle.cells[cell]:
                yield Text(self._centre(cell), size, theme.ink, self.names[digit], theme.bold_givens)
            elif digit:
                yield Text(self._centre(cell), size, theme.filled, self.names[digit])
            elif cell in pencilled:
                yield from self._pencilmarks(cell, pencilled[cell])

    def _centre(self, cell: int) -> Point:
        return centre(divmod(cell, self.side))

    def _mark_layout(self) -> tuple[int, float, float]:
        """How many marks go across a cell, their pitch, and how far they move down."""
        across = ceil(sqrt(self.side))
        pitch = (CELL - 4) / across
        if self.sketch.cage_depths or self.sketch.label_ends:  # keep clear of outlines and totals
            return across, 0.68 * pitch, 4
        return across, pitch, 0

    def _spot(self, cell: int, digit: int) -> Point:
        (across, pitch, drop), (x, y) = self._mark_layout(), self._centre(cell)
        down, (row, column) = ceil(self.side / across), divmod(digit - 1, across)
        return x + pitch * (column - (across - 1) / 2), y + drop + pitch * (row - (down - 1) / 2)

    def _pencilmarks(self, cell: int, mark: int) -> Iterator[Shape]:
        size = min(13, 0.82 * self._mark_layout()[1] * self._scale)
        for digit in range(1, self.side + 1):
            if not mark >> digit - 1 & 1:
                continue
            place = self._spot(cell, digit)
            if (cell, digit) in self._linked:
                yield Circle(place, arrows.RADIUS, self._linked[cell, digit])
            if (cell, digit) not in self._removed:
                yield Text(place, size, self.theme.pencil, self.names[digit])
                continue
            # Struck through as well as red, for those who cannot tell the colours apart.
            yield Circle(place, 7.2, _REMOVED_DISC)
            yield Text(place, size, _REMOVED, self.names[digit], bold=True)
            yield Strike(place, 10, Pen(_REMOVED, 0.9))

    def _grid(self) -> Iterator[Shape]:
        geometry, theme = self.puzzle.geometry, self.theme
        yield Path(self._rulings(1, 1), theme.cell_lines)
        if geometry.labels is not None:
            yield Path(list(self._region_borders()), theme.border._replace(ends="square"))
        elif geometry.regions:
            yield Path(self._rulings(*geometry.box), theme.box_lines)
        yield Border(self.side * CELL, theme.border)

    def _rulings(self, height: int, width: int) -> list[list[Point]]:
        span = self.side * CELL
        across: list[list[Point]] = [[(0, y), (span, y)] for y in range(height * CELL, span, height * CELL)]
        return across + [[(x, 0), (x, span)] for x in range(width * CELL, span, width * CELL)]

    def _region_borders(self) -> Iterator[list[Point]]:
        region_of = self.puzzle.geometry.region_of
        for cell, region in enumerate(region_of):
            row, column = divmod(cell, self.side)
            x, y = CELL * column, CELL * row
            if row and region != region_of[cell - self.side]:
                yield [(x, y), (x + CELL, y)]
            if column and region != region_of[cell - 1]:
                yield [(x, y), (x, y + CELL)]


def _sketch_rules(puzzle: Puzzle, theme: Theme, names: Sequence[str]) -> Sketch:
    sketch = Sketch(puzzle, theme, names)
    if puzzle.geometry.labels is not None:
        area_pictures.scattered_regions(sketch)
    for rule in sorted(
        puzzle.rules, key=lambda rule: (rule.type not in _FIRST) + bool(line_style(rule, sketch.side))
    ):
        if line_style(rule, sketch.side):
            line_pictures.coloured_line(sketch, rule)
        elif rule.type in _PICTURES:
            _PICTURES[rule.type](sketch, rule)
    return sketch
