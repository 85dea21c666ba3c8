"""Reads f-puzzles JSON, including the keys that Rangsk's userscript adds, with his solver's meanings."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from typing import Any

from fastsudoku.geometry import MIN_SIDE
from fastsudoku.notation.forms import conventions
from fastsudoku.notation.forms.about import warn_unread, with_about
from fastsudoku.notation.forms.fpuzzles.cosmetics import DRAWINGS, count_unread, is_metadata, note
from fastsudoku.notation.forms.json_object import JsonObject
from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS
from fastsudoku.puzzle import Puzzle
from fastsudoku.rules import Custom, DisjointGroups
from fastsudoku.rules.lines import LineRule
from fastsudoku.rules.outside import OutsideRule
from fastsudoku.rules.parsing import MAX_RULES
from fastsudoku.rules.rule import MAX_SIDE, RULE_TYPES, Cell, CellsRule, Rule, rules_by_key, shown

Rules = Iterator[Any]  # each is a rule, or a rule's JSON form
Reader = tuple[Callable[[JsonObject], Rules], str]  # what reads an entry, and the fields that it may have

_ABOUT = {"size", "grid", "title", "author", "ruleset", "solution", "successMessage"}
_NO_EFFECT = {"disabledlogic", "truecandidatesoptions", "highlightConflicts", "fogofwar", "foglight"}
_LOOKS = {"outlineC", "fontC", "baseC", "width", "fromConstraint"}
_PROGRESS = {"centerPencilMarks", "cornerPencilMarks", "candidates", "highlight"}
_TRANSLATED = {"nonconsecutive", "negative", "minimum", "maximum"}  # these match no single rule of ours
_CELL_KEYS = {"value", "given", "region", "givenPencilMarks", "parity", "c", "cArray", *_PROGRESS}
# A puzzle lists its rules in this order of keys, so that a link always gives an equal puzzle. Others follow.
_ORDER = """diagonal antiknight antiking disjointgroups killercage arrow xv littlekillersum quadruple clone
boxindexer odd even extraregion rowindexer columnindexer thermometer slowthermometer palindrome betweenline
renban whispers regionsumline entropicline modularline nabner doublearrow zipperline difference ratio
sandwichsum xsum skyscraper"""


def read_fpuzzles(data: Mapping[str, Any]) -> Puzzle:
    """Reads a puzzle, and warns of any drawings and prose, which may hold rules that cannot be read."""
    puzzle, unread = read_board(data)
    warn_unread(puzzle, unread)
    return puzzle


def read_board(data: Mapping[str, Any]) -> tuple[Puzzle, dict[str, int]]:
    """Returns the puzzle, and how many drawings of each kind were left unread."""
    board = JsonObject(data, "f-puzzles", 0)
    flags, readers = _flags_and_readers(tuple(RULE_TYPES))
    board.allow_only({*_ABOUT, *_NO_EFFECT, *DRAWINGS, *_TRANSLATED, *flags, *readers})
    side = board.side = board.number("size") or 0
    if not MIN_SIDE <= side <= MAX_SIDE:
        board.refuse(f"size must be from {MIN_SIDE} to {MAX_SIDE}, not {shown(data.get('size'))}")
    grid = _grid(board)
    regions = _regions(board, grid)
    if regions is not None and board.items("boxindexer"):
        board.refuse("boxindexer needs the usual boxes")
    rules: list[Any] = []
    for key, rule in flags.items():
        if board.flag(key):
            rules += _disjoint_groups(board, regions) if key == "disjointgroups" else [rule]
    rules += [*_cell_rules(grid), *_fortresses(board)]
    readers = readers | {"regionsumline": (partial(_region_sums, regions), "lines")}
    for key, (read, fields) in readers.items():
        for entry in board.entries(key):
            entry.allow_only({*fields.split(), *_LOOKS})
            rules += islice(read(entry), MAX_RULES + 1)
            if len(rules) > MAX_RULES:
                board.refuse(f"the puzzle has more than the limit of {MAX_RULES:,} rules")
    rules += _negatives(board)
    givens = "".join(cell.given() for cell in grid)
    puzzle = Puzzle(givens, rules, size=side, regions=regions, title=board.text("title") or None)
    author, prose = note(board, "author", "author"), note(board, "ruleset", "rules")
    return with_about(puzzle, author, prose, _solution(board)), count_unread(board, grid)


def _solution(board: JsonObject) -> Sequence[object]:
    if isinstance(board.fields.get("solution"), list | dict):
        return list(board.fields["solution"])
    text = note(board, "solution", "solution")
    return text.split(",") if "," in text else text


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


def _regions(board: JsonObject, grid: list[JsonObject]) -> str | None:
    """Returns the regions' labels, or None for the usual boxes.

    A cell has a `region` only if that differs from its box. A `region` of null means that it is in none.
    """
    usual = conventions.default_regions(board.side)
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


def _disjoint_groups(board: JsonObject, regions: str | None) -> list[Any]:
    """Reads disjoint groups, which go by the place in a region. Our rule of that name goes by the boxes."""
    # Version 0.2 wrote this key for our rule on a jigsaw too, and said so in the prose.
    if regions is None or f": {DisjointGroups.sentence}" in board.text("ruleset"):
        return [DisjointGroups()]
    if "." in regions:
        board.refuse("disjointgroups needs every cell to be in a region")
    groups: dict[int, list[Cell]] = {}
    for index, label in enumerate(regions):
        groups.setdefault(regions.count(label, 0, index), []).append(divmod(index, board.side))
    return [{"type": "all-different", "cells": cells} for cells in groups.values()]


def _cell_rules(grid: list[JsonObject]) -> Rules:
    for index, cell in enumerate(grid):
        if not cell.fields:
            continue  # most cells are empty
        if (digits := cell.digits("givenPencilMarks")) and cell.given() == ".":
            yield {"type": "candidates", "cells": [divmod(index, cell.side)], "digits": sorted(set(digits))}
        if parity := cell.text("parity").lower():  # early versions of f-puzzles kept it in the cell
            if parity not in ("odd", "even"):
                cell.refuse(f"parity must be Odd or Even, not {shown(parity)}")
            yield {"type": parity, "cells": [divmod(index, cell.side)]}


def _fortresses(board: JsonObject) -> Rules:
    pairs: list[tuple[Cell, Cell]] = []
    for key, order in (("maximum", 1), ("minimum", -1)):
        for entry in board.entries(key):
            entry.allow_only({"cell", *_LOOKS})
        marked = {entry.cell() for entry in board.entries(key)}
        pairs += [pair[::order] for pair in conventions.fortress_pairs(marked, board.side)]  # type: ignore[misc]
    return ({"type": "greater-than", "cells": pair} for pair in dict.fromkeys(pairs))


def _negatives(board: JsonObject) -> Rules:
    """Reads the negative constraints. A dot of either colour exempts its cells from both Kropki ones."""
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
    elif white and any(board.items(key) for key in ("difference", "ratio")):
        yield {"type": "kropki-negative", "colors": white}
    elif white:
        yield {"type": "non-consecutive"}


def _cage(entry: JsonObject) -> Rules:
    if not is_metadata(entry):
        total = entry.number()
        yield {"type": "cage", "cells": entry.cells()} | ({"sum": total} if total else {})


def _set(kind: str, field: str, entry: JsonObject) -> Rules:
    yield {"type": kind, "cells": entry.cells(), **_value(field, entry)}


def _value(field: str, entry: JsonObject) -> dict[str, int]:
    """Returns the entry's number as a field of the rule. If it is blank, the rule's default applies."""
    number = entry.number() if field else None
    return {} if number is None else {field: number}


def _parity(kind: str, entry: JsonObject) -> Rules:
    yield {"type": kind, "cells": [entry.cell()]}


def _lines(kind: str, field: str, entry: JsonObject) -> Rules:
    fields = _value(field, entry)
    # A click with the line tool leaves a line of one cell, which constrains nothing.
    return ({"type": kind, "cells": line, **fields} for line in entry.lines() if len(line) > 1)


def _region_sums(regions: str | None, entry: JsonObject) -> Rules:
    """Reads region-sum lines without their cells that are in no region, which add to no total."""
    for line in entry.lines():
        cells = [
            cell for cell in line if not regions or regions[cell[0] * entry.side + cell[1]] != "."
        ] or line
        if len(cells) > 1:
            yield {"type": "region-sum", "cells": cells}


def _lockout(entry: JsonObject) -> Rules:
    return (rule | {"difference": entry.side // 2} for rule in _lines("lockout", "", entry))


def _arrow(entry: JsonObject) -> Rules:
    circle = sorted(set(entry.cells()))  # a pill is read in reading order, however it was drawn
    for line in entry.lines():
        if line and line[0] not in circle:
            entry.refuse("its line does not start in its circle")
        if len(line) > 1:
            yield {"type": "arrow", "cells": line[1:], "circle": circle}


def _xv(entry: JsonObject) -> Rules:
    letter = entry.text("value").lower()
    if letter not in ("x", "v", ""):
        entry.refuse(f"value must be X or V, not {shown(entry.text('value'))}")
    if letter:
        yield {"type": letter, "cells": entry.cells()}


def _little_killer(entry: JsonObject) -> Rules:
    total = entry.number()
    if not total:  # as on a cage, 0 means that there is no total
        return
    cells = entry.cells()
    if "direction" in entry.fields or not cells:
        step = conventions.DIRECTIONS.get(entry.text("direction").upper())
        if step is None:
            entry.refuse(f"direction must be UL, UR, DL or DR, not {shown(entry.text('direction'))}")
        diagonal = conventions.ray(entry.cell(margin=1), step, entry.side)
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
    yield {"type": kind, "cells": conventions.ray(start, step, entry.side), field: number}


def _quadruple(entry: JsonObject) -> Rules:
    if digits := entry.digits("values"):
        yield {"type": "quadruple", "cells": entry.cells(), "digits": digits}


def _clone(entry: JsonObject) -> Rules:
    cells, copy = entry.cells(), entry.cells("cloneCells")
    if cells != copy:  # a new clone lies on its original until it is dragged away
        yield {"type": "clone", "cells": cells, "copy": copy}


def _box_indexer(entry: JsonObject) -> Rules:
    """Reads box indexers as Custom rules: if position p of a box holds v, then position v holds p."""
    boxes = conventions.default_regions(entry.side)
    for cell in dict.fromkeys(entry.cells()):
        own = boxes[cell[0] * entry.side + cell[1]]
        box = [divmod(index, entry.side) for index, number in enumerate(boxes) if number == own]
        for place, other in enumerate(box, 1):
            if other != cell:
                yield Custom([cell, other], partial(_points_back, box.index(cell) + 1, place))


def _points_back(place: int, other_place: int, digit: int, other_digit: int) -> bool:
    return digit != other_place or other_digit == place


# The keys whose entries have a shape of their own.
_SPECIAL: dict[str, Reader] = {
    "killercage": (_cage, "cells value"),
    "arrow": (_arrow, "cells lines"),
    "lockout": (_lockout, "lines"),
    "xv": (_xv, "cells value"),
    "littlekillersum": (_little_killer, "cell cells direction value"),
    "quadruple": (_quadruple, "cells values"),
    "clone": (_clone, "cells cloneCells"),
    "boxindexer": (_box_indexer, "cells"),
    "odd": (partial(_parity, "odd"), "cell"),
    "even": (partial(_parity, "even"), "cell"),
}


@cache
def _flags_and_readers(_types: tuple[str, ...]) -> tuple[dict[str, dict[str, str]], dict[str, Reader]]:
    """Returns the rule for each key that is true or false, and the reader for each key that is a list.

    The declared types of rule are the cache's key, since a program may declare another at any time.
    """
    classes = rules_by_key(conventions.TOOL)
    flags = {key: {"type": "diagonal", "direction": way} for way, key in conventions.DIAGONALS.items()}
    readers = {}
    for key in dict.fromkeys([*_ORDER.split(), *classes]):
        if key in _SPECIAL:
            readers[key] = _SPECIAL[key]
        elif issubclass(classes[key], CellsRule):
            readers[key] = _reader_for(classes[key])
        elif key != "diagonal":
            flags[key] = {"type": classes[key].type}
    return flags, readers


def _reader_for(cls: type[Rule]) -> Reader:
    field = cls.tool_keys[conventions.TOOL].field
    read, fields = _set, "cells"
    if issubclass(cls, LineRule):
        read, fields = _lines, "lines"
    elif issubclass(cls, OutsideRule):
        read, fields = _outside, "cell cells"
    return partial(read, cls.type, field), f"{fields} value" if field else fields
