"""Tables parted by commas, semicolons or tabs.

The csv module would let one stray quote swallow every row after it. Here a quoted field runs over several
lines only if it closes properly, and never over a line that is a row by itself.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from fastsudoku.formats.bulk import Bytes, Texts, loops
from fastsudoku.formats.chunk import Chunk, Record, read_record
from fastsudoku.formats.columns import plain_name
from fastsudoku.formats.limits import MAX_LINE, MAX_ROW_LINES
from fastsudoku.formats.lines import clean, long_words
from fastsudoku.formats.scanned import LineReader, Scan, TextLayout, last_line
from fastsudoku.formats.streams import as_utf8
from fastsudoku.formats.values import PLACEHOLDERS, is_comment, resembles_puzzle


@cache
def _field_pattern(delimiter: str) -> re.Pattern[str]:
    return re.compile(rf' *"([^"]*(?:""[^"]*)*)" *(?={delimiter}|\Z)|( *"?)[^{delimiter}]*')


def split_fields(text: str, delimiter: str) -> tuple[list[str], bool]:
    """The fields of a row, and whether one of them opens a quote that does not close."""
    if '"' not in text:
        return text.split(delimiter), False
    fields, is_open, at = [], False, 0
    while at <= len(text):
        match = _field_pattern(delimiter).match(text, at)
        assert match is not None
        fields.append(match[0] if match[1] is None else match[1].replace('""', '"'))
        is_open |= '"' in (match[2] or "")
        at = match.end() + 1
    return fields, is_open


def quote(field: str, delimiter: str) -> str:
    if delimiter in field or '"' in field or "\n" in field or "\r" in field:
        return '"' + field.replace('"', '""') + '"'
    return field


def _closing_line(lines: Sequence[str], first: int) -> int | None:
    """Where the quotes that are open after the first line pair up."""
    with_own_quotes = 0
    for last in range(first + 1, min(len(lines), first + MAX_ROW_LINES)):
        if lines[last].count('"') % 2:
            return last
        with_own_quotes += '"' in lines[last].replace('""', "")
        if with_own_quotes > 50:  # more than a row has fields of several lines
            break
    return None


def _are_rows(lines: Sequence[str], delimiter: str) -> bool:
    """Whether a later line has a puzzle just where the first has, so that the quotes are strays."""

    def puzzle_places(line: str) -> set[int]:
        fields = [field.strip(' "') for field in line.split(delimiter)]
        return {
            place
            for place, field in enumerate(fields)
            if len(field) > 25 and long_words(field, None) == [field] and re.search("[0._]", field)
        }

    places = puzzle_places(lines[0])
    return bool(places) and any(places & puzzle_places(line) for line in lines[1:])


def split_rows(lines: Sequence[str], delimiter: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each row's first line, its text and its fields."""
    number = 0
    while number < len(lines):
        first, text = number, clean(lines[number])
        fields, is_open = split_fields(text, delimiter)
        number += 1
        if is_open and (last := _closing_line(lines, first)):
            joined = "\n".join([lines[first].lstrip("\ufeff"), *lines[first + 1 : last + 1]])
            whole, still_open = split_fields(joined, delimiter)
            if not still_open and not _are_rows(lines[first : last + 1], delimiter):
                text, fields, number = joined, whole, last + 1
        yield first, text, fields


class TableLayout(TextLayout):
    format = "csv"
    is_table = True
    delimiter = ","
    has_header = True
    cell_runs: Sequence[range] = ()  # where a grid has a column for each cell

    def parse(self, piece: object) -> Chunk:
        assert isinstance(piece, Bytes)
        # A view of the start of a bytes object, as a reader gives, can be checked without a copy.
        whole = piece.obj if isinstance(piece, memoryview) else piece
        if not (isinstance(whole, bytes) and whole.isascii()):
            piece = as_utf8(bytes(piece))
        scan = self._scan(piece)
        chunk = TableChunk(self, b"", (), 0)
        scan.splice(chunk, [(row, self._read_odd(lines, line)) for row, line, lines in scan.odd_runs()])
        return chunk

    def _scan(self, text: Bytes) -> Scan:
        return Scan(text, self.shape.table, self.geometry.size, self.delimiter, self.column, len(self.names))

    def is_boundary(self, line: bytes) -> bool:
        if line.count(b'"') % 2:
            return False
        fields, is_open = split_fields(line.decode(errors="replace"), self.delimiter)
        if is_open:  # it closes one field of several lines, and opens another
            return False
        fields = join_cells(fields, self.cell_runs)
        return len(fields) >= len(self.names) and resembles_puzzle(fields[self.column], self.shape.symbols)

    def _read_odd(self, lines: list[str], first: int) -> list[Record]:
        records = []
        for line, text, fields in split_rows(lines, self.delimiter):
            fields = join_cells(fields, self.cell_runs)
            if self._is_row(text, fields):
                records.append(self._read_row(first + line, text, fields))
        return records

    def _is_row(self, text: str, fields: list[str]) -> bool:
        """Not so are empty lines, comments, the header again, and a remark with no puzzle in it."""
        filled = [field for field in fields if field.strip()]
        if not filled or [plain_name(field) for field in filled] == [plain_name(n) for n in self.names if n]:
            return False
        word = filled[0].strip().lower()
        if is_comment(text) or word in ("total", "totals", "sum"):
            return 0 < self.column < len(fields) and resembles_puzzle(fields[self.column], self.shape.symbols)
        if len(filled) > 1 or word in PLACEHOLDERS or resembles_puzzle(filled[0]):
            return True
        is_in_puzzles_place = len(fields) == len(self.names) and fields[self.column] == filled[0]
        if long_words(text, self.shape.symbols) or (
            is_in_puzzles_place and (self.column or (text[0] == '"' and len(fields) == 1))
        ):
            return True
        is_prose = len(word.split()) > 1 and any(map(str.isalpha, word))
        is_rule = not word.strip("-=_*~") or word.startswith("```")
        return not (is_prose or is_rule or (len(fields) < len(self.names) and word.isalpha()))

    def _read_row(self, line: int, text: str, fields: list[str]) -> Record:
        width, found = len(self.names), len(fields)
        while len(fields) > width and not fields[-1].strip():
            fields.pop()
        if len(fields) > width:
            fields[width - 1 :] = [self.delimiter.join(fields[width - 1 :])]
        fields += [""] * (width - len(fields))
        record = read_record(self.shape, fields[self.column], line)
        # Where fields are missing or spare, a stored solution may have slipped into the puzzle's column.
        is_full = record.grid is not None and 0 not in record.grid.cells
        if (
            found != width
            and is_full
            and self.solutions is not None
            and not resembles_puzzle(fields[self.solutions])
        ):
            record = Record(line, None, f"{found} fields, expected {width}", fields[self.column])
        is_intact = found == width and not self.cell_runs and not split_fields(text, self.delimiter)[1]
        record.written = text if is_intact else self.delimiter.join(quote(f, self.delimiter) for f in fields)
        return record


def join_cells(fields: list[str], cell_runs: Sequence[range]) -> list[str]:
    """Makes one field of each run of columns that are a grid's cells."""
    for run in reversed(cell_runs):
        cells = [cell.strip().removesuffix(".0") or "." for cell in fields[run.start : run.stop]]
        if cells:
            fields[run.start : run.stop] = [("" if set(map(len, cells)) == {1} else " ").join(cells)]
    return fields


class TableChunk(Chunk):
    layout: TableLayout
    _rows: list[list[str]] | None = None

    def values(self, column: int) -> list[object]:
        if self._rows is None:
            assert self.written is not None
            self._rows = [split_fields(row, self.layout.delimiter)[0] for row in self.written.strings()]
        return [row[column] if column < len(row) else "" for row in self._rows]

    def texts(self, column: int) -> Texts:
        rows = self.written
        assert rows is not None
        if b'"' in bytes(rows.data):
            return super().texts(column)
        delimiter = ord(self.layout.delimiter)
        return Texts(rows.data, *loops.find_fields(rows.data, rows.starts, rows.ends, delimiter, column))


class TableReader(LineReader):
    layout: TableLayout

    def read(self, wanted: int) -> object | None:
        text, _ = self.read_lines(wanted)
        if self.at_end or self.layout.is_boundary(last_line(text)):
            return text or None
        # Go on to the end of a quoted field, if this may be the middle of one.
        parts, length = [bytes(text)], 0
        is_open = parts[0].count(b'"') % 2 == 1
        while is_open and not self.at_end and length < MAX_LINE:
            lines = iter(bytes(self.read_lines(1 << 12)[0]).splitlines(keepends=True))
            for line in lines:
                parts.append(line)
                length += len(line)
                is_open ^= line.count(b'"') % 2 == 1
                if not is_open or self.layout.is_boundary(line.rstrip(b"\r\n")):
                    self.stream.unread(b"".join(lines))
                    self.at_end &= not self.stream.ahead
                    return b"".join(parts)
        return b"".join(parts)
