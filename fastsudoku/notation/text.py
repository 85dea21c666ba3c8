"""One puzzle from a text, by the grammar that files are read with."""

from __future__ import annotations

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC
from fastsudoku.notation.symbols import default_notation
from fastsudoku.puzzle import Puzzle, new_puzzle

MAX_TEXT = 1 << 16  # a 25×25 grid with a border round every cell takes a tenth of this
DIGITS = default_notation(CLASSIC)
_CLASSIC_CELLS = bytes(DIGITS.digits.get(chr(byte), 255) for byte in range(256))


def read_text(text: str, box: tuple[int, int] | None = None, symbols: str | None = None) -> Puzzle:
    """One puzzle, of any size and notation. Raises MalformedPuzzleError, naming the place and the cause."""
    if len(text) == 81 and box is None and symbols is None and text.isascii():
        cells = text.encode().translate(_CLASSIC_CELLS)
        if 255 not in cells:
            return new_puzzle(CLASSIC, cells, DIGITS)
    # Imported here, as a plain line needs no grammar and start-up would pay for it.
    from fastsudoku.notation.grammar.single import read_single
    from fastsudoku.notation.reading import Reading
    from fastsudoku.notation.variants import read_variant

    reading = Reading(box, symbols)
    if variant := read_variant(text):
        return variant
    if len(text) > MAX_TEXT:
        raise MalformedPuzzleError(f"{len(text):,} characters are too many for one puzzle")
    return read_single(text, reading)
