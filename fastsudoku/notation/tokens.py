"""Splits one line of text into cells, whatever separates them or is drawn around them."""

from __future__ import annotations

import re

from fastsudoku.geometry import SIDE_BY_SIZE, SIDES
from fastsudoku.notation.symbols import BLANKS

BARS = "|!¦│┃║┆┇┊┋╎╏"
DELIMITERS = ",;\t"
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
_TO_BARS = dict.fromkeys(map(ord, BARS), "|")
_TO_SPACES = dict.fromkeys(map(ord, BARS + _BOX_DRAWING + "[]{}()\"'+:/\ufeff\u200b"), " ")
_TO_SPACES[ord("·")] = "."  # the blank of grids drawn in Unicode
_FLOAT = r"(?<![\w.])(?:\d\d?(?:(?:\.\d*)?[eE]\+0[01]|\.0+%s)|nan|NaN)(?![\w.])"
_BORDER_CHARACTERS = BARS + _BOX_DRAWING + "-=_~*+.:,;'`\"#/\\^<>[]{}()—–¯• \t\xa0"
_STROKES = frozenset(_BOX_DRAWING + "=~—–¯+#") - frozenset(BARS)  # these are never cells
_COUNTS = frozenset((*SIDES, *SIDE_BY_SIZE))
_BLANK_MARKS = frozenset((*BLANKS, "00", "-1"))


def split_words(line: str) -> list[str]:
    return line.translate(_TO_SPACES).replace(",", " ").replace(";", " ").split()


def split_cells(line: str) -> list[str]:
    """Returns a string for each cell: the line's fields, or else its words, or else its characters."""
    if line.isalnum():
        return list(line)
    line = without_floats(line)
    if "]" in line:
        line = line.replace("None", ".").replace("null", ".")
    for delimiter in DELIMITERS:
        if line.count(delimiter) >= 3 and (fields := _split_fields(line, delimiter)):
            return fields
    words = split_words(line)
    lengths, characters = set(map(len, words)), "".join(words)
    if lengths == {2}:  # a small grid's boxes, unless there are too many
        are_cells = len(words) >= 9 or set(words) == {"-1"}
    else:
        are_cells = lengths <= {1, 2} or (
            1 in lengths and len(words) in _COUNTS and len(characters) not in _COUNTS
        )
    return words if are_cells else list(characters)


def split_labels(line: str) -> list[str]:
    """Splits a row of totals or labels, each of which may have up to three characters."""
    words = split_words(line)
    delimiter = max(DELIMITERS, key=line.count)
    if line.count(delimiter) >= max(3, len(words) - 1):
        return [field.strip() for field in line.translate(_TO_SPACES).split(delimiter)]
    return words if len(words) > 3 and max(map(len, words)) <= 3 else list("".join(words))


def without_floats(line: str) -> str:
    """Rewrites cells such as 5.0, 5.000e+00 or nan as digits and dots, unless 5.0 may be three cells."""
    if not (".0" in line or "+0" in line or ".]" in line or "nan" in line.lower()):
        return line
    pattern = _FLOAT % (r"|\." if ".]" in line else "")
    whole, count = re.subn(pattern, lambda number: f"{float(number[0]):.17g}".replace("nan", "."), line)
    delimiters = max(map(line.count, DELIMITERS))
    is_sheet = delimiters in range(3, 26) or not _COUNTS.isdisjoint((delimiters, delimiters + 1))
    return whole if is_sheet or (count > 3 and count == len(split_words(whole))) else line


def _split_fields(line: str, delimiter: str) -> list[str] | None:
    """Splits at a delimiter. Returns None if it only indents the line, or separates groups of cells."""
    fields = [field.strip() for field in line.translate(_TO_SPACES).split(delimiter)]
    if not fields[-1]:
        # A trailing delimiter adds no empty cell if blanks have a symbol, or if the count fits without it.
        ends_list = line.rstrip().endswith(("],", "},", "),"))
        has_marks = all(fields[:-1]) and not _BLANK_MARKS.isdisjoint(fields)
        if ends_list or has_marks or (len(fields) not in _COUNTS and len(fields) - 1 in _COUNTS):
            fields.pop()
    lengths = set(map(len, fields))
    return fields if max(lengths) <= 2 or (len(fields) in _COUNTS and lengths & {1, 2}) else None


def split_boxed(line: str, side: int) -> list[str] | None:
    """Splits a row between bars whose blanks are spaces, such as `| 5 3   |   7   |       |`."""
    parts = line.strip().translate(_TO_BARS).split("|")
    if len(parts) < 3 or not _BLANK_MARKS.isdisjoint(split_words(line)):
        return None  # beside a marked blank, a space is a lost cell
    if len(parts) == 3:  # no frame, so the spaces at the ends may be gone
        parts = [parts[0].rjust(len(parts[1])), parts[1], parts[2].ljust(len(parts[1]))]
    elif parts.pop(0) or parts.pop():
        return None
    if len(parts) != side:
        parts = [part for part in parts if part] or parts  # bars may be double
    if len(parts) == side:
        cells = [part.strip() for part in parts]
        return cells if all(len(cell) <= 2 for cell in cells) else None
    across, spare = divmod(side, len(parts))
    width = len(parts[0])
    if spare or width < across or any(len(part) != width for part in parts):
        return None
    if width % across > 1 or width == 2 * across - 1:  # no space after the bar
        parts, width = [" " + part for part in parts], width + 1
    step = width // across
    cells = [part[i * step : (i + 1) * step].strip() for part in parts for i in range(across)]
    return cells if width % across <= 1 and "".join(cells) == "".join("".join(parts).split()) else None


def split_row(line: str, side: int) -> list[str]:
    """Splits a row that should have `side` cells."""
    cells = split_cells(line)
    if len(cells) == side:
        return cells
    if len(cells) == side + 1 and not cells[-1]:
        return cells[:-1]
    return split_boxed(line, side) or cells


def is_border(line: str) -> bool:
    """Whether a line is empty or could be a border. `---------` could also be a row of blanks."""
    if line.strip(_BORDER_CHARACTERS):
        return False
    return "." not in line or "--" in line or not _STROKES.isdisjoint(line)


def split_blanks(border: str, side: int) -> list[str] | None:
    """Returns the cells of a border that could also be a row or a puzzle with no givens, or else None."""
    if not _STROKES.isdisjoint(border):
        return None
    cells = split_cells(border)
    if len(cells) not in (side, side * side):
        cells = split_row(border, side)
    is_blank = len(set(cells)) == 1 and cells[0] in ("", "-", "_", "*", "--", "__")
    return cells if is_blank and len(cells) in (side, side * side) else None
