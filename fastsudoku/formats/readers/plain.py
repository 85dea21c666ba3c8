"""Free text, by way of the earlier reader in formats/plain.py."""

from __future__ import annotations

from collections.abc import Iterator

from fastsudoku.formats import plain_survey
from fastsudoku.formats.batch import Batch, Fault
from fastsudoku.formats.dialect import BlockSize, Head, HeadTooShort, TextDialect
from fastsudoku.formats.plain import PlainReader
from fastsudoku.formats.streams import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PlainBatch(Batch):
    chunk: Any

    def values(self, column: int) -> list[object]:
        return list(self.chunk.values(column))


class Plain(TextDialect):
    layout: Any = None

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Any]:
        reader = PlainReader(self.layout, stream)
        while (piece := reader.read(size())) is not None:
            yield piece

    def is_boundary(self, line: bytes) -> bool:
        return bool(self.layout.is_boundary(line))

    def parse(self, block: Any) -> Batch:
        chunk = self.layout.parse(block)
        batch = PlainBatch(self, chunk.block, chunk.lines, chunk.line_count)
        batch.chunk, batch.others, batch.verbatim = chunk, chunk.others, chunk.written
        batch.faults = {i: Fault(fault.cause, fault.text, fault.status) for i, fault in chunk.faults.items()}
        return batch


def sniff(head: Head) -> Plain:
    layout = plain_survey.survey(head.name, head.lines, head.box, head.symbols, head.is_final)
    if layout is None:
        raise HeadTooShort
    facts = ("format", "separator", "names", "stated_count", "preamble", "can_be_sliced")
    return Plain(head.name, layout.shape, layout=layout, **{fact: getattr(layout, fact) for fact in facts})
