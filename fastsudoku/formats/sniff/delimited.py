"""Guesses whether a text is a delimited table, and finds its delimiter and header.

The first row with a puzzle in a field gives the table's width. The header is a row above it that has a column
name we know, or that has a name for each field.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from fastsudoku.formats.columns import KNOWN_NAMES, PUZZLE_NAMES, SAMPLE_ROWS, join_cells, plain_name
from fastsudoku.formats.delimited import CsvRow, Delimited, split_rows
from fastsudoku.formats.fields import resembles_puzzle
from fastsudoku.formats.sniff import Head
from fastsudoku.formats.sniff.columns import find_cell_runs, joined_names, own_types, sniff_columns
from fastsudoku.notation.forms import holds_form
from fastsudoku.notation.words import PLACEHOLDERS

_NAMES_OF_A_LONE_COLUMN = ("puzzle", "quiz", "quizzes", "question")  # any other word there is a title


def sniff(head: Head) -> Delimited | None:
    text = head.whole_lines
    delimiters = [delimiter for delimiter in ",\t;" if delimiter.encode() in text] or [","]
    delimiters = [head.options.delimiter] if head.options.delimiter else delimiters
    best = max(
        (_Candidate(head, text, delimiter) for delimiter in delimiters), key=lambda candidate: candidate.rank
    )
    if not best.rank:
        return None
    if not best.body:
        head.need_more()
    return best.dialect()


def _filled(fields: Sequence[str]) -> list[str]:
    return [field for field in fields if field.strip()]


class _Candidate:
    """The head read as a table with one delimiter. A surer table has a higher `rank`, and no table has ()."""

    def __init__(self, head: Head, text: bytes, delimiter: str) -> None:
        self.head, self.delimiter = head, delimiter
        self.header: CsvRow | None = None
        self.cell_runs: list[range] = []
        self.rank: tuple[int, ...] = ()
        self.rows: list[CsvRow] = []
        self.data: list[CsvRow] = []  # the rows with a puzzle in a field
        self.has_text_puzzle = False  # above those, a line has a puzzle among other words
        for row in split_rows(text, delimiter):
            _, line, fields = row
            if len(fields) >= 81 and not self.data and not self.header and (runs := find_cell_runs(fields)):
                self.header, self.cell_runs = row, runs
            elif self.header or (not line.startswith("#") and any(map(self._is_puzzle, fields))):
                self.data.append(row)
            elif not self.data and not line.startswith("#"):
                self.has_text_puzzle |= self._has_puzzle(line)
            self.rows.append(row)
            if len(self.data) == SAMPLE_ROWS or (self.has_text_puzzle and len(self.rows) > SAMPLE_ROWS):
                break
        if self.cell_runs:
            self.rank = (3,)
        elif self.data or not self.has_text_puzzle:
            self._rank()

    @property
    def body(self) -> list[CsvRow]:
        first = self.header[0] + 1 if self.header else 0
        return [row for row in self.rows if row[0] >= first and row[1].strip() and not row[1].startswith("#")]

    def _is_puzzle(self, field: str) -> bool:
        """True if a field is a puzzle alone. A remark after it suggests free text, not a table."""
        words = field.replace("#", " # ").split()
        has_remark = len(words) > 1 and (max(map(len, words)) > 60 or "#" in words)
        return field in PLACEHOLDERS or (
            len(field) > 5 and not has_remark and resembles_puzzle(field, self.head.options.symbols)
        )

    def _has_puzzle(self, line: str) -> bool:
        return any(map(self._is_puzzle, re.findall(r"[^\s,;:|#]{36,}", line)))

    def _rank(self) -> None:
        head, data = self.head, [fields for _, _, fields in self.data]
        # The first row may be the damaged one, so the second may give the width instead.
        self.header = max(
            filter(None, map(self._find_header, {*map(len, data[:2])} or {0})), default=(0, None)
        )[1]
        reads = any(head.read_alone(field) for row in data[:2] for field in row if len(field) > 15)
        if self.header and not (self.has_text_puzzle and len(self.header[2]) == 1):
            self.rank = (2, reads, len(self.header[2]))
        elif (
            data and not self.has_text_puzzle and len(_filled(data[0])) > 1 and not _is_rows_of_grid(data[0])
        ):
            is_regular = len({*map(len, data[:2])}) == 1 and min(map(len, data)) > 1
            # A lone row with no readable puzzle is a damaged line, if it is wide or other lines have puzzles.
            others = (row[1] for row in self.rows if row not in self.data)
            is_regular &= (
                reads or len(data) > 1 or not (len(data[0]) >= 81 or any(map(self._has_puzzle, others)))
            )
            is_regular &= reads or not holds_form(self.data[0][1])  # a Solo ID has commas of its own
            above = self.rows[: self.rows.index(self.data[0])]
            is_regular &= sum(_has_row_of_cells([row]) for row in above) < 9  # or a drawn grid would be lost
            self.rank = (1, reads) if is_regular or head.options.column is not None else ()
        if data and not self.rank and (head.options.from_format or head.options.delimiter):
            self.rank = (0, reads)

    def _find_header(self, width: int) -> tuple[int, CsvRow] | None:
        """Returns the rank and row of the surest header, or of the last among equals.

        `width` is the number of fields in the rows that hold a puzzle, or 0 if there are no such rows.
        """
        wanted = [plain_name(self.head.options.column)] if isinstance(self.head.options.column, str) else []
        ranked = []
        for row in self.rows[: self.rows.index(self.data[0]) if self.data else None]:
            _, text, fields = row
            names = [plain_name(field) for field in _filled(fields)]
            is_named = not KNOWN_NAMES.union(wanted).isdisjoint(names)
            fits = len(names) <= width <= len(fields) + 1 or len(fields) == width
            if text.startswith("#") and not (is_named and fits and len(names) > 1):
                continue
            if len(names) == 1:
                is_column = width == 1 or (fits and len(fields) > 1)
                if is_column and names[0] in (*_NAMES_OF_A_LONE_COLUMN, *wanted) and not names[0].isdecimal():
                    ranked.append((1, row))
            elif not width:
                if not set(PUZZLE_NAMES).isdisjoint(names) and not _has_row_of_cells(self.rows):
                    ranked.append((1, row))
            elif width > 1 and is_named:
                ranked.append((3 + fits, row))
            elif width > 1 and fits and names and _are_names(names) and not self._has_puzzle(text):
                ranked.append((2, row))
        return max(ranked, default=None)

    def dialect(self) -> Delimited:
        head, body = self.head, self.body
        data = [join_cells(list(fields), self.cell_runs) for _, _, fields in body if _filled(fields)]
        names = self._names(data)
        data = [fields for fields in data if len(fields) > 1 or len(names) == 1]
        columns = [[row[index] for row in data if index < len(row)] for index in range(len(names))]
        table = sniff_columns(head, names, columns)
        if self.header:
            preamble = self.header[0] + len(self.header[1].encode().splitlines())
        else:
            names[table["column"]] = "puzzle"
            preamble = next(row[0] for row in body if row in self.data or _starts_rows(row[2]))
        return Delimited(
            **table,
            own_types=own_types(names, columns),
            preamble=preamble,
            delimiter=self.delimiter,
            has_header=self.header is not None,
            has_bom=head.stream.has_bom,
            is_workbook="workbook" in head.stream.layers,
            starts_with_phrases=table["column"] > 0 and any(" " in row[2][0].strip() for row in self.data),
            cell_runs=self.cell_runs,
        )

    def _names(self, data: list[list[str]]) -> list[str]:
        if self.header is None:
            width = max((len(fields) for fields in data if len(_filled(fields)) > 1), default=1)
            return [f"column_{number}" for number in range(1, width + 1)]
        names = [field.strip() for field in self.header[2]]
        names[0] = names[0].removeprefix("# ") if plain_name(names[0]) else names[0]
        names = joined_names(names, self.cell_runs)
        while len(names) > 1 and not names[-1] and not any(_filled(row[len(names) - 1 :]) for row in data):
            names.pop()
        if data and all(len(_filled(row)) > len(names) for row in data):
            names.insert(0, "")  # R leaves the column of row names out of the header
        return names


def _starts_rows(fields: list[str]) -> bool:
    """True if a row can be a table's first. A lone field is a title, unless it is an id and a delimiter."""
    return len(_filled(fields)) > 1 or (len(fields) > 1 and fields[0].strip().isdecimal())


def _are_names(names: list[str]) -> bool:
    """True if the names are words, or the numbers from 0 that pandas gives to unnamed columns."""
    numbers = [name for name in names if not any(map(str.isalpha, name))]
    return numbers == [str(number) for number in range(len(numbers))]


def _is_rows_of_grid(fields: list[str]) -> bool:
    """True if the fields are the rows of one large puzzle."""
    return len(fields) >= 16 and {len(field.strip()) for field in _filled(fields)} == {len(_filled(fields))}


def _has_row_of_cells(rows: Sequence[CsvRow]) -> bool:
    """True if some line looks like a grid row, so that "Puzzle, easy" is a title and not a header."""
    return any(re.fullmatch(r"(?:[ |]*[\d.,;\t_*x-]){9,}[ |]*", text) for _, text, _ in rows)
