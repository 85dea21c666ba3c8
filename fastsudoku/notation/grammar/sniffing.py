"""Works out a text's layout from its first lines: the size, the notation, and lines per puzzle."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import SIDE_BY_SIZE, SIDES
from fastsudoku.notation.cell_reader import CellReader, shows_its_size
from fastsudoku.notation.forms import holds_form
from fastsudoku.notation.grammar import line_kinds as kinds
from fastsudoku.notation.grammar.columns import find_columns
from fastsudoku.notation.grammar.layout import (
    LEADING_NUMBER,
    TextLayout,
    TextRecord,
    has_two_puzzles,
    outline,
)
from fastsudoku.notation.grammar.line_kinds import TextLine, clean, long_words
from fastsudoku.notation.grammar.other_kinds import refuse_other_kinds
from fastsudoku.notation.grammar.parser import NUMBER, Parser
from fastsudoku.notation.symbols import BLANKS
from fastsudoku.notation.tokens import BARS, DELIMITERS, split_cells, split_words
from fastsudoku.puzzle import Puzzle

_SAMPLE = 60  # rows; a puzzle on one line counts as three
_MOST_LINES = 200  # that are searched for another kind of puzzle
_ALL_BLANKS = ("", "--", "__", *BLANKS)


class Sample:
    """The first lines of a text, read on the assumption that its puzzles have `side` rows."""

    def __init__(self, texts: Sequence[str], reader: CellReader, side: int) -> None:
        self.layout = layout = TextLayout(CellReader(reader.box, reader.symbols, side), side)
        self._alone = reader
        if side == 9 and any(map("".join(texts[:100]).__contains__, DELIMITERS)):
            layout.columns = find_columns([clean(text) for text in texts[:100]])
        self.lines: list[TextLine] = []
        weight = 0
        for number, text in enumerate(texts):
            if weight >= max(_SAMPLE, 4 * side):
                break
            self.lines.append(layout.classify(text, number))
            weight += {kinds.PUZZLE: 3, kinds.ROW: 1, kinds.UNEVEN: 3, kinds.VARIANT: 3}.get(
                self.lines[-1].kind, 0
            )
        self.puzzles = [line for line in self.lines if line.kind == kinds.PUZZLE]
        self.rows = [line for line in self.lines if line.kind == kinds.ROW and len(line.cells) >= side]
        self._describe()
        self.is_cut_short = len(self.lines) < len(texts)
        self.records = self._parse()
        if any(map(self.layout.is_empty_row, self.lines)):
            self._describe_sheet()
            self.records = self._parse()

    def _describe(self) -> None:
        layout, lines, puzzles = self.layout, self.lines, self.puzzles
        used = {cell for row in self.rows for cell in row.cells}
        used |= {blank for line in puzzles for blank in BLANKS if blank in line.text}
        layout.blanks = [blank for blank in _ALL_BLANKS if blank in used or not used]
        if self.rows and not puzzles:
            layout.separators = frozenset(BARS + DELIMITERS + " ").intersection(
                *(row.text for row in self.rows)
            )
        if self.rows and all(len(row.cells) > layout.side for row in self.rows):
            layout.blanks = ()  # the rows are numbered, so none is empty
        uneven = [line for line in lines if line.kind == kinds.UNEVEN]
        whole_rows = [row for row in self.rows if len(row.cells) <= layout.side + 1]
        variants = [line for line in lines if line.kind == kinds.VARIANT]
        layout.has_variants = any("http" not in line.text or holds_form(line.text) for line in variants) or (
            bool(variants) and not (puzzles or self.rows)
        )
        has_lines = puzzles or uneven or layout.has_variants
        layout.has_grids = len(whole_rows) > layout.side // 2 or not has_lines
        layout.has_sections = any(clean(line.written).lower() == "[puzzle]" for line in lines)
        layout.leads_with_number = _lead_with_numbers([*puzzles, *uneven], layout.side**2)
        layout.has_pairs = 2 * sum(map(has_two_puzzles, puzzles)) > len(puzzles)
        layout.is_numbered = self._is_numbered()
        labelled = [line for line in puzzles if line.text != line.written and line.text in line.written]
        if len(labelled) > 1 and not layout.has_grids:
            labels = {outline(line.written.replace(line.text, " ", 1)) for line in labelled}
            layout.label = min(labels) if len(labels) == 1 and "0" in min(labels) else ""
        unsolved = [
            line for line in puzzles if len(line.text) == layout.side**2 and set(line.text) & set(BLANKS)
        ]
        layout.has_solutions = bool(labelled and unsolved) and all(
            layout.has_second_grid(line) for line in unsolved
        )

    def _is_numbered(self) -> bool:
        """Whether numbers on lines of their own count up, or stand above each record."""
        turns = [
            is_number
            for is_number, _ in groupby(
                _is_number(line) for line in self.lines if line.cells or line.kind == kinds.PUZZLE
            )
        ]
        numbers = [int(re.sub(r"\D", "", line.text)) for line in self.lines if _is_number(line)]
        counts_up = len(numbers) > 1 and all(a + 1 == b for a, b in pairwise(numbers))
        return counts_up or (turns[:3] == [True, False, True] and len(numbers) >= len(self.puzzles))

    def _parse(self) -> list[TextRecord]:
        parser = Parser(self.layout)
        for line in self.lines:
            parser.feed(line)
        parser.close()
        return parser.records

    def _describe_sheet(self) -> None:
        """Notes how many empty rows surround a sheet's grids, and whether any stand between bands."""
        layout = self.layout
        lengths, shown = [], []  # of the runs that hold one grid, and of those whose grid has filled edges
        for record in self.records:
            rows = record.rows
            if not layout.is_valid(rows) or any(row.gap for row in rows[1:]):
                continue
            height = rows[-1].number + 1 - rows[0].number
            layout.has_empty_borders |= bool(record.puzzle) and height > layout.side
            sides = self.lines[: rows[0].number][::-1], self.lines[rows[-1].number + 1 :]
            above, below = (len(list(takewhile(layout.is_empty_row, lines))) for lines in sides)
            beyond = [line.kind for line in (*sides[0][above : above + 1], *sides[1][below : below + 1])]
            if beyond and kinds.ROW not in beyond:
                lengths.append(above + height + below)
                if record.puzzle and kinds.ROW == rows[0].kind == rows[-1].kind:
                    shown.append((lengths[-1], above))
        layout.run_length, layout.rows_above = shown[0] if shown else (max(lengths, default=0), None)

    def has_damaged(self) -> bool:
        """Whether some record has the shape of a puzzle of this size, but cannot be read."""
        side = self.layout.side
        return any(
            [len(row.cells) for row in record.rows].count(side) > side // 2
            or len(split_cells(record.text)) == side * side
            for record in self.records
            if not record.puzzle
        )

    def whole(self) -> Iterator[tuple[int, Puzzle]]:
        """Yields each puzzle that clearly has this size, with the number of its first line."""
        side = self.layout.side
        for record in self.records:
            puzzle = record.puzzle
            if puzzle is None and record.rows and self.is_cut_short:
                puzzle = self._read_alone(record.rows[0].number)  # the sample may end within a grid
            if puzzle is None or puzzle.geometry.side != side:
                continue
            if self._alone.stated or side == 9 or self._shows_side(record, puzzle):
                yield record.line, puzzle

    def _read_alone(self, number: int) -> Puzzle | None:
        rows = [
            line for line in self.lines[number:] if line.kind == kinds.ROW or self.layout.is_empty_row(line)
        ]
        try:
            return self.layout.reader.read_rows(
                [row.text for row in rows[: self.layout.side]], self.layout.side
            )
        except MalformedPuzzleError:
            return None

    def _shows_side(self, record: TextRecord, puzzle: Puzzle) -> bool:
        if record.rows or puzzle.geometry.is_variant:
            return not record.rows or shows_its_size(puzzle)
        try:
            return bool(self._alone.read_line(record.text))
        except MalformedPuzzleError:
            return False


def sniff(texts: Sequence[str], box: tuple[int, int] | None, symbols: str | None) -> Sample:
    """Reads a sample at the size of the first whole puzzle. Any 9×9 outranks a smaller puzzle."""
    reader = CellReader(box, symbols)
    classic = Sample(texts, reader, reader.stated or 9)
    first = next(classic.whole(), None)
    chosen = classic
    is_lone_grid = first and len(classic.lines) < 18  # too short for two blocks
    if reader.stated != 21 and not is_lone_grid and len(classic.lines) > len(classic.puzzles) + 7:
        refuse_other_kinds(texts[: min(len(classic.lines), _MOST_LINES)], len(classic.records))
    if not reader.stated and not (first and first[0] == classic.records[0].line):
        above = classic.lines[: first[0] if first else None]
        sides = [side for side in _likely_sides(above) if side > 9 or not (first or classic.has_damaged())]
        samples = {side: Sample(texts, reader, side) for side in sides}
        starts = [(line, -side) for side in sides for line, _ in list(samples[side].whole())[:1]]
        if 16 in samples and not _is_16x16(samples[16], may_be_small=(4 in samples)):
            starts = [start for start in starts if start[1] != -16]
        if starts and not (first and first[0] < min(starts)[0]):
            chosen = samples[-min(starts)[1]]
        elif not first:
            # With no whole puzzle, the size affects only the error messages.
            chosen = next(filter(Sample.has_damaged, [classic, *reversed(samples.values())]), classic)
    if chosen.layout.side > 9:
        _choose_notation(chosen)
    return chosen


def _likely_sides(lines: Sequence[TextLine]) -> list[int]:
    """Returns the sizes other than 9 for which some line has the length of a row or of a puzzle."""
    counts = set()
    for line in lines:
        if line.kind not in (kinds.EMPTY, kinds.COMMENT):
            text = line.written.partition("#")[0]
            counts |= {len(split_cells(text)), len(split_cells(line.text)), *map(len, long_words(text, None))}
            counts |= {len(list(run)) for _, run in groupby(split_words(text), lambda word: len(word) <= 2)}
            if line.kind == kinds.BORDER:  # a frame, whose blanks may be spaces
                counts |= {side for side in SIDES if side < len(line.text) // 2 + 2}
    sides = {SIDE_BY_SIZE.get(count - extra, 0) for count in counts for extra in (0, 1)}
    sides |= counts | {count - 1 for count in counts} | {SIDE_BY_SIZE.get(count // 2, 0) for count in counts}
    return [side for side in SIDES if side in sides and side != 9]


def _is_16x16(sample: Sample, may_be_small: bool) -> bool:
    """Whether lines of 16 cells are the rows of a 16×16 grid, and not 4×4 puzzles. Raises if unclear."""
    if not (may_be_small and sample.rows) or any(
        set(row.cells) - set(BLANKS + "1234") for row in sample.rows
    ):
        return True
    if any(len(row.text) != 16 for row in sample.rows):
        return any(row.gap.startswith("|") for row in sample.rows) or len(sample.rows) == 16
    runs = [
        len(list(run)) for is_row, run in groupby(sample.lines, lambda line: len(line.cells) == 16) if is_row
    ]
    if set(runs[: -1 if sample.is_cut_short else None]) == {16}:
        raise MalformedPuzzleError(
            "sixteen lines of 16 cells could be one 16×16 puzzle or sixteen 4×4 ones: "
            "say which with --box 4x4 or --box 2x2"
        )
    return False


def _choose_notation(sample: Sample) -> None:
    """Sets the notation for ambiguous puzzles to that of the first puzzle with a digit above 9."""
    puzzles = [puzzle for _, puzzle in sample.whole()]
    if puzzles := [puzzle for puzzle in puzzles if max(puzzle.cells) > 9] or puzzles:
        sample.layout.reader.usual = puzzles[0].notation


def _is_number(line: TextLine) -> bool:
    return line.kind == kinds.SCRAP and bool(re.fullmatch(NUMBER, line.text))


def _lead_with_numbers(lines: list[TextLine], size: int) -> bool:
    """Whether lines of separated cells have one too many, and the first counts up from line to line."""
    if len(lines) < 2 or len(lines[0].written) <= size:
        return False
    lines = sorted(lines, key=lambda line: line.number)
    matches = [match for line in lines if (match := re.match(LEADING_NUMBER, clean(line.written)))]
    return (
        len(matches) == len(lines)
        and all(int(a[1]) + 1 == int(b[1]) for a, b in pairwise(matches))
        and any(len(match[2]) > size and len(split_cells(match[2])) == size for match in matches)
    )
