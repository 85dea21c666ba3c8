"""NumPy's .npz files, as a table: each array with a row for each puzzle is a column."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import NDArray

from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import BlockSize, Dialect
from fastsudoku.formats.npy.reader import Npy, open_array, read_items
from fastsudoku.formats.results import grids_like
from fastsudoku.formats.streams import Stream


class Member:
    """One array of the archive, a few rows at a time."""

    def __init__(self, archive: Stream, name: str) -> None:
        self.stream = archive.open_member(name)
        self.axes, self.dtype = open_array(self.stream)
        self.width = math.prod(self.axes[1:])
        self.row_bytes = self.width * self.dtype.itemsize

    def read(self, count: int) -> NDArray[Any]:
        return read_items(self.stream, self.dtype, count * self.width).reshape(count, *self.axes[1:])


class Npz(Dialect):
    """A block is some rows of each member."""

    format = "npz"
    is_table = True
    members: Sequence[str] = ()
    types: Sequence[type] = ()
    count = 0

    def split(self, stream: Stream, size: BlockSize) -> Iterator[list[NDArray[Any]]]:
        members = [Member(stream, name) for name in self.members]
        most = 1 + (8 << 20) // sum(member.row_bytes for member in members)
        stream.size, stream.position = self.count, 0
        while left := self.count - stream.position:
            count = min(left, most, 1 + size() // self.geometry.cell_count)
            stream.position += count
            stream.ended = count == left
            yield [member.read(count) for member in members]

    def parse(self, block: list[NDArray[Any]]) -> FileBatch:
        batch = NpzBatch(self, b"", range(len(block[0])), len(block[0]))
        batch.arrays = block
        if (grids := batch.grids(self.column)) is None:
            return batch.fill_from(batch, self.column)
        batch.cells, batch.faults = grids.cells, grids.faults
        return batch


class NpzBatch(FileBatch):
    arrays: list[NDArray[Any]]

    def grids(self, column: int) -> FileBatch | None:
        """None unless the column is numbers, as many in a row as a grid has cells."""
        rows = self.arrays[column].reshape(self.count, -1)
        is_grids = rows.dtype.kind in "iuf" and rows.shape[1] == self.dialect.geometry.cell_count
        return Npy(self.dialect.name, self.dialect.shape).parse(rows) if is_grids else None

    def values(self, column: int) -> list[object]:
        if (grids := self.grids(column)) is None:
            return array_values(self.arrays[column])
        return [line or None for line in grids_like(grids, "", grids.cells).texts().strings()]


def array_values(array: NDArray[Any]) -> list[object]:
    values: list[Any] = array.tolist()
    if array.dtype.kind == "S" and array.ndim == 1:
        return [value.decode(errors="replace") for value in values]
    return [None if value != value else value for value in values]
