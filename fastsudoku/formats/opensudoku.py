"""OpenSudoku's XML, and any other that keeps a puzzle in an attribute or as an element's text."""

from __future__ import annotations

from xml.parsers import expat

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.chunk import Chunk, Layout, ListReader, Reader, read_record
from fastsudoku.formats.columns import SAMPLE_ROWS, SOLUTION_NAMES, Box
from fastsudoku.formats.limits import MAX_NESTING
from fastsudoku.formats.streams import Stream, as_utf8
from fastsudoku.formats.values import read_alone, resembles_puzzle, usual_shape


class XmlLayout(Layout):
    """A piece is a list of (line, text)."""

    def parse(self, piece: object) -> Chunk:
        assert isinstance(piece, list)
        chunk = Chunk(self, b"", (), 0)
        chunk.fill([read_record(self.shape, text, line) for line, text in piece])
        return chunk


def _givens(data: str) -> str:
    """A saved game is `version: 1`, then `digit|notes|editable|` for each cell. Givens are not editable."""
    fields = data.split(maxsplit=2)[-1].split("|")
    if not data.startswith("version:") or len(fields) < 243:
        return data
    return "".join(fields[cell] if fields[cell + 2] == "0" else "0" for cell in range(0, 243, 3))


def open_xml(stream: Stream, box: Box, symbols: str | None) -> Reader:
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
            found.append((line, _givens(attributes["data"])))
            return
        values = [value for name, value in attributes.items() if name.lower() not in SOLUTION_NAMES]
        found.extend([(line, value) for value in values if _is_puzzle(value)][:1])

    def _is_puzzle(text: str) -> bool:
        return (len(text) > 40 and resembles_puzzle(text, symbols)) or read_alone(
            text, box, symbols
        ) is not None

    def end(tag: str) -> None:
        line, parts = open_elements.pop()
        if tag.lower() not in SOLUTION_NAMES and _is_puzzle(text := "".join(parts).strip()):
            found.append((line, text))

    def refuse_entity(*_: object) -> None:
        raise stream.refuse("the XML declares an entity, and entities are never expanded")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: open_elements[-1][1].append(text) if text.strip() else None
    parser.EntityDeclHandler = refuse_entity
    data = as_utf8(stream.read_document("XML"))
    try:
        parser.Parse(data.lstrip(), True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise MalformedPuzzleError(f"{stream.name}:{error.lineno}: not valid XML ({cause})") from None
    if not found:
        raise stream.refuse("no puzzle found in the XML")
    shape = usual_shape((read_alone(text, box, symbols) for _, text in found[:SAMPLE_ROWS]), box, symbols)
    return ListReader(XmlLayout(stream.name, shape), found, stream)
