"""Reads the givens of a variant, where the reader of classic grids would fail.

That reader knows no prime sizes. It also guesses a notation from the symbols in use, and a variant may have
too few givens for that.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import Any

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import MAX_SIDE, MIN_SIDE, PRIME_SIDES, Geometry
from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS, Notation, default_notation
from fastsudoku.notation.tokens import split_cells
from fastsudoku.rules.rule import shown

_MAX_TEXT = 1 << 16


def read_standard(givens: Any, side: int | None, symbols: str | None) -> tuple[bytes, Notation] | None:
    """Reads a grid of prime size, or one in the JSON form's digits, where A is 10. Otherwise returns None."""
    if type(givens) is str and symbols is None and givens.isascii():
        found = isqrt(len(givens))
        fits = found * found == len(givens) and MIN_SIDE <= found <= MAX_SIDE and side in (None, found)
        may_be_hex = found == 16 and "0" in givens and "." in givens
        if fits and not may_be_hex:
            table, notation = _standard(found)
            if 255 not in (cells := givens.encode().translate(table)):
                return cells, notation

    tokens = flattened(givens)
    found = isqrt(len(tokens)) if side is None else side
    is_square = found * found == len(tokens)
    if found in PRIME_SIDES and (is_square or (tokens and side)):
        return _read_cells(tokens, Geometry(1, found), symbols)
    if is_square and symbols is None and 9 < found <= MAX_SIDE:
        texts = _standard(found)[1].texts
        if all(isinstance(token, str) and token in texts for token in tokens):
            return _read_cells(tokens, Geometry(1, found), None)
    return None


@cache
def _standard(side: int) -> tuple[bytes, Notation]:
    """Returns a table that maps the JSON form's characters to cells, and others to 255, and its notation."""
    notation = default_notation(Geometry(1, side))
    known = "." + DIGITS_THEN_LETTERS[:side]
    return bytes(known.find("." if byte == ord("0") else chr(byte)) % 256 for byte in range(256)), notation


def _read_cells(tokens: list[Any], geometry: Geometry, symbols: str | None) -> tuple[bytes, Notation]:
    if len(tokens) != geometry.cell_count:
        raise MalformedPuzzleError(f"{len(tokens)} cells, expected {geometry.cell_count}")
    notation = default_notation(geometry, symbols)
    digits: dict[object, int] = {
        key: digit for digit in range(geometry.side + 1) for key in (digit, str(digit))
    }
    digits.update([(None, 0), *notation.digits.items()])
    for cell, token in enumerate(tokens):
        if isinstance(token, bool) or not isinstance(token, str | int | float | None) or token not in digits:
            raise MalformedPuzzleError(
                f"{geometry.cell_name(cell)}: {shown(token)} is not {notation.describe()}"
            )
    return bytes(map(digits.__getitem__, tokens)), notation


def flattened(grid: Any) -> list[Any]:
    """Returns the cells of text, of a flat list or of a list of rows, without checking them."""
    grid = grid.tolist() if hasattr(grid, "tolist") else grid
    if isinstance(grid, str):
        is_grid = len(grid) <= _MAX_TEXT and not any(sign in grid for sign in ":{")  # not a link, nor JSON
        lines = grid.splitlines() if is_grid else []
        return [cell for line in lines for cell in split_cells(line.strip()) if cell]
    if not isinstance(grid, Sequence):
        return []
    return [cell for item in grid for cell in (item if _is_row(item) else [item])]


def _is_row(item: object) -> bool:
    return isinstance(item, list | tuple) or (isinstance(item, str) and len(item) > 2)
