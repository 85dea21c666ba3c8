"""A pattern: which cells hold clues. It is a byte a cell, 1 for a clue."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import Any, TypeAlias

from fastsudoku.errors import GenerationError
from fastsudoku.geometry import SIDE_BY_SIZE, Geometry

PatternLike: TypeAlias = str | Iterable[Any]

_MARKS = {"x": 1, "X": 1, ".": 0}
_BORDERS = "|+-"


def read_pattern(pattern: PatternLike) -> bytes:
    """From a drawing, or from a mask, flat or in rows, whose clues are true."""
    items: Any = pattern.tolist() if hasattr(pattern, "tolist") else pattern
    if isinstance(items, bytes | bytearray) or not isinstance(items, Iterable):
        raise TypeError(f"pattern must be a drawing of x and ., or a mask, not {type(pattern).__name__}")
    rows = items.splitlines() if isinstance(items, str) else list(items)
    cells = [_read_row(row, number) for number, row in enumerate(rows, 1)]
    mask = b"".join(cells)
    side = SIDE_BY_SIZE.get(len(mask))
    if side is None:
        raise ValueError(f"the pattern has {len(mask)} cells, and a 9×9 grid has 81")
    for number, row in enumerate(cells, 1):
        if len(row) not in (0, 1, side, len(mask)):
            raise ValueError(f"line {number} of the pattern has {len(row)} cells, expected {side}")
    return mask


def _read_row(row: Any, number: int) -> bytes:
    if isinstance(row, str):
        marks = [mark for mark in row if not mark.isspace() and mark not in _BORDERS]
        if unknown := [mark for mark in marks if mark not in _MARKS]:
            raise ValueError(
                f"line {number} of the pattern has {unknown[0]!r}: write x for a clue and . for none"
            )
        return bytes(map(_MARKS.__getitem__, marks))
    if isinstance(row, Iterable):
        return b"".join(_read_row(cell, number) for cell in row)
    return bytes([bool(row)])


def refuse_empty_lines(geometry: Geometry, pattern: bytes) -> None:
    """Two empty lines through the same boxes could trade places in any solution."""
    side = geometry.side
    for kind, width in enumerate(geometry.box):
        lines = geometry.units[kind * side : (kind + 1) * side]
        empty = [number for number, line in enumerate(lines) if not any(pattern[cell] for cell in line)]
        for first, second in combinations(empty, 2):
            if first // width == second // width:
                raise GenerationError(
                    f"{('rows', 'columns')[kind]} {first + 1} and {second + 1} of the pattern are empty, "
                    "so they could trade places in any solution: put a clue in one of them"
                )
