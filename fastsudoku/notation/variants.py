"""Telling a text or a JSON object that names a variant from one that does not.

Every text passes through here, so a reader is imported only once its form is recognised.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from fastsudoku.puzzle import Puzzle

_LINK_SIGNS = ("N4Ig", "f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "penpa", "tinyurl.com")
_RULE_KEYS = ('"rules"', '"regions"', '"givens"', '"size"')


def read_variant(text: str) -> Puzzle | None:
    """The puzzle in a link, in JSON, or in a killer or jigsaw string. None for any other text."""
    text = text.lstrip("\ufeff").strip()
    if text.startswith("{") and any(key in text for key in _RULE_KEYS):
        return _read_json(text)
    if any(sign in text for sign in _LINK_SIGNS):
        from fastsudoku.notation.links import read_link

        return read_link(text)
    from fastsudoku.notation.variant_strings import read_string

    form = read_string(text)
    return None if form is None else _from_dict(form)


def read_variant_object(data: Mapping[str, Any]) -> Puzzle | None:
    """The puzzle in decoded f-puzzles JSON, or in the JSON form with rules or regions. None for any other."""
    if _is_fpuzzles(data):
        from fastsudoku.notation.fpuzzles import read_fpuzzles

        return read_fpuzzles(data)
    rules = data.get("rules")
    if isinstance(data.get("givens"), str | list) or "size" in data:
        is_form = rules is not None or data.get("regions") is not None
    else:
        is_form = isinstance(rules, list | tuple) and any(isinstance(rule, dict) for rule in rules)
    return _from_dict(data) if is_form else None


def _read_json(text: str) -> Puzzle | None:
    from fastsudoku.notation.json_text import decode_json

    data = decode_json(text)
    puzzle = read_variant_object(data)
    return _from_dict(data) if puzzle is None and isinstance(data.get("givens"), str) else puzzle


def _is_fpuzzles(data: Mapping[str, Any]) -> bool:
    grid = data.get("grid")
    if "size" not in data or not isinstance(grid, list):
        return False
    return any(isinstance(row, list) and row and isinstance(row[0], dict) for row in grid)


def _from_dict(form: Mapping[str, Any]) -> Puzzle:
    from fastsudoku.notation.dicts import read_dict

    return read_dict(form)
