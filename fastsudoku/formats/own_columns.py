"""The numbers and booleans that we write into a table, as they come back from a CSV."""

from __future__ import annotations

import re
from collections.abc import Iterable

# As we, pandas or a spreadsheet spell them. A count that reached its limit has a +.
_SPELLINGS = {
    int: r"(?:0|-?[1-9]\d{0,17})(?:\+|\.0)?",
    float: r"-?(?:0|[1-9]\d{0,14})(?:\.\d{1,20})?",
    bool: r"(?i)true|false",
}


def all_fit(kind: type, texts: Iterable[object]) -> bool:
    return not any(isinstance(typed(kind, text), str) for text in set(texts))


def typed(kind: type, text: object) -> object:
    """None for an empty field, and the text itself if it is no value of this kind."""
    if not isinstance(text, str) or not text.strip():
        return None
    if not re.fullmatch(_SPELLINGS[kind], word := text.strip(), re.ASCII):
        return text
    return word.lower() == "true" if kind is bool else kind(word.removesuffix("+").removesuffix(".0"))
