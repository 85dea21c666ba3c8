"""Finds the drawings, shading and prose in f-puzzles JSON. Each may stand for a rule that no key states."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from fastsudoku.notation.forms.fpuzzles.json_object import JsonObject, shown
from fastsudoku.rules.display import rule_sentences

if TYPE_CHECKING:
    from fastsudoku.puzzle import Puzzle

DRAWINGS = ("line", "cage", "circle", "rectangle", "text")
USUAL_RULES = "Normal sudoku rules apply."

_METADATA = re.compile(
    r"(solution|title|author|rules|msg\w+|bgimage\w*|foglight|foganim)\s*(:|$)", re.IGNORECASE
)
_USUAL_RULES = re.compile(r"\W*((normal|standard|classic) sudoku rules( apply)?)?\W*", re.IGNORECASE)


def is_metadata(cage: JsonObject) -> bool:
    """Returns whether a cage only carries SudokuPad's data, such as a solution, a message or a fog light."""
    return bool(_METADATA.match(cage.text("value")))


def unread_parts(board: JsonObject, grid: list[JsonObject], puzzle: Puzzle) -> list[str]:
    """Returns a phrase for each part of the puzzle that was left unread."""
    return [*_drawings(board), *_shading(board, grid), *_prose(board, puzzle)]


def _drawings(board: JsonObject) -> Iterator[str]:
    places: dict[str, set[str]] = {}  # for each key, the cells that its rules cover

    def pictures_a_rule(drawing: JsonObject) -> bool:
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
        if unread:
            yield _described(f"drawn {key}", unread)
    if bare := [arrow for arrow in board.entries("arrow") if all(len(line) < 2 for line in arrow.lines())]:
        yield _described("shaftless arrow", bare)


def _described(kind: str, drawings: list[JsonObject]) -> str:
    places = [name.lower()[:12] for drawing in drawings[:3] for name in _cell_names(drawing)[:1]]
    values = list(dict.fromkeys(shown(text) for drawing in drawings if (text := drawing.text("value"))))
    phrase = f"{len(drawings)} {kind}{'s' * (len(drawings) > 1)}"
    if places:
        phrase += f" at {', '.join(places)}{', ...' * (len(drawings) > 3)}"
    return phrase + (f" saying {', '.join(values[:3])}" if values else "")


def _cell_names(entry: JsonObject) -> list[str]:
    """Returns the names of an object's cells unchecked, since a drawing may lie off the grid's cells."""
    on_lines = [name for line in entry.items("lines") if isinstance(line, list) for name in line]
    names = [entry.fields.get("cell"), *entry.items("cells"), *entry.items("cloneCells"), *on_lines]
    return [name.upper() for name in names if isinstance(name, str) and name.isprintable()]


def _shading(board: JsonObject, grid: list[JsonObject]) -> Iterator[str]:
    keys = ("clone", "extraregion")  # setters colour these to tell them apart
    explained = {name for key in keys for entry in board.entries(key) for name in _cell_names(entry)}
    names = [
        f"R{index // board.side + 1}C{index % board.side + 1}"
        for index, cell in enumerate(grid)
        if cell.fields.get("c") or cell.fields.get("cArray")
    ]
    if shaded := [name.lower() for name in names if name not in explained]:
        yield f"{len(shaded)} coloured cell{'s' * (len(shaded) > 1)}, from {shaded[0]}"


def _prose(board: JsonObject, puzzle: Puzzle) -> Iterator[str]:
    """Reports any prose but the sentences that `to_link` writes, which are known to add no rule."""
    notes = [cage.text("value") for key in ("cage", "killercage") for cage in board.entries(key)]
    texts = [board.text("ruleset"), *(note[6:] for note in notes if note.lower().startswith("rules:"))]
    known = set(rule_sentences(puzzle.rules, board.side, in_colour=True))
    lines = [line.strip() for text in texts for line in text.splitlines()]
    unknown = " ".join(line for line in lines if line not in known and not _is_usual(line))
    if unknown:
        yield f"the prose of its ruleset, {unknown[:200] + '...' * (len(unknown) > 200)!r}"


def _is_usual(line: str) -> bool:
    return len(line) < 100 and bool(_USUAL_RULES.fullmatch(line))
