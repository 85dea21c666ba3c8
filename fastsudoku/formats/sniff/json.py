"""Guesses whether a text is JSON Lines or a JSON document, and which key holds the puzzles."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from itertools import islice

from fastsudoku.formats.columns import PUZZLE_NAMES, SAMPLE_ROWS
from fastsudoku.formats.json.reader import (
    Json,
    JsonLines,
    decode_line,
    first_items,
    is_record,
    read_documents,
    refuse_if_no_puzzle,
    rows_in,
)
from fastsudoku.formats.json.records import JsonRow
from fastsudoku.formats.limits import MAX_RECORD
from fastsudoku.formats.sniff import Head
from fastsudoku.formats.sniff.columns import sniff_columns
from fastsudoku.notation.forms import is_form, is_fpuzzles


def sniff(head: Head) -> Json | None:
    """Returns None if the text only starts like JSON, as a grid of rows like `[5, 3, 0, ...]` does."""
    stream, column = head.stream, head.options.column
    key = column if isinstance(column, str) and not column.isdecimal() else None
    lines = list(islice(filter(is_record, map(str.strip, head.lines)), 1000))
    if not lines:
        head.need_more()
    if _are_json_lines(lines) and not (len(lines) == 1 and stream.ended):
        values = [value for value in map(decode_line, lines) if isinstance(value, dict | list | str)]
        if all(isinstance(value, list) and len(value) <= 25 and len(str(value[:1])) < 7 for value in values):
            return None
        return _dialect(JsonLines, head, rows_in(values, key, is_item=True))
    stream.unread(stream.read_exactly(MAX_RECORD))
    if (
        len(stream.ahead) >= MAX_RECORD
        and re.match(rb"\s*\[", stream.ahead)
        and (items := first_items(stream.ahead))
    ):
        refuse_if_no_puzzle(stream, items)
        return _dialect(Json, head, rows_in(items, key, is_item=True))
    documents = read_documents(stream)
    if documents is None:
        return None
    return _dialect(Json, head, rows_in(documents, key, is_item=False), key=key, documents=documents)


def _are_json_lines(lines: list[str]) -> bool:
    """True if the first line is a JSON value, or is damaged and one of the next two is an object or list."""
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


def _dialect(kind: type[Json], head: Head, rows: Iterable[JsonRow], **facts: object) -> Json:
    """Returns a dialect with the columns and types of these first rows."""
    samples: dict[str, list[object]] = {}
    kinds: dict[str, set[type]] = {}
    form_key = None  # the key of the givens in the first object that has rules
    for row in rows:
        if form_key is None and is_form(row):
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
            raise head.stream.refuse("no puzzle found among the first 10,000 different keys")
    names = list(samples)
    is_settled = head.options.column is not None or not set(names).isdisjoint(PUZZLE_NAMES)
    table = sniff_columns(head, names, list(samples.values()), None if is_settled else form_key)
    types = [_column_type(kinds[key] - {type(None)}) for key in names]
    table.update(facts)
    return kind(**table, types=types)


def _column_type(kinds: set[type]) -> type:
    return float if kinds in ({float}, {int, float}) else kinds.pop() if kinds in ({int}, {bool}) else str
