"""Writes Parquet. Columns that were read from Parquet keep their types."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from fastsudoku.errors import OptionError
from fastsudoku.formats.bulk import Texts, ints
from fastsudoku.formats.columns import distinct_names
from fastsudoku.formats.delimited import Delimited
from fastsudoku.formats.parquet_reader import ArrowBatch, arrow_strings, pa, pq
from fastsudoku.formats.results import Column, Grids, Rows, Values
from fastsudoku.formats.target import Outlet
from fastsudoku.formats.writer import Output, Sink, Writer, as_text, refuse_what_would_be_lost

_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
_ROW_GROUP_BYTES = 16 << 20


def _pandas_metadata(noted: bytes | None) -> dict[str, str] | None:
    """Adapts the input's pandas metadata to the output, so that pandas restores its index and types."""
    try:
        about = json.loads(noted or b"")
        # If the columns were numbered, pandas would try to make numbers of our names too.
        about["column_indexes"] = [
            level for level in about["column_indexes"][:1] if level["pandas_type"] in ("unicode", "object")
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return {"pandas": json.dumps(about)}


def _typed(values: Sequence[object], kind: type) -> Any:
    if kind is str:
        return arrow_strings(
            Texts.of(map(as_text, values)), [row for row, value in enumerate(values) if value is None]
        )
    return pa.array(values, _TYPES[kind])


def _added(column: Column) -> Any:
    if isinstance(column, Values):
        return _typed(column.values, column.kind)
    return arrow_strings(column.texts(), column.missing_rows() if isinstance(column, Grids) else ())


def _without_views(kind: Any) -> Any:
    """Returns an Arrow type with plain strings and bytes in place of views, also within lists and structs."""
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_without_views(field.type)) for field in kind])
    if pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind):
        return pa.large_list(_without_views(kind.value_type))
    return {"string_view": pa.large_string(), "binary_view": pa.large_binary()}.get(str(kind), kind)


def _carried(rows: Rows, column: int) -> Any:
    dialect, batch = rows.dialect, rows.batch
    if isinstance(batch, ArrowBatch) and column not in rows.result.replaced:
        if rows.result.rows is None:
            return batch.arrays[column]
        indices = pa.Array.from_buffers(pa.int32(), rows.count, [None, pa.py_buffer(ints(rows.sources))])
        array = batch.arrays[column]
        if re.search("(string|binary)_view", str(array.type)):  # Polars' types, which pyarrow cannot take
            return array.cast(_without_views(array.type)).take(indices).cast(array.type)
        return array.take(indices)
    if column == dialect.column and not isinstance(dialect, Delimited):
        return arrow_strings(rows.puzzle_texts()[0])
    kind = dialect.types[column] if hasattr(dialect, "types") else dialect.own_types.get(column, str)
    is_as_read = rows.result.rows is None and column not in rows.result.replaced
    if isinstance(dialect, Delimited) and is_as_read and kind is str:
        return arrow_strings(batch.texts(column))
    values = rows.typed(column)
    for row, value in enumerate(values if kind is not str else ()):
        fits = type(value) is kind or (kind is float and type(value) is int and abs(value) <= 2**53)
        if value is not None and (not fits or (isinstance(value, int) and abs(value) >= 2**63)):
            raise OptionError(
                f"{rows.place(row)}: {dialect.names[column]!r:.40} is {value!r:.40}, but it was "
                f"{kind.__name__} in the first records, and a Parquet column has one type: "
                "write --to jsonl or csv"
            )
    return _typed(values, kind)


class ParquetSink(Sink):
    def __init__(self, file: Any) -> None:
        self._outlet = Outlet(file)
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
        self._outlet.file = None  # pyarrow insists on writing a footer
        if self._writer is not None:
            with suppress(OSError, pa.ArrowException):
                self._writer.close()


class ParquetWriter(Writer):
    sink = ParquetSink

    def __init__(self, output: Output) -> None:
        super().__init__(output)
        self.metadata = _pandas_metadata(getattr(output.dialect, "pandas", None))

    def render(self, rows: Rows) -> Any:
        refuse_what_would_be_lost(rows)
        names = distinct_names(rows.dialect.names)
        arrays = [
            *(_carried(rows, column) for column in range(len(names))),
            *map(_added, rows.result.columns),
        ]
        return pa.RecordBatch.from_arrays(arrays, [*names, *rows.added_names(names)], metadata=self.metadata)
