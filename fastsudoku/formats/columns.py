"""Which column of a table holds the puzzles."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.values import (
    SPREADSHEET_CURE,
    Shape,
    is_spreadsheet_number,
    read_alone,
    resembles_puzzle,
    usual_shape,
)

SAMPLE_ROWS = 50
# The first group says outright that a column is the puzzle; the second only that it is a grid.
PUZZLE_NAMES = ("puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem", "mission")
GRID_NAMES = ("sudoku", "board", "grid", "givens", "input", "inputs", "initial", "unsolved", "data", "value")
SOLUTION_NAMES = ("solution", "solutions", "answer", "answers", "solved", "target", "output", "label")

Box = tuple[int, int] | None


def plain_name(name: str) -> str:
    return name.strip(" \t#\ufeff\xa0\"'").casefold()


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"{name!r:.40}" for name in names[:12]) + ", ..." * (len(names) > 12)


def find_column(file: str, names: Sequence[str], wanted: str | int, option: str = "--column") -> int:
    if wanted in names:
        return names.index(wanted)
    wanted = str(wanted)
    for index, name in enumerate(names):
        if plain_name(name) == plain_name(wanted):
            return index
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise MalformedPuzzleError(f"{file}: {option} {wanted!r} is none of its columns: {_listed(names)}")


def _filled(values: Sequence[object]) -> list[object]:
    return [value for value in values[:SAMPLE_ROWS] if value is not None and value != ""]


def _holds_grids(values: Sequence[object], symbols: str | None) -> bool:
    filled = _filled(values)
    return 3 * sum(resembles_puzzle(value, symbols) for value in filled) >= len(filled) > 0


def _share_with_blanks(values: Sequence[object], box: Box, symbols: str | None) -> float | None:
    """Of the values that are grids. None if none is."""
    grids = [grid for value in _filled(values)[:12] if (grid := read_alone(value, box, symbols))]
    return sum(0 in grid.cells for grid in grids) / len(grids) if grids else None


def choose_column(
    file: str, names: Sequence[str], columns: Sequence[Sequence[object]], box: Box, symbols: str | None
) -> int | None:
    """By name and by the first values. None if no column could be it; an error if several could."""
    plain = [plain_name(name) for name in names]
    grids = [index for index, values in enumerate(columns) if _holds_grids(values, symbols)]
    named = [index for index, name in enumerate(plain) if name in PUZZLE_NAMES]
    if len(best := [index for index in named if index in grids]) == 1:
        return best[0]
    blanks = {index: _share_with_blanks(columns[index], box, symbols) for index in grids}
    unsolved = [index for index in grids if blanks[index] and plain[index] not in SOLUTION_NAMES[:5]]
    ruined = [index for index in grids if blanks[index] is None and _is_ruined(columns[index])]
    damaged = [i for i in grids if blanks[i] is None and len(str(_filled(columns[i])[0])) > 60]
    for choice in (
        [index for index in best if plain[index] == "puzzle"][:1],
        [index for index in unsolved if index in named],
        [index for index in unsolved if plain[index] in GRID_NAMES],
        [index for index in unsolved if (blanks[index] or 0) > 0.5],
        unsolved,
        named[:1],
        ruined[:1],
        [index for index in damaged if re.search("[0.]", str(_filled(columns[index])[0]))][:1],
        [index for index in grids if blanks[index] is not None][:1],
        damaged[:1],
    ):
        if len(choice) > 1:
            options = _listed([names[index] for index in choice])
            raise MalformedPuzzleError(
                f"{file}: several columns hold puzzles ({options}): choose with --column"
            )
        if choice:
            return choice[0]
    return None


def _is_ruined(values: Sequence[object]) -> bool:
    filled = _filled(values)
    # Written out in full, a number has about 15 digits and then zeros, and none before them.
    if all(isinstance(value, str) and re.fullmatch(r"[1-9]\d{0,16}0{50,}", value) for value in filled):
        return any(len(str(value)) != 81 for value in filled)
    return all(
        (isinstance(value, float) and value > 1e15)
        or (isinstance(value, str) and is_spreadsheet_number(value))
        for value in filled
    )


def settle_column(
    file: str,
    names: Sequence[str],
    columns: Sequence[Sequence[object]],
    wanted: str | int | None,
    box: Box,
    symbols: str | None,
) -> tuple[int, Shape]:
    """The puzzle column and the shape of its puzzles, or an error that says why there is none."""
    if wanted is not None:
        column = find_column(file, names, wanted)
    elif (chosen := choose_column(file, names, columns, box, symbols)) is not None:
        column = chosen
    else:
        raise MalformedPuzzleError(f"{file}: no column holds puzzles; the columns are {_listed(names)}")
    values = _filled(columns[column])
    if _is_ruined(values):
        raise MalformedPuzzleError(
            f"{file}: a spreadsheet turned column {names[column]!r:.40} into numbers such as "
            f"{values[0]!s:.90}, and {SPREADSHEET_CURE}"
        )
    return column, usual_shape((read_alone(value, box, symbols) for value in values), box, symbols)


def find_solutions(
    names: Sequence[str], columns: Sequence[Sequence[object]], puzzles: int, shape: Shape
) -> int | None:
    """The column of stored solutions: by its name, or else the first other one of full grids."""
    others = [index for index in range(len(names)) if index != puzzles]
    named = [index for index in others if plain_name(names[index]) in SOLUTION_NAMES[:4]]
    if named:
        return named[0]
    for index in others:
        if _holds_grids(columns[index], shape.symbols):
            blanks = _share_with_blanks(columns[index], shape.box, shape.symbols)
            if blanks is not None and blanks < 0.5:
                return index
    return None


def unused_name(name: str, taken: Sequence[str]) -> str:
    """`solution`, or `solution_2` if the table has one already."""
    plain = {plain_name(other) for other in taken}
    names = (name if number == 1 else f"{name}_{number}" for number in range(1, len(taken) + 2))
    return next(free for free in names if plain_name(free) not in plain)
