"""Holds what is known about a text's layout, and reads one record with that knowledge."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import SIDES, geometry_for
from fastsudoku.notation.cell_reader import CellReader, shows_its_size
from fastsudoku.notation.forms import read_variant
from fastsudoku.notation.grammar import line_kinds as kinds
from fastsudoku.notation.grammar.columns import Columns
from fastsudoku.notation.grammar.line_kinds import TextLine, classify, clean, long_words, unsolved_words
from fastsudoku.notation.grammar.other_kinds import are_margin_clues
from fastsudoku.notation.grammar.rows import UNCOUNTED, Cutter, RowLines, is_heading
from fastsudoku.notation.symbols import BLANKS, default_notation
from fastsudoku.notation.words import CLASSIC_CELLS, MISSING, PLACEHOLDERS
from fastsudoku.puzzle import Puzzle, new_puzzle

LEADING_NUMBER = r"(\d{1,12})[ ,;\t]([^#]*)"
OUTSIDE_CLUES = "clues stand outside the grid, beside its rows or columns: give them as rules, in JSON"
_LOOSE_RULES = "these rules are in JSON that stands among other text: give the JSON alone, or on one line"


class TextRecord:
    """A puzzle that was read, or the `reason` why not. For a one-line record, `text` is its puzzle part."""

    __slots__ = ("line", "puzzle", "reason", "rows", "text", "written")

    def __init__(self, first: TextLine, rows: RowLines) -> None:
        self.line, self.written, self.rows = first.number, first.written, rows
        self.puzzle: Puzzle | None = None
        self.reason = self.text = ""

    @property
    def is_fatal(self) -> bool:
        """Whether the error spoils other records too, so that the whole text must be refused."""
        return self.reason in (UNCOUNTED, _LOOSE_RULES)


class TextLayout:
    """How one text is laid out. `sniffing.Sample` sets these attributes from the first lines."""

    blanks: Sequence[str] = ()  # the blanks that the text uses; a line of any other is a border
    separators: frozenset[str] = frozenset()  # what all its rows have between their cells
    has_grids = True  # puzzles are drawn on several lines
    has_sections = False  # as in an .sdk file, where only [Puzzle] is the puzzle
    has_solutions = False  # each puzzle's line has its solution too
    has_pairs = False  # most lines have a second unsolved grid, which is then their label
    has_variants = False  # if not, a link that holds no puzzle only says where a grid came from
    is_numbered = False  # a line with only a number stands above each record
    leads_with_number = False  # each line starts with a number, written like one more cell
    label = ""  # what stands beside a puzzle, as `outline` gives it
    columns: Columns | None = None
    has_empty_borders = False  # an empty row stands between bands
    # For a sheet with a title over each grid: the number of empty rows above a grid, and the number of all
    # rows from one title to the next.
    rows_above: int | None = None
    run_length = 0

    def __init__(self, reader: CellReader, side: int) -> None:
        self.reader, self.side = reader, side
        self.geometry = geometry_for(side, reader.box)

    def classify(self, written: str, number: int = 0) -> TextLine:
        text = self.columns.crop(clean(written)) if self.columns else clean(written)
        line = classify(text, self.side, self.reader.symbols)
        line.number, line.written = number, written
        return line

    def is_empty_row(self, line: TextLine) -> bool:
        """Whether a line of blanks is written like the rows, and so may be a row and not a border."""
        if line.kind != kinds.BLANKS_ONLY or line.cells[0] not in self.blanks:
            return False
        return not (self.separators and self.separators.isdisjoint(line.text))

    def has_lost_its_puzzle(self, line: TextLine) -> bool:
        """Whether a line has the usual label, but its puzzle is absent, cut short or a missing value."""
        words, label = line.written.split(), self.label
        if outline(line.written) == label:
            return line.kind == kinds.TITLE
        return any(
            (word.lower() in MISSING or (len(word) > 4 and not word.strip(CLASSIC_CELLS)))
            and outline(" ".join(words[:k] + words[k + 1 :])) == label
            for k, word in enumerate(words[:20])
        )

    def _read_grid(self, rows: RowLines) -> Puzzle:
        side = self.side
        if side <= 9 and not self.reader.symbols and [len(row.cells) for row in rows] == [side] * side:
            notation, tokens = default_notation(self.geometry), [*chain(*[row.cells for row in rows])]
            used = set(tokens)
            if used <= notation.digits.keys() and ("" not in used or used.isdisjoint(BLANKS)):
                return new_puzzle(self.geometry, bytes(map(notation.digits.__getitem__, tokens)), notation)
        texts = [row.text for row in rows]
        if len(rows) != side and len(rows) in SIDES and not self.reader.stated and Cutter.is_square(rows):
            puzzle = self.reader.read_rows(texts, len(rows))
            if shows_its_size(puzzle):
                return puzzle
        return self.reader.read_rows(texts, side)

    def is_valid(self, rows: RowLines) -> bool:
        """Whether the rows read as a grid whose givens do not clash."""
        try:
            puzzle = self._read_grid(rows) if len(rows) == self.side else None
        except MalformedPuzzleError:
            return False
        return puzzle is not None and not puzzle.geometry.find_clash(puzzle.cells)

    def read_rows(self, rows: RowLines, error: str) -> TextRecord:
        record = TextRecord(rows[0], rows)
        if len(rows) == self.side and _is_under_heading(rows):
            rows = rows[1:]
        if any(len(row.written) > len(row.text) + 1 for row in rows):
            margins = [row.written.partition(row.text)[::2] for row in rows]
            error = error or OUTSIDE_CLUES * any(map(are_margin_clues, zip(*margins, strict=True)))
        try:
            record.puzzle, record.reason = None if error else self._read_grid(rows), error
        except MalformedPuzzleError as error:
            record.reason = str(error)
        return record

    def read_line(self, line: TextLine) -> TextRecord:
        record, text = TextRecord(line, []), line.text
        if self.leads_with_number and (match := re.match(LEADING_NUMBER, clean(line.written))):
            text = match[2]
        record.text = text.strip()
        if line.kind == kinds.LOOSE_RULES:
            record.reason = _LOOSE_RULES
            return record
        if record.text.lower() in PLACEHOLDERS:
            record.reason = f"no puzzle, only the word {record.text!r}"
            return record
        try:
            variant = line.kind == kinds.VARIANT and read_variant(text, self.reader.box, self.reader.symbols)
            puzzle = variant or self.reader.read_line(text)
        except MalformedPuzzleError as error:
            record.reason = str(error)
            return record
        if line.kind == kinds.UNEVEN and text is line.text and puzzle.marks is None:
            record.reason = "its cells are in uneven groups, and a number beside them may be among them"
        elif self.has_solutions and 0 not in puzzle.cells and not self.has_second_grid(line):
            record.reason, record.text = "the line has a solution, but its puzzle is missing or cut short", ""
        elif not self.has_pairs and has_two_puzzles(line):
            record.reason, record.text = "the line has more than one puzzle: give each its own line", ""
        else:
            record.puzzle = puzzle
        return record

    def has_second_grid(self, line: TextLine) -> bool:
        """Whether the line holds two grids, such as a puzzle and its solution."""
        return sum(len(word) == len(line.text) for word in long_words(line.written, self.reader.symbols)) > 1


def has_two_puzzles(line: TextLine) -> bool:
    """Whether a line holds two different 9×9 puzzles. Counting blanks first rules out a solution quickly."""
    rest = line.written.replace(line.text, "", 1) if len(line.written) > 2 * 81 else ""
    return rest.count(".") + rest.count("0") > 8 and len(set(unsolved_words(line.written))) > 1


def outline(label: str) -> str:
    """Replaces each number in a label by 0, so that the labels of one text compare equal."""
    return " ".join(re.sub(r"\b(?=[\w.]*\d)[\w.]+", "0", label[:200]).split())


def _is_under_heading(rows: RowLines) -> bool:
    """Whether the first row only numbers the columns: a border is under it, or only it lacks a label."""
    if not is_heading(rows[0], len(rows)):
        return False
    is_labelled = [not clean(row.written).startswith(row.text) for row in rows[:2]]
    return is_labelled == [False, True] or (rows[1].gap.startswith("|") and not rows[2].gap)
