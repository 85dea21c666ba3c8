"""Finds where the puzzles of `--from jigsaw` or `--from killer` are: in a table's field, or in plain text."""

from __future__ import annotations

from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.sniff import Head
from fastsudoku.formats.table import FORMATS
from fastsudoku.formats.two_blocks import BlocksReader, TwoBlocks


def sniff(head: Head) -> Dialect:
    options = head.options
    reader = BlocksReader(options.from_format or "", options.box, options.symbols)
    # Only a quoted field of a CSV can hold several lines.
    for row in (FORMATS["jsonl"], FORMATS["csv"]) if b'"' in head.data else ():
        table: Dialect | None = row.load(row.sniffer)(head) if row.may_fit and row.may_fit(head) else None
        if table:
            return table.replace(field_reader=reader)
    return TwoBlocks(head.name, reader)
