"""Whether the first lines of a text are a table, and where its header and its puzzles are."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

from fastsudoku.formats.columns import (
    GRID_NAMES,
    PUZZLE_NAMES,
    SAMPLE_ROWS,
    SOLUTION_NAMES,
    Box,
    find_solutions,
    plain_name,
    settle_column,
)
from fastsudoku.formats.lines import long_words
from fastsudoku.formats.table import TableLayout, join_cells, split_rows
from fastsudoku.formats.values import PLACEHOLDERS, resembles_puzzle

Rows = list[tuple[int, str, list[str]]]  # as split_rows gives them
_KNOWN_NAMES = frozenset((*PUZZLE_NAMES, *GRID_NAMES, *SOLUTION_NAMES))
_NAMES_OF_A_LONE_COLUMN = ("puzzle", "quiz", "quizzes", "question")  # any other word there is a title


def survey(
    name: str, lines: list[str], wanted: str | int | None, box: Box, symbols: str | None
) -> TableLayout | None:
    """None if the lines are no table."""
    lines = lines[: _end_of_sample(lines, symbols)]
    delimiters = [delimiter for delimiter in ",\t;" if any(delimiter in line for line in lines)] or [","]
    readings = [_Reading(lines, delimiter, wanted, symbols) for delimiter in delimiters]
    best = max(readings, key=lambda reading: reading.strength)
    return best.layout(name, wanted, box, symbols) if best.strength[0] else None


def _end_of_sample(lines: list[str], symbols: str | None) -> int:
    first = next((i for i, line in enumerate(lines) if len(line) > 15 and long_words(line, symbols)), 0)
    return first + 2 * SAMPLE_ROWS


def _filled(fields: list[str]) -> list[str]:
    return [field for field in fields if field.strip()]


def _is_grid_field(field: str, symbols: str | None) -> bool:
    """Not so is a puzzle with a remark beside it, which happens to have a comma in it."""
    words = field.replace("#", " # ").split()
    has_remark = len(words) > 1 and (max(map(len, words)) > 60 or "#" in words)
    return field in PLACEHOLDERS or (resembles_puzzle(field, symbols) and not has_remark)


def _find_cell_runs(names: list[str]) -> list[range]:
    """Runs of 81 columns named alike, as r1c1 to r9c9, A1 to I9 or 0 to 80 are."""
    is_lettered = {"a1", "i8"} <= set(map(plain_name, names))
    varying = r"^[A-Ia-i]\d$" if is_lettered else r"\d+"
    runs, start = [], 0
    for _, group in groupby(names, key=lambda name: re.sub(varying, "0", name.strip())):
        length = len(list(group))
        if length in (81, 162) and len(set(names[start : start + length])) > 80:
            runs += [range(first, first + 81) for first in range(start, start + length, 81)]
        start += length
    return runs


class _Reading:
    """The lines as a table with one delimiter. `strength` says how well that fits."""

    def __init__(
        self, lines: list[str], delimiter: str, wanted: str | int | None, symbols: str | None
    ) -> None:
        self.delimiter = delimiter
        self.rows = [row for row in split_rows(lines, delimiter) if _filled(row[2])]
        self.header: int | None = None
        self.cell_runs: list[range] = []
        self.strength = (0, 0)
        for index, (_, _, fields) in enumerate(self.rows[:20]):
            if len(fields) >= 81 and (runs := _find_cell_runs(fields)):
                self.header, self.cell_runs, self.strength = index, runs, (3, 0)
                return
        is_data = [
            not text.startswith("#") and any(_is_grid_field(field, symbols) for field in fields)
            for _, text, fields in self.rows
        ]
        data = [fields for (_, _, fields), is_row in zip(self.rows, is_data, strict=True) if is_row]
        widths = Counter(map(len, data))
        self.width, agreeing = widths.most_common(1)[0] if widths else (0, 0)
        self._find_header(is_data.index(True) if data else len(self.rows), wanted)
        with_grids = sum(
            bool(long_words(text, symbols)) for _, text, _ in self.rows if not text.startswith("#")
        )
        if 2 * len(data) < with_grids:
            return
        several = sum(len(_filled(fields)) > 1 for fields in data)
        if self.header is not None:
            self.strength = (2, len(self.rows[self.header][2]) if several or not data else 1)
        elif (
            2 * several > max(len(data), with_grids)
            and 4 * agreeing >= 3 * len(data)
            and not _is_grid_rows(data)
        ):
            self.strength = (1, several)

    def _find_header(self, first_row: int, wanted: str | int | None) -> None:
        known = _KNOWN_NAMES | {plain_name(str(wanted))} if isinstance(wanted, str) else _KNOWN_NAMES
        ranked = []
        for index, (_, text, fields) in enumerate(self.rows[:first_row]):
            names = [plain_name(field) for field in _filled(fields)]
            is_named = not known.isdisjoint(names)
            fits = len(names) <= self.width <= len(fields) + 1 or len(fields) == self.width
            if len(names) == 1:
                is_asked_for = names[0] in _NAMES_OF_A_LONE_COLUMN or names[0] == plain_name(str(wanted))
                is_column = self.width == 1 or (fits and len(fields) > 1)
                if is_asked_for and is_column and not text.startswith("#") and not names[0].isdecimal():
                    ranked.append((1, index))
            elif text.startswith("#") and not (is_named and fits):
                continue
            elif not self.width:
                if not set(PUZZLE_NAMES).isdisjoint(names) and not _has_rows_of_cells(self.rows):
                    ranked.append((1, index))
            elif self.width > 1 and is_named:
                ranked.append((3 + fits, index))
            elif self.width > 1 and fits and 2 * len(names) > self.width and _are_names(names):
                ranked.append((2, index))
        self.header = max(ranked)[1] if ranked else None

    def layout(self, name: str, wanted: str | int | None, box: Box, symbols: str | None) -> TableLayout:
        body = self.rows if self.header is None else self.rows[self.header + 1 :]
        data = [join_cells(fields, self.cell_runs) for _, text, fields in body if not text.startswith("#")]
        names = self._names(data)
        data = [fields for fields in data if len(fields) > 1 or len(names) == 1]
        columns = [[row[index] for row in data if index < len(row)] for index in range(len(names))]
        column, shape = settle_column(name, names, columns, wanted, box, symbols)
        layout = TableLayout(name, shape)
        layout.delimiter, layout.column, layout.cell_runs = self.delimiter, column, self.cell_runs
        layout.solutions = find_solutions(names, columns, column, shape)
        layout.has_header = self.header is not None
        if self.header is None:
            names[column] = "puzzle"
            first = next(
                row
                for row in body
                if any(resembles_puzzle(f, symbols) for f in row[2]) or len(_filled(row[2])) > 1
            )
            layout.preamble = first[0]
        else:
            line, text, _ = self.rows[self.header]
            layout.preamble = line + text.count("\n") + 1
        layout.names = names
        return layout

    def _names(self, data: list[list[str]]) -> list[str]:
        if self.header is None:
            width = max(len(fields) for fields in data if len(_filled(fields)) > 1)
            return [f"column_{number}" for number in range(1, width + 1)]
        names = [field.strip() for field in self.rows[self.header][2]]
        names[0] = names[0].removeprefix("# ") if plain_name(names[0]) else names[0]
        for run, grid in reversed(list(zip(self.cell_runs, ("puzzle", "solution", "grid"), strict=False))):
            names[run.start : run.stop] = [grid]
        while len(names) > 1 and not names[-1] and not any(_filled(row[len(names) - 1 :]) for row in data):
            names.pop()
        if data and all(len(_filled(row)) > len(names) for row in data):
            names.insert(0, "")  # R leaves the column of row names out of the header
        return names


def _are_names(names: list[str]) -> bool:
    numbers = [name for name in names if not any(map(str.isalpha, name))]
    return not numbers or numbers == [str(number) for number in range(len(numbers))]


def _is_grid_rows(data: list[list[str]]) -> bool:
    """A large puzzle on one line, with delimiters between its rows."""
    return len(data[0]) >= 16 and {len(field.strip()) for field in _filled(data[0])} == {
        len(_filled(data[0]))
    }


def _has_rows_of_cells(rows: Rows) -> bool:
    """Then "Puzzle, easy" is a title."""
    return sum(len(re.sub(r"[^\d.,;\t]", "", text)) > max(8, len(text) / 3) for _, text, _ in rows) > 3
