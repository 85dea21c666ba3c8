"""Splits delimited text into rows and fields.

With the csv module alone, one stray quote would swallow every row after it. Here a quoted field spans several
lines only if it closes properly, and never takes in a line that is a whole row by itself.
"""

from __future__ import annotations

import _csv
import re
from collections.abc import Iterator, Sequence
from importlib.util import module_from_spec

from fastsudoku.formats.fields import resembles_puzzle
from fastsudoku.formats.limits import MAX_LINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

CsvRow = tuple[int, str, list[str]]  # (first line's number, text, fields)

_NUL = "\ud800"  # stands in for NUL, which Python 3.10's csv refuses; no decoded text has a surrogate


def _private_csv() -> Any:
    """Returns a second instance of the module behind `csv`, with a field size limit of its own.

    `csv.field_size_limit` is shared by the whole process, so raising it, even briefly, would affect the
    user's other threads. Since Python 3.10 each instance of `_csv` has its own state.
    """
    spec = _csv.__spec__
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_LINE)
    return module


csv = _private_csv()


def split_fields(text: str, delimiter: str) -> tuple[list[str], bool]:
    """Returns the fields of a row, and whether the last one opens a quote that does not close."""
    if '"' not in text or len(text) > MAX_LINE:
        return text.split(delimiter), False
    if ' "' in text or '" ' in text:  # people type spaces around a quoted field
        text = re.sub(rf'(\A|{delimiter}) *("[^"]*(?:""[^"]*)*") *(?={delimiter}|\Z)', r"\1\2", text)
    reader = csv.reader([text.replace("\0", _NUL), ""], delimiter=delimiter)
    fields = next(reader)
    if "\0" in text:
        fields = [field.replace(_NUL, "\0") for field in fields]
    if reader.line_num == 1:
        return fields, False
    return fields[:-1] + f'"{fields[-1]}'.split(delimiter), True


def quote(field: str, delimiter: str) -> str:
    if delimiter in field or '"' in field or "\n" in field or "\r" in field:
        return '"' + field.replace('"', '""') + '"'
    return field


def split_rows(text: bytes, delimiter: str) -> Iterator[CsvRow]:
    lines = [line.decode() for line in text.splitlines(keepends=True)]
    first = tried = 0  # a quote opened on a line before `tried` is known not to close
    while first < len(lines):
        row, count = _clean(lines[first]), 1
        fields, is_open = split_fields(row, delimiter)
        if first >= tried and (is_open or row.count('"') % 2):
            count, tried = _lines_in_row(lines, first, delimiter)
        if count > 1:
            row = "".join(lines[first : first + count]).lstrip("\ufeff").rstrip("\r\n")
            fields = split_fields(row, delimiter)[0]
        yield first, row, fields
        first += count


def _clean(line: str) -> str:
    """Strips a line of its ending, and of the BOMs and padding that editors and old systems leave."""
    return line.rstrip("\r\n").strip(" \ufeff\x1a\0\f\xa0")


def _lines_in_row(lines: Sequence[str], first: int, delimiter: str) -> tuple[int, int]:
    """Counts the lines of a row whose first line leaves a quote open. The count is 1 for a stray quote.

    Also returns the last line that it looked at, so that the caller does not search the same lines again.
    """

    def puzzle_places(line: str) -> set[int]:
        fields = (field.strip(' "\r\n') for field in line.split(delimiter))
        return {place for place, field in enumerate(fields) if len(field) > 25 and is_unsolved_line(field)}

    def own_lines() -> Iterator[str]:
        places, length = puzzle_places(lines[first]), 0
        for number in range(first, len(lines)):
            length += len(lines[number])
            if length > MAX_LINE or (number > first and places and places & puzzle_places(lines[number])):
                return
            yield lines[number]

    reader = csv.reader(own_lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        next(reader, None)
    except csv.Error:
        return 1, first + reader.line_num - 1
    return max(1, reader.line_num), first


def is_unsolved_line(field: str) -> bool:
    """True if a field looks like a puzzle on one line that has blanks."""
    return " " not in field and bool(re.search("[0._]", field)) and resembles_puzzle(field)
