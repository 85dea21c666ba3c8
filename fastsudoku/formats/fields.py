"""Reads one value as a puzzle: a field of a table, an item of JSON, or an attribute of XML."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import SIDE_BY_SIZE, SIDES, geometry_for
from fastsudoku.notation import BLANKS, Notation, default_notation, read_text
from fastsudoku.notation.cell_reader import CellReader
from fastsudoku.notation.forms import holds_form, read_variant
from fastsudoku.notation.pencilmarks import MARKS_LENGTH
from fastsudoku.notation.symbols import stated_side
from fastsudoku.notation.text import MAX_TEXT
from fastsudoku.notation.tokens import split_cells
from fastsudoku.notation.unread import UnreadTally
from fastsudoku.notation.words import resembles_line, spreadsheet_reason
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.status import NO_GRID

_DIGITS = [".", *map(str, range(1, 26))]


class FieldReader:
    """Reads a file's fields, given its usual size and notation and the user's `box` and `symbols`."""

    def __init__(
        self,
        side: int,
        box: tuple[int, int] | None = None,
        symbols: str | None = None,
        notation: Notation | None = None,
        blanks: Sequence[str] = BLANKS,
    ) -> None:
        """If `notation` is None, the notation of each puzzle larger than 9×9 is detected separately."""
        self.box, self.symbols = box, symbols
        self.geometry = geometry_for(side, box)
        self.notation = notation or default_notation(self.geometry, symbols)
        self.reader = CellReader(box, symbols, side, notation)
        is_known = notation or symbols or side <= 9
        table = bytearray([NO_GRID]) * 256
        for text, digit in self.notation.digits.items() if is_known and self.notation.table else ():
            may_be_hex = text == "0" and side == 16 and symbols is None
            if len(text) == 1 and (digit or (text in (*blanks, ".", "0") and not may_be_hex)):
                table[ord(text)] = digit
        self.table = bytes(table)  # the cell for each unambiguous character, and NO_GRID for the rest

    def read(self, value: object) -> Puzzle:
        """Returns the puzzle in a string, list or long integer, or raises MalformedPuzzleError."""
        if isinstance(value, bytes):
            value = value.decode(errors="replace")
        if isinstance(value, str):
            return self._read_string(value)
        if isinstance(value, list | tuple):
            try:
                return self._read_list(value)
            except MalformedPuzzleError as error:
                raise MalformedPuzzleError(_as_written(str(error), value)) from None
        if isinstance(value, int) and len(digits := str(value)) > 15:
            return self._read_string(digits)
        if isinstance(value, float) and value > 1e15:
            raise MalformedPuzzleError(spreadsheet_reason(f"{value:.6G}"))
        is_missing = value is None or value != value  # NaN differs from itself
        raise MalformedPuzzleError(
            "the puzzle is missing" if is_missing else f"{value!r:.40} is not a puzzle"
        )

    def _read_string(self, text: str) -> Puzzle:
        is_plain = len(text) == self.geometry.cell_count and text.isascii()
        if is_plain and NO_GRID not in (cells := text.encode().translate(self.table)):
            return new_puzzle(self.geometry, cells, self.notation)
        if "\n" in text.strip() or len(text) > MAX_TEXT:
            return read_text(text, self.box, self.symbols)
        return read_variant(text, self.box, self.symbols) or self.reader.read_line(text)

    def _read_list(self, items: Sequence[object]) -> Puzzle:
        side = self.geometry.side
        if len(items) > MARKS_LENGTH:
            raise MalformedPuzzleError(f"{len(items):,} cells, expected {self.geometry.cell_count}")
        if any(isinstance(item, list | tuple) for item in items):
            rows = [_join_cells(item if isinstance(item, list | tuple) else [item]) for item in items]
        elif _are_rows_of_text(items):
            rows = [str(item) for item in items]
        else:
            line = _join_cells(items)
            is_packable = side <= 9 and len(line) + 1 == 2 * len(items) == 2 * self.geometry.cell_count
            return self._read_string(line[::2] if is_packable else line)
        if (
            len(rows) != side
            and len(rows) in SIDES
            and {len(split_cells(row)) for row in rows} == {len(rows)}
        ):
            side = len(rows)
        return self.reader.read_rows(rows, side)


def _are_rows_of_text(items: Sequence[object]) -> bool:
    """True if the items are rows written as strings. A single cell has at most two characters."""
    return 0 < len(items) <= 25 and all(isinstance(item, str) for item in items) and len(str(items[0])) > 2


def _join_cells(cells: Sequence[object]) -> str:
    return " ".join(
        [_DIGITS[cell] if type(cell) is int and 0 <= cell <= 25 else _cell_text(cell) for cell in cells]
    )


def _cell_text(cell: object) -> str:
    if isinstance(cell, int | float) and not isinstance(cell, bool) and cell in range(-1, 26):
        return _DIGITS[max(0, int(cell))]
    text = "" if cell is None or cell != cell else str(cell).strip()
    # Replace any separator in the text, so that a bad value still counts as one cell.
    return re.sub(r"[^\w.*?-]", "\ufffd", text[:12]) or "."


def _as_written(message: str, items: Sequence[object]) -> str:
    """Puts back into a message the separators that `_cell_text` took out of a bad cell."""
    rows = items[:MARKS_LENGTH] if "\ufffd" in message else ()
    for cell in (cell for row in rows for cell in (row if isinstance(row, list | tuple) else [row])):
        if "\ufffd" in (text := _cell_text(cell)):
            message = message.replace(repr(text), repr(str(cell).strip()[:12]))
    return message


def resembles_puzzle(value: object, symbols: str | None = None) -> bool:
    """True if a value is a puzzle, or looks like a damaged one."""
    if isinstance(value, list | tuple):
        return _list_resembles_puzzle(value, symbols)
    if isinstance(value, int | float):
        return value > 10**40
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if not isinstance(value, str) or len(value) > MAX_TEXT:
        return False
    if resembles_line(value, symbols) or holds_form(value):
        return True
    if len(value) <= 16:
        return False
    try:  # it may be a grid drawn over several lines, or a variant
        with UnreadTally():  # a link is counted when it is read for use
            return bool(read_text(value, None, symbols) if "\n" in value else read_variant(value))
    except MalformedPuzzleError:
        return False


def _list_resembles_puzzle(items: Sequence[object], symbols: str | None) -> bool:
    if _are_rows_of_text(items):
        return len(str(items[0])) < 4 * len(items) - 2 and resembles_line("".join(map(str, items)), symbols)
    rows = [row if isinstance(row, list | tuple) else [row] for row in items[:100]]
    cells = [cell for row in rows for cell in row[:100]]
    if len(items) > MARKS_LENGTH or any(len(row) > 30 for row in rows):
        return False  # this is a list of puzzles
    if len(rows) != 16 and set(map(len, rows)) == {16} and all(cell in range(5) for cell in cells):
        return False  # this is a list of 4×4 puzzles
    is_cell = (not isinstance(cell, list | dict) and len(str(cell or "")) <= 4 for cell in cells)
    return bytes([True] * 12) in bytes(is_cell)  # 12 cells in a row: a 4×4 that lost a row


def read_alone(value: object, box: tuple[int, int] | None, symbols: str | None) -> Puzzle | None:
    """Reads a value without knowing the file's usual size. Returns None if it is not a puzzle."""
    side = stated_side(box, symbols)
    try:
        if isinstance(value, str) and "\n" not in value.strip() and len(value) <= MAX_TEXT:
            return read_variant(value, box, symbols) or CellReader(box, symbols).read_line(value)
        if isinstance(value, list | tuple) and not side:
            has_rows = _are_rows_of_text(value) or any(isinstance(item, list | tuple) for item in value[:1])
            side = (len(value) if len(value) in SIDES else 9) if has_rows else SIDE_BY_SIZE.get(len(value))
        return FieldReader(side or 9, box, symbols).read(value)
    except MalformedPuzzleError:
        return None
