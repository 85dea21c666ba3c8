"""A table's columns: finding and naming them, and restoring the types of those that we wrote to a CSV."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.notation.words import PUZZLE_NAMES as PUZZLE_NAMES

SAMPLE_ROWS = 50
# PUZZLE_NAMES say outright that a column holds the puzzle. GRID_NAMES say only that it holds a grid.
GRID_NAMES = (
    "sudoku", "board", "grid", "givens", "input", "inputs", "initial", "initial_board", "unsolved", "data",
    "value",
)  # fmt: skip
SOLUTION_NAMES = ("solution", "solutions", "answer", "answers", "solved", "target", "output", "label")
KNOWN_NAMES = frozenset((*PUZZLE_NAMES, *GRID_NAMES, *SOLUTION_NAMES))
# The spellings that we, pandas and spreadsheets use. A count that reached its limit ends with a +.
_SPELLINGS = {
    int: r"(?:0|-?[1-9]\d{0,17})(?:\+|\.0)?",
    float: r"-?(?:0|[1-9]\d{0,14})(?:\.\d{1,20})?",
    bool: r"(?i)true|false",
}


def plain_name(name: str) -> str:
    """Returns a name in the form in which names are compared: lower case, without quotes or padding."""
    return name.strip(" \t#\ufeff\xa0\"'").casefold()


def list_names(names: Sequence[str]) -> str:
    return ", ".join(f"{name!r:.40}" for name in names[:12]) + ", ..." * (len(names) > 12)


def find_column(file: str, names: Sequence[str], wanted: str | int, option: str = "--column") -> int:
    """Returns the index of a column given by name or by number from 1. `option` is named in the error."""
    if wanted in names:
        return names.index(wanted)
    wanted = str(wanted)
    plain = [plain_name(name) for name in names]
    for spelling in (plain_name(wanted), plain_name(wanted).removesuffix("s")):  # a .npz uses plurals
        if spelling in plain:
            return plain.index(spelling)
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise MalformedPuzzleError(
        f"{file}: {option} {wanted!r} matches no column; the columns are {list_names(names)}"
    )


def join_cells(fields: list[str], cell_runs: Sequence[range]) -> list[str]:
    """Joins the fields of each run of cell columns into one field, in place."""
    for run in reversed(cell_runs):
        cells = [cell.strip().removesuffix(".0") or "." for cell in fields[run.start : run.stop]]
        if cells:
            fields[run.start : run.stop] = [("" if set(map(len, cells)) == {1} else " ").join(cells)]
    return fields


def unused_name(name: str, taken: Sequence[str]) -> str:
    """Returns `name`, or the first of `name_2`, `name_3`... that the table does not have."""
    plain = {plain_name(other) for other in taken}
    names = (name if number == 1 else f"{name}_{number}" for number in range(1, len(taken) + 2))
    return next(free for free in names if plain_name(free) not in plain)


def distinct_names(names: Sequence[str]) -> list[str]:
    """Adds a number to each repeated name. A CSV may repeat a column name, but JSON and Parquet cannot."""
    taken, numbers = set(map(plain_name, names)), dict.fromkeys(names, 0)
    distinct = []
    for name in names:
        numbers[name] += 1
        while numbers[name] > 1 and plain_name(f"{name}_{numbers[name]}") in taken:
            numbers[name] += 1
        distinct.append(f"{name}_{numbers[name]}" if numbers[name] > 1 else name)
        taken.add(plain_name(distinct[-1]))
    return distinct


def all_fit(kind: type, texts: Iterable[object]) -> bool:
    """True if each text is empty or spells a value of this type."""
    return not any(isinstance(typed(kind, text), str) for text in set(texts))


def typed(kind: type, text: object) -> object:
    """Converts a field to `kind`. An empty field gives None, and one that does not convert stays text."""
    if not isinstance(text, str) or not text.strip():
        return None
    if not re.fullmatch(_SPELLINGS[kind], word := text.strip(), re.ASCII):
        return text
    return word.lower() == "true" if kind is bool else kind(word.removesuffix("+").removesuffix(".0"))
