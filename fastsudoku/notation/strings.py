"""Writes many grids as a string each."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from fastsudoku.notation import default_notation
from fastsudoku.notation.batches import read_many

if TYPE_CHECKING:
    from fastsudoku.notation.kinds import BatchLike, Box

_PIECE = 1 << 10  # grids to convert at once, few enough that their text stays in the cache


def to_lines(grids: BatchLike, *, box: Box | None = None, symbols: str | None = None) -> list[str]:
    """Writes each grid of a batch as one line, with dots for blanks.

    Args:
        grids: An array of grids, or any other batch that `solve_many` takes. A `Game` is written with its
            entries.
        box: The (rows, columns) of a box, where it is not the default for the size.
        symbols: The characters that stand for the digits, in order, where they are not the usual ones.

    Returns:
        A string for each grid, which is "" if the grid is malformed or is a row of 255s.

    Raises:
        MalformedPuzzleError: If an array has the wrong shape, or a puzzle has rules, which a line would
            lose.
        WrongTypeError: If `grids` is one grid, or is not iterable.

    Example:
        >>> import fastsudoku
        >>> import numpy as np
        >>> fastsudoku.to_lines(np.array([[1, 0, 0, 2] + [0] * 12, [255] * 16]))
        ['1..2............', '']
    """
    rows = read_many(grids, box, symbols, entries=True)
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
