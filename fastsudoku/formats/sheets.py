"""A 9×9 grid in a wider sheet: with empty columns beside it, or between its boxes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from fastsudoku.formats.values import commonest
from fastsudoku.notation.text import DIGITS

_PADDING = ' "'
_SPACED_BOXES = (0, 1, 2, 4, 5, 6, 8, 9, 10)


class Sheet:
    def __init__(self, delimiter: str, width: int, columns: Sequence[int]) -> None:
        self.delimiter = delimiter
        self.width = width
        self.columns = columns  # those of the grid

    def crop(self, line: str) -> str:
        """Just the grid's columns, if the line has nothing in the others."""
        fields = line.split(self.delimiter)
        beside = [field for column, field in enumerate(fields) if column not in self.columns]
        if len(fields) != self.width or "".join(beside).strip(_PADDING):
            return line
        return self.delimiter.join([fields[column] for column in self.columns])


def find_sheet(lines: Sequence[str]) -> Sheet | None:
    """None unless the first lines are such a sheet, and leave no doubt where its grid is."""
    lines = [line for line in lines[:100] if len(line) < 200]
    delimiter = max(",;\t", key="".join(lines).count)
    rows = [[field.strip(_PADDING) for field in line.split(delimiter)] for line in lines]
    rows = [row for row in rows if len(row) > 9 and any(map(str.isdigit, row))]
    if len(rows) < 5:
        return None
    width = commonest(Counter(map(len, rows)))
    rows = [row for row in rows if len(row) == width]
    used = [column for column in range(width) if any(row[column] for row in rows)]
    if sum(not DIGITS.digits.keys() >= set(row) for row in rows) > 1:
        return None  # a larger grid, and no mere slip
    places = [
        [first + step for step in steps]
        for steps in (range(9), _SPACED_BOXES)
        for first in range(width - steps[-1])
    ]
    fitting = [columns for columns in places if set(used) <= set(columns)]
    return Sheet(delimiter, width, fitting[0]) if len(fitting) == 1 and len(used) > 6 else None
