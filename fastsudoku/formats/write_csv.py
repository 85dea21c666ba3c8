"""Results as a table of delimited text. The rows of a table that came in are carried over untouched."""

from __future__ import annotations

import re
from functools import cache

from fastsudoku.formats.bulk import Texts, join
from fastsudoku.formats.chunk import ListedChunk
from fastsudoku.formats.results import Column, Grids, Rows, Values
from fastsudoku.formats.table import TableLayout, quote
from fastsudoku.formats.writers import Text, Writer

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
_PLAIN = bytes(range(48, 58)) + b"._ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, bool | list | dict):
        import json

        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def defuse(text: str) -> str:
    """A spreadsheet shows what follows an apostrophe as text, where it would run a formula."""
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def refuse_new_keys(rows: Rows) -> None:
    """A table's columns are fixed by its first rows, and a key that comes later must not be lost."""
    if isinstance(rows.chunk, ListedChunk):
        known = set(rows.layout.names)
        for index, row in enumerate(rows.chunk.rows):
            if not known.issuperset(row):
                key = next(key for key in row if key not in known)
                raise ValueError(
                    f"{rows.chunk.place(index)}: the key {key!r:.40} is in none of the first records, so the "
                    "table has no column for it: write --to jsonl, or add the key to the first record"
                )


class CsvWriter(Writer):
    carries_columns = True

    def __init__(self, delimiter: str, has_header: bool) -> None:
        self.delimiter = delimiter
        self.has_header = has_header
        self.extension = ".tsv" if delimiter == "\t" else ".csv"

    def render(self, rows: Rows) -> Text:
        refuse_new_keys(rows)
        layout = rows.layout
        names = [*layout.names, *rows.added_names(layout.names)]
        if not isinstance(layout, TableLayout):
            names = [defuse(name) for name in names]
        columns = [*self._carried(rows), *map(self._added, rows.result.columns)]
        parts = [part for column in columns for part in (self.delimiter.encode(), column)]
        header = self.delimiter.join(quote(name, self.delimiter) for name in names) + "\n"
        return Text(
            join([*parts[1:], b"\n"], rows.count)[0], head=header.encode(errors="replace") * self.has_header
        )

    def _field(self, text: str) -> str:
        # Quoted if it holds any delimiter, since a spreadsheet may split on another than ours.
        text = defuse(text)
        return quote(text, next((mark for mark in ",;\t" if mark in text), self.delimiter))

    def _carried(self, rows: Rows) -> list[Texts]:
        layout, columns = rows.layout, range(len(rows.layout.names))
        if not isinstance(layout, TableLayout):
            return [
                self._puzzles(rows) if column == layout.column else self._foreign(rows, column)
                for column in columns
            ]
        if layout.delimiter == self.delimiter and not rows.result.replaced and (written := rows.written()):
            return [written]
        return [self._rewritten(rows, column) for column in columns]

    def _rewritten(self, rows: Rows, column: int) -> Texts:
        """A table's own column, quoted once a record however many rows are made of it."""
        values, grids = rows.chunk.values(column), rows.result.replaced.get(column)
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
        if (
            rows.layout.format == "parquet"
            and rows.result.rows is None
            and column not in rows.result.replaced
        ):
            from fastsudoku.formats.parquet import plain_texts

            if (texts := plain_texts(rows.chunk, column, _PLAIN)) is not None:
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
            field = cache(self._field)  # most rows say the same
            return Texts.of(map(field, column.strings())) if column.kind is str else column.texts()
        return Texts.of_codes(column.codes, [self._field(word) for word in column.words])
