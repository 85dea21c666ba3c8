"""Reads one puzzle from a string, with the same grammar as a file."""

from __future__ import annotations

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import geometry_for
from fastsudoku.notation.symbols import default_notation
from fastsudoku.puzzle import Puzzle, new_puzzle

MAX_TEXT = 1 << 16  # a 25×25 grid with a border round every cell takes a tenth of this
# The geometry, notation and translation table for a bare line of 16, 36 or 81 cells. A line of 64 is left to
# the grammar, since it may be a 9×9 that was cut short.
_BARE = {
    geometry.cell_count: (
        geometry,
        notation,
        bytes([notation.digits.get(chr(byte), 255) for byte in range(128)]) * 2,
    )
    for geometry in map(geometry_for, (4, 6, 9))
    for notation in [default_notation(geometry)]
}


def read_text(text: str, box: tuple[int, int] | None = None, symbols: str | None = None) -> Puzzle:
    """Reads one puzzle of any size and notation, or raises MalformedPuzzleError."""
    bare = text if len(text) in _BARE else _without_spacing(text)
    if len(bare) in _BARE and box is None and symbols is None and bare.isascii():
        geometry, notation, table = _BARE[len(bare)]
        cells = bare.encode().translate(table)
        if 255 not in cells:
            return new_puzzle(geometry, cells, notation)
    # Imported here, as a plain line needs no grammar and start-up would pay for it.
    from fastsudoku.notation.cell_reader import CellReader
    from fastsudoku.notation.forms import read_variant
    from fastsudoku.notation.grammar.one_puzzle import read_one_puzzle

    reader = CellReader(box, symbols)
    if variant := read_variant(text, box, symbols):
        return variant
    if len(text) > MAX_TEXT:
        raise MalformedPuzzleError(f"{len(text):,} characters are too many for one puzzle")
    return read_one_puzzle(text, reader)


def _without_spacing(text: str) -> str:
    """Joins the cells of a line or a square grid that are bare or one space apart. Otherwise returns ""."""
    rows = text.splitlines() if len(text) < 200 else []
    rows = [row[::2] if row[1::2].isspace() else row for row in map(str.strip, rows)]
    cells = "".join(rows)
    is_even = len(rows) == 1 or set(map(len, rows)) == {len(rows)}
    return cells if is_even and "\t" not in text and not cells.strip("0123456789.") else ""
