"""Reads SudokuPad's own puzzle IDs: `scf`, which is a short 9×9, and `scl` or `ctc`, which is packed JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.notation.forms import fpuzzles
from fastsudoku.notation.forms.about import warn_unread, with_about
from fastsudoku.notation.forms.conventions import DIAGONALS
from fastsudoku.notation.forms.json_object import JsonObject
from fastsudoku.notation.json_text import decode_json
from fastsudoku.puzzle import Puzzle
from fastsudoku.rules.rule import MAX_SIDE, shown

# "/scf" alone is not enough, since one packed ID in ten thousand has those characters by chance.
_START = re.compile(r"\b(?=sclN4|ctcN4)|(?:(?<![\w+/])|(?<=\.app/)|(?<=sudoku/))(?=scf[0-9A-Za-x]{14})")
# In scf, a character stands for one cell and the 0 to 5 blanks after it.
_SCF_ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"
_SCF_CELLS = {character: str(n % 10) + "0" * (n // 10) for n, character in enumerate(_SCF_ALPHABET)}
_SCF_FLAGS = {"x": ("diagonal-", "diagonal+"), "w": ("windoku",)}
_FLAGS: dict[str, Any] = {"antiknight": "anti-knight", "antiking": "anti-king", "windoku": "windoku"}
_FLAGS |= {key: {"type": "diagonal", "direction": way} for way, key in DIAGONALS.items()}

# The shortened JSON has single quotes, short and bare keys, bare colours, t and f, and nothing for {}.
_SHORT_TOKEN = re.compile(
    r"""(?P<quote>['"])(?P<text>(?:\\.|(?!(?P=quote))[^\\])*)(?P=quote)?|(?<=[,{])(?P<key>\w+)(?=:)"""
    r"|(?<=:)(?P<word>[tf]|#[0F]|[0-9A-Fa-f]{6})(?=[,}\]])|(?<=[,\[])(?=[,\]])"
)
_KEYS = {"ce": "cells", "re": "regions", "ca": "cages", "v": "value", "t": "title", "cs": "cellSize"}
_KEYS |= {"l": "lines", "a": "arrows", "o": "overlays", "u": "underlays", "vd": "videos"}
_DRAWINGS = {"lines": "drawn line", "arrows": "drawn arrow", "overlays": "overlay", "underlays": "underlay"}
_KNOWN = {"cells", "regions", "cages", "metadata", "metaData", "global", *_DRAWINGS, *_FLAGS}
_KNOWN |= {"title", "author", "rules", "solution", "id", "cellSize", "settings", "videos"}
_KNOWN |= {"foglight", "fogofwar", "triggereffect"}  # fog hides clues, but adds no rule


def read(text: str) -> Puzzle | dict[str, Any] | None:
    """Reads an ID, alone or in a link. Returns None if it is only a note beside a classic puzzle."""
    if not _START.search(text):
        return fpuzzles.read(text)  # which also says that any other ID is on a server
    if (name := fpuzzles.find_payload(text, _START)) is None:
        return None
    payload = name[3:]
    data = _expand_scf(payload) if name[:3] == "scf" else decode_json(fpuzzles.unpack(payload, _expand_json))
    return _read_board(JsonObject(data, "SudokuPad", 0))


def _expand_scf(payload: str) -> dict[str, Any]:
    """Returns the JSON that an scf stands for. Its flags, title and author follow the cells or a `*`."""
    payload = unquote(re.split("[?&#]" if "*" in payload else r"[?&#\s]", payload)[0])
    cells, used = "", 0
    while len(cells) < 81 and payload[used : used + 1] in _SCF_CELLS:
        cells, used = cells + _SCF_CELLS[payload[used]], used + 1
    if len(cells) != 81:
        raise MalformedPuzzleError(f"the scf ID has {len(cells)} cells, expected 81")
    rows = [[{"value": int(cell) or None} for cell in cells[at : at + 9]] for at in range(0, 81, 9)]
    boxes = [[[box // 3 * 3 + n // 3, box % 3 * 3 + n % 3] for n in range(9)] for box in range(9)]
    data: dict[str, Any] = {"cells": rows, "regions": boxes}
    for name, words, flag in re.findall(r"([ta])((?:[^*]|\*\*)*)|([^*])", payload[used:]):
        if name and payload[used] == "*":
            data["title" if name == "t" else "author"] = words.replace("**", "*")
        elif flag in _SCF_FLAGS:
            data |= dict.fromkeys(_SCF_FLAGS[flag], True)
        else:
            raise MalformedPuzzleError(f"the scf ID has the unknown flag {name or flag!r}")
    return data


def _expand_json(text: str) -> str:
    """Turns SudokuPad's shortened JSON into JSON. Plain JSON, whose keys have quotes, stays as it is."""

    def expand(token: re.Match[str]) -> str:
        if token["quote"]:
            return token[0] if token["quote"] == '"' else '"' + token["text"].replace("\\'", "'") + '"'
        if word := token["word"]:
            return {"t": "true", "f": "false"}.get(word, f'"{word}"')
        return f'"{_KEYS.get(token["key"], token["key"])}"' if token["key"] else "{}"

    return text if re.match(r'\{\s*"', text) else _SHORT_TOKEN.sub(expand, text)


def _read_board(board: JsonObject) -> Puzzle:
    rows = board.items("cells")
    side = board.side = len(rows)
    if not 4 <= side <= MAX_SIDE or any(not isinstance(row, list) or len(row) != side for row in rows):
        board.refuse(f"cells must be a square grid, with 4 to {MAX_SIDE} rows")
    grid = [JsonObject(cell or {}, "SudokuPad: a cell", side) for row in rows for cell in row]
    about = _metadata(board)
    if about.text("norowcol").lower() == "true":
        board.refuse("norowcol lets digits repeat in rows and columns, so this is not a Sudoku")
    listed = [str(name) for name in board.items("global")]
    rules = [rule for name, rule in _FLAGS.items() if name in listed or about.text(name).lower() == "true"]
    solution = about.text("solution")
    regions, others = _regions(board)
    cages = list(_cages(board, solution if re.fullmatch(f"[1-9]{{{side * side}}}", solution) else ""))
    rules += [*others, *filter(None, cages)]
    givens = "".join(JsonObject({**cell.fields, "given": True}, cell.place, side).given() for cell in grid)
    puzzle = Puzzle(givens, rules, size=side, regions=regions, title=about.text("title") or None)
    prose = about.fields.get("rules") or ""
    prose = "\n".join(map(str, prose)) if isinstance(prose, list) else str(prose)
    puzzle = with_about(puzzle, about.text("author"), prose, solution)
    counts = {name: len(board.items(key)) for key, name in _DRAWINGS.items()}
    counts["drawn cage"] = cages.count(None)
    counts["marked cell"] = sum(any({**cell.fields, "value": None}.values()) for cell in grid)
    keys = [key for key, value in about.fields.items() if str(value).strip().lower() == "true"] + listed
    keys += [key for key, value in board.fields.items() if value] + list(about.fields.keys() & {"bgimage"})
    warn_unread(puzzle, counts, [shown(key) for key in dict.fromkeys(keys) if key not in _KNOWN][:5])
    return puzzle


def _metadata(board: JsonObject) -> JsonObject:
    """Gathers the title, flags and so on. Each may also be in a cage with no cells, as "name: value"."""
    notes = [cage.text("value").partition(":") for cage in board.entries("cages") if not cage.items("cells")]
    fields = {**board.fields, **{name: value for name, _, value in notes}}
    if prose := [value.strip() for name, _, value in notes if name == "rules"]:
        fields["rules"] = prose
    for key in ("metaData", "metadata"):
        fields |= JsonObject(board.fields.get(key) or {}, f"SudokuPad: {key}", 0).fields
    return JsonObject(fields, "SudokuPad: metadata", 0)


def _cells(owner: JsonObject, pairs: Any) -> list[int]:
    """Reads [row, column] pairs as cell numbers. The shortened JSON turns an empty list into [{}]."""
    pairs = [pair for pair in pairs if pair != {}] if isinstance(pairs, list) else [pairs]
    for pair in pairs:
        is_pair = isinstance(pair, list) and list(map(type, pair)) == [int, int]
        if not (is_pair and 0 <= min(pair) <= max(pair) < owner.side):
            owner.refuse(f"{shown(pair)} is not a cell of the {owner.side}×{owner.side} grid")
    return list(dict.fromkeys(row * owner.side + column for row, column in pairs))


def _regions(board: JsonObject) -> tuple[list[int | None], list[Any]]:
    """Returns the regions' labels, and a cage for each region that overlaps an earlier one."""
    side, cages = board.side, []
    labels: dict[int, int] = {}
    for region in board.items("regions"):
        cells = _cells(board, region)
        if len(cells) not in (0, side, side * side):  # a region of every cell only draws the border
            board.refuse(f"a region has {len(cells)} cells, but the grid is {side}×{side}")
        if len(cells) == side and labels.keys().isdisjoint(cells):
            labels |= dict.fromkeys(cells, len(labels) // side)
        elif len(cells) == side:
            cages.append({"type": "cage", "cells": [divmod(cell, side) for cell in cells]})
    return list(map(labels.get, range(side * side))), cages


def _cages(board: JsonObject, solution: str) -> Iterator[dict[str, Any] | None]:
    """Yields the rule of each cage, and None for each cage that may mean more than its rule says.

    Setters draw cages for other rules too, so a cage that the stored solution breaks is only a drawing.
    """
    for cage in board.entries("cages"):
        cells, label = _cells(cage, cage.items("cells")), cage.text("value")
        is_hidden, unique = cage.flag("hidden"), cage.fields.get("unique")
        if not cells or label.upper() in ("FOW", "FOGLIGHT"):
            continue
        is_labelled = bool(re.fullmatch("[1-9][0-9]{0,2}", label))
        is_unique = bool(unique) or (unique is None and is_labelled and not is_hidden)
        total = int(label) if is_labelled and is_unique else cage.number("sum")
        if not (is_unique or total):
            yield from () if is_hidden else [None]
            continue
        found = [int(solution[cell]) for cell in cells if solution]
        has_repeats = len(set(found)) < len(found) or len(cells) > board.side
        is_broken = (is_unique and has_repeats) or (found and total not in (None, sum(found)))
        if not is_broken:
            rule = {"type": "cage" if is_unique else "sum", "cells": [divmod(n, board.side) for n in cells]}
            yield rule | ({"sum": total} if total else {})
        if is_broken or label not in ("", str(total)):
            yield None
