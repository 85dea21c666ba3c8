"""Results as JSON Lines, or as one JSON array for a file named .json."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence

from fastsudoku.formats.bulk import Texts, join
from fastsudoku.formats.chunk import ListedChunk
from fastsudoku.formats.columns import unused_name
from fastsudoku.formats.results import Column, Grids, Rows, Values
from fastsudoku.formats.write_csv import as_text
from fastsudoku.formats.writers import Text, Writer

_encode = json.JSONEncoder(default=as_text).encode


def _value(value: object) -> str:
    return "null" if isinstance(value, float) and not math.isfinite(value) else _encode(value)


def distinct_names(names: Sequence[str]) -> list[str]:
    """A CSV may have two columns of one name, which JSON and Parquet cannot."""
    distinct: list[str] = []
    for name in names:
        distinct.append(unused_name(name, [*distinct, *names]) if name in distinct else name)
    return distinct


class JsonWriter(Writer):
    carries_columns = True

    def __init__(self, is_array: bool) -> None:
        self.is_array = is_array
        self.extension = ".json" if is_array else ".jsonl"

    def render(self, rows: Rows) -> Text:
        ending = b",\n" if self.is_array else b"\n"
        if not isinstance(rows.chunk, ListedChunk):
            parts = self._from_columns(rows)
        elif rows.result.verbatim and not self.is_array and (written := rows.written()):
            parts = [written]
        else:
            parts = [self._from_objects(rows, rows.chunk)]
        body = join([*parts, ending], rows.count)[0]
        return Text(body[:-2], b"[\n", ending, b"\n]\n") if self.is_array else Text(body)

    def _from_columns(self, rows: Rows) -> list[bytes | Texts]:
        layout = rows.layout
        names = distinct_names(layout.names)
        columns = [
            Texts.of(map(_value, rows.carried(column))) if layout.is_table or column else _puzzles(rows)
            for column in range(len(names))
        ]
        columns += map(_added, rows.result.columns)
        parts: list[bytes | Texts] = []
        for name, column in zip([*names, *rows.added_names(names)], columns, strict=True):
            parts += f"{', ' if parts else '{'}{_encode(name)}: ".encode(), column
        return [*parts, b"}"]

    def _from_objects(self, rows: Rows, chunk: ListedChunk) -> Texts:
        """Each object keeps its own keys, whatever the others have."""
        objects = [dict(chunk.rows[record]) for record in rows.sources]
        for column in rows.result.replaced:
            key = rows.layout.names[column]
            for row, value in zip(objects, rows.carried(column), strict=True):
                row.update({key: value} if key in row else {})
        names = rows.added_names(rows.layout.names)
        for name, added in zip(names, rows.result.columns, strict=True):
            for row, value in zip(objects, _python_values(added), strict=True):
                row[unused_name(name, list(row)) if name in row else name] = value
        return Texts.of(map(_encode, objects))


def _python_values(column: Column) -> list[object]:
    if isinstance(column, Values):
        # What is spelt otherwise, as a count with its +, is no longer a number.
        return [column.spelt.get(row, value) for row, value in enumerate(column.values)]
    return [text or None for text in column.texts().strings()]


def _in_quotes(grids: Grids, odd: dict[int, str]) -> Texts:
    texts = grids.texts()
    if "\\" in grids.notation.symbols:
        return Texts.of(map(_encode, texts.strings())).replace(odd)
    return Texts.packed(*join([b'"', texts, b'"'], len(texts))).replace(odd)


def _puzzles(rows: Rows) -> Texts:
    return _in_quotes(rows.puzzles(), {row: _encode(text) for row, text in rows.puzzle_texts()[1].items()})


def _added(column: Column) -> Texts:
    if isinstance(column, Grids):
        return _in_quotes(column, dict.fromkeys(column.missing_rows(), "null"))
    if isinstance(column, Values):
        return Texts.of(map(_value, _python_values(column)))
    return Texts.of_codes(column.codes, [_encode(word or None) for word in column.words])
