"""Reads tables whose fields are separated by commas, semicolons or tabs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fastsudoku.formats.batch import Fault, FileBatch, read_record
from fastsudoku.formats.bulk import Bytes, Texts, loops
from fastsudoku.formats.columns import join_cells, plain_name
from fastsudoku.formats.delimited.syntax import is_unsolved_line, quote, split_fields, split_rows
from fastsudoku.formats.dialect import BlockSize, TextDialect
from fastsudoku.formats.fields import resembles_puzzle
from fastsudoku.formats.limits import MAX_LINE
from fastsudoku.formats.scan import Placed, Scan
from fastsudoku.formats.streams import Stream
from fastsudoku.notation.words import is_comment


class Delimited(TextDialect):
    format = "csv"
    is_table = True
    delimiter = ","
    has_header = True
    has_bom = False
    is_workbook = False  # if so, text that looks like a formula must be defused when written as CSV
    starts_with_phrases = False  # the first column holds phrases, so a lone phrase is a short row
    cell_runs: Sequence[range] = ()  # the runs of columns that hold a cell each

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Bytes]:
        for block in super().split(stream, size):
            last = bytes(block[-8192:]).rstrip(b"\r\n").splitlines()
            is_whole = stream.at_end or (len(last) > 1 and self.is_boundary(last[-1]))
            yield block if is_whole else self._with_rest_of_row(bytes(block), stream)

    def _with_rest_of_row(self, block: bytes, stream: Stream) -> bytes:
        """Extends a block that ends inside a quoted field to the end of that row."""
        quotes = 0
        for line in reversed(block.splitlines() if b'"' in block else []):
            if self.is_boundary(line):
                break
            quotes += line.count(b'"')
        rest = bytearray()
        while quotes % 2 and len(rest) < MAX_LINE and (more := stream.read_lines(1 << 12)[0]):
            lines = iter(bytes(more).splitlines(keepends=True))
            for line in lines:
                rest += line
                quotes = 0 if self.is_boundary(line.rstrip(b"\r\n")) else quotes + line.count(b'"')
                if not quotes % 2:
                    stream.unread(b"".join(lines))
        return block + rest

    def is_boundary(self, line: bytes) -> bool:
        if line.count(b'"') % 2:
            return False
        fields, is_open = split_fields(line.decode(errors="replace"), self.delimiter)
        if is_open:  # the line closes one multi-line field and opens another
            return False
        fields = join_cells(fields, self.cell_runs)
        return len(fields) >= len(self.names) and resembles_puzzle(
            fields[self.column], self.field_reader.symbols
        )

    def parse(self, block: Bytes) -> FileBatch:
        scan = Scan(
            block,
            self.field_reader.table,
            self.geometry.cell_count,
            self.delimiter,
            self.column,
            len(self.names),
        )
        odd = [(row, list(self._read_odd(text, line))) for row, line, text in scan.odd_runs()]
        return scan.splice(DelimitedBatch(self, b"", (), 0), odd)

    def _read_odd(self, lines: bytes, first: int) -> Iterator[Placed]:
        for line, text, fields in split_rows(lines, self.delimiter):
            fields = join_cells(fields, self.cell_runs) if len(fields) > 1 else fields
            if not self._is_decoration(text, fields):
                yield self._read_row(first + line, text, fields)

    def _is_decoration(self, text: str, fields: list[str]) -> bool:
        """True for an empty row, a comment, a border, a repeated header, a total, or prose."""
        filled = [field.strip() for field in fields if field.strip()]
        if not filled:
            return not (len(self.names) == 1 and text == '""')  # pandas writes "" for a missing value
        if [plain_name(field) for field in filled] == [plain_name(name) for name in self.names if name]:
            return True
        word, symbols = filled[0].lower(), self.field_reader.symbols
        if len(fields) == len(self.names) > 1 and re.fullmatch(r"#\d+", word):  # an id
            return False
        if is_comment(text) or word in ("total", "totals", "sum"):
            return not (0 < self.column < len(fields) and resembles_puzzle(fields[self.column], symbols))
        if len(filled) > 1 or any(
            resembles_puzzle(part, symbols) for part in (filled[0], *filled[0].split())
        ):
            return False
        is_in_place = len(fields) == len(self.names) and fields[self.column].strip()
        if is_in_place and (self.column or (text[0] == '"' and len(fields) == 1)):
            return False
        if re.fullmatch("[-=_*~]{3,}|```.*", word):  # a shorter dash stands for a missing value
            return True
        is_phrase = len(word.split()) > 1 and any(map(str.isalpha, word))
        may_be_name = self.starts_with_phrases or (len(fields) > self.column > 0 and ":" not in word)
        return is_phrase and (word[-1] in ".:!" or not may_be_name)

    def _read_row(self, line: int, text: str, fields: list[str]) -> Placed:
        """Reads a row that the bulk scan left, and rewrites its text if it has the wrong number of fields."""
        width, found = len(self.names), len(fields)
        while len(fields) > width and not fields[-1].strip():
            fields.pop()
        spare = fields[max(width - 1, self.column + 1) :] if len(fields) > width else []
        is_shifted = bool(self.cell_runs) and len(fields) != width
        if len(fields) > width:
            fields[width - 1 :] = [self.delimiter.join(fields[width - 1 :])]
        fields += [""] * (width - len(fields))
        record = read_record(self.field_reader, fields[self.column])
        # Where fields are missing or spare, a stored solution may have slipped into the puzzle's column.
        is_full = not isinstance(record, Fault) and 0 not in record.cells
        if found != width and is_full and self.solutions is not None:
            is_shifted |= not resembles_puzzle(fields[self.solutions])
        # A puzzle in a spare field belongs to the next row, whose line break was lost.
        if not isinstance(record, Fault) and (is_shifted or any(map(is_unsolved_line, spare))):
            cells = sum(len(run) - 1 for run in self.cell_runs)
            record = Fault(f"{found + cells} fields, expected {width + cells}", fields[self.column])
        is_intact = found == width and not self.cell_runs and not split_fields(text, self.delimiter)[1]
        return (
            line,
            record,
            text if is_intact else self.delimiter.join(quote(f, self.delimiter) for f in fields),
        )


class DelimitedBatch(FileBatch):
    dialect: Delimited
    verbatim: Texts
    _rows: list[list[str]] | None = None

    def values(self, column: int) -> list[object]:
        if self._rows is None:
            self._rows = [split_fields(row, self.dialect.delimiter)[0] for row in self.verbatim.strings()]
        return [row[column] if column < len(row) else "" for row in self._rows]

    def texts(self, column: int) -> Texts:
        rows, delimiter = self.verbatim, ord(self.dialect.delimiter)
        if b'"' in bytes(rows.data):
            return super().texts(column)
        return Texts(rows.data, *loops.find_fields(rows.data, rows.starts, rows.ends, delimiter, column))
