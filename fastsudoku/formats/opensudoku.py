"""Reads OpenSudoku's XML, and any other XML that keeps a puzzle in an attribute or in an element's text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from fastsudoku.formats.batch import Fault, FileBatch, PuzzleOrFault, read_record
from fastsudoku.formats.dialect import BlockSize, Dialect
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.streams import Stream

Found = Sequence[tuple[int, str | Fault]]  # each puzzle's line number, and its text or why it is refused


# A saved game is `version: N`, then `digit|notes|editable|` for each cell. Givens are not editable.
_NOTES_BY_VERSION = {"1": r"[\d,-]+\|", "2": r"\d+\|\|?", "3": r"\d+\|", "4": r"\d+\|\d+\|"}


class Xml(Dialect):
    """The sniffer has read the whole document, so a block is a slice of what it found."""

    found: Found = ()

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Found]:
        end = 0
        while end < len(self.found):
            start, end = end, end + 1 + size() // self.geometry.cell_count
            yield self.found[start:end]

    def parse(self, block: Found) -> FileBatch:
        batch = FileBatch(self, b"", [line for line, _ in block], 0)
        return batch.fill([_read_game(self.field_reader, text) for _, text in block])


def _read_game(field_reader: FieldReader, data: str | Fault) -> PuzzleOrFault:
    """Reads a puzzle, or the givens of a saved game."""
    if isinstance(data, Fault):
        return data
    if not (saved := re.fullmatch(r"(?s)version: *(\S*)\s*(.*?)\s*", data)):
        return read_record(field_reader, data)
    version, cells = saved.groups()
    if version not in _NOTES_BY_VERSION:
        return Fault(f"the game is saved in version {version!r:.12}, and only 1 to 4 are known")
    cell = rf"(\d)\|{_NOTES_BY_VERSION[version]}([01])(?:\||$)"
    if not re.fullmatch(f"(?:{cell}){{81}}", cells):
        return Fault(f"the saved game does not have the 81 cells of version {version}")
    return read_record(
        field_reader,
        "".join("0" if editable == "1" else digit for digit, editable in re.findall(cell, cells)),
    )
