"""Finds the grid in a language model's reply.

A grid is either all on one line, or on consecutive lines with a row each. A word between cells ends it, and
so does a row of the wrong length. So numbers that only happen to be close together make no grid.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import NamedTuple

from fastsudoku.errors import MalformedPuzzleError, WrongTypeError
from fastsudoku.geometry import MAX_SIDE, MIN_SIDE, SIDES, Geometry, geometry_for
from fastsudoku.notation.symbols import read_tokens
from fastsudoku.notation.tokens import BARS, is_border
from fastsudoku.options import whole_number

_LATEX_BORDER = re.compile(r"\\(?:hline|toprule|midrule|bottomrule)")
# Removed first: LaTeX's font commands, and full stops after a bracket or a word, which look like blanks.
_NOISE = re.compile(r"""\\(?:text|math)(?:bf|it|rm|tt)?\b|(?<=[\]}*"'])\.(?!\S)|(?<=[a-z]{2})\.+""")
_INDENTED_LIST = re.compile(r'\[(?:\n *"?[\w.]{1,2}"?,?)+\n *\]')  # a cell a line, as JSON is printed
# What ends a row within a line: in nested lists, LaTeX, HTML, an escaped string, a slash, or the next label.
_ROW_END = re.compile(
    r"(?<=[\])}])[ ,]{0,4}(?=\[|\(\d)|(?<=\}), ?(?=\{)|\\\\|(?:\\n|<br ?/?>|</tr>|[;/](?!\w*>))(?! *$)"
    r'|(?<=[\d\]"][.,]) (?="?[Rr]ow[ _]?\d\d?"?:)',
    re.MULTILINE,
)
_CELL_TAG = re.compile(r"</?t[dhr]>")
_LABEL = re.compile(
    r"[\W_]{0,8}(?:(?:row|line|r)[ _]?#?(\d\d?|[A-Y])\b|(\d\d?|[A-Y])(?=[*\"]{0,2} ?[.:)]))"
    r"[*\"]{0,2} ?[.:)=-]?",
    re.I,
)
_BETWEEN_CELLS = rf"[ \t\xa0,&*\"'{{}}\[\]{BARS}]"
_REMARK = re.compile(r"[^\w(#]*(?:[(#].*)?")

Cells = list[str]


class _FoundRow(NamedTuple):
    cells: Cells
    label: int | None = None
    opens: bool = False  # words come before it on its line, so it must be a grid's first row
    closes: bool = False  # words come after it, so it must be a grid's last row


def find_grid(text: str, size: int = 9) -> str | None:
    """Finds the last whole grid in a text, such as a language model's reply.

    A grid within the last `<answer>` tags is preferred to any other, and a full grid to one with blanks.

    Args:
        text: The text. A table's missing value, None or NaN, holds no grid.
        size: The number of rows that the grid has.

    Returns:
        The grid as one line, or None if there is none.

    Raises:
        WrongTypeError: If `text` is not a string.
        OptionError: If `size` is out of range.

    Example:
        >>> import fastsudoku
        >>> fastsudoku.find_grid("I get [[1,2,3,4], [3,4,1,2], [2,1,4,3], [4,3,2,1]]. Done!", 4)
        '1234341221434321'
        >>> fastsudoku.find_grid("This one is too hard.") is None
        True
    """
    size = whole_number("size", size, MIN_SIDE, MAX_SIDE)
    if not isinstance(text, str):
        if text is None or (isinstance(text, float) and text != text):  # a missing value in a table
            return None
        raise WrongTypeError(f"text must be a string, not {type(text).__name__}")
    *before, last = re.split("(?i)<answer>", text)
    tagged = _last_grid(re.split("(?i)</answer>", last)[0], size) if before else None
    return tagged or _last_grid(text, size)


def _last_grid(text: str, side: int) -> str | None:
    """Returns the last full grid, or else the last one with blanks."""
    geometry = geometry_for(side) if side in SIDES else Geometry(1, side)
    unfinished = None
    for tokens in reversed(list(_grids(text, side))):
        with suppress(MalformedPuzzleError):
            cells, notation = read_tokens(tokens, geometry)
            if 0 not in cells:
                return notation.write_line(cells)
            if any(cells):  # blanks alone are only a dotted line
                unfinished = unfinished or notation.write_line(cells)
    return unfinished


def _grids(text: str, side: int) -> Iterator[Cells]:
    """Yields the cells of each grid in the text, in order."""
    text = _NOISE.sub(" ", _LATEX_BORDER.sub("---", text.replace("·", ".")))
    text = _INDENTED_LIST.sub(lambda found: "".join(found[0].split()), text.replace("\r\n", "\n"))
    paragraphs: list[list[_FoundRow]] = [[]]  # of consecutive rows, with blank lines between
    last = None
    for line in _CELL_TAG.sub(" ", _ROW_END.sub("\n", text)).splitlines():
        if not line.strip():
            paragraphs.append([])
        elif "```" in line or not is_border(line) or _read_row(line, side):
            row = _read_row(line, side)
            if last and (row is None or not _follows(last, row)):
                yield from _stacked(paragraphs, side)
                paragraphs = [[]]
            if last := row:
                paragraphs[-1].append(row)
            else:
                yield from _in_one_line(line, side)
    yield from _stacked(paragraphs, side)


def _in_one_line(line: str, side: int) -> Iterator[Cells]:
    """Yields the grids within one line. A grid written as one word may stand right beside other numbers."""
    size = side * side
    for run in _run_pattern(side).finditer(line):
        words = _words(run) if len(run[0]) >= size else []
        if words and (cells := _cells(words, side, size)):
            yield cells
            continue
        for word in words:
            bare = word.strip("._")  # without an ellipsis or emphasis
            if cells := _cells([bare if len(bare) == size and bare.isalnum() else word], side, size):
                yield cells


def _follows(last: _FoundRow, row: _FoundRow) -> bool:
    """Whether `row` can be the next row after `last`: no words are between them, and any labels count up."""
    return not (last.closes or row.opens) and row.label == (None if last.label is None else last.label + 1)


def _stacked(paragraphs: list[list[_FoundRow]], side: int) -> Iterator[Cells]:
    """Yields the grids that consecutive rows make. Paragraphs join only if they have the same height.

    Rows that do not divide evenly into grids make none, since it is not known which are spare.
    """
    paragraphs = [rows for rows in paragraphs if rows]
    if paragraphs and _has_column_numbers(paragraphs, side):
        del paragraphs[0][0]
    for height, alike in groupby(paragraphs, len):
        rows = [row for paragraph in alike for row in paragraph]
        if height and len(rows) % side == 0 and (side % height == 0 or height % side == 0):
            for grid in (rows[top : top + side] for top in range(0, len(rows), side)):
                if not _is_other_table(grid):
                    yield [cell for row in grid for cell in row.cells]


def _is_other_table(rows: list[_FoundRow]) -> bool:
    """Whether the rows are not a grid, but a checklist of each row's digits or a table of decimals."""
    if rows[0].label is not None and all(row.cells == rows[0].cells for row in rows):
        return True
    shapes = {re.sub(r"\d", "9", "".join(row.cells)) for row in rows}
    return len(shapes) == 1 and bool(re.fullmatch(r"(?:9+\.)+9+", shapes.pop()))


def _has_column_numbers(paragraphs: list[list[_FoundRow]], side: int) -> bool:
    numbers = [str(number) for number in range(side + 1)]
    is_spare = 1 in (len(paragraphs[0]) % side, sum(map(len, paragraphs)) % side)
    return is_spare and paragraphs[0][0].cells in (numbers[1:], numbers[:-1])


def _read_row(line: str, side: int) -> _FoundRow | None:
    """Reads a line as one row, with any label such as "Row 3:". Returns None if it is not a row."""
    if label := _LABEL.match(line):
        name = (label[1] or label[2]).upper()
        for cells, run in _runs(line[label.end() :], side):
            if not any(map(str.isalnum, run.string[: run.start()])):
                return _FoundRow(cells, int(name) if name.isdecimal() else ord(name))
    for cells, run in _runs(line, side):
        before, after = line[: run.start()].strip(f" \t*{BARS}"), line[run.end() :]
        if len(before) == 1 and before.isalpha():
            return _FoundRow(cells, ord(before))
        return _FoundRow(cells, None, any(map(str.isalnum, before)), not _REMARK.fullmatch(after))
    for run in _run_pattern(side).finditer(line):  # a row with its number in the margin
        number, *words = _words(run)
        if number.isdecimal() and len(number) < 3 and (rest := _cells(words, side, side)):
            return _FoundRow(rest, int(number), any(map(str.isalnum, line[: run.start()])))
    return None


@cache
def _run_pattern(side: int) -> re.Pattern[str]:
    """Returns a pattern for a *run*: words that could be cells, with only separators between them."""
    letters = f"A-{chr(ord('A') + side - 1)}" if side > 9 else ""
    word = rf"(?<![\w.])[0-9._{letters}]+(?!\w|\.[0-9._])"
    return re.compile(rf"{word}(?:{_BETWEEN_CELLS}+{word})*", re.ASCII)


def _words(run: re.Match[str]) -> list[str]:
    return re.findall(r"[\w.]+", run[0])


def _runs(line: str, side: int) -> Iterator[tuple[Cells, re.Match[str]]]:
    """Yields each run that has exactly one row's cells."""
    for run in _run_pattern(side).finditer(line):
        if len(run[0]) >= side and (cells := _cells(_words(run), side, side)):
            yield cells, run


def _cells(words: list[str], side: int, count: int) -> Cells | None:
    """Returns `count` cells from words that are single cells or equal groups of them, or else None.

    A final full stop or ellipsis is dropped if that makes the count right.
    """
    if words and words[-1].endswith("...") and sum(map(len, words)) == count + 3:
        words = [*filter(None, [*words[:-1], words[-1][:-3]])]
    characters = "".join(words)
    is_lone_dot = characters.count(".") == 1 and not {"0", "_"} & set(characters)
    has_full_stop = is_lone_dot or len(characters) == count + 1 or re.fullmatch(r"\d+\.", "".join(words[-1:]))
    readings = [words] if not is_lone_dot or not characters.endswith(".") else []
    if characters.endswith(".") and has_full_stop:
        readings.append([*words[:-1], words[-1][:-1]] if words[-1] != "." else words[:-1])
    for reading in readings:
        lengths = set(map(len, reading))
        if len(reading) == count and max(lengths) <= 1 + (side > 9):
            return reading
        is_grouped = len(lengths) == 1 and (min(lengths) in (side, count) or count == side)
        if is_grouped and len(reading) * min(lengths) == count:
            return list("".join(reading))
    return None
