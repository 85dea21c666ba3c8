"""The pages of a booklet. Lengths are in points, and y grows up the page."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from fastsudoku.geometry import Geometry
from fastsudoku.logic.scale import LEVELS
from fastsudoku.rendering.fonts import bundled_font, font_for
from fastsudoku.rendering.pictures import digit_names

if TYPE_CHECKING:
    from fastsudoku.rendering.booklet import Entry, Style

_MARGIN = 50  # enough for a binding on either side
_HEAD, _FOOT = 46, 14  # within the margins
_INK, _MUTED, _THIN_LINE, _SHADE = 0.0, 0.35, 0.45, 0.9  # greys, so that one ink prints it
_DIGIT_HEIGHT = 0.73  # in ems

# Columns and rows of grids on a page, by their number.
_ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3), 12: (3, 4)}


class Frame(NamedTuple):
    """A grid's square. Its label stands above it."""

    left: float
    bottom: float
    size: float
    label_size: float


def draw_booklet(entries: Sequence[Entry], style: Style) -> bytes:
    pages = _Pages(entries, style)
    if style.cover:
        pages.draw_cover()
    pages.draw_section("Puzzles", pages.puzzles_per_page, solved=False)
    if style.answers:
        pages.draw_section("Answers", pages.answers_per_page, solved=True)
    return pages.finish()


def _fit(text: str, font: str, width: float, height: float, largest: float) -> tuple[float, list[str]]:
    """The largest size at which the text wraps into the room, and its lines."""
    size = largest
    while True:
        lines = simpleSplit(text, font, size, width)
        if 1.2 * size * len(lines) <= height and all(
            stringWidth(line, font, size) <= width for line in lines
        ):
            return size, lines
        size *= 0.96


class _Pages:
    def __init__(self, entries: Sequence[Entry], style: Style) -> None:
        self.entries, self.style = entries, style
        self.width, self.height = style.page_size
        self.regular, self.bold = bundled_font(bold=False), bundled_font(bold=True)
        self.title_font = font_for(style.title, "the title", style.font, bold=True)
        symbols = "".join(sorted({c for entry in entries for name in digit_names(entry.grid) for c in name}))
        own_font = None if symbols.isascii() else style.font
        self.digit_font, self.given_font = (
            font_for(symbols, "symbols", own_font, bold=b) for b in (False, True)
        )

        largest_side = max(entry.grid.geometry.side for entry in entries)
        self.puzzles_per_page = style.per_page or (4 if largest_side <= 9 else 2 if largest_side <= 16 else 1)
        self.answers_per_page = 12 if largest_side <= 9 else 6 if largest_side <= 16 else 2
        self.first_answer_page = style.cover + ceil(len(entries) / self.puzzles_per_page) + 1

        self.output = BytesIO()
        self.canvas = Canvas(
            self.output, style.page_size, initialFontName=self.regular, invariant=True, lang="en"
        )
        self.canvas.setTitle(style.title)
        self.canvas.setCreator("fastsudoku")
        self.canvas.setAuthor("")
        self.canvas.setSubject("Sudoku puzzles")

    def finish(self) -> bytes:
        self.canvas.save()
        return self.output.getvalue()

    def draw_cover(self) -> None:
        middle, room = self.width / 2, self.width - 3 * _MARGIN
        size, lines = _fit(self.style.title, self.title_font, room, 150, 44)
        baseline = 0.73 * self.height
        self._use(self.title_font, size, _INK)
        for number, line in enumerate(lines, 1):  # from the top, as a screen reader will take them
            self.canvas.drawCentredString(middle, baseline + 1.2 * size * (len(lines) - number), line)

        count = len(self.entries)
        levels = [level for level in LEVELS if any(entry.level == level for entry in self.entries)]
        parts = [f"{count:,} puzzle{'s' * (count > 1)}", " to ".join(dict.fromkeys(levels[:1] + levels[-1:]))]
        self._use(self.regular, 15, _MUTED)
        self.canvas.drawCentredString(middle, baseline - 40, "  ·  ".join(filter(None, parts)))

        frame = Frame(middle - 150, baseline - 385, 300, 0)
        self._draw_grid(self.entries[0], frame, solved=False, shaded=True)
        self._use(self.regular, 11, _MUTED)
        rule = "Fill the grid so that every row, column and box holds each digit once."
        self.canvas.drawCentredString(middle, frame.bottom - 44, rule)
        self.canvas.showPage()

    def draw_section(self, name: str, per_page: int, *, solved: bool) -> None:
        self.canvas.bookmarkPage(name)
        self.canvas.addOutlineEntry(name, name)
        for _, page in groupby(enumerate(self.entries), lambda item: item[0] // per_page):
            self._draw_head_and_foot(name)
            for (index, entry), frame in zip(page, self._frames(per_page), strict=False):
                self._draw_label(index, entry, frame, solved=solved)
                self._draw_grid(entry, frame, solved=solved, shaded=solved)
            self.canvas.showPage()

    def _frames(self, per_page: int) -> Iterator[Frame]:
        columns, rows = _ARRANGEMENTS[per_page]
        label_size = {1: 15, 2: 12, 12: 8}.get(per_page, 10.5)
        label, gap = 1.6 * label_size, 2.4 * label_size
        width, height = self.width - 2 * _MARGIN, self.height - 2 * _MARGIN - _HEAD - _FOOT
        size = min((width - gap * (columns - 1)) / columns, (height - gap * (rows - 1)) / rows - label)
        spare_across = (width - columns * size - gap * (columns - 1)) / (columns + 1)
        spare_down = (height - rows * (size + label) - gap * (rows - 1)) / (rows + 1)
        for row in range(rows):
            top = self.height - _MARGIN - _HEAD - spare_down - row * (label + size + gap + spare_down)
            for column in range(columns):
                left = _MARGIN + spare_across + column * (size + gap + spare_across)
                yield Frame(left, top - label - size, size, label_size)

    def _use(self, font: str, size: float, grey: float) -> None:
        self.canvas.setFont(font, size)
        self.canvas.setFillGray(grey)

    def _draw_head_and_foot(self, section: str) -> None:
        canvas, right, baseline = self.canvas, self.width - _MARGIN, self.height - _MARGIN - 14
        size, lines = _fit(self.style.title, self.title_font, right - _MARGIN - 70, 30, 17)
        self._use(self.title_font, size, _INK)
        for number, line in enumerate(lines, 1):
            canvas.drawString(_MARGIN, baseline + 1.2 * size * (len(lines) - number), line)
        self._use(self.regular, 11, _MUTED)
        canvas.drawRightString(right, baseline, section)
        canvas.setStrokeGray(_INK)
        canvas.setLineWidth(0.6)
        canvas.line(_MARGIN, baseline - 9, right, baseline - 9)
        self._use(self.regular, 9, _MUTED)
        canvas.drawCentredString(self.width / 2, _MARGIN - 18, f"– {canvas.getPageNumber()} –")

    def _draw_label(self, index: int, entry: Entry, frame: Frame, *, solved: bool) -> None:
        canvas, size = self.canvas, frame.label_size
        baseline, right = frame.bottom + frame.size + 0.65 * size, frame.left + frame.size
        self._use(self.bold, size, _INK)
        canvas.drawString(frame.left, baseline, f"Puzzle {index + 1}")
        if self.style.answers and not solved:
            page = self.first_answer_page + index // self.answers_per_page
            self._use(self.regular, 0.62 * size, _MUTED)
            canvas.drawRightString(right, frame.bottom - 1.05 * size, f"Answer on page {page}")
        if entry.level is None:
            return
        radius, pitch = 0.24 * size, 0.68 * size
        self._use(self.regular, 0.9 * size, _MUTED)
        canvas.drawRightString(right - len(LEVELS) * pitch - radius, baseline, entry.level.capitalize())
        canvas.setStrokeGray(_INK)
        canvas.setFillGray(_INK)
        canvas.setLineWidth(0.05 * size)
        for dot in range(len(LEVELS)):
            x = right - radius - pitch * (len(LEVELS) - 1 - dot)
            canvas.circle(x, baseline + 0.32 * size, radius, fill=dot <= list(LEVELS).index(entry.level))

    def _draw_grid(self, entry: Entry, frame: Frame, *, solved: bool, shaded: bool) -> None:
        canvas, grid = self.canvas, entry.grid
        side, names = grid.geometry.side, digit_names(grid)
        pitch = frame.size / side
        size = pitch * (0.6 if len(names[-1]) == 1 else 0.48)
        corners = [
            (frame.left + column * pitch, frame.bottom + (side - 1 - row) * pitch)
            for row in range(side)
            for column in range(side)
        ]
        canvas.setFillGray(_SHADE)
        for (x, y), given in zip(corners, grid.cells, strict=True):
            if given and shaded:
                canvas.rect(x, y, pitch, pitch, stroke=0, fill=1)
        self._draw_lines(grid.geometry, frame)

        text = canvas.beginText()
        text.setFillGray(_INK)
        for (x, y), given, digit in zip(
            corners, grid.cells, entry.solution if solved else grid.cells, strict=True
        ):
            if digit:
                font = self.given_font if given and solved else self.digit_font
                width = stringWidth(names[digit], font, size)
                text.setFont(font, size)
                text.setTextOrigin(x + (pitch - width) / 2, y + (pitch - _DIGIT_HEIGHT * size) / 2)
                text.textOut(names[digit])
        canvas.drawText(text)

    def _draw_lines(self, geometry: Geometry, frame: Frame) -> None:
        canvas, side = self.canvas, geometry.side
        xs = [frame.left + frame.size * line / side for line in range(side + 1)]
        ys = [frame.bottom + frame.size * line / side for line in range(side + 1)]
        thick = 0.6 + frame.size / 210
        canvas.setStrokeGray(_THIN_LINE)
        canvas.setLineWidth(thick / 4)
        canvas.grid(xs, ys)
        canvas.setStrokeGray(_INK)
        canvas.setLineWidth(thick)
        canvas.grid(xs[:: geometry.box[1]], ys[:: geometry.box[0]])
        canvas.setLineWidth(1.25 * thick)
        canvas.rect(frame.left, frame.bottom, frame.size, frame.size)
