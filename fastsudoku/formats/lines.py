"""What one line of free text is: a puzzle, a row of a grid, a border, or a title."""

from __future__ import annotations

import re
from itertools import groupby

from fastsudoku.formats.values import (
    PLACEHOLDERS,
    Shape,
    cell_share,
    is_comment,
    is_spreadsheet_number,
    resembles_puzzle,
)
from fastsudoku.notation import BLANKS
from fastsudoku.notation.cells import blank_row, is_rule, split_candidates, split_cells, split_row
from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS
from fastsudoku.status import NO_GRID

PUZZLE = "puzzle"  # on one line, whole or damaged
ROW = "row"  # of a grid, whole or damaged
BLANK_ROW = "blank row"  # or a rule: `---------` may be either
SCRAP = "scrap"  # a few cells: what is left of a row or a puzzle, or else a number as a title
RULE = "rule"  # or an empty line
COMMENT = "comment"
TITLE = "title"

# Not compiled here: a file of plain puzzles needs none of them, and its start-up would pay.
_WORD = r"[^\s,;:|\"'=#()\[\]{}<>`&\ufeff]+"
_COMMENT = r"#|\s//|\s--\s+[A-Za-z]{2}"
_DATE = r"\d{4}([-./])\d\d?\1\d\d?|\d\d?([-./])\d\d?\2\d{4}|\d\d?:\d\d"
_ROW_LABEL = r"\s*(?:[Rr](?:ow)? ?\d\d?\b[:.)]?|[A-Wa-w](?=[\s,;|│║])|\w\w?(?:[:)]|\s*(?=[|│║])))[,;\t]?"
_NUMBERED_TITLE = r"(?:[A-WYZa-wyz]{2,}\.? ?|v)\d[\d.]*|(\d\d?) ?x ?\1|([-*_.])\2+ \d+ \2+"
# A quotation mark of mail, a forum's tag, or what source code has before a list.
_WRAPPING = r"^>[> ]*|\[/?(?:code|CODE)\]|^[A-Za-z_][\w .:\[\]]{0,60}?(?:= *[\w.]*\(?|\()(?=[\[{(])"
_LARGE_CELLS = frozenset(
    (*DIGITS_THEN_LETTERS, *"QRSTUVWXY", *"abcdefghijklmnopqrstuvwxy", *BLANKS, "", "..", "--", "__")
) | {f"{number:0{width}}" for number in range(26) for width in (1, 2)}


def clean(line: str) -> str:
    """Without what editors and old systems leave at the ends. Tabs stay, as they may part empty cells."""
    return line.strip(" \ufeff\x1a\0\f\xa0")


def unwrap(line: str) -> str:
    """Without what surrounds a line that was pasted from elsewhere, and with bars for a border of #."""
    if line[:1] == line[-1:] == "#" and line.count("#") > 2 and not re.search("##|[A-WYZa-wyz]", line):
        return line.replace("#", "|")
    return re.sub(_WRAPPING, "", line) if line[:1] == ">" or not {"[", "{", "("}.isdisjoint(line) else line


def without_number_sign(line: str) -> str:
    """The # of "Puzzle #12" starts no comment."""
    return re.sub(r"(?<=[^\W\d]) ?#(?=\d+\b)", " ", line, count=1)


def packed_row(line: str, shape: Shape) -> str | None:
    """The cells of the commonest drawn rows, found quickly: a character each, among spaces and bars."""
    words = line.replace("|", " ").replace("│", " ").split(" ")
    packed = "".join(words)
    side = shape.geometry.side
    if len(packed) == side == len(words) - words.count("") and packed.strip("-_*"):
        return None if NO_GRID in packed.encode().translate(shape.table) else packed
    return None


def classify(line: str, shape: Shape) -> tuple[str, str]:
    """The kind of a cleaned line, and the part of it that holds cells."""
    side, size = shape.geometry.side, shape.geometry.size
    if (
        len(line) in (side, size)
        and line.strip("-_*")
        and NO_GRID not in line.encode().translate(shape.table)
    ):
        return (ROW if len(line) == side else PUZZLE), line
    line = unwrap(line)
    bare = line.strip()
    if is_comment(bare) or bare.startswith("//"):
        return (RULE if is_rule(bare) else COMMENT), line
    if bare.startswith("#"):
        return SCRAP, line
    if bare.lower() in PLACEHOLDERS:
        return PUZZLE, bare
    if is_rule(line):
        if (cells := blank_row(line, side)) and cells[0] in shape.blanks:
            return BLANK_ROW, line
        cells = split_cells(line)
        is_empty_puzzle = len(cells) == size and len(set(cells)) == 1 and cells[0] in shape.blanks
        return (PUZZLE if is_empty_puzzle and cells[0] else RULE), line
    if side == 9 and split_candidates(line):
        return ROW, line
    if len(line) < 300 and (row := find_row(line, side, shape.symbols)):
        return ROW, row
    if puzzle := find_puzzle(line, side, shape.symbols):
        return PUZZLE, puzzle
    if "#" in line and (puzzle := find_puzzle(without_number_sign(line), side, shape.symbols)):
        return PUZZLE, puzzle
    return _classify_leftover(re.split(_COMMENT, line, maxsplit=1)[0], side, shape.symbols)


def count_cells(cells: list[str], side: int, symbols: str | None) -> int:
    """How many of these strings are digits or blanks."""
    if symbols is not None:
        return sum(len(cell) <= 1 and cell in symbols + BLANKS for cell in cells)
    if side > 9:
        return sum(cell in _LARGE_CELLS for cell in cells)
    return sum(len(cell) <= 1 and cell in "123456789" + BLANKS for cell in cells)


def _has_unknown_blank(cells: list[str], side: int, symbols: str | None) -> bool:
    """Whether these are cells, but for one short mark, such as the letter O."""
    strange = {cell for cell in cells if not count_cells([cell], side, symbols)}
    return len(strange) == 1 and len(min(strange)) < 4 and any(map(str.isdigit, cells))


def _is_prose(cells: list[str], side: int, symbols: str | None) -> bool:
    """Large grids are written in letters too, but a row's letters are of one case and do not repeat."""
    letters = [cell for cell in cells if cell.isalpha() and cell not in "xX"]
    if side <= 9 or symbols or not letters:
        return False
    text = "".join(letters)
    beyond = max(text.upper()) > chr(ord("A") + side - 1)
    return not (text.isupper() or text.islower()) or (len(letters) == len(cells) and beyond)


def find_row(line: str, side: int, symbols: str | None) -> str | None:
    """A line's row of `side` cells, without a label before it or a remark after it."""

    def is_row(text: str) -> bool:
        cells = split_row(text, side)
        return len(cells) == side == count_cells(cells, side, symbols) and not _is_prose(cells, side, symbols)

    line = re.split(_COMMENT, line, maxsplit=1)[0]
    if is_row(line):
        return line
    label = re.match(_ROW_LABEL, line)
    for text in (line, line[label.end() :]) if label else (line,):
        last_bar = max(map(text.rfind, "|│║!"))
        if 0 < last_bar >= len(text) - 4 and is_row(text[: last_bar + 1]):
            return text[: last_bar + 1]
        if text is not line and is_row(text):
            return text
        # A remark is a word that no cell could be, with no long run of cells in it.
        for remark in re.finditer(r"[\s,;]+(?=[^\s,;]*(?:[A-Za-z]{2}|=|\d\.\d\b))", text):
            rest = text[remark.end() :]
            if is_row(text[: remark.start()]) and not (resembles_puzzle(rest) or long_words(rest, symbols)):
                return text[: remark.start()]
    return None


def long_words(line: str, symbols: str | None) -> list[str]:
    return [word for word in re.findall(_WORD, line) if len(word) > 15 and resembles_puzzle(word, symbols)]


def find_puzzle(line: str, side: int, symbols: str | None) -> str | None:
    """The part of a line that is a whole puzzle, or that looks as if it once was one."""
    size = side * side
    line = re.split(_COMMENT, line, maxsplit=1)[0]
    words: list[str] = re.findall(_WORD, line)
    whole = [word for word in words if len(word) >= size * 4 // 5 and _could_be_grid(word, side, symbols)]
    if whole:
        # The solution may stand first.
        return next(
            (word for word in whole if not set(word).isdisjoint(BLANKS) or len(word) != size), whole[0]
        )
    if spaced := _find_spaced(line, side, symbols):
        return spaced
    parts = [word for word in long_words(line, symbols) if len(word) > 2 * side + 2]
    if parts:
        return parts[0] if len(parts) == 1 else "?".join(parts) + "?" * (sum(map(len, parts)) == size)
    numbers = (word for word in re.split(r"[\s;]+|,(?!\d+[eE])", line) if is_spreadsheet_number(word))
    return next((number for number in numbers if "+" in number or number == line), None)


def _could_be_grid(word: str, side: int, symbols: str | None) -> bool:
    if side <= 8 and len(word) < 40 and len(word) != side * side:
        is_date = re.match(_DATE, word) and re.search(f"[{side + 1}-9]|-", word)
        return len(word) > 12 and cell_share(word) == 1 and not is_date
    if resembles_puzzle(word, symbols):
        return True
    if not word.isascii() and cell_share(word) < 0.15:
        return False  # a sentence in a script that has no spaces
    # Garbled past recognition, but too long for a word of a title.
    return side >= 8 and "/" not in word and len(word) < 10 * side * side and len(word) not in (64, 128)


def _find_spaced(line: str, side: int, symbols: str | None) -> str | None:
    """A puzzle whose cells, or even groups of them, are parted by spaces, commas or bars."""
    size = side * side
    text = max(line.split(":"), key=len)
    for delimiter in ",;\t":
        if text.count(delimiter) == size - 1 and len(split_cells(text)) == size:
            return text
    words = re.findall(r"[^\s,;|!+/\"'()\[\]{}]+", text)
    short = 2 if side > 9 else 1
    runs = [list(run) for _, run in groupby(words, key=lambda word: max(len(word), short))]
    for run in runs:
        cells = run if len(run[0]) <= short else list("".join(run))
        # A solution may follow.
        fits = len(run) > 2 and len(cells) in (size, 2 * size) and set(cells[size:]).isdisjoint(BLANKS)
        if fits and (
            count_cells(cells, side, symbols) > size // 2 or _has_unknown_blank(cells, side, symbols)
        ):
            return ("," if "," in text else " ").join(cells[:size])
    cells = split_cells(text)
    if len(cells) > max(2 * side + 2, size // 3) and 4 * count_cells(cells, side, symbols) > 3 * len(cells):
        if side == 9 and len(words) < 12 and not set(text) & {".", "0"} and "  " in text:
            return None  # a damaged row of candidates
        if _is_prose(cells, side, symbols) or re.search(_DATE, text[:40]):
            return None
        # Uneven groups that add up are more likely a short puzzle with a number beside it.
        is_even = size in (len(words), len(text.replace(",", " ").split()))
        return text if len(cells) != size or is_even else "?".join(words)
    return None


def _classify_leftover(line: str, side: int, symbols: str | None) -> tuple[str, str]:
    cells = split_row(line, side)
    good = count_cells(cells, side, symbols)
    if side == 9 and len(cells) > 11 and line.count(" ") > 5 and 10 * good > 9 * len(cells):
        return SCRAP, line
    if len(cells) == side and _has_unknown_blank(cells, side, symbols):
        return ROW, line
    if not good or 3 * good < 2 * len(cells) or _is_prose(cells, side, symbols):
        return TITLE, line
    if re.match(_DATE, line) or re.fullmatch(_NUMBERED_TITLE, line.strip()):
        return TITLE, line
    filled = [cell for cell in cells if cell]
    if not count_cells(filled, side, symbols) or (side > 9 and not symbols and all(map(str.isalpha, filled))):
        return TITLE, line
    is_near = abs(len(cells) - side) <= side // 4 and any(cell.strip(BLANKS) for cell in cells)
    return (ROW if is_near else SCRAP), line
