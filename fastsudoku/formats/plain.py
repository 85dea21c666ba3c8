"""Free text: puzzles a line each or drawn as grids, among titles, borders and comments."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fastsudoku.formats import lines as kinds
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.chunk import Chunk, Record, read_record
from fastsudoku.formats.grid_rows import GridAssembler, Row
from fastsudoku.formats.scanned import LineReader, Scan, TextLayout, last_line
from fastsudoku.formats.sheets import Sheet
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.values import Shape, cell_share
from fastsudoku.notation.cells import split_cells
from fastsudoku.status import NO_GRID

# Where a line such as `---------` or `,,,,,,,,` is a rule, and not a row with no givens.
NOWHERE, AFTER_GRIDS, EVERYWHERE, AFTER_BANDS = BLANK_ROW_RULES = range(4)
LEADING_NUMBER = r"(\d{1,12})[ ,;\t]([^#]*)"
_NOTHING = bytes([NO_GRID]) * 256


class PlainLayout(TextLayout):
    has_grids = False
    has_sections = False  # as in an .sdk file, where only [Puzzle] is the puzzle
    has_solutions = False  # on each puzzle's line
    is_numbered = False  # by lines that hold only a number
    leads_with_number = False  # on each line, and written like one more cell
    words: tuple[int, int] | None = None  # which word of how many is the puzzle
    blank_row_rule = NOWHERE
    sheet: Sheet | None = None

    def parse(self, piece: object) -> Chunk:
        if isinstance(piece, Chunk):
            return piece
        assert isinstance(piece, Bytes)
        return TextParser(self).parse(piece, final=True)

    def is_boundary(self, line: bytes) -> bool:
        if self.has_sections or len(line) < self.geometry.size:
            return False
        return kinds.classify(kinds.clean(line.decode(errors="replace")), self.shape)[0] == kinds.PUZZLE


class PlainChunk(Chunk):
    layout: PlainLayout

    def values(self, column: int) -> list[object]:
        if column == 0:
            return super().values(column)
        assert self.written is not None
        if self.layout.leads_with_number:
            matches = (re.match(LEADING_NUMBER, kinds.clean(line)) for line in self.written.strings())
            return [match[1] if match else "" for match in matches]
        return [find_label(line, self.layout.shape) for line in self.written.strings()]


def find_label(line: str, shape: Shape) -> str:
    """Whatever stands beside the puzzle on its line."""
    kind, puzzle = kinds.classify(kinds.clean(line), shape) if "\n" not in line else ("", "")
    if kind != kinds.PUZZLE:
        return ""
    if puzzle not in line:
        return line.partition("#")[2].strip()
    before, _, after = line.partition(puzzle)
    return " ".join(filter(None, (part.strip(" \t,;:|#\"'[]\ufeff\x1a") for part in (before, after))))


class TextParser:
    """Holds the rows of a grid that a piece of text left unfinished."""

    def __init__(self, layout: PlainLayout) -> None:
        self.layout = layout
        self.shape = layout.shape
        self.side = layout.geometry.side
        self.grids = GridAssembler(layout.shape, layout.blank_row_rule == AFTER_GRIDS)
        self._first_line = 0  # of the piece, among those that this parser has seen
        self._is_ignoring = False
        self._rules: set[str] = set()  # drawn grids repeat a few
        self._scraps: list[Row] = []  # held until the next line shows what they are

    @property
    def is_idle(self) -> bool:
        return not self.grids.rows and not self._scraps

    def parse(self, text: Bytes, final: bool, paused: bool = False) -> Chunk:
        layout = self.layout
        is_bulk = not (layout.has_sections or layout.leads_with_number)
        scan = Scan(text, self.shape.table if is_bulk else _NOTHING, layout.geometry.size)
        runs = scan.odd_runs()
        inserts = [(0, self._finish())] if len(scan.lines) and not (runs and runs[0][0] == 0) else []
        for row, line, lines in runs:
            records = self.read(lines, self._first_line + line)
            inserts.append((row, records + self._finish() if row < len(scan.lines) else records))
        is_done = final or (paused and not self._scraps and self.grids.is_ready())
        inserts.append((len(scan.lines), self._finish() if is_done else self.grids.take(final=False)))
        for _, records in inserts:
            for record in records:
                record.line -= self._first_line
        chunk = PlainChunk(layout, b"", (), 0)
        scan.splice(chunk, inserts)
        self._first_line += scan.line_count
        return chunk

    def read(self, lines: Sequence[str], first: int) -> list[Record]:
        records: list[Record] = []
        grids = self.grids
        for number, written in enumerate(lines, first):
            line = kinds.clean(written)
            if self.layout.sheet:
                line = self.layout.sheet.crop(line)
            if self.layout.has_sections and re.fullmatch(r"\[[A-Za-z ]+\]", line):
                self._is_ignoring = line.lower() != "[puzzle]"
                grids.add_gap("T", written)
            elif self._is_ignoring:
                continue
            elif not line:
                records += self._settle_scraps()
                grids.add_gap("", written)
            else:
                records += self._read_line(number, line, written)
                if len(grids.rows) > 128 * self.side:
                    records += grids.take(final=False)
        return records

    def _read_line(self, number: int, line: str, written: str) -> list[Record]:
        packed = kinds.packed_row(line, self.shape) if " " in line else None
        kind, cells = (kinds.ROW, line) if packed else self._classify(line)
        if kind == kinds.TITLE and (word := self._word_in_puzzles_place(line)):
            kind, cells = kinds.PUZZLE, word
        if kind == kinds.SCRAP:
            self._scraps.append(Row(number, cells, written, is_doubtful=False))
            return self._settle_scraps() if len(self._scraps) > 100 or not self.layout.has_grids else []
        opens_grid = kind in (kinds.ROW, kinds.BLANK_ROW) or (
            kind == kinds.RULE and len(line) > self.side + 1
        )
        records = self._settle_scraps(opens_grid) if self._scraps else []
        if kind == kinds.PUZZLE:
            return [*records, *self._finish(), self._one_line(number, cells, written)]
        if kind == kinds.ROW or (kind == kinds.BLANK_ROW and self._is_blank_row()):
            row = Row(number, cells, written, is_doubtful=kind == kinds.BLANK_ROW)
            row.packed = packed or cells
            self.grids.add_row(row)
        elif kind == kinds.TITLE:
            self.grids.add_gap("T" + "".join(filter(str.isalpha, line[:20]))[:4], written)
        else:
            self.grids.add_gap("#" if kind == kinds.COMMENT else "".join(sorted(set(line.strip()))), written)
        return records

    def _classify(self, line: str) -> tuple[str, str]:
        if line in self._rules:
            return kinds.RULE, line
        kind, cells = kinds.classify(line, self.shape)
        if kind == kinds.RULE and len(self._rules) < 8:
            self._rules.add(line)
        return kind, cells

    def _word_in_puzzles_place(self, line: str) -> str | None:
        """In a file of labelled lines, a line of the same words with a few cells for its puzzle."""
        words = line.split()
        if self.layout.words is None or len(words) != self.layout.words[1]:
            return None
        word = words[self.layout.words[0]]
        return word if len(word) > 4 and cell_share(word) > 0.8 else None

    def _is_blank_row(self) -> bool:
        rule, grids = self.layout.blank_row_rule, self.grids
        if rule == EVERYWHERE or not (self.layout.has_grids or grids.rows):
            return False
        if rule == NOWHERE or not grids.follows_row:
            return True
        return grids.open_rows() % (self.layout.geometry.box[0] if rule == AFTER_BANDS else self.side) > 0

    def _settle_scraps(self, grid_follows: bool = False) -> list[Record]:
        scraps, self._scraps = self._scraps, []
        records = []
        for scrap in scraps:
            length = len(split_cells(scrap.text))
            continues_grid = self.grids.open_rows() and (self.grids.follows_row or length > 2)
            is_stump = not grid_follows and length > 3 and re.search(r"^[0.]|[0.] ?[0.].*[1-9]", scrap.text)
            is_no_title = (is_stump or length > self.side + 2) and scrap.text.strip(". ")
            if len(scraps) > 2 or continues_grid or (self.layout.has_grids and is_no_title):
                self.grids.add_row(scrap)
            elif self.layout.has_grids or (self.layout.is_numbered and length < 8):
                self.grids.add_gap("T", scrap.written)
            else:
                records += [*self._finish(), self._one_line(scrap.line, scrap.text, scrap.written)]
        return records

    def _one_line(self, number: int, puzzle: str, written: str) -> Record:
        if self.layout.leads_with_number and (match := re.match(LEADING_NUMBER, kinds.clean(written))):
            puzzle = match[2]
        record = read_record(self.shape, puzzle, number)
        if self.layout.has_solutions and record.grid and 0 not in record.grid.cells:
            grids = [
                word for word in kinds.long_words(written, self.shape.symbols) if len(word) == len(puzzle)
            ]
            if len(grids) < 2:
                record = Record(
                    number, None, "the line has a solution, but its puzzle is missing or cut short"
                )
        record.written = written
        return record

    def _finish(self) -> list[Record]:
        records = self._settle_scraps()
        rows = self.grids.rows
        if not self.layout.has_grids and len(rows) <= self.side // 2:
            # Among one-line puzzles, these are what is left of some.
            self.grids.rows = []
            records += [self._one_line(row.line, row.text, row.written) for row in rows]
        records += self.grids.take(final=True)
        self.grids.forget_gap()
        return records


class PlainReader(LineReader):
    layout: PlainLayout

    def __init__(self, layout: PlainLayout, stream: Stream) -> None:
        super().__init__(layout, stream)
        self._parser = TextParser(layout)

    def read(self, wanted: int) -> object | None:
        text, paused = self.read_lines(wanted)
        if self._parser.is_idle:
            if not text:
                return None
            if self.layout.is_boundary(last_line(text)):
                return text  # for a worker to parse
        return self._parser.parse(text, self.at_end, paused)
