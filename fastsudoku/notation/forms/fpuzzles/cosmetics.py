"""Finds the drawings, shading and notes in f-puzzles JSON. Each may stand for a rule that no key states."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sized

from fastsudoku.notation.forms.fpuzzles.json_object import JsonObject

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


def unread_parts(board: JsonObject, grid: list[JsonObject]) -> list[str]:
    """Returns a phrase for each kind of drawing that was left unread."""
    return [*_drawings(board), *_shading(board, grid)]


def _drawings(board: JsonObject) -> Iterator[str]:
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

    for key in DRAWINGS:
        unread = [
            drawing
            for drawing in board.entries(key)
            if not pictures_a_rule(drawing) and not (key == "cage" and is_metadata(drawing))
        ]
        yield from _counted(f"drawn {key}", unread)
    bare = [arrow for arrow in board.entries("arrow") if all(len(line) < 2 for line in arrow.lines())]
    yield from _counted("shaftless arrow", bare)
    yield from _counted("blank XV mark", [mark for mark in board.entries("xv") if not mark.text("value")])


def _counted(kind: str, items: Sized) -> list[str]:
    return [f"{len(items)} {kind}{'s' * (len(items) > 1)}"] if items else []


def _cell_names(entry: JsonObject) -> list[str]:
    """Returns the names of an object's cells unchecked, since a drawing may lie off the grid's cells."""
    on_lines = [name for line in entry.items("lines") if isinstance(line, list) for name in line]
    names = [entry.fields.get("cell"), *entry.items("cells"), *entry.items("cloneCells"), *on_lines]
    return [name.upper() for name in names if isinstance(name, str) and name.isprintable()]


def _shading(board: JsonObject, grid: list[JsonObject]) -> list[str]:
    keys = ("clone", "extraregion")  # setters colour these to tell them apart
    explained = {name for key in keys for entry in board.entries(key) for name in _cell_names(entry)}
    names = [
        f"R{index // board.side + 1}C{index % board.side + 1}"
        for index, cell in enumerate(grid)
        if cell.fields.get("c") or cell.fields.get("cArray")
    ]
    return _counted("coloured cell", [name for name in names if name not in explained])
