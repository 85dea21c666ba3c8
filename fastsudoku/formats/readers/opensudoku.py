"""OpenSudoku's XML, and any other that keeps a puzzle in an attribute or as an element's text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from xml.parsers import expat

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.batch import Batch, Fault, Record, read_record
from fastsudoku.formats.columns import SAMPLE_ROWS, SOLUTION_NAMES
from fastsudoku.formats.dialect import BlockSize, Dialect, Head
from fastsudoku.formats.limits import MAX_NESTING
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.values import Shape, read_alone, resembles_puzzle, usual_shape

Found = Sequence[tuple[int, str]]  # puzzles' lines and texts

# A saved game is `version: N`, then `digit|notes|editable|` for each cell. Givens are not editable.
_NOTES_BY_VERSION = {"1": r"[\d,-]+\|", "2": r"\d+\|\|?", "3": r"\d+\|", "4": r"\d+\|\d+\|"}


class Xml(Dialect):
    found: Found = ()

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Found]:
        end = 0
        while end < len(self.found):
            start, end = end, end + 1 + size() // self.geometry.size
            yield self.found[start:end]

    def parse(self, block: Found) -> Batch:
        batch = Batch(self, b"", [line for line, _ in block], 0)
        return batch.fill([_read_game(self.shape, text) for _, text in block])


def _read_game(shape: Shape, data: str) -> Record:
    if not (saved := re.fullmatch(r"(?s)version: *(\S*)\s*(.*?)\s*", data)):
        return read_record(shape, data)
    version, cells = saved.groups()
    if version not in _NOTES_BY_VERSION:
        return Fault(f"the game is saved in version {version!r:.12}, and only 1 to 4 are known")
    cell = rf"(\d)\|{_NOTES_BY_VERSION[version]}([01])(?:\||$)"
    if not re.fullmatch(f"(?:{cell}){{81}}", cells):
        return Fault(f"the saved game does not have the 81 cells of version {version}")
    return read_record(
        shape, "".join("0" if editable == "1" else digit for digit, editable in re.findall(cell, cells))
    )


def sniff(head: Head) -> Xml:
    stream, box, symbols = head.stream, head.box, head.symbols
    found: list[tuple[int, str]] = []
    open_elements: list[tuple[int, list[str]]] = []
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True

    def start(tag: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber - 1
        open_elements.append((line, []))
        if len(open_elements) > MAX_NESTING:
            raise stream.refuse(f"the XML is nested more than {MAX_NESTING} levels deep")
        if tag.lower() == "game" and "data" in attributes:
            found.append((line, attributes["data"]))
            return
        values = [value for name, value in attributes.items() if name.lower() not in SOLUTION_NAMES]
        found.extend([(line, value) for value in values if _is_puzzle(value)][:1])

    def _is_puzzle(text: str) -> bool:
        return (len(text) > 40 and resembles_puzzle(text, symbols)) or bool(read_alone(text, box, symbols))

    def end(tag: str) -> None:
        line, parts = open_elements.pop()
        if tag.lower() not in SOLUTION_NAMES and _is_puzzle(text := "".join(parts).strip()):
            found.append((line, text))

    def refuse_entity(*_: object) -> None:
        raise stream.refuse("the XML declares an entity, and entities are never expanded")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: open_elements[-1][1].append(text) if text.strip() else None
    parser.EntityDeclHandler = refuse_entity
    data = stream.read_document("XML")
    try:
        parser.Parse(data.lstrip(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise MalformedPuzzleError(f"{stream.name}:{error.lineno}: not valid XML ({cause})") from None
    if not found:
        raise stream.refuse("no puzzle found in the XML")
    shape = usual_shape((read_alone(text, box, symbols) for _, text in found[:SAMPLE_ROWS]), box, symbols)
    return Xml(head.name, shape, found=found)
