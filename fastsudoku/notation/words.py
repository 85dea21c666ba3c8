"""Recognises what may stand in a puzzle's place: a damaged puzzle, a missing value or a status word."""

from __future__ import annotations

import re

from fastsudoku.geometry import SIDE_BY_SIZE
from fastsudoku.notation.symbols import BLANKS
from fastsudoku.status import Status

# What stands in the output for a puzzle with no answer.
PLACEHOLDERS = {
    status.name.lower(): status
    for status in (Status.UNSOLVABLE, Status.MULTIPLE, Status.MALFORMED, Status.TIMEOUT)
}
# How pandas, R, SQL and programming languages write a missing value, in lower case.
MISSING = frozenset(('""', "''", "nan", "none", "null", "nil", "undefined", "na", "n/a", "<na>", "\\n"))
# The names, in lower case, of a column or key that holds the puzzle.
PUZZLE_NAMES = ("puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem", "mission")
SPREADSHEET_ERRORS = ("#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!", "#DIV/0!", "#NULL!", "#ERROR!")
SPREADSHEET_CURE = "the digits are lost: import the original again with that column as text"
CLASSIC_CELLS = "123456789" + BLANKS
_DATE_UUID_OR_FLOAT = r"\d{4}-\d\d-\d\d|[\da-f]{8}(-[\da-f]{4}){3}-|\s*-?\d\.\d+[eE][+-]\d\d\s*$"
_LARGE_CELLS = r"[\dA-Y._*x?-]+|[\da-y._*?-]+"


def is_comment(line: str) -> bool:
    """Whether a line starts with #, other than a spreadsheet's error such as #VALUE!."""
    return line.startswith("#") and not line.startswith(SPREADSHEET_ERRORS)


def is_spreadsheet_number(text: str) -> bool:
    return "e" in text[-5:].lower() and bool(re.fullmatch(r"\s*\d([.,]\d+)?[eE]\+?0?[1-8]\d\s*", text))


def spreadsheet_reason(number: str) -> str:
    return f"a spreadsheet turned the puzzle into the number {number}, and {SPREADSHEET_CURE}"


def is_hash(word: str) -> bool:
    """Whether a word looks like a hash: hexadecimal, and up to 64 characters or exactly 128."""
    return (len(word) <= 64 or len(word) == 128) and bool(re.fullmatch(r"\d*[a-fA-F][\da-fA-F]*", word))


def resembles_line(text: str, symbols: str | None) -> bool:
    """Whether text looks like a puzzle, whole or damaged: it has 16 consecutive cells, and no words."""
    if len(text) == 81 and not text.strip(CLASSIC_CELLS):
        return True
    if is_spreadsheet_number(text):
        return True
    if re.match(_DATE_UUID_OR_FLOAT, text):
        return False
    text = re.sub(r"[\s,;|/+\[\]'\"=]", "", text)
    if symbols and re.search(f"[{re.escape(symbols + BLANKS)}]{{16}}", text):
        return True
    if len(text) > 90 and (len(text) in SIDE_BY_SIZE or ".." in text) and re.fullmatch(_LARGE_CELLS, text):
        return True
    if is_hash(text) or re.search(r"[^\W\d_xX]{3}", text):
        return False
    return bool(re.search(r"[\d._*xX?-]{16}", text))
