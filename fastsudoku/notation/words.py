"""What may stand in a puzzle's place: a puzzle, a damaged one, or a word that says why there is none."""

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
SPREADSHEET_ERRORS = ("#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!", "#DIV/0!", "#NULL!", "#ERROR!")
SPREADSHEET_CURE = "the digits are lost: import the original again with that column as text"
CLASSIC_CELLS = "123456789" + BLANKS
_DATE_UUID_OR_FLOAT = r"\d{4}-\d\d-\d\d|[\da-f]{8}(-[\da-f]{4}){3}-|\s*-?\d\.\d+[eE][+-]\d\d\s*$"
_LARGE_CELLS = r"[\dA-Y._*x?-]+|[\da-y._*?-]+"


def is_comment(line: str) -> bool:
    """Not so is a line that starts with a spreadsheet's error, such as #VALUE!."""
    return line.startswith("#") and not line.startswith(SPREADSHEET_ERRORS)


def is_spreadsheet_number(text: str) -> bool:
    return "e" in text[-5:].lower() and bool(re.fullmatch(r"\s*\d([.,]\d+)?[eE]\+?0?[1-8]\d\s*", text))


def spreadsheet_reason(number: str) -> str:
    return f"a spreadsheet turned the puzzle into the number {number}, and {SPREADSHEET_CURE}"


def is_hash(word: str) -> bool:
    """Hexadecimal, and no longer than SHA-256, or else as long as SHA-512."""
    return (len(word) <= 64 or len(word) == 128) and bool(re.fullmatch(r"\d*[a-fA-F][\da-fA-F]*", word))


def resembles_line(text: str, symbols: str | None) -> bool:
    """Whether a text is a puzzle or a damaged one: 16 cells in a row, as the smallest has, and no word."""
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
