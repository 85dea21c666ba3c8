"""Decodes one-hot arrays, and recognises a samurai among 21×21 grids."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import SIDES
from fastsudoku.status import NO_GRID

NOT_ONE_HOT = "a one-hot cell holds a single 1 among 0s, or only 0s for a blank"


def is_one_hot_shape(shape: tuple[int, ...]) -> bool:
    """True if one puzzle of this shape has an axis each for the row, the column and the digit."""
    return len(shape) == 3 and len(set(shape)) == 1 and shape[0] in SIDES


def one_hot_digits(array: NDArray[Any]) -> NDArray[np.uint8]:
    """Turns the last axis into a digit: 0 for a blank, and NO_GRID for a cell that is not one-hot."""
    ones = (array == 1).view(np.uint8)
    digits = ones @ np.arange(1, array.shape[-1] + 1, dtype=np.uint8)
    is_cell = np.count_nonzero(array, axis=-1) == ones.any(axis=-1)
    return np.where(is_cell, digits, np.uint8(NO_GRID))


def refuse_samurai(cells: ArrayLike, box: tuple[int, int] | None, place: str = "") -> None:
    """Raises for 21×21 numbers with clues of only 1 to 9, and none in the four holes of a samurai."""
    grid = np.asarray(cells)
    if box or grid.size != 21 * 21 or grid.dtype.kind not in "iuf":
        return
    grid, holes = grid.reshape(21, 21), np.zeros((21, 21), bool)
    holes[:6, 9:12] = holes[15:, 9:12] = holes[9:12, :6] = holes[9:12, 15:] = True
    is_clue = (grid >= 1) & (grid <= 9)
    if is_clue.sum() >= 17 and not is_clue[holes].any() and not (grid[~holes] > 9).any():
        raise MalformedPuzzleError(
            f"{place}this is a samurai (five 9×9 grids that overlap), which is not supported: "
            "if it is one 21×21 grid, say so with --box 3x7 or box=(3, 7)"
        )
