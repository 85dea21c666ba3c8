"""Tells a file that is one ISS string, written over several lines, from a file with a string on each line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.batch import Fault, FileBatch, Scan
from fastsudoku.formats.dialect import BlockSize, TextDialect
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.sniff import Head, text
from fastsudoku.formats.streams import Stream
from fastsudoku.notation.forms import iss, read_form
from fastsudoku.notation.forms.iss import syntax

_TYPE = r"\.(\w*)"
# One puzzle states each of these once: its shape, its regions, a cell's given and a cell's cage.
_CLAIM = r"\.(Shape|Jigsaw)|\.(Cage)~\d*~(\w{4})|~(\w{4})_\d"


class OneString(TextDialect):
    can_be_sliced = False

    def split(self, stream: Stream, size: BlockSize) -> Iterator[bytes]:
        yield stream.read_document("ISS string")

    def parse(self, block: bytes) -> FileBatch:
        reader, written = self.field_reader, block.decode(errors="replace").strip()
        scan, batch = Scan(b"", reader.table, self.geometry.cell_count), FileBatch(self, b"", (), 0)
        try:
            puzzle = read_form(iss.read(written), reader.box, reader.symbols)
        except MalformedPuzzleError as error:
            return scan.splice(batch, [(0, [(0, Fault(str(error), written), written)])])
        return scan.splice(batch, [(0, [(0, puzzle, written)])])


def _outline(line: str) -> str:
    """Returns a line without what its groups hold, since alternatives may well claim the same cell."""
    if ".End" in line:
        with suppress(MalformedPuzzleError):
            return "".join(f".{kind}~{'~'.join(arguments)}" for kind, arguments, _ in syntax.parse(line))
    return line


def sniff(head: Head) -> TextDialect | None:
    lines = [_outline(line) for line in head.lines if re.match(r"\s*\.(?:~|[A-Z]+[a-z~])", line)]
    if not lines:
        return text.sniff(head) if b"q=" in head.data else None  # it may be a list of addresses
    types = [re.findall(_TYPE, line.partition("#")[0]) for line in lines]
    is_one_each = all(len(found) == 1 for found in types)
    is_indented = all(line[0].isspace() for line in lines[1:])
    claims = [claim for line in lines for claim in set(re.findall(_CLAIM, line))]
    has_repeats = len(set(claims)) < len(claims)
    if is_one_each:
        is_list = has_repeats and {found[0] for found in types} <= {"", "Shape"}
    else:
        is_list = has_repeats or (all(len(set(found)) > 1 for found in types) and not is_indented)
    if not is_list:
        head.need_more()
    if is_list or (len(lines) == 1 and not head.options.from_format):
        return text.sniff(head)
    if not (is_one_each or is_indented or head.options.from_format):
        raise head.stream.refuse(
            "its lines may be one ISS string or a string each: give --from iss for one, or --from line"
        )
    return OneString(head.name, FieldReader(9, head.options.box, head.options.symbols))
