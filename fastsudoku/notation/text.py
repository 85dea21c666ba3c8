"""Reading one puzzle from a line, a drawn grid or pencilmarks."""

from __future__ import annotations

from collections.abc import Sequence

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import (
    CLASSIC,
    SIDE_BY_SIZE,
    SIDES,
    boxes_for,
    geometry_for,
    geometry_of_box,
)
from fastsudoku.notation.cells import blank_row, is_rule, split_candidates, split_cells, split_row
from fastsudoku.notation.symbols import (
    BLANKS,
    Notation,
    check_symbols,
    default_notation,
    numbers,
    read_tokens,
)
from fastsudoku.notation.variants import read_variant
from fastsudoku.puzzle import Puzzle, new_puzzle

MAX_TEXT = 1 << 16  # a 25×25 grid with a border round every cell takes a tenth of this
MARKS_LENGTH = 729
DIGITS = default_notation(CLASSIC)
_CLASSIC_CELLS = bytes(DIGITS.digits.get(chr(byte), 255) for byte in range(256))


def read_text(text: str, box: tuple[int, int] | None = None, symbols: str | None = None) -> Puzzle:
    """One puzzle, of any size and notation. Raises MalformedPuzzleError, naming the place and the cause."""
    if len(text) == 81 and box is None and symbols is None and text.isascii():
        cells = text.encode().translate(_CLASSIC_CELLS)
        if 255 not in cells:
            return new_puzzle(CLASSIC, cells, DIGITS)
    side = stated_side(box, symbols)
    if variant := read_variant(text):
        return variant
    if len(text) > MAX_TEXT:
        raise MalformedPuzzleError(f"{len(text):,} characters are too many for one puzzle")
    lines = [line for line in text.splitlines() if line.strip(" ") and not line.lstrip().startswith("#")]
    if len(lines) > 1:
        return _read_drawn(lines, side, box, symbols)
    return read_line(lines[0] if lines else "", box, symbols)


def stated_side(box: tuple[int, int] | None, symbols: str | None) -> int | None:
    """The side that the user's keywords imply."""
    check_symbols(symbols)
    side = None if box is None else geometry_of_box(box).side
    return side or (len(symbols) if symbols else None)


def read_line(
    line: str, box: tuple[int, int] | None = None, symbols: str | None = None, usual: Notation | None = None
) -> Puzzle:
    """A puzzle on one line. `usual` is the notation of its neighbours in a file."""
    tokens = split_cells(line.strip())
    if len(tokens) not in SIDE_BY_SIZE and len(tabbed := split_cells(line)) in SIDE_BY_SIZE:
        tokens = tabbed  # the tabs at its ends part empty cells
    stated = stated_side(box, symbols)
    if len(tokens) == MARKS_LENGTH and stated in (None, 9):
        return _read_marks(tokens)
    side = SIDE_BY_SIZE.get(len(tokens))
    if side is None:
        expected = stated**2 if stated else _likely_size(tokens)
        raise MalformedPuzzleError(f"{len(tokens)} cell{'s' * (len(tokens) != 1)}, expected {expected}")
    is_large = side > 12 and not is_classic_run(tokens)
    if stated or side == 9 or is_large or (usual and len(usual.symbols) == side):
        return _grid(tokens, side, line, box, symbols, usual)
    return _unless_damaged_classic(tokens, side, line)


def is_classic_run(tokens: Sequence[str]) -> bool:
    """Whether cells are those of 9×9 puzzles run together: as many givens as one needs, and none above 9."""
    return DIGITS.digits.keys() >= set(tokens) and sum(DIGITS.digits[token] > 0 for token in tokens) >= 17


def _likely_size(tokens: Sequence[str]) -> int:
    """How many cells a line of the wrong length was meant to have."""
    if abs(len(tokens) - MARKS_LENGTH) < 40:
        return MARKS_LENGTH
    large = sum(token not in DIGITS.digits for token in tokens) > len(tokens) // 20
    sizes = [16, 36, 81, 144, 256, 625] if large else [81]
    nearest = min(sizes, key=lambda size: abs(size - len(tokens)))
    return nearest if nearest > 81 and abs(nearest - len(tokens)) < nearest // 4 else 81


def _unless_damaged_classic(tokens: list[str], side: int, line: str) -> Puzzle:
    """A line as long as a smaller or larger grid may be a 9×9 that lost or gained cells."""
    wrong_length = f"{len(tokens)} cells, expected 81"
    try:
        grid = _grid(tokens, side, line, None, None, None)
    except MalformedPuzzleError as error:
        raise MalformedPuzzleError(f"{wrong_length} (or, if it is {side}×{side}, {error})") from None
    if side > 9:
        damaged = 0 < max(grid.cells) <= 9
    else:
        clashes = (geometry_for(side, box).find_clash(grid.cells) for box in boxes_for(side))
        damaged = side == 8 and all(clashes) and not CLASSIC.find_clash(grid.cells.ljust(81, b"\0"))
    if damaged:
        rows, columns = grid.geometry.box
        raise MalformedPuzzleError(f"{wrong_length} (if it is {side}×{side}, say --box {rows}x{columns})")
    return grid


def _grid(
    tokens: Sequence[str],
    side: int,
    line: str,
    box: tuple[int, int] | None,
    symbols: str | None,
    usual: Notation | None,
) -> Puzzle:
    geometry = geometry_for(side, box)
    cells, notation = read_tokens(tokens, geometry, symbols, usual)
    if side > 9 and symbols is None:
        spaced_digits = max(cells) <= 9 and sum(map(line.count, " ,;\t")) >= side - 1
        if notation.separator or (spaced_digits and "A" not in tokens and notation is not usual):
            width = len(notation.symbols[0])
            notation = numbers(side, next((mark for mark in ",;\t" if line.count(mark) > 3), " "), width)
    return new_puzzle(geometry, cells, notation)


def _read_marks(tokens: Sequence[str]) -> Puzzle:
    marks = [0] * 81
    for index, token in enumerate(tokens):
        cell, bit = divmod(index, 9)
        if token == str(bit + 1):
            marks[cell] |= 1 << bit
        elif token not in BLANKS:
            raise MalformedPuzzleError(
                f"{CLASSIC.cell_name(cell)}: {token[:12]!r} is not the pencilmark {bit + 1} or a blank"
            )
    return marked_grid(marks)


def marked_grid(marks: Sequence[int]) -> Puzzle:
    singles = bytes(0 if mark & (mark - 1) else mark.bit_length() for mark in marks)
    return new_puzzle(CLASSIC, singles, DIGITS, tuple(marks))


def _read_drawn(
    lines: list[str], side: int | None, box: tuple[int, int] | None, symbols: str | None
) -> Puzzle:
    filled = [line for line in lines if not is_rule(line)] or lines
    if len(filled) == 1 and len(split_cells(filled[0])) > 25:
        return read_line(filled[0], box, symbols)
    widths = [len(split_candidates(line) or split_cells(line)) for line in filled]
    width = max(widths, key=widths.count)
    is_one_list = "[" in filled[0] and "]" not in "".join(filled[:-1]) and sum(widths) in SIDE_BY_SIZE
    if is_one_list or (width > 25 and len(set(widths)) == 1):
        return read_line(" ".join(filled), box, symbols)  # one line, wrapped
    for guess in [side] if side else [width, len(filled), 9, *SIDES]:
        rows = choose_rows(lines, guess)
        if guess in SIDES and len(rows) == guess and all(len(split_row(row, guess)) == guess for row in rows):
            return read_rows(rows, guess, box, symbols)
    side = side or (9 if 9 in (width, len(filled)) or width not in SIDES else width)
    return read_rows(choose_rows(lines, side), side, box, symbols)


def choose_rows(lines: Sequence[str], side: int) -> list[str]:
    """The lines of one drawn grid that are rows. A rule counts only where it is spelt like their blanks."""
    filled = [line for line in lines if not is_rule(line)]
    if len(filled) >= side:
        return filled
    blanks = {cell for line in filled for cell in split_row(line, side)}
    rows = [
        line
        for line in lines
        if not is_rule(line) or ((cells := blank_row(line, side)) and (cells[0] in blanks or not filled))
    ]
    for height, _ in boxes_for(side):
        # Rules between the bands may be spelt like the blank rows too.
        if len(rows) == side + side // height - 1 and all(map(is_rule, rows[height :: height + 1])):
            return [row for index, row in enumerate(rows) if index % (height + 1) != height]
    return rows


def read_rows(
    rows: Sequence[str],
    side: int,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    usual: Notation | None = None,
) -> Puzzle:
    """A puzzle from the lines that are its rows, with no rules among them."""
    if side == 9 and symbols is None and len(rows) == 9 and (marks := _read_candidates(rows)):
        geometry_for(9, box)
        return marks
    tokens: list[str] = []
    split = _without_margin(rows, side) or [split_row(row, side) for row in rows]
    for number, (row, cells) in enumerate(zip(rows, split, strict=True), 1):
        if len(cells) != side and not (side == 9 and split_candidates(row)):
            hint = "" if box or symbols else _other_size_hint(rows)
            raise MalformedPuzzleError(f"row {number} has {len(cells)} cells, expected {side}{hint}")
        tokens += cells
    if len(rows) != side:
        raise MalformedPuzzleError(f"{len(rows)} row{'s' * (len(rows) != 1)}, expected {side}")
    return _grid(tokens, side, rows[0], box, symbols, usual)


def _other_size_hint(rows: Sequence[str]) -> str:
    side = len(rows)
    if side not in SIDES or any(len(split_cells(row)) != side for row in rows):
        return ""
    height, width = geometry_for(side).box
    return f" (if it is {side}×{side}, say --box {height}x{width})"


def _without_margin(rows: Sequence[str], side: int) -> list[list[str]] | None:
    """The rows' cells, if each has one too many because they are numbered, or the first column is empty."""
    if len(rows) != side or len(split_cells(rows[-1])) != side + 1:
        return None
    split = [split_cells(row) for row in rows]
    margin = [cells[0] for cells in split if len(cells) == side + 1]
    numbers = [str(number) for number in range(side + 1)]
    is_empty = margin == [""] * side and any(cells[-1] for cells in split)
    return [cells[1:] for cells in split] if is_empty or margin in (numbers[:-1], numbers[1:]) else None


def _read_candidates(rows: Sequence[str]) -> Puzzle | None:
    cells: list[str] = []
    for row in rows:
        words = split_candidates(row)
        if words is None:
            return None
        cells += words
    if all(len(cell) == 1 for cell in cells):
        return None
    return marked_grid([sum(1 << int(digit) - 1 for digit in cell) for cell in cells])
