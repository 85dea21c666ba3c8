"""JSON Lines, a JSON document, and a JSON array too long to be read whole."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fastsudoku.formats.batch import Fault, FileBatch
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.columns import PUZZLE_NAMES, SAMPLE_ROWS, sniff_columns
from fastsudoku.formats.dialect import BlockSize, Dialect, Head, TextDialect
from fastsudoku.formats.limits import MAX_RECORD
from fastsudoku.formats.readers.json_rows import JsonBatch, Row, find_rows
from fastsudoku.formats.readers.json_syntax import (
    array_items,
    decode_line,
    first_items,
    not_json,
    read_documents,
    refuse_if_no_puzzle,
)
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.variants import read_object
from fastsudoku.notation.forms import is_fpuzzles, states_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BULK = 1 << 14  # bytes; fewer do not repay importing msgspec


def _is_record(line: str) -> bool:
    return bool(line) and not line.startswith(("#", "//", "```"))


class Json(Dialect):
    """A block is a list of rows. Records are numbered, since the parser keeps no lines."""

    format = "jsonl"
    is_table = True
    types: Sequence[type] = ()  # of each column, as far as the sniffer saw: bool, int, float or str
    documents: Sequence[object] = ()  # none for an array that is read as it comes
    key: str | None = None  # of the puzzle, if the user named it

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Any]:
        rows = _rows(self.documents, self.key, is_item=False)
        if not self.documents:
            rows = (row for item in array_items(stream) for row in self._rows_of(item))
        while block := list(islice(rows, 1 + size() // (4 * self.geometry.cell_count))):
            yield block

    def parse(self, block: Any) -> FileBatch:
        return self._batch(block, range(len(block)), len(block))

    def _rows_of(self, item: object) -> list[Row]:
        """Of a line or an array's item, which is nearly always one row as it stands."""
        key = self.names[self.column]
        if isinstance(item, dict) and isinstance(item.get(key), str):
            return [item]
        return list(find_rows(item, key, is_item=True))

    def _batch(self, rows: list[Row], lines: Sequence[int], line_count: int) -> JsonBatch:
        batch, key = JsonBatch(self, b"", lines, line_count), self.names[self.column]
        batch.rows = rows
        batch.fill_from(batch, self.column)
        for index in [index for index in batch.faults if key not in rows[index]]:
            batch.faults[index] = Fault(f"the record has no {key!r:.40}")
        if not batch.keys.isdisjoint(("rules", "regions", "size")):
            for index, row in enumerate(rows):
                if states_rules(row):
                    batch.replace(index, read_object(self.shape, row, key, self.data_keys))
        return batch


class JsonLines(TextDialect, Json):
    def parse(self, block: Bytes) -> FileBatch:
        text = bytes(block)
        if len(text) > _BULK and {"rules", "regions", "size"}.isdisjoint(self.names):
            from fastsudoku.formats.readers.json_bulk import parse_in_bulk

            if batch := parse_in_bulk(self, text):
                return batch
        return self._parse_each(text.splitlines())

    def _parse_each(self, lines: list[bytes]) -> FileBatch:
        key = self.names[self.column]
        rows: list[Row] = []
        numbers: list[int] = []
        sources: list[bytes | None] = []
        faults = {}
        for number, line in enumerate(lines):
            if not _is_record(text := line.decode().strip(" \t\ufeff\x1a")):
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


def _rows(values: Iterable[object], key: str | None, is_item: bool) -> Iterator[Row]:
    return (row for value in values if is_item or value != [] for row in find_rows(value, key, is_item))


def sniff(head: Head) -> Json | None:
    """None if the text only starts as JSON does, as rows of `[5, 3, 0, ...]` do."""
    stream = head.stream
    key = head.column if isinstance(head.column, str) and not head.column.isdecimal() else None
    lines = list(islice(filter(_is_record, map(str.strip, head.lines)), 1000))
    if not lines:
        head.need_more()
    if _are_json_lines(lines) and not (len(lines) == 1 and stream.ended):
        values = [value for value in map(decode_line, lines) if isinstance(value, dict | list | str)]
        if all(isinstance(value, list) and len(value) <= 25 and len(str(value[:1])) < 7 for value in values):
            return None
        return _dialect(JsonLines, head, _rows(values, key, is_item=True))
    stream.unread(stream.read_exactly(MAX_RECORD))
    if (
        len(stream.ahead) >= MAX_RECORD
        and re.match(rb"\s*\[", stream.ahead)
        and (items := first_items(stream.ahead))
    ):
        refuse_if_no_puzzle(stream, items)
        return _dialect(Json, head, _rows(items, key, is_item=True))
    documents = read_documents(stream)
    if documents is None:
        return None
    return _dialect(Json, head, _rows(documents, key, is_item=False), key=key, documents=documents)


def _are_json_lines(lines: list[str]) -> bool:
    """The first line is a value. Or it is damaged: it does not begin a document, and the second is one."""
    if lines and not isinstance(decode_line(lines[0]), ValueError):
        return True
    start = "\n".join(lines[:4])
    error = decode_line(start)
    is_broken = isinstance(error, json.JSONDecodeError) and error.pos < len(start)
    return (
        is_broken
        and lines[0] not in "[{"
        and any(isinstance(decode_line(line), dict | list) for line in lines[1:3])
    )


def _dialect(kind: type[Json], head: Head, rows: Iterable[Row], **facts: object) -> Json:
    samples: dict[str, list[object]] = {}
    kinds: dict[str, set[type]] = {}
    form_key = None  # of the givens, in the first object that has rules
    for row in rows:
        if form_key is None and states_rules(row):
            form_key = (
                "grid" if is_fpuzzles(row) else next((key for key in row if key in PUZZLE_NAMES), "givens")
            )
            row = {**row, form_key: row.get(form_key)}
        for key, value in row.items():
            if len(sample := samples.setdefault(key, [])) < SAMPLE_ROWS:
                sample.append(value)
            kinds.setdefault(key, set()).add(
                str if isinstance(value, int) and abs(value) >= 2**63 else type(value)
            )
        if len(samples) > 10_000:
            raise head.stream.refuse("no puzzle found among its first 10,000 different keys")
    names = list(samples)
    is_settled = head.column is not None or not set(names).isdisjoint(PUZZLE_NAMES)
    shape, column, solutions = sniff_columns(
        head, names, list(samples.values()), None if is_settled else form_key
    )
    types = [_column_type(kinds[key] - {type(None)}) for key in names]
    return kind(head.name, shape, names=names, column=column, solutions=solutions, types=types, **facts)


def _column_type(kinds: set[type]) -> type:
    return float if kinds in ({float}, {int, float}) else kinds.pop() if kinds in ({int}, {bool}) else str
