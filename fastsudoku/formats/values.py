"""A value that should be a puzzle: a field of a table, a word of a line, an item of JSON."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import SIDE_BY_SIZE, SIDES, geometry_for
from fastsudoku.notation import BLANKS, Notation, default_notation, read_text
from fastsudoku.notation.cells import split_cells
from fastsudoku.notation.text import MARKS_LENGTH, MAX_TEXT, is_classic_run, read_line, read_rows, stated_side
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.status import NO_GRID, Status

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Item = TypeVar("Item")

# What stands in the output for a puzzle with no answer.
PLACEHOLDERS = {
    status.name.lower(): status
    for status in (Status.UNSOLVABLE, Status.MULTIPLE, Status.MALFORMED, Status.TIMEOUT)
}
SPREADSHEET_CURE = "the digits are lost: import the original again with that column as text"
_SPREADSHEET_ERRORS = ("#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!", "#DIV/0!", "#NULL!", "#ERROR!")
_ALL_BLANKS = ("", "--", "__", *BLANKS)
_NO_CELLS = str.maketrans("", "", "123456789" + BLANKS)


class Shape:
    """The size and notation of most puzzles in a file, with what the user said about them."""

    def __init__(
        self,
        side: int,
        box: tuple[int, int] | None = None,
        symbols: str | None = None,
        notation: Notation | None = None,
        blanks: Sequence[str] = _ALL_BLANKS,
    ) -> None:
        self.box, self.symbols = box, symbols
        self.geometry = geometry_for(side, box)
        self.notation = notation or default_notation(self.geometry, symbols)
        self.usual: Notation | None = self.notation  # for a puzzle whose own symbols leave a doubt
        self.blanks = blanks  # those that the file uses: a line of any other is a rule
        digits = self.notation.digits if self.notation.table else {}
        table = bytearray([NO_GRID]) * 256
        for text, digit in digits.items():
            doubtful = text == "0" and side == 16 and symbols is None
            if text and (digit or (text in (*blanks, ".", "0") and not doubtful)):
                table[ord(text)] = digit
        self.table = bytes(table)  # by character: the cell, where it can be read without thought

    def undecided(self) -> Shape:
        """The same, but with each puzzle left to show its own notation."""
        shape = Shape(self.geometry.side, self.box, self.symbols, blanks=self.blanks)
        shape.usual, shape.table = None, bytes([NO_GRID]) * 256
        return shape

    def read(self, value: object) -> Puzzle:
        if isinstance(value, bytes):
            value = value.decode(errors="replace")
        if isinstance(value, str):
            return self._read_string(value)
        if isinstance(value, list | tuple):
            return self._read_list(value)
        if isinstance(value, int) and len(digits := str(value)) > 15:
            return self._read_string(digits)
        if isinstance(value, float) and value > 1e15:
            raise MalformedPuzzleError(_as_number(f"{value:.6G}"))
        raise MalformedPuzzleError(
            "the puzzle is missing" if value is None else f"{value!r:.40} is not a puzzle"
        )

    def _read_string(self, text: str) -> Puzzle:
        size = self.geometry.size
        if (
            len(text) == size
            and text.isascii()
            and NO_GRID not in (cells := text.encode().translate(self.table))
        ):
            return new_puzzle(self.geometry, cells, self.notation)
        if not text.strip():
            raise MalformedPuzzleError("the puzzle is missing")
        if "\n" in text.strip() or len(text) > MAX_TEXT:
            return read_text(text, self.box, self.symbols)
        if is_spreadsheet_number(text):
            raise MalformedPuzzleError(_as_number(text.strip()))
        text = text.removeprefix("=")  # ="0030..." keeps a spreadsheet from doing that
        tokens = split_cells(text.strip())
        count = len(tokens)
        is_large = count >= 144 and count in SIDE_BY_SIZE and not is_classic_run(tokens)
        if count in (size, 81, MARKS_LENGTH) or is_large or "\t" in text:
            grid = read_line(text, self.box, self.symbols, self.usual)
            if grid.geometry.size in (size, 81) or max(grid.cells) > 9:
                return grid
        if abs(count - MARKS_LENGTH) < 40:
            size = MARKS_LENGTH
        cause = f"{count} cell{'s' * (count != 1)}, expected {size}"
        if size * 2 // 3 < count < size and re.fullmatch(r"[1-9]\d*0\d*", text.strip()):
            cause += " (if a spreadsheet took it for a number, it lost its leading zeros)"
        raise MalformedPuzzleError(cause)

    def _read_list(self, items: Sequence[object]) -> Puzzle:
        side = self.geometry.side
        if len(items) > MARKS_LENGTH:
            raise MalformedPuzzleError(f"{len(items):,} cells, expected {self.geometry.size}")
        if any(isinstance(item, list | tuple) for item in items):
            rows = [_join_cells(item if isinstance(item, list | tuple) else [item]) for item in items]
        elif len(items) <= 25 and all(isinstance(item, str) for item in items) and len(str(items[:1])) > 7:
            rows = [str(item) for item in items]
        else:
            line = _join_cells(items)
            if side <= 9 and len(line) == 2 * self.geometry.size - 1 and len(items) == self.geometry.size:
                line = line[::2]
            return self._read_string(line)
        if (
            len(rows) != side
            and len(rows) in SIDES
            and {len(split_cells(row)) for row in rows} == {len(rows)}
        ):
            side = len(rows)
        return read_rows(rows, side, self.box, self.symbols, self.usual)


def _join_cells(cells: Sequence[object]) -> str:
    return " ".join(
        [_DIGITS[cell] if type(cell) is int and 0 <= cell <= 25 else _cell_text(cell) for cell in cells]
    )


_DIGITS = [".", *map(str, range(1, 26))]


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer() and 0 <= cell <= 25:
        return _DIGITS[int(cell)]
    text = "" if cell is None else str(cell).strip()
    # Whatever is wrong with it, it must stay one cell.
    return re.sub(r"[^\w.*-]", "?", text[:12]) or "."


def is_comment(line: str) -> bool:
    """Not so is a line that starts with a spreadsheet's error, such as #VALUE!."""
    return line.startswith("#") and not line.startswith(_SPREADSHEET_ERRORS)


def is_spreadsheet_number(text: str) -> bool:
    return "e" in text[-5:].lower() and bool(re.fullmatch(r"\s*\d([.,]\d+)?[eE]\+?0?[1-8]\d\s*", text))


def _as_number(text: str) -> str:
    return f"a spreadsheet turned the puzzle into the number {text}, and {SPREADSHEET_CURE}"


def cell_share(text: str) -> float:
    """How much of a text is digits and blanks."""
    return 1 - len(text.translate(_NO_CELLS)) / len(text) if text else 0


def resembles_puzzle(value: object, symbols: str | None = None) -> bool:
    """Whether a value is a puzzle, or was one before it was damaged."""
    if isinstance(value, list | tuple):
        return _list_resembles_puzzle(value, symbols)
    if isinstance(value, float):
        return value > 1e40
    if isinstance(value, int):
        return value > 10**40
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if not isinstance(value, str) or len(value) > MAX_TEXT:
        return False
    if is_spreadsheet_number(value) or (len(value) == 81 and cell_share(value) == 1):
        return True
    text = value if value.isalnum() else re.sub(r"[\s,;|/+\[\]'\"=]", "", value)
    if len(text) < 16 or re.match(r"\d{4}-\d\d-\d\d|[\da-f]{8}(-[\da-f]{4}){3}-", value):
        return False
    if symbols and sum(map(text.count, {*symbols, *BLANKS})) >= 0.8 * len(text):
        return True
    if len(text) > 90 and re.fullmatch(r"[\dA-Y._*x-]+|[\da-y._*-]+", text) and len(text) in SIDE_BY_SIZE:
        return True
    is_hash = re.fullmatch(r"[\da-fA-F]+", text) and len(text) <= 64 and not text.isdigit()
    return not is_hash and (cell_share(text) >= 0.8 or (len(text) > 90 and text.count(".") > len(text) / 4))


def _list_resembles_puzzle(items: Sequence[object], symbols: str | None) -> bool:
    if 0 < len(items) <= 25 and all(isinstance(row, str) and len(row) > 2 for row in items):
        text = "".join(map(str, items))
        return len(str(items[0])) < 4 * len(items) - 2 and resembles_puzzle(text, symbols)
    rows = [row if isinstance(row, list | tuple) else [row] for row in items[:100]]
    cells = [cell for row in rows for cell in row[:100]]
    if any(len(row) > 30 for row in rows):
        return False  # its items are puzzles
    if len(rows) != 16 and set(map(len, rows)) == {16} and all(cell in range(5) for cell in cells):
        return False  # and so are these, of 4×4
    small = sum(not isinstance(cell, list | dict) and len(str(cell or "")) <= 3 for cell in cells)
    return len(items) <= MARKS_LENGTH and small >= max(12, len(cells) * 0.8)


def read_alone(value: object, box: tuple[int, int] | None, symbols: str | None) -> Puzzle | None:
    """A value's puzzle, with no help from its neighbours."""
    try:
        if isinstance(value, str):
            return read_text(value, box, symbols)
        if isinstance(value, list | tuple):
            side = SIDE_BY_SIZE.get(len(value)) if len(value) != 16 or len(str(value[0])) < 5 else 16
            side = stated_side(box, symbols) or side or (len(value) if len(value) in SIDES else 9)
            return Shape(side, box, symbols).undecided().read(value)
        return Shape(stated_side(box, symbols) or 9, box, symbols).read(value)
    except MalformedPuzzleError:
        return None


def commonest(counts: Counter[Item]) -> Item:
    return max(counts, key=counts.__getitem__)


def usual_shape(
    grids: Iterable[Puzzle | None],
    box: tuple[int, int] | None,
    symbols: str | None,
    blanks: Sequence[str] = _ALL_BLANKS,
) -> Shape:
    """The shape of a file, from some of its puzzles. None stands for one that could not be read."""
    kinds = Counter((grid.geometry.side, grid.notation) for grid in grids if grid)
    side, notation = commonest(kinds) if kinds else (stated_side(box, symbols) or 9, None)
    classic = sum(count for (other, _), count in kinds.items() if other == 9)
    if side < 12 and side != 9 and 4 * classic >= max(kinds.values(), default=0) > 0:
        side, notation = 9, None  # the others are more likely damaged than small
    shape = Shape(side, box, symbols, notation, blanks)
    return shape if notation or side <= 9 else shape.undecided()
