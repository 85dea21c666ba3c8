"""Reads the formats "jigsaw" and "killer": two blocks for each puzzle, as text or in a table's field."""

from __future__ import annotations

from collections.abc import Iterator

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.batch import Fault, FileBatch
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.dialect import BlockSize, TextDialect
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.streams import Stream
from fastsudoku.notation.forms import read_form
from fastsudoku.notation.forms.two_blocks import Blocks, BlockSplitter
from fastsudoku.notation.symbols import stated_side
from fastsudoku.puzzle import Puzzle
from fastsudoku.status import NO_GRID


class BlocksReader(FieldReader):
    """Reads each field as two blocks. `kind` is "jigsaw" or "killer"."""

    def __init__(self, kind: str, box: tuple[int, int] | None, symbols: str | None) -> None:
        super().__init__(stated_side(box, symbols) or 9, box, symbols)
        self.kind = kind
        self.table = bytes([NO_GRID]) * 256  # so that no field is read in bulk as a classic

    def read(self, value: object) -> Puzzle:
        splitter = BlockSplitter()
        found = splitter.feed(value.splitlines(), is_last=True) if isinstance(value, str) else []
        if len(found) == 1 and len(found[0].rows) > found[0].side:
            return self.read_blocks(found[0])
        puzzle = super().read(value)
        if 0 in puzzle.cells and not puzzle.geometry.is_variant:  # a full grid may be a stored solution
            raise MalformedPuzzleError(f"only one block, and a {self.kind} has two")
        return puzzle

    def read_blocks(self, blocks: Blocks) -> Puzzle:
        return read_form(blocks.to_form(self.kind), self.box, self.symbols)


class TwoBlocks(TextDialect):
    field_reader: BlocksReader
    can_be_sliced = False

    def split(self, stream: Stream, size: BlockSize) -> Iterator[FileBatch]:
        """Yields batches that are already parsed, since a block of text may end inside a puzzle."""
        splitter = BlockSplitter()
        while text := stream.read_lines(size())[0]:
            yield self._parse(text, splitter, is_last=False)
        if (rest := self._parse(b"", splitter, is_last=True)).count:
            yield rest

    def parse(self, block: Bytes | FileBatch) -> FileBatch:
        return block if isinstance(block, FileBatch) else self._parse(block, BlockSplitter(), is_last=True)

    def _parse(self, text: Bytes, splitter: BlockSplitter, is_last: bool) -> FileBatch:
        first, lines = splitter.line_count, bytes(text).splitlines()
        found = splitter.feed([line.decode(errors="replace") for line in lines], is_last)
        batch = FileBatch(self, b"", [blocks.line - first for blocks in found], len(lines))
        return batch.fill(list(map(self._record, found)))

    def _record(self, blocks: Blocks) -> Puzzle | Fault:
        try:
            return self.field_reader.read_blocks(blocks)
        except MalformedPuzzleError as error:
            return Fault(str(error))
