"""Reading f-puzzles JSON, with the keys that Rangsk's userscript adds, and with his solver's meanings."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any

from fastsudoku.errors import UnreadRulesWarning
from fastsudoku.geometry import MIN_SIDE
from fastsudoku.notation.forms.fpuzzles import keys
from fastsudoku.notation.forms.fpuzzles.cosmetics import DRAWINGS, is_metadata, unread_parts
from fastsudoku.notation.forms.fpuzzles.json_object import JsonObject, shown
from fastsudoku.notation.forms.fpuzzles.keys import Cell
from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS
from fastsudoku.puzzle import Puzzle
from fastsudoku.rules import Custom
from fastsudoku.rules.parsing import MAX_RULES
from fastsudoku.rules.rule import MAX_SIDE

Rules = Iterator[Any]  # each a rule, or its JSON form

_ABOUT = {"size", "grid", "title", "author", "ruleset", "solution", "successMessage"}
_NO_EFFECT = {"disabledlogic", "truecandidatesoptions", "highlightConflicts", "fogofwar", "foglight"}
_LOOKS = {"outlineC", "fontC", "baseC", "width", "fromConstraint"}
_PROGRESS = {"centerPencilMarks", "cornerPencilMarks", "candidates", "highlight"}
_CELL_KEYS = {"value", "given", "region", "givenPencilMarks", "c", "cArray", *_PROGRESS}


def read_fpuzzles(data: Mapping[str, Any]) -> Puzzle:
    """Warns of drawings and prose, which may hold rules that cannot be read."""
    puzzle, unread = read_board(data)
    if unread:
        name = shown(puzzle.title) if puzzle.title else "the puzzle"
        message = f"{name} may have rules that were not read, in: {'; '.join(unread)}"
        warnings.warn(message, UnreadRulesWarning, stacklevel=2)
    return puzzle


def read_board(data: Mapping[str, Any]) -> tuple[Puzzle, list[str]]:
    """The puzzle, and a phrase for each part that was left unread."""
    board = JsonObject(data, "f-puzzles", 0)
    flags = {*keys.FLAGS, "nonconsecutive", "negative"}
    board.allow_only({*_ABOUT, *_NO_EFFECT, *DRAWINGS, *flags, *_READERS, "minimum", "maximum"})
    side = board.side = board.number("size") or 0
    if not MIN_SIDE <= side <= MAX_SIDE:
        board.refuse(f"size must be from {MIN_SIDE} to {MAX_SIDE}, not {shown(data.get('size'))}")
    grid = _grid(board)
    regions = _regions(board, grid)
    if regions is not None and board.items("boxindexer"):
        board.refuse("boxindexer needs the usual boxes")
    rules = [*_whole_grid(board), *_pencilmarks(grid), *_fortresses(board)]
    for key, (read, fields) in _READERS.items():
        for entry in board.entries(key):
            entry.allow_only({*fields.split(), *_LOOKS})
            rules += islice(read(entry), MAX_RULES + 1)
            if len(rules) > MAX_RULES:
                board.refuse(f"the puzzle has more than the limit of {MAX_RULES:,} rules")
    rules += _negatives(board)
    givens = "".join(map(_given, grid))
    puzzle = Puzzle(givens, rules, size=side, regions=regions, title=board.text("title") or None)
    return puzzle, unread_parts(board, grid, puzzle)


def _grid(board: JsonObject) -> list[JsonObject]:
    side, rows = board.side, board.items("grid")
    if len(rows) != side or not all(isinstance(row, list) and len(row) == side for row in rows):
        board.refuse(f"grid must be {side} rows of {side} cells")
    grid = [
        JsonObject(rows[row][column], f"{board.place}: r{row + 1}c{column + 1}", side)
        for row in range(side)
        for column in range(side)
    ]
    for cell in grid:
        cell.allow_only(_CELL_KEYS)
    return grid


def _given(cell: JsonObject) -> str:
    """A value that is not given is someone's progress."""
    digit = cell.number() if cell.flag("given") else None
    if digit is not None and not 1 <= digit <= cell.side:
        cell.refuse(f"{digit} is not a digit from 1 to {cell.side}")
    return "." if digit is None else DIGITS_THEN_LETTERS[digit - 1]


def _regions(board: JsonObject, grid: list[JsonObject]) -> str | None:
    """A cell names its region only where that is not its box. `null` is no region."""
    usual = keys.default_regions(board.side)
    numbers = [
        cell.number("region") if "region" in cell.fields else box
        for cell, box in zip(grid, usual, strict=True)
    ]
    has_boxes = usual[board.side] == 0
    if numbers == usual and (has_boxes or not board.items("regionsumline")):
        return None
    found = [number for number in dict.fromkeys(numbers) if number is not None]
    if len(found) > len(DIGITS_THEN_LETTERS):
        board.refuse(f"the grid has {len(found)} regions")
    labels: dict[int | None, str] = dict(zip(found, DIGITS_THEN_LETTERS, strict=False))
    return "".join(labels.get(number, ".") for number in numbers)


def _whole_grid(board: JsonObject) -> Rules:
    return (rule for key, rule in keys.FLAGS.items() if board.flag(key))


def _pencilmarks(grid: list[JsonObject]) -> Rules:
    for index, cell in enumerate(grid):
        if (digits := cell.digits("givenPencilMarks")) and _given(cell) == ".":
            yield {"type": "candidates", "cells": [divmod(index, cell.side)], "digits": sorted(set(digits))}


def _fortresses(board: JsonObject) -> Rules:
    pairs: list[tuple[Cell, Cell]] = []
    for key, order in (("maximum", 1), ("minimum", -1)):
        for entry in board.entries(key):
            entry.allow_only({"cell", *_LOOKS})
        marked = {entry.cell() for entry in board.entries(key)}
        pairs += [pair[::order] for pair in keys.fortress_pairs(marked, board.side)]  # type: ignore[misc]
    return ({"type": "greater-than", "cells": pair} for pair in dict.fromkeys(pairs))


def _negatives(board: JsonObject) -> Rules:
    """A dot of either colour lifts both `nonconsecutive` and the negative of `ratio`."""
    negative = board.items("negative")
    for name in negative:
        if name not in ("ratio", "xv"):
            board.refuse(f"unknown negative constraint {shown(name)}")
    if "xv" in negative:
        yield {"type": "xv-negative"}
    white = ["white"] if board.flag("nonconsecutive") else []
    if "ratio" in negative:
        ratios = {entry.number() or 2 for entry in board.entries("ratio")} or {2}
        yield {"type": "kropki-negative", "colors": [*white, "black"], "ratios": sorted(ratios)}
    elif white and any(board.items(key) for key in keys.DOTS):
        yield {"type": "kropki-negative", "colors": white}
    elif white:
        yield {"type": "non-consecutive"}


def _cage(entry: JsonObject) -> Rules:
    if not is_metadata(entry):
        total = entry.number()
        yield {"type": "cage", "cells": entry.cells()} | ({"sum": total} if total else {})


def _set(kind: str, entry: JsonObject) -> Rules:
    yield {"type": kind, "cells": entry.cells()}


def _parity(kind: str, entry: JsonObject) -> Rules:
    yield {"type": kind, "cells": [entry.cell()]}


def _lines(kind: str, entry: JsonObject) -> Rules:
    fields = {}
    if kind == "whisper":
        difference = entry.number()
        fields = {"difference": (entry.side + 1) // 2 if difference is None else difference}
    elif kind == "modular":
        fields = {"modulus": 3}
    # A click with the line tool leaves a line of one cell, which says nothing.
    return ({"type": kind, "cells": line, **fields} for line in entry.lines() if len(line) > 1)


def _arrow(entry: JsonObject) -> Rules:
    circle = sorted(set(entry.cells()))  # a pill is read in reading order, however it was drawn
    for line in entry.lines():
        if line and line[0] not in circle:
            entry.refuse("its line does not start in its circle")
        if len(line) > 1:
            yield {"type": "arrow", "cells": line[1:], "circle": circle}


def _dot(kind: str, field: str, entry: JsonObject) -> Rules:
    number = entry.number()
    yield {"type": kind, "cells": entry.cells()} | ({} if number is None else {field: number})


def _xv(entry: JsonObject) -> Rules:
    letter = entry.text("value").lower()
    if letter not in ("x", "v", ""):
        entry.refuse(f"value must be X or V, not {shown(entry.text('value'))}")
    if letter:
        yield {"type": letter, "cells": entry.cells()}


def _ray(start: Cell, step: Cell, side: int) -> list[Cell]:
    cells = [(start[0] + step[0] * steps, start[1] + step[1] * steps) for steps in range(1, side + 1)]
    return [cell for cell in cells if min(cell) >= 0 and max(cell) < side]


def _little_killer(entry: JsonObject) -> Rules:
    total = entry.number()
    if total is None:
        return
    cells = entry.cells()
    if "direction" in entry.fields or not cells:
        step = keys.DIRECTIONS.get(entry.text("direction").upper())
        if step is None:
            entry.refuse(f"direction must be UL, UR, DL or DR, not {shown(entry.text('direction'))}")
        diagonal = _ray(entry.cell(margin=1), step, entry.side)
        if cells and set(cells) != set(diagonal):
            entry.refuse("its cells are not the diagonal that it points along")
        cells = diagonal
    yield {"type": "little-killer", "cells": cells, "sum": total}


def _outside(kind: str, field: str, entry: JsonObject) -> Rules:
    number = entry.number()
    if number is None:
        return
    row, column = start = entry.cell(margin=1)
    inward = {-1: 1, entry.side: -1}
    step = inward.get(row, 0), inward.get(column, 0)
    if step.count(0) != 1:
        entry.refuse(f"{entry.text('cell')} is not at the end of a row or column")
    yield {"type": kind, "cells": _ray(start, step, entry.side), field: number}


def _quadruple(entry: JsonObject) -> Rules:
    if digits := entry.digits("values"):
        yield {"type": "quadruple", "cells": entry.cells(), "digits": digits}


def _clone(entry: JsonObject) -> Rules:
    cells, copy = entry.cells(), entry.cells("cloneCells")
    if cells != copy:  # a new clone lies on its original until it is dragged away
        yield {"type": "clone", "cells": cells, "copy": copy}


def _box_indexer(entry: JsonObject) -> Rules:
    """If the cell at place p of a box holds v, the cell at place v holds p."""
    boxes = keys.default_regions(entry.side)
    for cell in dict.fromkeys(entry.cells()):
        own = boxes[cell[0] * entry.side + cell[1]]
        box = [divmod(index, entry.side) for index, number in enumerate(boxes) if number == own]
        for place, other in enumerate(box, 1):
            if other != cell:
                yield Custom([cell, other], partial(_points_back, box.index(cell) + 1, place))


def _points_back(place: int, other_place: int, digit: int, other_digit: int) -> bool:
    return digit != other_place or other_digit == place


# By key: what reads an entry, and the fields that an entry may have.
_READERS: dict[str, tuple[Callable[[JsonObject], Rules], str]] = {
    "killercage": (_cage, "cells value"),
    "arrow": (_arrow, "cells lines"),
    "xv": (_xv, "cells value"),
    "littlekillersum": (_little_killer, "cell cells direction value"),
    "quadruple": (_quadruple, "cells values"),
    "clone": (_clone, "cells cloneCells"),
    "boxindexer": (_box_indexer, "cells"),
    **{key: (partial(_parity, key), "cell") for key in ("odd", "even")},
    **{key: (partial(_set, kind), "cells") for key, kind in keys.SETS.items()},
    **{key: (partial(_lines, kind), "lines") for key, kind in keys.LINES.items()},
    "whispers": (partial(_lines, "whisper"), "lines value"),
    **{key: (partial(_dot, *dot), "cells value") for key, dot in keys.DOTS.items()},
    **{key: (partial(_outside, *clue), "cell cells value") for key, clue in keys.OUTSIDE.items()},
}
