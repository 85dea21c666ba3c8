"""Telling a text or a JSON object that names a variant from one that does not.

Every text passes through here, so a reader is imported only once its form is recognised.
"""

from __future__ import annotations

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import PRIME_SIDES, geometry_for
from fastsudoku.notation.symbols import default_notation
from fastsudoku.puzzle import Puzzle, new_puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from fastsudoku.notation.kinds import Box

_LINK_SIGNS = ("N4Ig", "f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "penpa", "tinyurl.com")
_RULE_KEYS = ('"rules"', '"regions"', "'rules'", "'regions'")  # Python's repr too, to be refused
_FORM_KEYS = (*_RULE_KEYS, '"givens"', '"size"')


def read_variant(text: str, box: Box | None = None, symbols: str | None = None) -> Puzzle | None:
    """The puzzle in a link, in JSON, or in a killer or jigsaw string. None for any other text."""
    text = text.lstrip("\ufeff").strip()
    if "{" in text and (data := _object_in(text)) is not None:
        has_givens = isinstance(data.get("givens"), str | list)
        is_form = has_givens or data.keys() <= {"size", "box"} or states_rules(data)
        return read_form(data, box, symbols) if is_form else None
    found: Puzzle | Mapping[str, Any] | None = None
    if any(sign in text for sign in _LINK_SIGNS):
        from fastsudoku.notation.forms.fpuzzles import read_link

        found = read_link(text)
    elif symbols is None:  # symbols might be the pointers of a killer string, or a jigsaw's labels
        from fastsudoku.notation.forms.killer_jigsaw import read_string

        found = read_string(text)
    return None if found is None else read_form(found, box, symbols)


def read_form(form: Puzzle | Mapping[str, Any], box: Box | None = None, symbols: str | None = None) -> Puzzle:
    """A Puzzle, its dict, or f-puzzles JSON. The keywords fill in what it leaves out, and keep its boxes."""
    if isinstance(form, Puzzle):
        puzzle = form
    elif is_fpuzzles(form):
        from fastsudoku.notation.forms.fpuzzles.reader import read_fpuzzles

        puzzle = read_fpuzzles(form)
    else:
        is_bare = box is None and symbols is None
        puzzle = Puzzle.from_dict(form if is_bare else {"box": box, "symbols": symbols, **form})
    geometry = puzzle.geometry
    if box is not None and geometry_for(geometry.side, box).box != geometry.box:
        rows, columns = geometry.box
        raise MalformedPuzzleError(f"the puzzle has boxes of {rows}×{columns}, which box= cannot change")
    if symbols is None:
        return puzzle
    return new_puzzle(geometry, puzzle.cells, default_notation(geometry, symbols), puzzle.marks, puzzle.title)


def is_fpuzzles(data: Mapping[str, Any]) -> bool:
    grid = data.get("grid")
    rows = grid if isinstance(grid, list) and "size" in data else ()
    return any(isinstance(row, list) and row and isinstance(row[0], dict) for row in rows)


def states_rules(data: Mapping[str, Any]) -> bool:
    """Whether an object may say more than its grid does, so that it must be read as a whole."""
    rules, has_givens = data.get("rules"), isinstance(data.get("givens"), str | list)
    if data.get("regions") or (rules and (has_givens or not _is_prose(rules))):
        return True
    if isinstance(data.get("givens"), str) and ("size" in data or rules == []):
        # In the JSON form a list is a box, the rules, or rules under a wrong key.
        return data.get("size") in PRIME_SIDES or any(isinstance(item, list | dict) for item in data.values())
    return is_fpuzzles(data)


def _is_prose(rules: object) -> bool:
    """Data sets have a note such as "the usual rules" beside a classic puzzle."""
    if not isinstance(rules, str) or " " not in rules.replace(", ", ",").strip():
        return False
    from fastsudoku.rules.rule import RULE_TYPES

    return not RULE_TYPES.keys() >= set(rules.lower().replace(",", " ").split())


def _object_in(text: str) -> dict[str, Any] | None:
    """The JSON object that the text is, or one with rules inside it: in a list, say, or a code fence."""
    start = text.find("{")
    if not any(key in text for key in (_RULE_KEYS if start else _FORM_KEYS)):
        return None
    from fastsudoku.notation.json_text import decode_json

    end = (text.rfind("}") + 1 if start else 0) or len(text)
    if sum(map((text[:start] + text[end:]).count, "0123456789")) >= 16:
        raise MalformedPuzzleError("the text has a grid beside a JSON object with rules: give one of them")
    data: dict[str, Any] = decode_json(text[start:end])
    return data
