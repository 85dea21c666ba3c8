"""Finds the drawings, shading and notes in f-puzzles JSON. Each may stand for a rule that no key states."""

from __future__ import annotations

import re
from collections import Counter

from fastsudoku.notation.forms.json_object import JsonObject

DRAWINGS = ("line", "cage", "circle", "rectangle", "text")

_METADATA = re.compile(
    r"(solution|title|author|rules|msg\w+|bgimage\w*|foglight|foganim)\s*(:|$)", re.IGNORECASE
)


def is_metadata(cage: JsonObject) -> bool:
    """Returns whether a cage only carries SudokuPad's data, such as a solution, a message or a fog light."""
    return bool(_METADATA.match(cage.text("value")))


def note(board: JsonObject, key: str, name: str) -> str:
    """Returns the text under `key`, and any that SudokuPad keeps in a cage as "name: text"."""
    values = [cage.text("value") for kind in ("cage", "killercage") for cage in board.entries(kind)]
    notes = [value[len(name) + 1 :].strip() for value in values if value.lower().startswith(f"{name}:")]
    return "\n".join(filter(None, [board.text(key), *notes]))


def count_unread(board: JsonObject, grid: list[JsonObject]) -> dict[str, int]:
    """Counts the drawings of each kind that were left unread."""
    places: dict[str, set[str]] = {}  # for each key, the cells that its rules cover
    old_keys = ("renban", "whispers", "entropicline", "lockout")
    rule_lines = {str(entry.items("lines")) for key in old_keys for entry in board.entries(key)}

    def pictures_a_rule(drawing: JsonObject) -> bool:
        if drawing.fields.get("isNewConstraint"):  # older userscripts do not name the rule
            return str(drawing.items("lines")) in rule_lines
        tag = drawing.text("fromConstraint").lower().replace(" ", "")
        key = "whispers" if tag.endswith("whispers") else tag
        if key in DRAWINGS or not isinstance(board.fields.get(key), list):
            return False
        if key not in places:
            places[key] = {name for entry in board.entries(key) for name in _cell_names(entry)}
        return set(_cell_names(drawing)) <= places[key]

    counts = Counter(
        f"drawn {key}"
        for key in DRAWINGS
        for drawing in board.entries(key)
        if not pictures_a_rule(drawing) and not (key == "cage" and is_metadata(drawing))
    )
    return dict(counts) | {
        "shaftless arrow": sum(all(len(line) < 2 for line in one.lines()) for one in board.entries("arrow")),
        "blank XV mark": sum(not mark.text("value") for mark in board.entries("xv")),
        "coloured cell": _count_coloured(board, grid),
    }


def _cell_names(entry: JsonObject) -> list[str]:
    """Returns the names of an object's cells unchecked, since a drawing may lie off the grid's cells."""
    on_lines = [name for line in entry.items("lines") if isinstance(line, list) for name in line]
    names = [entry.fields.get("cell"), *entry.items("cells"), *entry.items("cloneCells"), *on_lines]
    return [name.upper() for name in names if isinstance(name, str) and name.isprintable()]


def _count_coloured(board: JsonObject, grid: list[JsonObject]) -> int:
    keys = ("clone", "extraregion")  # setters colour these to tell them apart
    explained = {name for key in keys for entry in board.entries(key) for name in _cell_names(entry)}
    names = [
        f"R{index // board.side + 1}C{index % board.side + 1}"
        for index, cell in enumerate(grid)
        if cell.fields.get("c") or cell.fields.get("cArray")
    ]
    return len(set(names) - explained)
