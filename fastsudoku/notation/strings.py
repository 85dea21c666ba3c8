"""Many grids to a string each."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastsudoku.notation import default_notation
from fastsudoku.notation.batches import read_many

if TYPE_CHECKING:
    from fastsudoku.notation.kinds import BatchLike, Box

_PIECE = 1 << 10  # grids, whose text stays in the cache


def to_lines(grids: BatchLike, *, box: Box | None = None, symbols: str | None = None) -> list[str]:
    """Each grid of an array, or of any batch, as a line with dots for blanks. What is no grid gives ""."""
    rows = read_many(grids, box, symbols)
    side, size = rows.geometry.side, rows.geometry.cell_count
    notation = default_notation(rows.geometry, symbols)
    lines: list[str] = []
    for start in range(0, rows.count, _PIECE):
        cells = np.frombuffer(rows.part(start, start + _PIECE), np.uint8).reshape(-1, size)
        missing = np.flatnonzero(cells.max(axis=1) > side).tolist() if cells.max() > side else []
        text = notation.write_line((np.minimum(cells, side) if missing else cells).tobytes())
        lines += [text[first : first + size] for first in range(0, len(text), size)]
        for row in missing:
            lines[start + row] = ""
    for index, puzzle in rows.others.items():
        lines[index] = puzzle.write_line()
    return lines
