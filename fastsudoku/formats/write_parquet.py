"""Results as Parquet. The columns of a Parquet table that came in keep their types."""

from __future__ import annotations

from contextlib import suppress

from fastsudoku.formats.bulk import Texts, ints, join
from fastsudoku.formats.parquet import ArrowChunk
from fastsudoku.formats.results import Column, Grids, Rows, Values
from fastsudoku.formats.write_csv import as_text, refuse_new_keys
from fastsudoku.formats.write_json import distinct_names
from fastsudoku.formats.writers import Sink, Writer

import pyarrow as pa  # isort: skip
import pyarrow.parquet as pq  # isort: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_ROW_GROUP_BYTES = 16 << 20


def _strings(texts: Texts, nulls: Sequence[int] = ()) -> Any:
    """Built from buffers: that is quick, and pa.array would import pandas if it is installed."""
    data, offsets = (texts.data, texts.offsets) if texts.offsets else join([texts], len(texts))
    valid = bytearray(b"\xff") * (len(texts) // 8 + 1)
    for row in nulls:
        valid[row // 8] &= ~(1 << row % 8)
    buffers = [pa.py_buffer(valid) if nulls else None, pa.py_buffer(offsets), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(texts), buffers, len(nulls))


def _typed(values: Sequence[object], kind: type) -> Any:
    if kind is str:
        return _strings(
            Texts.of(map(as_text, values)), [row for row, value in enumerate(values) if value is None]
        )
    return pa.array(values, _TYPES[kind])


def _added(column: Column) -> Any:
    if isinstance(column, Values):
        return _typed(column.values, column.kind)
    return _strings(column.texts(), column.missing_rows() if isinstance(column, Grids) else ())


def _carried(rows: Rows, column: int) -> Any:
    layout, chunk = rows.layout, rows.chunk
    if isinstance(chunk, ArrowChunk) and column not in rows.result.replaced:
        if rows.result.rows is None:
            return chunk.array(column)
        indices = pa.Array.from_buffers(pa.int32(), rows.count, [None, pa.py_buffer(ints(rows.sources))])
        return chunk.array(column).take(indices)
    if column == layout.column and layout.format != "csv":
        return _strings(rows.puzzle_texts()[0])
    if layout.format == "csv" and rows.result.rows is None and column not in rows.result.replaced:
        return _strings(chunk.texts(column))
    values = rows.carried(column)
    kind = layout.types[column] if hasattr(layout, "types") else str
    for row, value in enumerate(values if kind is not str else ()):
        fits = type(value) is kind or (kind is float and type(value) is int and abs(value) <= 2**53)
        if value is not None and (not fits or (isinstance(value, int) and abs(value) >= 2**63)):
            raise ValueError(
                f"{chunk.place(rows.sources[row])}: {layout.names[column]!r:.40} is {value!r:.40}, but "
                f"{kind.__name__} in the first records, and a Parquet column has one type: "
                "write --to jsonl or csv"
            )
    return _typed(values, kind)


class ParquetWriter(Writer):
    extension = ".parquet"
    carries_columns = True

    def render(self, rows: Rows) -> Any:
        refuse_new_keys(rows)
        names = distinct_names(rows.layout.names)
        arrays = [
            *(_carried(rows, column) for column in range(len(names))),
            *map(_added, rows.result.columns),
        ]
        return pa.RecordBatch.from_arrays(arrays, [*names, *rows.added_names(names)])

    def open(self, file: Any, is_first_part: bool = True) -> Sink:
        return ParquetSink(file)


class _Outlet:
    """The little of a file that pyarrow needs. Once shut, it takes the footer that pyarrow insists on."""

    closed = False

    def __init__(self, file: Any) -> None:
        self.file = file

    def write(self, data: bytes) -> None:
        if self.file is not None:
            self.file.write(data)


class ParquetSink(Sink):
    def __init__(self, file: Any) -> None:
        self._outlet = _Outlet(file)
        self._writer: Any = None
        self._batches: list[Any] = []
        self._bytes = 0

    def write(self, payload: Any) -> None:
        self._batches.append(payload)
        self._bytes += payload.nbytes
        if self._bytes >= _ROW_GROUP_BYTES:
            self._write_row_group()

    def _write_row_group(self) -> None:
        table = pa.Table.from_batches(self._batches)
        self._batches, self._bytes = [], 0
        if self._writer is None:
            # Grids never repeat and hardly compress, and trying takes longer than solving them.
            columns = zip(table.column_names, table.columns, strict=True)
            short = [
                name for name, column in columns if column.nbytes < 60 * len(column) or column.type.num_fields
            ]
            self._writer = pq.ParquetWriter(
                pa.PythonFile(self._outlet, "w"),
                table.schema,
                use_dictionary=short,
                write_statistics=short,
                compression={name: "snappy" if name in short else "none" for name in table.column_names},
            )
        self._writer.write_table(table)

    def finish(self) -> None:
        if self._batches:
            self._write_row_group()
        if self._writer is not None:
            self._writer.close()

    def abandon(self) -> None:
        self._outlet.file = None
        if self._writer is not None:
            with suppress(OSError, pa.ArrowException):
                self._writer.close()
