"""Many puzzles, as an array or any iterable, to one block of cells and back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC, SIDE_BY_SIZE, Geometry, geometry_for, geometry_of_box
from fastsudoku.notation import BLANKS
from fastsudoku.notation.values import check_shape_options, read_value
from fastsudoku.puzzle import Puzzle
from fastsudoku.status import NO_GRID

# Whole-array steps go in pieces of this many puzzles, to stay in cache and to let Ctrl-C in.
_PIECE = 1 << 13

_CELL_OF_CHARACTER = bytes(
    0 if chr(code) in BLANKS else code - ord("0") if chr(code) in "123456789" else NO_GRID
    for code in range(256)
)
_CHARACTER_OF_CELL = b".123456789".ljust(256, b"?")


class PuzzleBlock:
    """A batch as a block (see backends.protocol). A malformed row has a byte above the side.

    `others` holds the puzzles of a list that do not fit the block: those of another size than most,
    and pencilmarks. Their rows are NO_GRID.
    """

    def __init__(
        self,
        geometry: Geometry,
        cells: NDArray[np.uint8],
        restore: Callable[[Any], Any],
        others: dict[int, Puzzle] | None = None,
        restores: dict[int, Callable[[bytes], Any]] | None = None,
    ) -> None:
        self.geometry = geometry
        self.block = cells.reshape(-1).data
        self.restore = restore  # from a block of as many rows: an array of the input's shape, or a list
        self.others = others or {}
        self.restores = restores or {}  # for each of the others

    def __len__(self) -> int:
        return len(self.block) // self.geometry.size

    def part(self, start: int, end: int) -> memoryview:
        return self.block[start * self.geometry.size : end * self.geometry.size]


def read_many(puzzles: Any, box: tuple[int, int] | None = None, symbols: str | None = None) -> PuzzleBlock:
    check_shape_options(box, symbols)
    items = as_sequence(puzzles)
    return _read_items(items, box, symbols) if isinstance(items, list) else _read_array(items, box)


def _read_array(array: NDArray[Any], box: tuple[int, int] | None) -> PuzzleBlock:
    shape = array.shape
    if array.ndim == 2 and shape[1] in SIDE_BY_SIZE:
        geometry = geometry_for(SIDE_BY_SIZE[shape[1]], box)
    elif array.ndim == 3 and shape[1] == shape[2]:
        geometry = geometry_for(shape[1], box)
    elif shape == (0,):
        geometry = geometry_of_box(box) if box else CLASSIC
    else:
        raise MalformedPuzzleError(
            f"the array has shape {shape}, but a batch of 9×9 puzzles has shape (N, 81) or (N, 9, 9)"
        )
    array = np.asarray(np.ma.filled(array, 0) if hasattr(array, "mask") else array)
    if array.dtype == np.uint8 and array.flags.c_contiguous:
        cells = array
    else:
        cells = np.empty(shape, np.uint8)
        for start in range(0, len(array), _PIECE):
            cells[start : start + _PIECE] = _without_wrapping(array[start : start + _PIECE], geometry.side)
    return PuzzleBlock(geometry, cells, lambda block: np.frombuffer(block, np.uint8).reshape(shape))


def _without_wrapping(values: NDArray[Any], side: int) -> NDArray[Any]:
    """`values`, with NO_GRID for each that a cast to a byte might change into a digit."""
    if values.dtype.kind != "f" and values.min() >= 0 and values.max() <= side:
        return values
    is_digit = (values >= 0) & (values <= side) & (np.floor(values) == values)
    return np.where(is_digit, values, np.int16(NO_GRID))


def as_sequence(puzzles: Any) -> list[Any] | NDArray[Any]:
    """An array of numbers as it is, and any other batch as a list."""
    if isinstance(puzzles, np.ndarray) and puzzles.dtype.kind in "iuf":
        return puzzles
    if isinstance(puzzles, str | bytes | bytearray):
        raise TypeError("expected many puzzles, but got one text: put it in a list, or use load() for a file")
    if hasattr(puzzles, "columns"):  # iterating over a data frame gives its column names
        raise TypeError("expected many puzzles, but got a table: pass its puzzle column")
    if hasattr(puzzles, "to_pylist"):  # Arrow
        return list(puzzles.to_pylist())
    if hasattr(puzzles, "to_list"):  # pandas, Polars
        return list(puzzles.to_list())
    if isinstance(puzzles, np.ndarray) and puzzles.ndim == 1:
        return list(puzzles.tolist())
    if not isinstance(puzzles, Iterable):
        raise TypeError(f"expected an array or an iterable of puzzles, not {type(puzzles).__name__}")
    return list(puzzles)


def _read_plain_lines(items: list[Any]) -> NDArray[np.uint8]:
    """The cells of each str of 81 digits and blanks, with no Python step per cell. Others get NO_GRID."""
    cells = np.empty((len(items), 81), np.uint8)
    not_plain = "?" * 81
    for start in range(0, len(items), _PIECE):
        lines = [
            item if type(item) is str and len(item) == 81 else not_plain
            for item in items[start : start + _PIECE]
        ]
        text = "".join(lines).encode("ascii", "replace").translate(_CELL_OF_CHARACTER)
        cells[start : start + _PIECE] = np.frombuffer(text, np.uint8).reshape(-1, 81)
    return cells


def _write_plain_lines(cells: NDArray[np.uint8]) -> list[Any]:
    lines: list[Any] = []
    for start in range(0, len(cells), _PIECE):
        text = cells[start : start + _PIECE].tobytes().translate(_CHARACTER_OF_CELL).decode("ascii")
        lines += [text[at : at + 81] for at in range(0, len(text), 81)]
    return lines


def _read_items(items: list[Any], box: tuple[int, int] | None, symbols: str | None) -> PuzzleBlock:
    if symbols is None and (box is None or geometry_of_box(box) is CLASSIC):
        cells = _read_plain_lines(items)
        is_plain = cells.max(axis=1, initial=0) != NO_GRID
    else:
        cells, is_plain = np.empty((len(items), 81), np.uint8), np.zeros(len(items), bool)

    puzzles: dict[int, Puzzle] = {}
    restores: dict[int, Callable[[bytes], Any]] = {}
    for index in np.flatnonzero(~is_plain).tolist():
        try:
            puzzles[index], restores[index] = read_value(items[index], box, symbols)
        except MalformedPuzzleError:
            continue

    geometry = geometry_of_box(box) if box else CLASSIC
    has_plain = bool(is_plain.any())
    if puzzles and not has_plain:
        [(geometry, _)] = Counter(puzzle.geometry for puzzle in puzzles.values()).most_common(1)
    if geometry is not CLASSIC:
        cells = np.empty((len(items), geometry.size), np.uint8)
    cells[~is_plain] = NO_GRID
    others = {i: p for i, p in puzzles.items() if p.geometry is not geometry or p.marks is not None}
    fitting = {i: p for i, p in puzzles.items() if i not in others}
    for index, puzzle in fitting.items():
        cells[index] = np.frombuffer(puzzle.cells, np.uint8)

    def restore(block: Any) -> list[Any]:
        rows = np.frombuffer(block, np.uint8).reshape(-1, geometry.size)
        grids = _write_plain_lines(rows) if has_plain else [None] * len(rows)
        for index in np.flatnonzero(~is_plain | (rows[:, 0] == NO_GRID)).tolist():
            has_grid = index in fitting and rows[index, 0] != NO_GRID
            grids[index] = restores[index](rows[index].tobytes()) if has_grid else None
        return grids

    return PuzzleBlock(geometry, cells, restore, others, restores)
