"""Turns a line or rows of cells into a puzzle, working out its size and notation."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC, SIDE_BY_SIZE, SIDES, boxes_for, geometry_for
from fastsudoku.notation.pencilmarks import (
    HODOKU,
    MARKS_LENGTH,
    read_candidates,
    read_hodoku,
    read_marks,
    split_candidates,
)
from fastsudoku.notation.symbols import BLANKS, Notation, numbers, read_tokens, stated_side
from fastsudoku.notation.tokens import DELIMITERS, split_boxed, split_cells, split_row
from fastsudoku.notation.words import CLASSIC_CELLS, MISSING, is_spreadsheet_number, spreadsheet_reason
from fastsudoku.puzzle import Puzzle, new_puzzle

_FEWEST_GIVENS = {4: 4, 6: 8, 8: 14, 9: 17}  # of any puzzle with one solution


class CellReader:
    """Reads puzzles with the user's `box` and `symbols`.

    In a file, `side` and `usual` are the size and the notation of the other puzzles.
    """

    def __init__(
        self,
        box: tuple[int, int] | None,
        symbols: str | None,
        side: int | None = None,
        usual: Notation | None = None,
    ) -> None:
        self.box, self.symbols, self.usual = box, symbols, usual
        self.stated = stated_side(box, symbols)
        self.side = self.stated or side

    def read_line(self, line: str) -> Puzzle:
        text = line.strip()
        if text.lower() in MISSING or (self.side and not text and "\t" not in line):
            raise MalformedPuzzleError("the puzzle is missing")
        if is_spreadsheet_number(text):
            raise MalformedPuzzleError(spreadsheet_reason(text))
        if text[:1] == ":" and self.stated in (None, 9) and (fields := re.match(HODOKU, text)):
            return read_hodoku(*fields.groups())
        tokens = split_cells(text.removeprefix("="))  # ="0030..." is text to a spreadsheet
        if len(tokens) not in SIDE_BY_SIZE and len(tabbed := split_cells(line)) in SIDE_BY_SIZE:
            tokens = tabbed  # the tabs at its ends separate empty cells
        if len(tokens) == MARKS_LENGTH and self.stated in (None, 9):
            return read_marks(tokens)
        side = SIDE_BY_SIZE.get(len(tokens))
        if side and (
            self.stated
            or side in (9, self.side)
            or (side > 12 and not (self.side or _is_classic_run(tokens)))
        ):
            return self._puzzle(tokens, side, line)
        reason = f"{len(tokens)} cell{'s' * (len(tokens) != 1)}, expected {self._expected_size(tokens)}"
        if self.side == 9 and len(text) < 81 and re.fullmatch(r"[1-9](?=\d*0)\d{54,}", text):
            reason += " (if a spreadsheet took it for a number, it lost its leading zeros)"
        if side is None:
            raise MalformedPuzzleError(reason)
        try:
            puzzle = self._puzzle(tokens, side, line)
        except MalformedPuzzleError as error:
            aside = (
                ""
                if self.side and (side <= 12 or _is_classic_run(tokens))
                else f" (or, if it is {side}×{side}, {error})"
            )
            raise MalformedPuzzleError(reason + aside) from None
        if self._may_be_damaged(puzzle):
            raise MalformedPuzzleError(reason + ("" if self.side and side > 9 else size_hint(side)))
        return puzzle

    def _expected_size(self, tokens: Sequence[str]) -> int:
        """Guesses how many cells a line of the wrong length should have, for the error message."""
        sizes = [(self.side or 9) ** 2, MARKS_LENGTH]
        if not self.side and len(set(tokens) - set(CLASSIC_CELLS)) > 1:
            sizes += [144, 256, 625]
        nearest = min(sizes, key=lambda size: abs(size - len(tokens)))
        return nearest if abs(nearest - len(tokens)) < min(nearest // 4, 64) else sizes[0]

    def _may_be_damaged(self, puzzle: Puzzle) -> bool:
        """Whether a puzzle of another size may really be a 9×9 that lost or gained cells."""
        side, cells = puzzle.geometry.side, puzzle.cells
        if side > 9:
            return max(cells) <= 9 and (any(cells) or self.side is not None)
        clashes = all(geometry_for(side, box).find_clash(cells) for box in boxes_for(side))
        if self.side is None:
            return side == 8 and clashes and not CLASSIC.find_clash(cells.ljust(81, b"\0"))
        # In a file of larger puzzles, accept a small one only if it could have a unique solution.
        givens = cells.replace(b"\0", b"")
        return clashes or len(set(givens)) < side - 1 or len(givens) < _FEWEST_GIVENS[side]

    def read_rows(self, rows: Sequence[str], side: int) -> Puzzle:
        """Reads a puzzle from the lines that are its rows."""
        if side == 9 == len(rows) and self.symbols is None and all(map(split_candidates, rows)):
            geometry_for(9, self.box)
            sets = [cell for row in rows for cell in split_candidates(row) or ()]
            return self._puzzle(sets, 9, "") if max(map(len, sets)) == 1 else read_candidates(sets)
        split = _without_margin(rows, side) or [split_row(row, side) for row in rows]
        tokens = [cell for cells in split for cell in cells]
        has_marked_blanks = not set(BLANKS).isdisjoint(tokens)
        for number, (row, cells) in enumerate(zip(rows, split, strict=True), 1):
            if has_marked_blanks and "" in cells and cells == split_boxed(row, side):
                cells = [cell for cell in cells if cell]  # then a space is a lost cell
            if len(cells) != side and not (side == 9 and split_candidates(row)):
                is_square = not self.stated and len(rows) in SIDES and set(map(len, split)) == {len(rows)}
                hint = size_hint(len(rows)) if is_square else ""
                raise MalformedPuzzleError(f"row {number} has {len(cells)} cells, expected {side}{hint}")
        if len(rows) != side:
            raise MalformedPuzzleError(f"{len(rows)} row{'s' * (len(rows) != 1)}, expected {side}")
        if len(tokens) != side * side:
            number = next(number for number, row in enumerate(rows, 1) if not split_candidates(row))
            raise MalformedPuzzleError(f"row {number} is not nine sets of candidates, as others are")
        return self._puzzle(tokens, side, rows[0])

    def _puzzle(self, tokens: Sequence[str], side: int, line: str) -> Puzzle:
        geometry = geometry_for(side, self.box)
        cells, notation = read_tokens(tokens, geometry, self.symbols, self.usual)
        if side > 9 and self.symbols is None:
            spaced_digits = max(cells) <= 9 and sum(map(line.count, " " + DELIMITERS)) >= side - 1
            if notation.separator or (spaced_digits and "A" not in tokens and notation is not self.usual):
                separator = next((mark for mark in DELIMITERS if line.count(mark) > 3), " ")
                notation = numbers(side, separator, len(notation.symbols[0]))
        return new_puzzle(geometry, cells, notation)


def size_hint(side: int) -> str:
    rows, columns = geometry_for(side).box
    return f" (if it is {side}×{side}, say --box {rows}x{columns})"


def shows_its_size(puzzle: Puzzle) -> bool:
    """False for a large grid with no digit above 9, which may be 9×9 grids side by side, or numbered."""
    side, cells = puzzle.geometry.side, puzzle.cells
    givens = len(cells) - cells.count(0)
    return side <= 9 or max(cells) > 9 or (side > 10 and givens < _FEWEST_GIVENS[9])


def _is_classic_run(tokens: Sequence[str]) -> bool:
    """Whether the cells may be 9×9 puzzles run together: 17 givens or more, and none above 9."""
    givens = [token for token in tokens if token not in BLANKS]
    return set(givens) <= set(CLASSIC_CELLS) and len(givens) >= _FEWEST_GIVENS[9]


def _without_margin(rows: Sequence[str], side: int) -> list[list[str]] | None:
    """Returns the rows' cells without a first column that is empty or numbers them. None if there is none."""
    if len(rows) != side or len(split_cells(rows[-1])) != side + 1:
        return None
    split = [split_cells(row) for row in rows]
    margin = [cells[0] for cells in split if len(cells) == side + 1]
    counting = [str(number) for number in range(side + 1)]
    is_empty = margin == [""] * side and any(cells[-1] for cells in split)
    return [cells[1:] for cells in split] if is_empty or margin in (counting[:-1], counting[1:]) else None
