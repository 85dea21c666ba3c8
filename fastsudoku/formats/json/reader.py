"""Reads JSON Lines, a JSON document or a long JSON array, within the limits on nesting and memory."""

from __future__ import annotations

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice

from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.formats.batch import Fault, FileBatch
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.dialect import BlockSize, Dialect, TextDialect
from fastsudoku.formats.json.records import JsonBatch, JsonRow, find_rows, has_puzzle
from fastsudoku.formats.limits import MAX_NESTING, MAX_PARSED, MAX_RECORD, in_words
from fastsudoku.formats.streams import Stream
from fastsudoku.notation.rule_keys import REPEATED, is_blank, may_name_rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"'
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
_WEIGHTS = {b"{": 250, b"[": 100, b":": 60, b",": 40, b'"': 30}  # the bytes of memory that each costs
_BULK = 1 << 14  # bytes; a smaller block is not worth importing msgspec for


def _object(pairs: list[tuple[str, object]]) -> JsonRow:
    """Builds an object. If a repeated key would replace a rule or a puzzle, keeps that under a marked key."""
    row = dict(pairs)
    if len(row) < len(pairs):
        for key, value in pairs:
            may_matter = may_name_rules(key) or isinstance(value, list | dict) or has_puzzle(value)
            if value != row[key] and may_matter and not is_blank(value):
                row[key + REPEATED] = value
    return row


_DECODER = json.JSONDecoder(object_pairs_hook=_object)


def _decode(text: str, start: int = 0) -> tuple[object, int]:
    """Returns the value at `start` and where it ends. Every error, deep nesting included, is a ValueError."""
    try:
        value, end = _DECODER.raw_decode(text, start)
    except RecursionError:
        raise OptionError(_TOO_DEEP) from None
    if text.count("[", start, end) + text.count("{", start, end) > MAX_NESTING:
        brackets = re.sub(_STRING, "", text[start:end]).encode().translate(None, _NOT_BRACKETS)
        if max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0) > MAX_NESTING:
            raise OptionError(_TOO_DEEP)
    return value, end


def decode_line(line: str) -> object:
    """Returns the value on a line. For invalid JSON it returns the ValueError instead of raising it."""
    try:
        value, end = _decode(line)
    except ValueError as error:
        return error
    return value if end == len(line) else ValueError("Extra data")


def not_json(error: Exception) -> str:
    return f"not valid JSON ({getattr(error, 'msg', error)})"


def array_items(stream: Stream) -> Iterator[object]:
    """Yields the items of an input that is one array, reading only as much as each needs."""
    decoder, separator = codecs.getincrementaldecoder("utf-8")(), re.compile(r"\s*([\[,\]]?)\s*")
    text, at, count = "", 0, 0
    while True:
        try:
            before = separator.match(text, at)
            assert before is not None
            if before[1] == "]" and stream.at_end and before.end() == len(text):
                return
            if before[1] != ("," if count else "["):
                raise OptionError("Expecting ',' delimiter")
            item, end = _decode(text, before.end())
            if end > len(text) - 3 and not stream.at_end:
                raise OptionError("a number may go on")
        except ValueError as error:
            if stream.at_end or len(text) - at > MAX_RECORD:
                limit = "" if stream.at_end else f", or over the limit of {in_words(MAX_RECORD)}"
                raise MalformedPuzzleError(f"{stream.name}:{count + 1}: {not_json(error)}{limit}") from None
            text, at = text[at:] + decoder.decode(stream.read_exactly(max(1 << 18, len(text) - at))), 0
        else:
            at, count = end, count + 1
            yield item


def first_items(start: bytes) -> list[object]:
    """Returns the items that lie wholly within the first mebibyte of an array."""
    items: list[object] = []
    with suppress(MalformedPuzzleError):
        items.extend(array_items(Stream(io.BytesIO(start[: 1 << 20]))))
    return items


def read_documents(stream: Stream) -> list[object] | None:
    """Reads one document, or several end to end as jq prints them. A list from source code gives None."""
    data = stream.read_document("JSON")
    copies = 2 if data.isascii() else 8  # as text, and again as strings
    if copies * len(data) + sum(weight * data.count(sign) for sign, weight in _WEIGHTS.items()) > MAX_PARSED:
        raise stream.refuse(
            f"JSON is read whole, and this file needs memory over the limit of {in_words(MAX_PARSED)}: "
            "save it as one array, or as JSON Lines"
        )
    text, documents, at, between = data.decode(), [], 0, re.compile(r"(?m)\s*(?:^(?:#|//|```).*\s*)*")
    del data
    try:
        while (gap := between.match(text, at)) and (start := gap.end()) < len(text):
            if text[start] not in "[{":
                raise json.JSONDecodeError("Extra data", text, start)
            document, at = _decode(text, start)
            documents.append(document)
        if len(documents) > 1 and not any(map(has_puzzle, documents)):
            raise OptionError("the file has several documents, and none holds a puzzle")
    except ValueError as error:
        if _is_pasted_list(text):
            stream.unread(text.encode())
            return None
        place = f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise MalformedPuzzleError(f"{stream.name}{place}: {not_json(error)}") from None
    refuse_if_no_puzzle(stream, documents)
    return documents


def refuse_if_no_puzzle(stream: Stream, values: list[object]) -> None:
    """Raises if no value holds a puzzle. Objects pass, so that a later message can list their keys."""
    if not any(isinstance(value, dict) or has_puzzle(value) for value in values[:1000]):
        raise stream.refuse("no puzzle found in the JSON")


def _is_pasted_list(text: str) -> bool:
    """True for a list from source code, with single quotes or spare commas. False for truncated JSON."""
    if not text.lstrip().startswith("[") or '":' in text:
        return False
    is_closed = text.count("[") == text.count("]") and "[" * 5 not in text
    return (is_closed and ("\n" in text.strip() or "None" in text)) or "'" in text[:50]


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
        return batch


class JsonLines(TextDialect, Json):
    def parse(self, block: Bytes) -> FileBatch:
        text = bytes(block)
        if len(text) > _BULK and {"regions", "size"}.isdisjoint(self.names):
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
