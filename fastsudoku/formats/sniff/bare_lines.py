"""Recognises a short input of bare 9×9 lines. Importing the grammar would take longer than solving them."""

from __future__ import annotations

from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.dialect import TextDialect
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.scan import Scan
from fastsudoku.formats.sniff.head import Head


class BareLines(TextDialect):
    def parse(self, block: Bytes) -> FileBatch:
        if block[-1:] not in (b"", b"\n", b"\r"):  # the scan leaves an unended full grid to the grammar
            block = bytes(block) + b"\n"
        return Scan(block, self.field_reader.table, self.geometry.cell_count).splice(
            FileBatch(self, b"", (), 0), []
        )


def sniff_bare_lines(head: Head) -> BareLines | None:
    if head.options.box or head.options.symbols or not head.stream.ended or head.data[81:82] not in b"\r\n":
        return None
    is_bare = all(len(line) == 81 and not line.strip(b"0123456789.") for line in head.data.splitlines())
    return BareLines(head.name, FieldReader(9)) if is_bare else None
