"""Lines to records. Every line is part of exactly one record, or is decoration."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import SIDES, geometry_for
from fastsudoku.notation.grammar import lines as kinds
from fastsudoku.notation.grammar.lines import Line, classify, clean, is_stump, long_words
from fastsudoku.notation.grammar.rows import (
    EDGE,
    Cutter,
    Group,
    Rows,
    is_heading,
    is_whole,
    name_gap,
    split_at,
)
from fastsudoku.notation.grammar.sheets import Columns, Sheet
from fastsudoku.notation.reading import Reading, shows_its_size
from fastsudoku.notation.symbols import BLANKS, default_notation
from fastsudoku.notation.tokens import is_rule
from fastsudoku.notation.variants import read_variant
from fastsudoku.notation.words import CLASSIC_CELLS, MISSING, PLACEHOLDERS
from fastsudoku.puzzle import Puzzle, new_puzzle

LEADING_NUMBER = r"(\d{1,12})[ ,;\t]([^#]*)"
NUMBER = r"[\s,;]*\d{1,9}[.):]?[\s,;]*"
MAX_GAP = 50  # lines that are kept of what stands between two rows
_CHECK_EVERY, _MAX_HELD = 1 << 13, 1 << 17  # rows with no separator
_WITNESSES = 8  # grids in a row whose givens do not clash, and so are in step


class Layout:
    """The grammar of one text, as its first lines show it."""

    blanks: Sequence[str] = ()  # those that it uses: a line of any other is a rule
    has_grids = True
    has_sections = False  # as in an .sdk file, where only [Puzzle] is the puzzle
    has_solutions = False  # on each puzzle's line
    has_variants = False  # if not, a link that holds no puzzle only says where a grid came from
    is_numbered = False  # by lines that hold only a number
    leads_with_number = False  # on each line, and written like one more cell
    label = ""  # what stands beside a puzzle, as `outline` gives it
    columns: Columns | None = None
    empty_rows: tuple[int, int] | None = None  # above and below each grid of a sheet with titles

    def __init__(self, reading: Reading, side: int) -> None:
        self.reading, self.side = reading, side

    def classify(self, written: str, number: int = 0) -> Line:
        text = self.columns.crop(clean(written)) if self.columns else clean(written)
        line = classify(text, self.side, self.reading.symbols)
        line.number, line.written = number, written
        return line


def outline(label: str) -> str:
    """What the labels of one text have in common: all but their numbers."""
    return " ".join(re.sub(r"\b(?=[\w.]*\d)[\w.]+", "0", label[:200]).split())


class Record:
    """A puzzle, or the `cause` why there is none. `text` is what stood in its place, on one line."""

    __slots__ = ("cause", "line", "puzzle", "rows", "text", "written")

    def __init__(self, first: Line, rows: Rows) -> None:
        self.line, self.written, self.rows = first.number, first.written, rows
        self.puzzle: Puzzle | None = None
        self.cause = self.text = ""


class Parser:
    """Is fed lines in order, and adds each record to `records` once no later line can change it."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.side, self.reading = layout, layout.side, layout.reading
        self.records: list[Record] = []
        self.rows: Rows = []  # held
        self._above: dict[int, list[Line]] = {}  # the gap above a held row, by its number
        self._gap: list[Line] = []
        self._run = 0  # rows since the last gap that was not a rule
        self._scrap: Line | None = None  # held until the next line shows what it is
        self._is_ignoring = False
        self._cutter = Cutter(self.side, self._is_sound)
        self._geometry = geometry_for(self.side, self.reading.box)

    @property
    def is_idle(self) -> bool:
        return not (self.rows or self._gap or self._scrap or self._is_ignoring)

    def feed(self, line: Line) -> None:
        layout, kind = self.layout, line.kind
        if layout.has_sections and re.fullmatch(r"\[[A-Za-z ]+\]", clean(line.written)):
            self._is_ignoring, kind = clean(line.written).lower() != "[puzzle]", kinds.TITLE
        elif self._is_ignoring:
            return
        if self._scrap:
            self._resolve_scrap(line)
        if kind == kinds.BLANKS_ONLY and line.cells[0] not in layout.blanks:
            kind = kinds.RULE
        elif kind == kinds.BLANKS_ONLY and len(line.cells) != self.side:
            kind = kinds.PUZZLE if line.cells[0] else kinds.RULE
        elif kind == kinds.VARIANT:
            is_source = "/" in line.text and "N4Ig" not in line.text and line.text[0] != "{"
            kind = kinds.TITLE if is_source and not layout.has_variants else kinds.PUZZLE
        elif kind in (kinds.TITLE, kinds.SCRAP) and layout.label and self._has_lost_its_puzzle(line):
            kind, line.text = kinds.PUZZLE, ""
        if kind == kinds.PUZZLE and not (self._is_in_grid() and not self._read_line(line).puzzle):
            self.close()
            self.records.append(self._read_line(line))
        elif kind in (kinds.PUZZLE, kinds.ROW, kinds.BLANKS_ONLY, kinds.UNEVEN):
            self._add_row(line)
        elif kind == kinds.SCRAP:
            self._scrap = line
        elif len(self._gap) < MAX_GAP:
            self._gap.append(Line(kind, line.text) if kind != line.kind else line)
            self._gap[-1].written = line.written

    def close(self) -> None:
        """Nothing that follows belongs to what is held."""
        if self._scrap:
            self._resolve_scrap(Line(kinds.EMPTY, ""))
        if self.rows and not self._release_whole(EDGE):
            self._release(len(self.rows), EDGE)
        self._gap, self._run = [], 0

    def pause(self) -> None:
        """Someone who types gets an answer as soon as the rows are whole grids as they stand."""
        rows = self.rows
        if not rows or self._scrap or len(rows) % self.side or _has_empty_row(rows):
            return
        groups = list(self._cut(rows, EDGE))
        if all(len(grid) == self.side and not doubt for grid, doubt in groups):
            self._emit(groups, len(rows))

    def judge_gap(self, texts: Sequence[str], row: str) -> tuple[str, bool] | None:
        """The gap that lines above a row make, and whether it has borders. None if they hold cells."""
        for text in texts:
            self.feed(self.layout.classify(text))
        following = self.layout.classify(row)
        if self._scrap:
            self._resolve_scrap(following)
        if len(self._gap) != len(texts) or self.rows or self.records:
            return None
        return name_gap(self._gap), _is_border(self._gap[0]) and _is_border(self._gap[-1])

    def _is_in_grid(self) -> bool:
        return self.layout.has_grids and not self._gap and self._run % self.side > 0

    def _has_lost_its_puzzle(self, line: Line) -> bool:
        """Whether a line is a label like the others, alone or with a stump or a missing value."""
        words, label = line.written.split(), self.layout.label
        if outline(line.written) == label:
            return line.kind == kinds.TITLE
        return any(
            (word.lower() in MISSING or (len(word) > 4 and not word.strip(CLASSIC_CELLS)))
            and outline(" ".join(words[:k] + words[k + 1 :])) == label
            for k, word in enumerate(words[:20])
        )

    def _resolve_scrap(self, following: Line) -> None:
        scrap, self._scrap, layout = self._scrap, None, self.layout
        assert scrap is not None
        neighbours = [following, *self.rows[-1:]]
        is_small_grid = len(scrap.cells) >= 4 and any(
            len(line.cells) == len(scrap.cells) for line in neighbours
        )
        heads_grid = following.kind in (kinds.ROW, kinds.BLANKS_ONLY) or (
            following.kind == kinds.RULE and len(following.text) > self.side + 1
        )
        if layout.is_numbered and re.fullmatch(NUMBER, scrap.text):
            is_row = False
        elif layout.has_grids:
            is_row = (
                is_small_grid
                or self._is_in_grid()
                or (is_stump(scrap.cells) and (len(scrap.cells) > 6 or not heads_grid))
            )
        else:
            is_row = True
        if is_row:
            self._add_row(scrap)
        elif len(self._gap) < MAX_GAP:
            self._gap.append(scrap)

    def _add_row(self, row: Line) -> None:
        rows, side = self.rows, self.side
        row.gap = name_gap(self._gap) if self._gap else ""
        if not rows and not row.gap.startswith(kinds.TITLE):
            row.gap = EDGE  # of the text, or of a puzzle on one line
        elif (
            row.gap
            and rows
            and not self._release_whole(row.gap)
            and row.gap == rows[0].gap
            and row.gap.startswith(kinds.TITLE)
        ):
            self._release(len(rows), row.gap)
        if self._gap:
            self._run *= row.gap.startswith("|") and bool(self.rows)
            self._above[row.number], self._gap = self._gap, []
        self._run += row.kind != kinds.BLANKS_ONLY or self._run % side > 0
        self.rows.append(row)
        if len(self.rows) % _CHECK_EVERY == 0:
            self._release_some()

    def _release_whole(self, below: str) -> bool:
        """If the last rows are a whole grid, nothing above them can belong to a later one."""
        grid = self.rows[-self.side :]
        if not is_whole(grid, below, self.side) or _has_empty_row(grid):
            return False
        self._release(len(self.rows) - self.side, grid[0].gap)
        self._emit([(grid, "")], self.side)
        return True

    def _release(self, count: int, below: str) -> None:
        if count:
            self._emit(list(self._cut(self.rows[:count], below)), count)

    def _release_some(self) -> None:
        """Grids with no separator can be counted only at their end, which memory cannot wait for."""
        rows, side = self.rows, self.side
        for count in range(len(rows) - 1, len(rows) - 3 * side, -1):
            if rows[count].kind == kinds.BLANKS_ONLY:
                continue
            groups = list(self._cut(rows[:count], EDGE))
            last = groups[-_WITNESSES:]
            is_separated = rows[count].gap and not any(doubt or len(grid) == side for grid, doubt in last)
            if is_separated or all(not doubt and self._is_sound(grid) for grid, doubt in last):
                self._emit(groups, count)
                return
        if len(rows) >= _MAX_HELD:
            raise MalformedPuzzleError(
                f"{len(rows):,} rows have no separator, and do not divide into grids: "
                "put an empty line between the grids"
            )

    def _cut(self, rows: Rows, below: str) -> Iterator[Group]:
        if not _has_empty_row(rows):
            yield from self._cutter.cut(rows, below)
            return
        done = 0
        for is_sheet, runs in groupby(split_at(rows, bool), self._is_sheet):
            for run in runs if is_sheet else [list(chain.from_iterable(runs))]:
                done += len(run)
                after = rows[done].gap if done < len(rows) else below
                yield from self._cut_sheet(run, after) if is_sheet else self._cutter.cut(run, after)

    def _is_sheet(self, run: Rows) -> bool:
        return len(run) >= self.side and _has_empty_row(run)

    def _cut_sheet(self, run: Rows, below: str) -> Iterator[Group]:
        above, after = self.layout.empty_rows or (None, 0)
        if len(run) > self.side:
            rows = run[1:] if is_heading(run[0], self.side) and len(run[0].cells) >= self.side else run
            sheet = Sheet(run, self.side, self._is_sound)
            if rows is not run and not (len(run) % self.side == 0 and self._is_sound(run[: self.side])):
                sheet = Sheet(rows, self.side, self._is_sound)
            groups = list(sheet.cut(above))
            has_extra_row = above is not None and len(groups) == 1 and len(run) > above + self.side + after
            yield from [(run, "")] if has_extra_row and not self._is_sound(groups[0][0]) else groups
        elif (above and _has_empty_row(run[:1])) or (after and below != EDGE and _has_empty_row(run[-1:])):
            yield run, "a row is missing, or else the empty row that stands beside the other grids is"
        else:
            yield run, ""

    def _emit(self, groups: list[Group], count: int) -> None:
        """The first `count` held rows are done with: they are in these groups, or are decoration."""
        held, done = self.rows, 0
        for rows, doubt in groups:
            if len(rows) != self.side and all(row.kind == kinds.BLANKS_ONLY for row in rows):
                continue
            end = held.index(rows[-1], done) + 1
            record = self._read_rows(rows, doubt)
            whole_rows = sum(len(row.cells) == self.side for row in rows)
            if record.puzzle or (len(rows) > 1 and (self.layout.has_grids or whole_rows > self.side // 2)):
                record.written = self._written(held[done:end], held[end : end + 1])
                self.records.append(record)
            elif len(rows) == 1 and self.layout.has_grids and rows[0].kind != kinds.UNEVEN:
                self.records.append(record)
            else:  # what is left of puzzles that had a line each
                self.records += [self._read_line(row) for row in rows if row.kind != kinds.BLANKS_ONLY]
            done = end
        for row in held[:count]:
            self._above.pop(row.number, None)
        self.rows = held[count:]

    def _written(self, rows: Rows, following: Rows) -> str:
        """A grid as it stands, with what is above it, and with its bottom border if it has a frame."""
        lines = [line for row in rows for line in (*self._above.get(row.number, ()), row)]
        above = self._above.get(rows[0].number)
        below = self._above.get(following[0].number) if following else self._gap
        if (
            above
            and below
            and _is_border(above[-1])
            and _is_border(below[0])
            and any(r.gap for r in rows[1:])
        ):
            lines.append(below.pop(0) if len(below) > 1 else below[0])
        return "\n".join([line.written for line in lines])

    def _read_grid(self, rows: Rows) -> Puzzle:
        side = self.side
        if side <= 9 and not self.reading.symbols and [len(row.cells) for row in rows] == [side] * side:
            notation, tokens = default_notation(self._geometry), [cell for row in rows for cell in row.cells]
            used = set(tokens)
            if used <= notation.digits.keys() and ("" not in used or used.isdisjoint(BLANKS)):
                return new_puzzle(self._geometry, bytes(map(notation.digits.__getitem__, tokens)), notation)
        texts = [row.text for row in rows]
        if len(rows) != side and len(rows) in SIDES and not self.reading.stated and Cutter.is_square(rows):
            puzzle = self.reading.read_rows(texts, len(rows))
            if shows_its_size(puzzle):
                return puzzle
        return self.reading.read_rows(texts, side)

    def _is_sound(self, rows: Rows) -> bool:
        try:
            puzzle = self._read_grid(rows) if len(rows) == self.side else None
        except MalformedPuzzleError:
            return False
        return puzzle is not None and not puzzle.geometry.find_clash(puzzle.cells)

    def _read_rows(self, rows: Rows, doubt: str) -> Record:
        record = Record(rows[0], rows)
        if len(rows) == self.side and _is_under_heading(rows):
            rows = rows[1:]
        try:
            record.puzzle, record.cause = None if doubt else self._read_grid(rows), doubt
        except MalformedPuzzleError as error:
            record.cause = str(error)
        return record

    def _read_line(self, line: Line) -> Record:
        record, layout, text = Record(line, []), self.layout, line.text
        if layout.leads_with_number and (match := re.match(LEADING_NUMBER, clean(line.written))):
            text = match[2]
        record.text = text.strip()
        if record.text.lower() in PLACEHOLDERS:
            record.cause = f"no puzzle, only the word {record.text!r}"
            return record
        try:
            puzzle = (line.kind == kinds.VARIANT and read_variant(text)) or self.reading.read_line(text)
        except MalformedPuzzleError as error:
            record.cause = str(error)
            return record
        if line.kind == kinds.UNEVEN and text is line.text and puzzle.marks is None:
            record.cause = "its cells are in uneven groups, and a number beside them may be among them"
        elif layout.has_solutions and 0 not in puzzle.cells and not has_second_grid(line, layout):
            record.cause, record.text = "the line has a solution, but its puzzle is missing or cut short", ""
        else:
            record.puzzle = puzzle
        return record


def has_second_grid(line: Line, layout: Layout) -> bool:
    return sum(len(word) == len(line.text) for word in long_words(line.written, layout.reading.symbols)) > 1


def _is_under_heading(rows: Rows) -> bool:
    """Whether the first row only numbers the columns: it is ruled off, or the others have labels."""
    if not is_heading(rows[0], len(rows)):
        return False
    is_labelled = [not clean(row.written).startswith(row.text) for row in rows[:2]]
    return is_labelled == [False, True] or (rows[1].gap.startswith("|") and not rows[2].gap)


def _has_empty_row(rows: Rows) -> bool:
    return any(row.kind == kinds.BLANKS_ONLY for row in rows)


def _is_border(line: Line) -> bool:
    return bool(line.written.strip()) and is_rule(line.written)
