"""One puzzle, of any accepted kind, to cells and back."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from math import isqrt

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import SIDE_BY_SIZE, Geometry, geometry_for, geometry_of_box
from fastsudoku.notation import BLANKS, check_symbols, read_text, read_tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from numpy.typing import NDArray

    PuzzleLike: TypeAlias = str | bytes | bytearray | Sequence[Any] | NDArray[Any]


class Puzzle:
    """A checked puzzle. `restore(cells)` gives a grid as the kind that the puzzle came as."""

    __slots__ = ("cells", "geometry", "marks", "restore")

    def __init__(
        self,
        geometry: Geometry,
        cells: bytes,
        restore: Callable[[bytes], Any],
        marks: Sequence[int] | None = None,
    ) -> None:
        self.geometry = geometry
        self.cells = cells
        self.restore = restore
        self.marks = marks  # only for pencilmarks

    def allowed(self) -> Sequence[int]:
        """The marks of any puzzle."""
        return marks_of(self.geometry, self.cells) if self.marks is None else self.marks


def marks_of(geometry: Geometry, cells: bytes) -> list[int]:
    every_digit = (1 << geometry.side) - 1
    return [1 << (digit - 1) if digit else every_digit for digit in cells]


def check_shape_options(box: tuple[int, int] | None, symbols: str | None) -> None:
    """A bad keyword is the caller's error, and must not pass for a malformed puzzle."""
    if box is not None:
        geometry_of_box(box)
    if symbols is not None:
        check_symbols(symbols)


def is_array(value: object) -> bool:
    numpy = sys.modules.get("numpy")  # nobody holds an array without having imported it
    return numpy is not None and isinstance(value, numpy.ndarray)


def read_puzzle(puzzle: Any, box: tuple[int, int] | None = None, symbols: str | None = None) -> Puzzle:
    check_shape_options(box, symbols)
    if isinstance(puzzle, str):
        text = read_text(puzzle, box, symbols)
        return Puzzle(text.geometry, text.cells, text.notation.write_line, text.marks)
    if isinstance(puzzle, bytes | bytearray):
        return _read_bytes(puzzle, box, symbols)
    if is_array(puzzle):
        return _read_array(puzzle, box, symbols)
    if isinstance(puzzle, Sequence):
        return _read_sequence(puzzle, box, symbols)
    kind = "None" if puzzle is None else f"a value of type {type(puzzle).__name__}"
    raise MalformedPuzzleError(f"a puzzle is a str, bytes, a sequence or a NumPy array, not {kind}")


def read_grid(puzzle: Any, box: tuple[int, int] | None = None, symbols: str | None = None) -> Puzzle:
    """As `read_puzzle`, for functions that need givens."""
    grid = read_puzzle(puzzle, box, symbols)
    if grid.marks is not None:
        raise MalformedPuzzleError("these are pencilmarks, which can only be solved, counted or verified")
    return grid


def _read_bytes(puzzle: bytes | bytearray, box: tuple[int, int] | None, symbols: str | None) -> Puzzle:
    try:
        text = read_text(puzzle.decode("utf-8-sig"), box, symbols)
    except UnicodeDecodeError as error:
        raise MalformedPuzzleError(
            f"byte {error.start + 1} is 0x{puzzle[error.start]:02x}, not text"
        ) from None
    kind = bytes if isinstance(puzzle, bytes) else bytearray
    return Puzzle(
        text.geometry, text.cells, lambda cells: kind(text.notation.write_line(cells), "utf-8"), text.marks
    )


def _read_array(array: NDArray[Any], box: tuple[int, int] | None, symbols: str | None) -> Puzzle:
    import numpy as np

    if array.dtype == np.bool_:
        return _read_pencilmarks(array, box)
    shape, dtype = array.shape, array.dtype
    if not ((array.ndim == 1 and shape[0] in SIDE_BY_SIZE) or (array.ndim == 2 and shape[0] == shape[1])):
        raise MalformedPuzzleError(
            f"the array has shape {shape}, but one 9×9 puzzle has shape (81,) or (9, 9)"
        )
    if dtype.kind not in "iufUO":
        raise MalformedPuzzleError(f"the array holds {dtype}, not whole numbers")
    flat = _read_cells(geometry_for(isqrt(array.size), box), array.ravel().tolist(), symbols)

    def restore(cells: bytes) -> NDArray[Any]:
        return np.array(flat.restore(cells), dtype).reshape(shape)

    return Puzzle(flat.geometry, flat.cells, restore)


def _read_pencilmarks(array: NDArray[Any], box: tuple[int, int] | None) -> Puzzle:
    import numpy as np

    if array.ndim != 3 or len(set(array.shape)) != 1:
        raise MalformedPuzzleError(
            f"a boolean array is pencilmarks, of shape (9, 9, 9) for row, column and digit, not {array.shape}"
        )
    side = len(array)
    geometry = geometry_for(side, box)
    marks = (np.asarray(array).reshape(-1, side) @ (1 << np.arange(side))).tolist()
    givens = bytes(mark.bit_length() if mark.bit_count() == 1 else 0 for mark in marks)
    return Puzzle(geometry, givens, lambda cells: np.array(list(cells), np.uint8).reshape(side, side), marks)


def _is_row(item: Any) -> bool:
    if isinstance(item, str):
        return len(item) > 2  # a cell is at most two characters
    return isinstance(item, Sequence) or (is_array(item) and item.ndim > 0)


def _read_sequence(items: Sequence[Any], box: tuple[int, int] | None, symbols: str | None) -> Puzzle:
    if not (len(items) > 0 and _is_row(items[0])):
        if len(items) not in SIDE_BY_SIZE:
            expected = geometry_of_box(box).size if box else 81
            raise MalformedPuzzleError(f"{len(items)} cells, expected {expected}")
        return _read_cells(geometry_for(SIDE_BY_SIZE[len(items)], box), items, symbols)

    side = len(items)
    for number, row in enumerate(items, 1):
        if not _is_row(row):
            raise MalformedPuzzleError(f"row {number} is {_shown(row)}, not a row of cells")
    if len({len(row) for row in items}) == 1 and len(items[0]) != side:
        raise MalformedPuzzleError(f"{side} rows of {len(items[0])} cells: a grid is square")
    for number, row in enumerate(items, 1):
        if len(row) != side:
            raise MalformedPuzzleError(f"row {number} has {len(row)} cells, expected {side}")
    flat = _read_cells(geometry_for(side, box), [cell for row in items for cell in row], symbols)
    rows_are_text = all(isinstance(row, str) for row in items)

    def restore(cells: bytes) -> list[Any]:
        values = flat.restore(cells)
        rows = [values[start : start + side] for start in range(0, len(values), side)]
        return ["".join(row) for row in rows] if rows_are_text else rows

    return Puzzle(flat.geometry, flat.cells, restore)


def _read_cells(geometry: Geometry, values: Sequence[Any], symbols: str | None) -> Puzzle:
    """A flat sequence of the right length. Its cells are text, unless only its blanks are."""
    texts = [value for value in values if isinstance(value, str)]
    blanks = {"", *BLANKS} - set(symbols or "")
    only_text = len(texts) + sum(value is None for value in values) == len(values)
    if not texts or (blanks.issuperset(texts) and not only_text):
        return Puzzle(geometry, bytes(_number(geometry, *item) for item in enumerate(values)), list)

    tokens = [
        value if isinstance(value, str) else str(_number(geometry, cell, value) or "")
        for cell, value in enumerate(values)
    ]
    givens, notation = read_tokens(tokens, geometry, symbols)
    names = (".", *notation.symbols)
    return Puzzle(geometry, givens, lambda cells: [names[digit] for digit in cells])


def _number(geometry: Geometry, cell: int, value: Any) -> int:
    if type(value) is int and 0 <= value <= geometry.side:
        return value
    if value is None or isinstance(value, str):
        return 0
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:
        value = value.item()  # a NumPy scalar
    if isinstance(value, bool) or not (
        isinstance(value, int) or (isinstance(value, float) and value.is_integer())
    ):
        raise MalformedPuzzleError(f"{geometry.cell_name(cell)}: {_shown(value)} is not a whole number")
    if not 0 <= value <= geometry.side:
        raise MalformedPuzzleError(
            f"{geometry.cell_name(cell)}: {_shown(value)} is not a digit 1-{geometry.side}, or 0 for a blank"
        )
    return int(value)


def _shown(value: object) -> str:
    from reprlib import repr as short_repr

    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # repr() itself refuses the largest
    return short_repr(value)
