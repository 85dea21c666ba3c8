"""Converts to and from Arrow arrays, which pyarrow reads Parquet into and writes it from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from fastsudoku.errors import BackendUnavailableError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.bulk import Texts, ints, join

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError as error:
    raise BackendUnavailableError(
        f"Parquet needs pyarrow ({error}): pip install 'fastsudoku[parquet]'"
    ) from error

if tuple(pa.cpp_version_info) < (14, 0, 1):
    raise BackendUnavailableError(
        f"pyarrow {pa.__version__} may unpickle what it reads: install 14.0.1 or later"
    )

__all__ = ["ArrowBatch", "arrow_strings", "arrow_texts", "pa", "pq", "python_values"]


def arrow_texts(array: Any) -> Texts | None:
    """Returns a view of a column of strings, without copying. Returns None for other types, or if it has
    nulls.
    """
    if pa.types.is_dictionary(array.type) or str(array.type) in ("large_string", "string_view"):
        is_text = not pa.types.is_dictionary(array.type) or "string" in str(array.type.value_type)
        array = array.cast(pa.string()) if is_text else array
    if array.type != pa.string() or array.null_count:
        return None
    if not len(array):
        return Texts.packed(b"", ints([0]))
    _, offsets, data = array.buffers()
    ends = memoryview(offsets).cast("B")[4 * array.offset : 4 * (array.offset + len(array) + 1)].cast("i")
    return Texts.packed(memoryview(data or b"").cast("B"), ends)


def python_values(array: Any) -> list[object]:
    try:
        values: list[object] = array.to_pylist()
    except UnicodeDecodeError:
        values = [value and value.decode(errors="replace") for value in array.cast(pa.binary()).to_pylist()]
    except (ValueError, OverflowError, pa.ArrowException):  # such as times that Python cannot hold
        values = array.cast(pa.string()).to_pylist()
    return values


def arrow_strings(texts: Texts, nulls: Sequence[int] = ()) -> Any:
    """Builds a string array from buffers. That is fast, and `pa.array` would import pandas if it is
    installed.
    """
    data, offsets = (texts.data, texts.offsets) if texts.offsets else join([texts], len(texts))
    valid = bytearray(b"\xff") * (len(texts) // 8 + 1)
    for row in nulls:
        valid[row // 8] &= ~(1 << row % 8)
    buffers = [pa.py_buffer(valid) if nulls else None, pa.py_buffer(offsets), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), len(texts), buffers, len(nulls))


class ArrowBatch(FileBatch):
    arrays: dict[int, Any]  # by column index; it may hold only the puzzles' column

    def values(self, column: int) -> list[object]:
        return python_values(self.arrays[column])

    def some_values(self, column: int, rows: Sequence[int]) -> list[object]:
        if len(rows) > 100:
            return super().some_values(column, rows)
        return [python_values(self.arrays[column].slice(row, 1))[0] for row in rows]

    def texts(self, column: int) -> Texts:
        array = self.arrays[column]
        if array.null_count and array.type == pa.string():
            array = array.fill_null("")
        return arrow_texts(array) or super().texts(column)

    def plain_texts(self, column: int, plain: bytes) -> Texts | None:
        array = self.arrays[column]
        if pa.types.is_integer(array.type):
            return arrow_texts(array.cast(pa.string()))
        texts = arrow_texts(array)
        if not texts or bytes(texts.data[texts.starts[0] : texts.ends[-1]]).translate(None, plain):
            return None
        return texts
