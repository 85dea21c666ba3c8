"""Reads JSON Lines, a JSON document, or a JSON array that is too long to be read whole."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fastsudoku.formats.batch import Fault, FileBatch
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.dialect import BlockSize, Dialect, TextDialect
from fastsudoku.formats.json.records import JsonBatch, JsonRow, find_rows
from fastsudoku.formats.json.syntax import array_items, decode_line, not_json
from fastsudoku.formats.rule_fields import read_object
from fastsudoku.formats.streams import Stream
from fastsudoku.notation.forms import states_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BULK = 1 << 14  # bytes; a smaller block is not worth importing msgspec for


def is_record(line: str) -> bool:
    """False for an empty line, a comment or a Markdown fence."""
    return bool(line) and not line.startswith(("#", "//", "```"))


class Json(Dialect):
    """A block is a list of rows. Messages number the records, since the JSON parser keeps no line numbers."""

    format = "jsonl"
    is_table = True
    types: Sequence[type] = ()  # of each column, as far as the sniffer saw: bool, int, float or str
    documents: Sequence[object] = ()  # empty for a long array, which is streamed
    key: str | None = None  # the puzzles' key, if the user named it

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Any]:
        rows = rows_in(self.documents, self.key, is_item=False)
        if not self.documents:
            rows = (row for item in array_items(stream) for row in self._rows_of(item))
        while block := list(islice(rows, 1 + size() // (4 * self.geometry.cell_count))):
            yield block

    def parse(self, block: Any) -> FileBatch:
        return self._batch(block, range(len(block)), len(block))

    def _rows_of(self, item: object) -> list[JsonRow]:
        """Returns the rows in one line or one item of an array. Nearly always the item is the one row."""
        key = self.names[self.column]
        if isinstance(item, dict) and isinstance(item.get(key), str):
            return [item]
        return list(find_rows(item, key, is_item=True))

    def _batch(self, rows: list[JsonRow], lines: Sequence[int], line_count: int) -> JsonBatch:
        batch, key = JsonBatch(self, b"", lines, line_count), self.names[self.column]
        batch.rows = rows
        batch.fill_from(batch, self.column)
        for index in [index for index in batch.faults if key not in rows[index]]:
            batch.faults[index] = Fault(f"the record has no {key!r:.40}")
        if not batch.keys.isdisjoint(("rules", "regions", "size")):
            for index, row in enumerate(rows):
                if states_rules(row):
                    batch.replace(index, read_object(self.field_reader, row, key, self.data_keys))
        return batch


class JsonLines(TextDialect, Json):
    def parse(self, block: Bytes) -> FileBatch:
        text = bytes(block)
        if len(text) > _BULK and {"rules", "regions", "size"}.isdisjoint(self.names):
            from fastsudoku.formats.json.uniform import parse_in_bulk

            if batch := parse_in_bulk(self, text):
                return batch
        return self._parse_each(text.splitlines())

    def _parse_each(self, lines: list[bytes]) -> FileBatch:
        key = self.names[self.column]
        rows: list[JsonRow] = []
        numbers: list[int] = []
        sources: list[bytes | None] = []
        faults = {}
        for number, line in enumerate(lines):
            if not is_record(text := line.decode().strip(" \t\ufeff\x1a")):
                continue
            value = decode_line(text)
            if isinstance(value, ValueError):
                faults[len(rows)], value = Fault(not_json(value), text), {key: text}
            found = self._rows_of(value)
            rows += found
            numbers += [number] * len(found)
            sources += [line if len(found) == 1 else None] * len(found)
        batch = self._batch(rows, numbers, len(lines))
        for index, fault in faults.items():
            batch.replace(index, fault)
        batch.sources = sources
        return batch


def rows_in(values: Iterable[object], key: str | None, is_item: bool) -> Iterator[JsonRow]:
    return (row for value in values if is_item or value != [] for row in find_rows(value, key, is_item))
