"""A stand-in input for `generate`, which reads no file. Its records number the puzzles to make."""

from __future__ import annotations

import io
from collections.abc import Iterator

from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import BlockSize, Dialect
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.reader import Reader
from fastsudoku.formats.streams import Stream
from fastsudoku.geometry import Geometry


class Numbers(Dialect):
    """Cuts `items` into ranges. The batch of a range has a `start` and a `count`, but no cells."""

    names = ()
    items = range(0)

    def split(self, stream: Stream, size: BlockSize) -> Iterator[range]:
        stream.size = len(self.items)
        while not stream.ended:
            block = self.items[stream.position : stream.position + 1 + size() // self.geometry.cell_count]
            stream.position += len(block)
            stream.ended = stream.position == stream.size
            yield block

    def parse(self, block: range) -> FileBatch:
        return FileBatch(self, b"", range(len(block)), len(block))


def read_numbers(name: str, geometry: Geometry, items: range) -> Reader:
    dialect = Numbers(name, FieldReader(geometry.side, geometry.box), items=items)
    return Reader(Stream(io.BytesIO()), dialect, items.start, items.start)
