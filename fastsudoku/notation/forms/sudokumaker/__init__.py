"""Reads SudokuMaker's JSON. Its links are packed as those of f-puzzles are, and are unpacked there."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from fastsudoku.geometry import MIN_SIDE
from fastsudoku.notation.forms.about import warn_unread, with_about
from fastsudoku.notation.forms.json_object import JsonObject
from fastsudoku.notation.forms.sudokumaker.constraints import Constraint, read_rules
from fastsudoku.puzzle import Puzzle
from fastsudoku.rules.rule import MAX_SIDE, shown

_MAX_CONSTRAINTS = 200  # each may hold many cages, lines or clues
_GIVENS, _REGIONS, _JAVASCRIPT, _ROWS_AND_COLUMNS = 0, 1, 1000, 2003
_DRAWINGS = {2000: "lines", 2001: "cages", 2002: "symbols"}
_FOG = (4000, 4001)
_NOT_RULES = {_GIVENS, _REGIONS, _ROWS_AND_COLUMNS, *_DRAWINGS, *_FOG}


def read_sudokumaker(data: Mapping[str, Any]) -> Puzzle:
    """Reads a puzzle, and warns of any drawings and prose, which may hold rules that cannot be read."""
    board = Constraint(data["puzzle"], "SudokuMaker", 0)
    side = board.side = board.number("width") or board.number("size") or 9
    listed = list(board.entries("constraints"))
    if len(listed) > _MAX_CONSTRAINTS:
        board.refuse(f"the puzzle has more than the limit of {_MAX_CONSTRAINTS} constraints")
    enabled = [each for each in listed if not each.flag("disabled")]
    # A setter hides a constraint from the app's solver to use its picture for another rule.
    active = [each for each in enabled if not each.flag("solverIgnored")]
    _check_grid(board, active)
    cells = [JsonObject(cell or {}, f"{board.place}: cells", side) for cell in board.items("cells")]
    if len(cells) != side * side:
        board.refuse(f"cells has {len(cells)} entries, expected {side * side}")
    hides_givens = any(each.type == _GIVENS and each.flag("disabled") for each in listed)
    givens = "".join("." if hides_givens else cell.given() for cell in cells)
    regions = board.regions = _regions(board, active)
    rules = read_rules(board, [each for each in active if each.type not in _NOT_RULES])
    puzzle = Puzzle(givens, rules, size=side, regions=regions, title=board.text("name") or None)
    solution = [cell.number() for cell in cells]
    puzzle = with_about(puzzle, board.text("author"), board.text("comment"), solution)
    unread = [f"drawn {key}" for each in enabled if (key := _DRAWINGS.get(each.type)) and each.items(key)]
    unread += ["constraints hidden from its solver"] * (len(active) < len(enabled))
    warn_unread(puzzle, {}, dict.fromkeys(unread))
    return puzzle


def _check_grid(board: Constraint, active: list[Constraint]) -> None:
    """Refuses code, and any grid but a square whose rows and columns each hold the digits from 1 up."""
    for each in active:
        if each.type == _JAVASCRIPT:
            name = JsonObject(each.fields.get("definition"), each.place, 0).text("name")
            board.refuse(f"the custom constraint {shown(name)} is JavaScript, which fastsudoku does not run")
        if each.type == _ROWS_AND_COLUMNS and each.items("areas"):
            board.refuse("fastsudoku has no rule for rows and columns that cover only areas of the grid")
    side, is_custom = board.side, board.text("type") not in ("", "sudoku")
    height = board.number("height") or board.number("size") or 9
    if height != side or not MIN_SIDE <= side <= MAX_SIDE:
        board.refuse(f"the grid is {height}×{side}, but must be a square of {MIN_SIDE} to {MAX_SIDE} rows")
    low, high = board.text("minDigit") or "1", board.text("maxDigit") or str(9 if is_custom else side)
    if (low, high) != ("1", str(side)):
        board.refuse(f"the digits are {low[:9]} to {high[:9]}, but a {side}×{side} grid needs 1 to {side}")
    if is_custom and all(each.type != _ROWS_AND_COLUMNS for each in active):
        board.refuse("this custom grid lets digits repeat in rows and columns, which fastsudoku never does")


def _regions(board: Constraint, active: list[Constraint]) -> list[int | None]:
    """Returns each cell's region, or None for a cell in none. Even boxes must be stated."""
    found = [each.items("regions") for each in active if each.type == _REGIONS]
    if len(found) > 1:
        board.refuse("the puzzle has more than one set of regions")
    numbers = found[0] if found and found[0] else [-1] * board.side**2
    if len(numbers) != board.side**2 or any(type(number) is not int for number in numbers):
        board.refuse("regions must be a number for each cell")
    return [number if number >= 0 else None for number in numbers]
