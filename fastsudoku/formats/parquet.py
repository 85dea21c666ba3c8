"""Reading Parquet, a batch of rows at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from fastsudoku.errors import BackendUnavailableError
from fastsudoku.formats.bulk import Texts, ints
from fastsudoku.formats.chunk import Chunk, Layout, Reader
from fastsudoku.formats.columns import SAMPLE_ROWS, Box, find_solutions, settle_column
from fastsudoku.formats.streams import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError as error:
    raise BackendUnavailableError(
        f"Parquet needs pyarrow ({error}): pip install 'fastsudoku[parquet]'"
    ) from error

_BATCH_ROWS = 8192


def arrow_texts(array: Any) -> Texts | None:
    """A view of a column of strings, without a copy. None for any other column, or one with nulls."""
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


class ArrowChunk(Chunk):
    batch: Any  # all the columns, or the puzzle's alone

    def array(self, column: int) -> Any:
        return self.batch.column(column if self.batch.num_columns > 1 else 0)

    def values(self, column: int) -> list[object]:
        return python_values(self.array(column))

    def some_values(self, column: int, rows: list[int]) -> list[object]:
        array = self.array(column)
        if len(rows) > 100:
            return super().some_values(column, rows)
        return [python_values(array.slice(row, 1))[0] for row in rows]

    def texts(self, column: int) -> Texts:
        array = self.array(column)
        if array.null_count and array.type == pa.string():
            array = array.fill_null("")
        return arrow_texts(array) or super().texts(column)


class ParquetLayout(Layout):
    """A piece is a RecordBatch."""

    format = "parquet"
    is_table = True

    def parse(self, piece: Any) -> Chunk:
        chunk = ArrowChunk(self, b"", range(piece.num_rows), piece.num_rows)
        chunk.batch = piece
        chunk.read_grids(chunk, self.column)
        return chunk


class ParquetReader(Reader):
    stream: Stream

    def __init__(
        self, stream: Stream, layout: Layout | None = None, row_groups: Sequence[int] | None = None
    ) -> None:
        self.stream = stream
        if layout:
            self.layout = layout
        file = stream.seekable_file("a Parquet file")
        try:
            source = pa.OSFile(stream.path) if stream.path and not stream.layers and stream.size else file
            self.file = pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
        except (pa.ArrowException, OSError, ValueError) as error:
            raise self._damaged(error) from error
        self._row_groups = range(self.file.num_row_groups) if row_groups is None else row_groups
        self._columns: list[str] | None = None
        self._batches = self._read_batches(_BATCH_ROWS)
        self._batch: Any = None
        self._rows_read = 0

    def _damaged(self, error: Exception) -> Exception:
        return self.stream.refuse(f"the Parquet file is damaged or truncated ({str(error).strip():.200})")

    def survey(self, wanted: str | int | None, box: Box, symbols: str | None) -> ParquetReader:
        sample = next(self._read_batches(SAMPLE_ROWS), None)
        if sample is None:
            raise self.stream.refuse("no puzzle found: the table has no rows")
        try:
            names, columns = sample.schema.names, [python_values(array) for array in sample.columns]
        except (pa.ArrowException, ValueError) as error:
            raise self._damaged(error) from error
        column, shape = settle_column(self.stream.name, names, columns, wanted, box, symbols)
        self.layout = layout = ParquetLayout(self.stream.name, shape)
        layout.names, layout.column = names, column
        layout.solutions = find_solutions(names, columns, column, shape)
        return self

    def _read_batches(self, rows: int) -> Iterator[Any]:
        try:
            for group in self._row_groups:
                for batch in self.file.iter_batches(rows, [group], self._columns, use_threads=False):
                    if batch.num_rows:
                        yield batch
        except (pa.ArrowException, OSError, ValueError) as error:
            raise self._damaged(error) from error

    def need_only_puzzles(self) -> None:
        name = self.layout.names[self.layout.column]
        if list(self.layout.names).count(name) == 1 and "." not in name:
            self._columns = [name]

    def read(self, wanted: int) -> object | None:
        if self._batch is None or not self._batch.num_rows:
            self._batch = next(self._batches, None)
            if self._batch is None:
                return None
        count = 1 + wanted // self.layout.geometry.size
        if 2 * count > self._batch.num_rows:
            count = self._batch.num_rows
        piece: object = self._batch.slice(0, count)
        self._batch = self._batch.slice(count)
        self._rows_read += count
        self.at_end = self._rows_read == self.file.metadata.num_rows
        return piece

    def fraction_read(self) -> float | None:
        return float(self._rows_read / max(1, self.file.metadata.num_rows))

    def close(self) -> None:
        self.file.close(force=True)
        super().close()


def plain_texts(chunk: Chunk, column: int, plain: bytes) -> Texts | None:
    """A column as text without a visit to each value, if it is integers, or strings of `plain` bytes only."""
    assert isinstance(chunk, ArrowChunk)
    array = chunk.array(column)
    if pa.types.is_integer(array.type):
        return arrow_texts(array.cast(pa.string()))
    texts = arrow_texts(array)
    if not texts or bytes(texts.data[texts.starts[0] : texts.ends[-1]]).translate(None, plain):
        return None
    return texts
