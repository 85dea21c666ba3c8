"""Reads one puzzle from any Python value, and gives its solution back as the same kind of value."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from math import isqrt

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import SIDE_BY_SIZE, Geometry, geometry_for, geometry_of_box
from fastsudoku.notation import BLANKS, Notation, check_symbols, default_notation, read_text, read_tokens
from fastsudoku.notation.forms import read_form, read_variant
from fastsudoku.notation.symbols import warn_of_digit_symbols
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.status import NO_GRID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import NDArray

    from fastsudoku.notation.kinds import Box, Restore
    from fastsudoku.rules.parsing import RulesLike

_FORMS = (dict, Puzzle, Mapping)  # isinstance is slow for Mapping, so that comes last
_FILE_HINT = " (for a file, use load() or solve_file())"


def check_shape_options(box: Box | None, symbols: str | None) -> None:
    """Checks `box` and `symbols` first, so that a bad keyword is not reported as a malformed puzzle."""
    if box is not None:
        geometry_of_box(box)
    if symbols is not None:
        check_symbols(symbols)


def is_array(value: object) -> bool:
    numpy = sys.modules.get("numpy")  # nobody holds an array without having imported it
    return numpy is not None and isinstance(value, numpy.ndarray)


def is_game(value: object) -> bool:
    """Recognises a Game by its attributes, since its class is in a higher layer."""
    return hasattr(value, "entries") and isinstance(getattr(value, "puzzle", None), Puzzle)


def read_value(
    value: object,
    box: Box | None = None,
    symbols: str | None = None,
    *,
    pencilmarks: bool = True,
    variants: bool = False,
    rules: RulesLike = None,
    entries: bool = False,
) -> tuple[Puzzle, Restore]:
    """Reads one puzzle. Also returns a function that turns cells into a value of the same kind as `value`.

    A variant is refused unless the caller passes `variants`, so that no rule is dropped by oversight.
    A Game is read as its puzzle. With `entries`, the player's entries are filled in too.
    """
    check_shape_options(box, symbols)
    puzzle, restore = _read_any(value, box, symbols, entries)
    if rules is not None:
        from fastsudoku.rules.variant import with_rules

        puzzle = with_geometry(puzzle, with_rules(puzzle.geometry, rules))
    if symbols:
        warn_of_digit_symbols(symbols, puzzle.geometry.rules)
    if not variants:
        refuse_variant(puzzle.geometry)
    if puzzle.marks is not None and not pencilmarks:
        raise MalformedPuzzleError("these are pencilmarks, which can only be solved, counted or verified")
    return puzzle, restore


def read_puzzle(
    value: object, box: Box | None = None, symbols: str | None = None, *, variants: bool = False
) -> Puzzle:
    """Reads one puzzle, for a caller that gives no grid back."""
    return read_value(value, box, symbols, variants=variants)[0]


def read_grid(value: object, box: Box | None = None, symbols: str | None = None) -> Puzzle:
    """Reads a grid of plain digits, and refuses pencilmarks and rules. A Game includes its entries."""
    return read_value(value, box, symbols, pencilmarks=False, entries=True)[0]


def with_geometry(puzzle: Puzzle, geometry: Geometry) -> Puzzle:
    return new_puzzle(geometry, puzzle.cells, puzzle.notation, puzzle.marks, puzzle.about)


def refuse_variant(geometry: Geometry, place: str = "") -> None:
    """Raises if there are rules, which the caller would ignore. `place` starts the message."""
    if geometry.is_variant:
        names = list(dict.fromkeys(rule.type for rule in geometry.rules))
        names += ["irregular regions"] if geometry.labels else ["no boxes"] if 1 in geometry.box else []
        raise MalformedPuzzleError(
            f"{place}this works only on classic puzzles, and would drop the rules of a variant "
            f"({', '.join(names)})"
        )


def _read_any(value: Any, box: Box | None, symbols: str | None, entries: bool) -> tuple[Puzzle, Restore]:
    if isinstance(value, str):
        puzzle = _read_str(value, box, symbols)
        return puzzle, puzzle.notation.write_line
    if isinstance(value, _FORMS):
        puzzle = read_form(value, box, symbols)
        return puzzle, puzzle.notation.write_line
    if isinstance(value, bytes | bytearray):
        return _read_bytes(value, box, symbols)
    if is_array(value):
        return _read_array(value, box, symbols)
    if isinstance(value, Sequence):
        return _read_sequence(value, box, symbols)
    if is_game(value):
        puzzle = value.puzzle
        if entries:
            puzzle = new_puzzle(puzzle.geometry, value._cells, puzzle.notation, None, puzzle.title)
        return _read_any(puzzle, box, symbols, entries)
    kind = "None" if value is None else f"a value of type {type(value).__name__}"
    hint = _FILE_HINT if hasattr(value, "__fspath__") else ""
    raise MalformedPuzzleError(
        f"a puzzle is text, a sequence, an array, a Puzzle, its dict or a Game, not {kind}{hint}"
    )


def _read_str(text: str, box: Box | None, symbols: str | None) -> Puzzle:
    if (box or symbols) and (variant := read_variant(text, box, symbols)):
        return variant
    try:
        return read_text(text, box, symbols)
    except MalformedPuzzleError as error:
        if _is_like_a_path(text):
            raise MalformedPuzzleError(f"{error}{_FILE_HINT}") from None
        raise


def _is_like_a_path(text: str) -> bool:
    stem, _, extension = text.rpartition(".")
    is_extension = extension.isalnum() and extension[0].isalpha() and 2 <= len(extension) <= len("opensudoku")
    return bool(stem) and is_extension and not any(mark in text for mark in ("\n", "...", "://"))


def _read_bytes(data: bytes | bytearray, box: Box | None, symbols: str | None) -> tuple[Puzzle, Restore]:
    try:
        puzzle = _read_str(data.decode("utf-8-sig"), box, symbols)
    except UnicodeDecodeError as error:
        raise MalformedPuzzleError(f"byte {error.start + 1} is 0x{data[error.start]:02x}, not text") from None
    kind = bytes if isinstance(data, bytes) else bytearray
    return puzzle, lambda cells: kind(puzzle.notation.write_line(cells), "utf-8")


def notation_for_numbers(geometry: Geometry, symbols: str | None) -> Notation:
    """Chooses the notation for a grid of numbers.

    Symbols of another size are ignored, since they may be meant for the other puzzles of a batch.
    """
    return default_notation(geometry, symbols if symbols and len(symbols) == geometry.side else None)


def _read_array(array: NDArray[Any], box: Box | None, symbols: str | None) -> tuple[Puzzle, Restore]:
    import numpy as np

    is_cube = array.ndim == 3 and len(set(array.shape)) == 1
    if array.dtype == np.bool_ or (is_cube and array.dtype.kind in "iuf"):
        return _read_digit_axis(array, box, symbols)
    shape, dtype = array.shape, array.dtype
    if not ((array.ndim == 1 and shape[0] in SIDE_BY_SIZE) or (array.ndim == 2 and shape[0] == shape[1])):
        raise MalformedPuzzleError(
            f"the array has shape {shape}, but one 9×9 puzzle has shape (81,) or (9, 9), "
            "or (9, 9, 9) if it is one-hot"
        )
    if dtype.kind not in "iufSUO":
        raise MalformedPuzzleError(f"the array holds {dtype}, not whole numbers")
    if array.size == 21 * 21:
        from fastsudoku.notation.arrays import refuse_samurai

        refuse_samurai(array, box)
    values = array.ravel().tolist()
    if dtype == np.int8 and set(values) == {-1}:
        raise MalformedPuzzleError("an int8 array of only -1 may be a row of 255s, which means no grid")
    if dtype.kind == "S":
        values = [(value or b"").decode("ascii", "replace") for value in values]
    puzzle, flat = _read_cells(geometry_for(isqrt(array.size), box), values, symbols)

    def restore(cells: bytes) -> NDArray[Any]:
        return np.array(flat(cells), dtype).reshape(shape)

    return puzzle, restore


def _read_digit_axis(array: NDArray[Any], box: Box | None, symbols: str | None) -> tuple[Puzzle, Restore]:
    """Reads pencilmarks or a one-hot grid, whose axes are the row, the column and the digit."""
    import numpy as np

    if array.ndim != 3 or len(set(array.shape)) != 1:
        raise MalformedPuzzleError(
            f"a boolean array is pencilmarks, of shape (9, 9, 9) for row, column and digit, not {array.shape}"
        )
    side, array, marks = len(array), np.asarray(array), None
    geometry = geometry_for(side, box)
    if array.dtype == np.bool_:
        marks = tuple((array.reshape(-1, side) @ (1 << np.arange(side))).tolist())
        givens = bytes(mark.bit_length() if mark.bit_count() == 1 else 0 for mark in marks)
    else:
        from fastsudoku.notation.arrays import NOT_ONE_HOT, one_hot_digits

        if NO_GRID in (givens := one_hot_digits(array).tobytes()):
            raise MalformedPuzzleError(f"{geometry.cell_name(givens.index(NO_GRID))}: {NOT_ONE_HOT}")
    puzzle = new_puzzle(geometry, givens, notation_for_numbers(geometry, symbols), marks)
    return puzzle, lambda cells: np.array(list(cells), np.uint8).reshape(side, side)


def _is_row(item: Any) -> bool:
    if isinstance(item, str):
        return len(item) > 2  # a cell is at most two characters
    return isinstance(item, Sequence) or (is_array(item) and item.ndim > 0)


def _read_sequence(items: Sequence[Any], box: Box | None, symbols: str | None) -> tuple[Puzzle, Restore]:
    if not (len(items) > 0 and _is_row(items[0])):
        if len(items) not in SIDE_BY_SIZE:
            expected = geometry_of_box(box).cell_count if box else 81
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
    puzzle, flat = _read_cells(geometry_for(side, box), [cell for row in items for cell in row], symbols)
    if side == 21:
        from fastsudoku.notation.arrays import refuse_samurai

        refuse_samurai(list(puzzle.cells), box)
    rows_are_text = all(isinstance(row, str) for row in items)

    def restore(cells: bytes) -> list[Any]:
        values = flat(cells)
        rows = [values[start : start + side] for start in range(0, len(values), side)]
        return ["".join(row) for row in rows] if rows_are_text else rows

    return puzzle, restore


def _read_cells(geometry: Geometry, values: Sequence[Any], symbols: str | None) -> tuple[Puzzle, Restore]:
    """Reads a flat sequence of the right length, as numbers unless a cell other than a blank is text."""
    texts = [value for value in values if isinstance(value, str)]
    blanks = {"", "-1", *BLANKS} - set(symbols or "")
    if not texts or (blanks.issuperset(texts) and len(texts) + sum(v is None for v in values) < len(values)):
        givens = bytes(_number(geometry, *item) for item in enumerate(values))
        return new_puzzle(geometry, givens, notation_for_numbers(geometry, symbols)), list

    tokens = [
        value if isinstance(value, str) else str(_number(geometry, cell, value) or "")
        for cell, value in enumerate(values)
    ]
    givens, notation = read_tokens(["" if token == "-1" else token for token in tokens], geometry, symbols)
    names = (".", *notation.symbols)
    return new_puzzle(geometry, givens, notation), lambda cells: [names[digit] for digit in cells]


def _number(geometry: Geometry, cell: int, value: Any) -> int:
    """Checks one cell, and returns its digit, or 0 for a blank."""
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
    if value == -1:
        return 0
    if not 0 <= value <= geometry.side:
        raise MalformedPuzzleError(
            f"{geometry.cell_name(cell)}: {_shown(value)} is not a digit 1-{geometry.side}, or 0 for a blank"
        )
    return int(value)


def _shown(value: object) -> str:
    from reprlib import repr as short_repr

    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # repr() raises on an int of thousands of digits
    return short_repr(value)
