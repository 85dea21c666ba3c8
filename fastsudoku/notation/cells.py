"""Cutting one line of text into cells, whatever parts them or is drawn around them."""

from __future__ import annotations

from fastsudoku.geometry import SIDE_BY_SIZE, SIDES

_BARS = "|!¦│┃║┆┇┊┋╎╏"
_LINES = "".join(map(chr, range(0x2500, 0x2580)))  # Unicode's box drawing
_BRACKETS = "[]{}()\"'"
_TO_BARS = dict.fromkeys(map(ord, _BARS), "|")
_TO_SPACES = dict.fromkeys(map(ord, _BARS + _LINES + _BRACKETS + "+:/\ufeff\u200b"), " ")
_TO_SPACES[ord("·")] = "."  # the blank of grids drawn in Unicode
_DECIMAL = r"(?<![\w.])\d\d?(?:(?:\.\d*)?[eE]\+0[01]|\.0+%s)(?![\w.])"
_RULE_CHARACTERS = _BARS + _LINES + "-=_~*+.:,;'`\"#/\\^<>[]{}()—–¯• \t\xa0"
_STROKES = frozenset(_LINES + "=~—–¯+#") - frozenset(_BARS)
_COUNTS = frozenset((*SIDES, *SIDE_BY_SIZE))


def split_cells(line: str) -> list[str]:
    """One string a cell; "" where a blank is left empty."""
    if line.isalnum():
        return list(line)
    if (".0" in line or "+0" in line or ".]" in line) and (whole := _without_decimals(line)):
        line = whole
    if "]" in line:
        line = line.replace("None", ".").replace("null", ".")
    bare = line.translate(_TO_SPACES)
    for delimiter in ",;\t":
        if bare.count(delimiter) >= 3 and (fields := _delimited(line, bare, delimiter)):
            return fields
    words = bare.replace(",", " ").replace(";", " ").split()
    lengths = [len(word) for word in words]
    short = sum(length <= 2 for length in lengths)
    if 2 * short > len(words) and (1 in lengths or len(words) >= 9):
        return words
    return list("".join(words))


def _without_decimals(line: str) -> str | None:
    """pandas and NumPy write cells as 5.0, 5.000e+00 or [5.]. None unless every number is written so."""
    import re

    pattern = _DECIMAL % (r"|\." if ".]" in line else "")
    whole, count = re.subn(pattern, lambda number: f"{float(number[0]):.17g}", line)
    is_sheet = max(map(line.count, ",;\t")) in range(3, 26)
    return whole if is_sheet or (count > 3 and count == len(line.replace(",", " ").split())) else None


def _delimited(line: str, bare: str, delimiter: str) -> list[str] | None:
    fields = [field.strip() for field in bare.split(delimiter)]
    if 2 * sum(len(field) > 2 for field in fields) >= len(fields):
        return None  # the delimiter parts groups of cells
    ends_list = line.rstrip().endswith(("],", "},", "),"))
    if not fields[-1] and (ends_list or (all(fields[:-1]) and _has_blank_mark(fields))):
        return fields[:-1]  # where blanks are marked, a last comma is only that
    if len(fields) not in _COUNTS and not fields[-1] and len(fields) - 1 in _COUNTS:
        return fields[:-1]
    if delimiter == "\t" and len(fields) not in _COUNTS and any(len(field) > 2 for field in fields):
        return None  # tabs that indent
    return fields


def _has_blank_mark(fields: list[str]) -> bool:
    return not {"0", ".", "_", "*", "-", "x", "X", "00"}.isdisjoint(fields)


def split_boxed(line: str, side: int) -> list[str] | None:
    """The cells of a row between bars whose blanks are spaces, such as `| 5 3   |   7   |       |`."""
    parts = line.strip().translate(_TO_BARS).split("|")
    if len(parts) < 4 or parts[0] or parts[-1] or _has_blank_mark(line.translate(_TO_SPACES).split()):
        return None  # beside a marked blank, a space is a lost cell
    parts = parts[1:-1]
    if len(parts) != side:
        parts = [part for part in parts if part] or parts  # bars may be double
    if len(parts) == side:
        cells = [part.strip() for part in parts]
        return cells if all(len(cell) <= 2 for cell in cells) else None
    across, spare = divmod(side, len(parts))
    width = len(parts[0])
    step = width // across if across else 0
    if spare or step < 2 or width - step * across > 1 or any(len(part) != width for part in parts):
        return None
    cells = [part[i * step : (i + 1) * step].strip() for part in parts for i in range(across)]
    return cells if "".join(cells) == "".join("".join(parts).split()) else None


def split_candidates(line: str) -> list[str] | None:
    """The nine cells of a row of a candidate grid, each a set of digits."""
    words = line.translate(_TO_SPACES).replace(",", " ").split()
    if len(words) != 9 or any(word.strip("123456789") or len(set(word)) < len(word) for word in words):
        return None
    is_solution = all(len(word) == 9 for word in words) and set(words) != {"123456789"}
    return None if is_solution else words


def is_rule(line: str) -> bool:
    """Whether a line is empty or could be a border. `---------` could also be a row of blanks."""
    if line.strip(_RULE_CHARACTERS):
        return False
    if line.count(",") + line.count(";") + line.count("\t") >= 3 and "--" not in line:
        return True
    return "." not in line or "--" in line or not _STROKES.isdisjoint(line)


def blank_row(line: str, side: int) -> list[str] | None:
    """The cells of a rule that may instead be a row with no givens."""
    if not _STROKES.isdisjoint(line):
        return None
    cells = split_cells(line)
    if len(cells) == side and len(set(cells)) == 1 and cells[0] in ("", "-", "_", "*", ".", "--", "__"):
        return cells
    cells = split_boxed(line, side) or []
    return cells if cells and not any(cells) else None


def split_row(line: str, side: int) -> list[str]:
    """The cells of a row that should have `side` of them."""
    cells = split_cells(line)
    if len(cells) == side:
        return cells
    if len(cells) == side + 1 and not cells[-1]:
        return cells[:-1]
    return split_boxed(line, side) or cells
