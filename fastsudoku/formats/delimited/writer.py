"""Writes delimited text. Rows that were read from delimited text are copied unchanged."""

from __future__ import annotations

import re
from functools import cache

from fastsudoku.formats.bulk import Texts, join
from fastsudoku.formats.delimited.reader import Delimited
from fastsudoku.formats.delimited.syntax import quote
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Column, Grids, Rows, Values
from fastsudoku.formats.writer import Output, TextPayload, Writer, as_text, refuse_what_would_be_lost

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_PLAIN = bytes(range(48, 58)) + b"._ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


def defuse(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would run as a formula, so that it stays text."""
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _is_csv(dialect: Dialect) -> bool:
    return isinstance(dialect, Delimited) and not dialect.is_workbook


class CsvWriter(Writer):
    def __init__(self, output: Output) -> None:
        super().__init__(output)
        source = output.dialect if isinstance(output.dialect, Delimited) else None
        self.delimiter = source.delimiter if source and output.is_as_read else ","
        if output.extension:
            self.delimiter = "\t" if output.extension == ".tsv" else self.delimiter.replace("\t", ",")
        self.extension = ".tsv" if self.delimiter == "\t" else ".csv"
        self.has_header = output.is_stated or bool(output.extension) or source is None or source.has_header
        # Without the input's BOM, Excel would take UTF-8 for Windows-1252.
        self.has_bom = bool(source and source.has_bom and not output.terminal)

    def render(self, rows: Rows) -> TextPayload:
        refuse_what_would_be_lost(rows)
        dialect = rows.dialect
        names = [*dialect.names, *rows.added_names(dialect.names)]
        if not _is_csv(dialect):
            names = [defuse(name) for name in names]
        columns = [*self._carried(rows), *map(self._added, rows.result.columns)]
        parts = [part for column in columns for part in (self.delimiter.encode(), column)]
        header = self.delimiter.join(quote(name, self.delimiter) for name in names) + "\n"
        head = "\ufeff" * self.has_bom + header * self.has_header
        return TextPayload(join([*parts[1:], b"\n"], rows.count)[0], head.encode(errors="replace"))

    def _field(self, text: str) -> str:
        # Quote a field that holds any delimiter, since a spreadsheet may split on a different one from ours.
        text = defuse(text)
        return quote(text, next((mark for mark in ",;\t" if mark in text), self.delimiter))

    def _carried(self, rows: Rows) -> list[Texts]:
        """Returns the input's columns, or its whole rows as one column if they can be copied unchanged."""
        dialect, columns = rows.dialect, range(len(rows.dialect.names))
        if not isinstance(dialect, Delimited) or dialect.is_workbook:
            return [
                self._puzzles(rows) if column == dialect.column else self._foreign(rows, column)
                for column in columns
            ]
        if dialect.delimiter == self.delimiter and not rows.result.replaced and (written := rows.verbatim()):
            return [written]
        return [self._rewritten(rows, column) for column in columns]

    def _rewritten(self, rows: Rows, column: int) -> Texts:
        """Returns a column of a CSV input, quoted for the output. A record that is repeated is quoted only
        once.
        """
        values, grids = rows.batch.values(column), rows.result.replaced.get(column)
        if grids is None:
            texts = Texts.of(quote(str(value), self.delimiter) for value in values)
            return texts if rows.result.rows is None else texts.take(rows.sources)
        kept = {row: quote(str(values[rows.sources[row]]), self.delimiter) for row in grids.missing_rows()}
        return self._quoted_grids(grids, grids.texts()).replace(kept)

    def _puzzles(self, rows: Rows) -> Texts:
        texts, damaged = rows.puzzle_texts()
        return self._quoted_grids(rows.puzzles(), texts).replace(
            {row: self._field(text) for row, text in damaged.items()}
        )

    def _foreign(self, rows: Rows, column: int) -> Texts:
        """Returns a column that was read from another format, defused and quoted."""
        is_whole = rows.result.rows is None and column not in rows.result.replaced
        if is_whole and (texts := rows.batch.plain_texts(column, _PLAIN)) is not None:
            return texts
        return Texts.of(self._field(as_text(value)) for value in rows.carried(column))

    def _quoted_grids(self, grids: Grids, texts: Texts) -> Texts:
        is_plain = grids.notation.table and not "".join(grids.notation.symbols).encode().translate(
            None, _PLAIN
        )
        return texts.replace(
            {row: self._field(texts.string(row)) for row in (grids.others if is_plain else range(len(texts)))}
        )

    def _added(self, column: Column) -> Texts:
        if isinstance(column, Grids):
            return self._quoted_grids(column, column.texts())
        if isinstance(column, Values):
            field = cache(self._field)  # most rows have the same text
            return Texts.of(map(field, column.strings())) if column.kind is str else column.texts()
        return Texts.of_codes(column.codes, [self._field(word) for word in column.words])
