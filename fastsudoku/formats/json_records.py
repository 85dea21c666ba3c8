"""JSON and JSON Lines: puzzles as strings or lists, alone or in objects, wherever a document keeps them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.bulk import Bytes, Texts
from fastsudoku.formats.chunk import Chunk, Layout, ListedChunk, ListReader, Reader, Record, read_record
from fastsudoku.formats.columns import (
    GRID_NAMES,
    PUZZLE_NAMES,
    SAMPLE_ROWS,
    SOLUTION_NAMES,
    Box,
    find_solutions,
    plain_name,
    settle_column,
)
from fastsudoku.formats.limits import MAX_NESTING
from fastsudoku.formats.scanned import LineReader, TextLayout
from fastsudoku.formats.streams import Stream, as_utf8, text_lines
from fastsudoku.formats.values import read_alone, resembles_puzzle
from fastsudoku.notation import BLANKS

Row = dict[str, object]
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_NOT_SPACE = re.compile(r"\S")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"
_GRID_KEYS = frozenset((*PUZZLE_NAMES, *GRID_NAMES, *SOLUTION_NAMES))


def decode(text: str) -> object:
    """json.loads, with the limit on nesting, and one kind of error."""
    try:
        value = json.loads(text)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    if text.count("[") + text.count("{") > MAX_NESTING:
        brackets = _STRING.sub("", text).encode(errors="replace").translate(None, _NOT_BRACKETS)
        if max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0) > MAX_NESTING:
            raise ValueError(_TOO_DEEP)
    return value


def _holds_puzzles(value: object) -> bool:
    """Whether a value is a collection with a puzzle somewhere inside it."""
    if isinstance(value, dict):
        items = list(value.values())
    elif isinstance(value, list) and not resembles_puzzle(value):
        items = value
    else:
        return False
    return any(map(_has_puzzle, items[:SAMPLE_ROWS]))


def _has_puzzle(value: object) -> bool:
    return resembles_puzzle(value) or _holds_puzzles(value)


def find_rows(value: object, key: str | None = None, is_item: bool = False) -> Iterator[Row]:
    """The records in a document, or in one item of a list. `key` names the puzzle, if that is known."""
    if isinstance(value, list) and _holds_puzzles(value):
        if row := _row_of_list(value, is_item):
            yield row
        else:
            for item in value:
                yield from find_rows(item, key, is_item=True)
    elif not isinstance(value, dict):
        yield {key or "puzzle": value}
    elif grids := _keys_of_grids(value):
        is_named = key or any(plain_name(name) in _GRID_KEYS for name in grids)
        if is_item or is_named or sum(_has_blanks(value[name]) for name in grids) <= 1:
            yield value
        else:
            yield from ({"name": name, "puzzle": item} for name, item in value.items())
    elif inner := [item for item in value.values() if _holds_puzzles(item)]:
        yield from _rows_of_columns(value) or (row for item in inner for row in find_rows(item, key))
    else:
        yield value


def _keys_of_grids(value: Row) -> list[str]:
    """None of them counts beside "puzzles": [...], where a list of small numbers is something else."""
    grids = [name for name, item in value.items() if resembles_puzzle(item)]
    if not _GRID_KEYS.isdisjoint(map(plain_name, grids)):
        return grids
    has_list = any(plain_name(name) in PUZZLE_NAMES and _holds_puzzles(item) for name, item in value.items())
    return [] if has_list else grids


def _has_blanks(grid: object) -> bool:
    if isinstance(grid, list):
        return any(map(_has_blanks, grid))
    return not grid or (isinstance(grid, str) and not set(grid).isdisjoint(BLANKS))


def _row_of_list(items: list[object], is_item: bool) -> Row | None:
    """A record with no keys, such as [id, puzzle, solution]. None for a list of puzzles."""
    grids = [index for index, item in enumerate(items[:SAMPLE_ROWS]) if resembles_puzzle(item)]
    unsolved = [index for index in grids if _has_blanks(items[index])]
    if len(unsolved) != 1 or len(grids) > 2 or len(items) == 1:
        return None
    names = {index: "puzzle" if index in unsolved else "solution" for index in grids}
    if not is_item and not (len(items) == len(grids) and _solves(items[1 - unsolved[0]], items[unsolved[0]])):
        return None
    return {names.get(index, f"column_{index + 1}"): item for index, item in enumerate(items)}


def _solves(solution: object, puzzle: object) -> bool:
    full, givens = read_alone(solution, None, None), read_alone(puzzle, None, None)
    if full is None or givens is None:
        return False
    return all(given in (0, digit) for given, digit in zip(givens.cells, full.cells, strict=False))


def _rows_of_columns(table: Row) -> list[Row]:
    """A table stored by column, as pandas writes one; nothing if it is not that."""
    if isinstance(names := table.get("columns"), list) and isinstance(rows := table.get("data"), list):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows if isinstance(row, list)]
    lists = {
        name: list(item.values()) if isinstance(item, dict) else item
        for name, item in table.items()
        if isinstance(item, list | dict)
    }
    grids = {name: item for name, item in lists.items() if any(map(resembles_puzzle, item[:SAMPLE_ROWS]))}
    if _GRID_KEYS.isdisjoint(map(plain_name, grids)):
        return []
    length = max(map(len, grids.values()))
    columns = {name: item for name, item in lists.items() if len(item) == length}
    if len(columns) < 2 or not columns.keys() >= grids.keys():
        return []
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


class JsonLayout(Layout):
    """A piece is a list of rows. Records are numbered, since the parser keeps no lines."""

    format = "jsonl"
    is_table = True
    types: Sequence[type] = ()  # of each column, as far as the survey saw: bool, int, float or str

    def parse(self, piece: object) -> Chunk:
        assert isinstance(piece, list)
        return ListedChunk(self, [self.read(row, line) for line, row in enumerate(piece)], piece, len(piece))

    def read(self, row: Row, line: int) -> Record:
        key = self.names[self.column]
        if key not in row:
            return Record(line, None, f"the record has no {key!r:.40}")
        return read_record(self.shape, row[key], line)


class JsonLinesLayout(JsonLayout, TextLayout):
    def parse(self, piece: object) -> Chunk:
        assert isinstance(piece, Bytes)
        lines, key = text_lines(bytes(piece)), self.names[self.column]
        records: list[Record] = []
        rows: list[Row] = []
        for number, line in enumerate(lines):
            text = line.strip(" \t\ufeff\x1a")
            if not text or text.startswith(("#", "//")):
                continue
            try:
                value = decode(text)
            except ValueError as error:
                records.append(Record(number, None, f"not valid JSON ({getattr(error, 'msg', error)})", text))
                records[-1].written = line
                rows.append({key: text})
                continue
            is_row = isinstance(value, dict) and isinstance(value.get(key), str)
            found = (
                [value] if isinstance(value, dict) and is_row else list(find_rows(value, key, is_item=True))
            )
            for row in found:
                records.append(self.read(row, number))
                records[-1].written = line if len(found) == 1 else json.dumps(row)
                rows.append(row)
        chunk = ListedChunk(self, records, rows, len(lines))
        chunk.written = Texts.of(record.written for record in records)
        return chunk


def _type_of(values: Sequence[object]) -> type:
    kinds = {type(value) for value in values if value is not None}
    if kinds <= {int, float} and all(abs(value) < 2**63 for value in values if isinstance(value, int)):
        return float if float in kinds else int if kinds else str
    return bool if kinds == {bool} else str


def _survey(
    kind: type[JsonLayout],
    name: str,
    rows: Sequence[Row],
    wanted: str | int | None,
    box: Box,
    symbols: str | None,
) -> JsonLayout:
    names = list(dict.fromkeys(key for row in rows for key in row))
    if len(names) > 10_000:
        raise MalformedPuzzleError(f"{name}: no puzzle found among its {len(names):,} different keys")
    columns = [[row[key] for row in rows if key in row] for key in names]
    column, shape = settle_column(name, names, columns, wanted, box, symbols)
    layout = kind(name, shape)
    layout.names, layout.column, layout.types = names, column, [_type_of(values) for values in columns]
    layout.solutions = find_solutions(names, columns, column, shape)
    return layout


def _decodes(line: str) -> object:
    try:
        return decode(line)
    except ValueError:
        return None


def open_json(
    stream: Stream, lines: list[str], wanted: str | int | None, box: Box, symbols: str | None
) -> Reader | None:
    """None if the text only starts as JSON does, as `[Puzzle]` and a row of `[5, 3, 0, ...]` do."""
    key = wanted if isinstance(wanted, str) and not wanted.isdecimal() else None
    lines = [line.strip() for line in lines if line.strip() and not line.startswith(("#", "//"))][:1000]
    values = [value for line in lines if isinstance(value := _decodes(line), dict | list | str)]
    is_one_document = len(lines) == 1 and stream.ended
    if values and 2 * len(values) >= len(lines) and lines[0] not in "[{" and not is_one_document:
        if all(isinstance(value, list) and len(value) <= 25 and len(str(value[:1])) < 7 for value in values):
            return None
        rows = [row for value in values for row in find_rows(value, key, is_item=True)]
        layout = _survey(JsonLinesLayout, stream.name, rows, wanted, box, symbols)
        assert isinstance(layout, JsonLinesLayout)
        return LineReader(layout, stream)
    data = stream.read_document("JSON")
    text = as_utf8(data).decode()
    try:
        documents = _decode_all(text)
    except ValueError as error:
        if text.lstrip().startswith("[") and '":' not in text and _is_pasted_list(text):
            stream.ahead = data
            return None
        place = f":{error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise MalformedPuzzleError(
            f"{stream.name}{place}: not valid JSON ({getattr(error, 'msg', error)})"
        ) from None
    if not any(isinstance(item, dict) or _has_puzzle(item) for item in documents):
        raise stream.refuse("no puzzle found in the JSON")
    rows = [row for document in documents if document != [] for row in find_rows(document, key)]
    return ListReader(_survey(JsonLayout, stream.name, rows, wanted, box, symbols), rows, stream)


def _decode_all(text: str) -> list[object]:
    """One document, or several end to end, as jq prints them."""
    try:
        return [decode(text)]
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
    documents, decoder, at = [], json.JSONDecoder(), 0
    while start := _NOT_SPACE.search(text, at):
        if start[0] not in "[{":
            raise json.JSONDecodeError("Extra data", text, start.start())
        try:
            at = decoder.raw_decode(text, start.start())[1]
        except RecursionError:
            raise ValueError(_TOO_DEEP) from None
        documents.append(decode(text[start.start() : at]))
    if not any(map(_has_puzzle, documents)):
        raise ValueError("it is several documents, and none holds a puzzle")
    return documents


def _is_pasted_list(text: str) -> bool:
    """Source code, with single quotes or spare commas, is read as text. JSON that was cut short is not."""
    is_closed = text.count("[") == text.count("]") and "[" * 5 not in text
    return (is_closed and ("\n" in text.strip() or "None" in text)) or "'" in text[:50]
