"""Drawing shapes on a PDF page. Colours become greys, so that the page prints in one ink."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from fastsudoku.rendering.shapes import Border, Circle, Path, Pen, Point, Shade, Shape, Strike, Text

_DIGIT_HEIGHT = 0.73  # in ems
_CAPS = {"butt": 0, "round": 1, "square": 2}


@cache
def _grey(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return round((0.299 * red + 0.587 * green + 0.114 * blue) / 255, 3)


class PdfCanvas:
    """Draws shapes with the grid's top left corner at `origin` on the page, where y grows upward."""

    def __init__(self, page: Canvas, origin: Point, scale: float, fonts: tuple[str, str]) -> None:
        self._page, self._origin, self._scale = page, origin, scale
        self._fonts = fonts  # regular and bold

    def draw(self, shapes: Iterable[Shape]) -> None:
        page = self._page
        page.saveState()
        page.translate(*self._origin)
        page.scale(self._scale, self._scale)
        texts: list[Text] = []  # consecutive texts share one PDF text object, which is smaller and faster
        for shape in shapes:
            if isinstance(shape, Text):
                texts.append(shape)
                continue
            self._write(texts)
            texts.clear()
            self._paint(shape)
        self._write(texts)
        page.restoreState()

    def _write(self, texts: Sequence[Text]) -> None:
        if not texts:
            return
        run, style = self._page.beginText(), None
        for (x, y), size, colour, text, bold in texts:
            font = self._fonts[bold]
            if style != (font, size, colour):
                style = font, size, colour
                run.setFont(font, size)
                run.setFillGray(_grey(colour))
            run.setTextOrigin(x - stringWidth(text, font, size) / 2, -y - _DIGIT_HEIGHT * size / 2)
            run.textOut(text)
        self._page.drawText(run)

    def _paint(self, shape: Shape) -> None:
        page = self._page
        match shape:
            case Shade(x, y, width, height, colour):
                page.rect(x, -y - height, width, height, *self._use(None, colour))
            case Border(size, pen):
                page.rect(0, -size, size, size, *self._use(pen, None))
            case Circle((x, y), radius, fill, pen):
                page.circle(x, -y, radius, *self._use(pen, fill))
            case Strike((x, y), size, pen):
                self._paint(Path([[(x - size / 2, y - size / 2), (x + size / 2, y + size / 2)]], pen))
            case Path(lines, pen, closed, fill) if lines:
                path = page.beginPath()
                for (x, y), *rest in lines:
                    path.moveTo(x, -y)
                    for x, y in rest:
                        path.lineTo(x, -y)
                    if closed:
                        path.close()
                page.drawPath(path, *self._use(pen, fill), fillMode=FILL_NON_ZERO)

    def _use(self, pen: Pen | None, fill: str | None) -> tuple[bool, bool]:
        """Sets the pen and the fill colour, and returns whether to stroke and whether to fill."""
        page = self._page
        if fill:
            page.setFillGray(_grey(fill))
        if pen:
            page.setStrokeGray(_grey(pen.colour))
            page.setLineWidth(pen.width)
            page.setLineCap(_CAPS[pen.ends])
            page.setLineJoin(int(pen.ends == "round"))
            page.setDash(list(pen.dashes or ()))
        return bool(pen), bool(fill)
