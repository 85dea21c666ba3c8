"""Reads the plain lines of a text in bulk, and merges in the records that were parsed from the odd lines."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from fastsudoku.formats.batch import FileBatch, PuzzleOrFault
from fastsudoku.formats.bulk import Bytes, Texts, loops

Placed = tuple[int, PuzzleOrFault, str]  # (first line's number, record, original text)


class Stretch:
    """Consecutive grids that `drawn.py` read in bulk."""

    def __init__(
        self, cells: Bytes, lines: list[int], text: Bytes, cuts: Sequence[int], margins: tuple[int, int]
    ) -> None:
        """The text of record k is `text[cuts[k] + margins[0] : cuts[k + 1] + margins[1]]`."""
        self.cells, self.lines, self.text, self.cuts, self.margins = cells, lines, text, cuts, margins


class Scan:
    """One pass over a block. A line is plain if the compiled loop can read it, and odd otherwise."""

    def __init__(
        self, text: Bytes, table: bytes, size: int, delimiter: str = "", column: int = 0, columns: int = 1
    ) -> None:
        self.text = text
        self.size = size
        self.cells, self.starts, self.ends, self.lines, self._runs, self.line_count = loops.scan_lines(
            text, table, size, ord(delimiter or "\0"), column, columns
        )

    def odd_runs(self) -> list[tuple[int, int, bytes]]:
        """Returns each run of odd lines as (plain lines before it, its first line's number, its text)."""
        return [(row, line, bytes(self.text[start:end])) for row, line, start, end in self._runs]

    def splice(
        self, batch: FileBatch, inserts: Sequence[tuple[int, Sequence[Placed | Stretch]]]
    ) -> FileBatch:
        """Fills a batch with the plain lines. Each (n, records) in `inserts` goes before plain line n."""
        batch.line_count = self.line_count
        inserts = [insert for insert in inserts if insert[1]]
        if not inserts:
            batch.cells, batch.lines = self.cells, self.lines
            batch.verbatim = Texts(self.text, self.starts, self.ends)
            return batch
        cells: list[Bytes] = []
        texts, length = [self.text], len(self.text)
        starts, ends, lines = array("i"), array("i"), array("i")
        done = 0
        for row, records in [*inserts, (len(self.lines), [])]:
            cells.append(self.cells[done * self.size : row * self.size])
            for spliced, plain in (starts, self.starts), (ends, self.ends), (lines, self.lines):
                spliced.frombytes(plain[done:row].tobytes())
            done = row
            for placed in records:
                if isinstance(placed, Stretch):
                    cells.append(placed.cells)
                    lines.fromlist(placed.lines)
                    cuts = placed.cuts
                    before, after = (length + margin - cuts[0] for margin in placed.margins)
                    texts.append(placed.text[cuts[0] : cuts[-1] + placed.margins[1]])
                    starts.fromlist([cut + before for cut in cuts[:-1]])
                    ends.fromlist([cut + after for cut in cuts[1:]])
                    length += len(texts[-1])
                    continue
                line, record, text = placed
                cells.append(batch.put(len(lines), record))
                texts.append(text.encode())
                starts.append(length)
                length += len(texts[-1])
                ends.append(length)
                lines.append(line)
        batch.cells, batch.lines = b"".join(cells), lines
        batch.verbatim = Texts(b"".join(texts), memoryview(starts), memoryview(ends))
        return batch
