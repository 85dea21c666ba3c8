"""What the SVG and the booklet share: reading what is to be drawn."""

from __future__ import annotations

import unicodedata
from typing import Any

from fastsudoku.grids import read_puzzle
from fastsudoku.notation import Notation, default_notation, read_text
from fastsudoku.puzzle import Puzzle, new_puzzle


def read_with_notation(puzzle: Any, box: tuple[int, int] | None, symbols: str | None) -> Puzzle:
    """Any kind of puzzle, with the way that it writes its digits."""
    read = read_puzzle(puzzle, box, symbols)
    if isinstance(puzzle, str | bytes | bytearray):
        return read_text(puzzle if isinstance(puzzle, str) else puzzle.decode("utf-8-sig"), box, symbols)
    side = read.geometry.side
    sample = read.restore(bytes(range(1, side + 1)) * side)
    digits = sample[0] if len(sample) == side else sample[:side]
    notation = Notation(digits) if isinstance(digits[0], str) else default_notation(read.geometry, symbols)
    return new_puzzle(read.geometry, read.cells, notation, None if read.marks is None else tuple(read.marks))


def digit_names(grid: Puzzle) -> list[str]:
    """By digit, from 1. Zeros that only pad a number are left off."""
    return ["", *(name.lstrip("0") or name for name in grid.notation.symbols)]


def clean_title(title: str, most: int) -> str:
    """The title as one line, with accents joined to their letters."""
    if not isinstance(title, str):
        raise TypeError(f"title must be a string, not {title!r}")
    if len(title) > most:
        raise ValueError(f"the title has {len(title):,} characters, but at most {most} fit")
    title = unicodedata.normalize("NFC", " ".join(title.split()))
    for character in title:
        if unicodedata.category(character) in ("Cc", "Cs") or character in "\ufffe\uffff":
            raise ValueError(f"the title has U+{ord(character):04X}, which is not a printable character")
    return title
