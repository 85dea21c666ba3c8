"""Text whose plain lines were read in bulk, and whose odd ones were read one by one."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from fastsudoku.formats.bulk import Bytes, Texts, loops
from fastsudoku.formats.chunk import Chunk, Layout, Reader, Record
from fastsudoku.formats.streams import Stream


class Scan:
    def __init__(
        self, text: Bytes, table: bytes, size: int, delimiter: str = "", column: int = 0, columns: int = 1
    ):
        self.text = text
        self.size = size
        self.block, self.starts, self.ends, self.lines, self._runs, self.line_count = loops.scan_lines(
            text, table, size, ord(delimiter or "\0"), column, columns
        )

    def odd_runs(self) -> list[tuple[int, int, list[str]]]:
        """For each run of odd lines: the plain lines before it, its first line's number, its lines."""
        return [
            (row, line, [raw.decode() for raw in bytes(self.text[start:end]).splitlines()])
            for row, line, start, end in self._runs
        ]

    def splice(self, chunk: Chunk, inserts: Sequence[tuple[int, list[Record]]]) -> None:
        """Fills a chunk with the plain lines, and with each list of records before the line it names."""
        chunk.line_count = self.line_count
        inserts = [insert for insert in inserts if insert[1]]
        if not inserts:
            chunk.block, chunk.lines, chunk.count = self.block, self.lines, len(self.lines)
            chunk.written = Texts(self.text, self.starts, self.ends)
            return
        blocks: list[Bytes] = []
        texts, length = [self.text], len(self.text)
        starts, ends, lines = array("i"), array("i"), array("q")
        done = 0
        for row, records in [*inserts, (len(self.lines), [])]:
            blocks.append(self.block[done * self.size : row * self.size])
            starts.frombytes(self.starts[done:row].tobytes())
            ends.frombytes(self.ends[done:row].tobytes())
            lines.fromlist(self.lines[done:row].tolist())
            done = row
            for record in records:
                blocks.append(chunk.file(len(lines), record))
                texts.append(record.written.encode())
                starts.append(length)
                length += len(texts[-1])
                ends.append(length)
                lines.append(record.line)
        chunk.block, chunk.lines, chunk.count = b"".join(blocks), lines, len(lines)
        chunk.written = Texts(b"".join(texts), memoryview(starts), memoryview(ends))


class TextLayout(Layout):
    """A layout whose pieces are whole lines."""

    preamble = 0  # lines before the first record that a reader skips
    can_be_sliced = True

    def is_boundary(self, line: bytes) -> bool:
        """Whether what follows this line can be parsed without knowing what came before."""
        return True


class LineReader(Reader):
    layout: TextLayout
    stream: Stream

    def __init__(self, layout: TextLayout, stream: Stream) -> None:
        self.layout = layout
        self.stream = stream
        self.first_line = layout.preamble

    def read(self, wanted: int) -> object | None:
        text, _ = self.read_lines(wanted)
        return text or None

    def read_lines(self, wanted: int) -> tuple[memoryview, bool]:
        text, paused = self.stream.read_lines(wanted)
        self.at_end = self.stream.ended and not self.stream.ahead
        return text, paused


def last_line(text: Bytes) -> bytes:
    """The last line that is not empty, if it is of a sensible length."""
    lines = bytes(text[-8192:]).rstrip(b"\r\n").splitlines()
    return lines[-1] if len(lines) > 1 or (0 < len(text) <= 8192 and lines) else b""
