"""Finds a 9×9 grid in a wider spreadsheet, between empty columns."""

from __future__ import annotations

from collections.abc import Sequence

from fastsudoku.notation.tokens import DELIMITERS

_PADDING = ' "'
_BOXES_APART = (0, 1, 2, 4, 5, 6, 8, 9, 10)


class Columns:
    """Where a 9×9 grid lies in a wider sheet."""

    def __init__(self, delimiter: str, width: int, columns: Sequence[int]) -> None:
        self.delimiter, self.width, self.columns = delimiter, width, columns

    def crop(self, line: str) -> str:
        """Returns only the grid's columns. A line with text in any other column is returned whole."""
        fields = line.split(self.delimiter)
        beside = [field for column, field in enumerate(fields) if column not in self.columns]
        if len(fields) != self.width or "".join(beside).strip(_PADDING):
            return line
        return self.delimiter.join([fields[column] for column in self.columns])


def find_columns(lines: Sequence[str]) -> Columns | None:
    """Finds the grid's columns. Returns None unless the filled cells fit exactly one position."""
    for delimiter in DELIMITERS:
        split = (line.split(delimiter) for line in lines if 9 <= line.count(delimiter) < 80)
        rows = [[field.strip(_PADDING) for field in fields] for fields in split]
        rows = [row for row in rows if any(map(str.isdigit, row)) and max(map(len, row)) <= 3]
        rows = [row for row in rows if len(row) == len(rows[0])]
        if len(rows) < 4 or any(field.isdigit() and len(field) > 1 for field in rows[0]):
            continue
        width = len(rows[0])
        used = {column for row in rows for column, field in enumerate(row) if field}
        places = [
            [first + step for step in steps]
            for steps in (range(9), _BOXES_APART)
            for first in range(width - steps[-1])
        ]
        fitting = [columns for columns in places if used <= set(columns)]
        if len(fitting) == 1:
            return Columns(delimiter, width, fitting[0])
    return None
