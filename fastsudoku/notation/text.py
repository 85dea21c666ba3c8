"""One puzzle from a text, by the grammar that files are read with."""

from __future__ import annotations

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import geometry_for
from fastsudoku.notation.symbols import default_notation
from fastsudoku.puzzle import Puzzle, new_puzzle

MAX_TEXT = 1 << 16  # a 25×25 grid with a border round every cell takes a tenth of this
# By length, for bare lines that no damage to a 9×9 makes doubtful: the geometry, notation and table of cells.
_BARE = {
    geometry.size: (
        geometry,
        notation,
        bytes([notation.digits.get(chr(byte), 255) for byte in range(128)]) * 2,
    )
    for geometry in map(geometry_for, (4, 6, 9))
    for notation in [default_notation(geometry)]
}


def read_text(text: str, box: tuple[int, int] | None = None, symbols: str | None = None) -> Puzzle:
    """One puzzle, of any size and notation. Raises MalformedPuzzleError, naming the place and the cause."""
    if len(text) in _BARE and box is None and symbols is None and text.isascii():
        geometry, notation, table = _BARE[len(text)]
        cells = text.encode().translate(table)
        if 255 not in cells:
            return new_puzzle(geometry, cells, notation)
    # Imported here, as a plain line needs no grammar and start-up would pay for it.
    from fastsudoku.notation.grammar.single import read_single
    from fastsudoku.notation.reading import Reading
    from fastsudoku.notation.variants import read_variant

    reading = Reading(box, symbols)
    if variant := None if symbols else read_variant(text):
        return variant
    if len(text) > MAX_TEXT:
        raise MalformedPuzzleError(f"{len(text):,} characters are too many for one puzzle")
    return read_single(text, reading)
