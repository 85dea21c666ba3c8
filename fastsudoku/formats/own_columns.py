"""Restores the types of the numbers and booleans that we wrote to a CSV, when that file is read again."""

from __future__ import annotations

import re
from collections.abc import Iterable

# The spellings that we, pandas and spreadsheets use. A count that reached its limit ends with a +.
_SPELLINGS = {
    int: r"(?:0|-?[1-9]\d{0,17})(?:\+|\.0)?",
    float: r"-?(?:0|[1-9]\d{0,14})(?:\.\d{1,20})?",
    bool: r"(?i)true|false",
}


def all_fit(kind: type, texts: Iterable[object]) -> bool:
    """True if each text is empty or spells a value of this type."""
    return not any(isinstance(typed(kind, text), str) for text in set(texts))


def typed(kind: type, text: object) -> object:
    """Converts a field to `kind`. Returns None for an empty field, and the text itself if it does not
    convert.
    """
    if not isinstance(text, str) or not text.strip():
        return None
    if not re.fullmatch(_SPELLINGS[kind], word := text.strip(), re.ASCII):
        return text
    return word.lower() == "true" if kind is bool else kind(word.removesuffix("+").removesuffix(".0"))
