"""The numbers and booleans that we write into a table, as they come back from a CSV."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

_TYPES = {
    **dict.fromkeys(("clues", "count", "violations", "step", "digit", "trial_depth"), int),
    **dict.fromkeys(("score", "cell_accuracy", "pearl", "diamond"), float),
    **dict.fromkeys(("correct", "is_lower_bound"), bool),
}
# As we, pandas or a spreadsheet spell them. A count that reached its limit has a +.
_SPELLINGS = {
    int: r"(?:0|-?[1-9]\d{0,17})(?:\+|\.0)?",
    float: r"-?(?:0|[1-9]\d{0,14})(?:\.\d{1,20})?",
    bool: r"(?i)true|false",
}


def own_types(names: Sequence[str], samples: Sequence[Iterable[object]]) -> dict[int, type]:
    """The type of each column that has one of our names, or one such as score_2, and holds nothing else."""
    named = {column: _TYPES.get(re.sub(r"_\d+$", "", name)) for column, name in enumerate(names)}
    return {column: kind for column, kind in named.items() if kind and all_fit(kind, samples[column])}


def all_fit(kind: type, texts: Iterable[object]) -> bool:
    return not any(isinstance(typed(kind, text), str) for text in set(texts))


def typed(kind: type, text: object) -> object:
    """None for an empty field, and the text itself if it is no value of this kind."""
    if not isinstance(text, str) or not text.strip():
        return None
    if not re.fullmatch(_SPELLINGS[kind], word := text.strip(), re.ASCII):
        return text
    return word.lower() == "true" if kind is bool else kind(word.removesuffix("+").removesuffix(".0"))
