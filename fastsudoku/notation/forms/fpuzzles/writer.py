"""Writing f-puzzles JSON that reads back as a puzzle with the same solutions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from math import dist
from typing import TYPE_CHECKING, Any, NoReturn

from fastsudoku.errors import OptionError
from fastsudoku.notation.forms.fpuzzles import keys
from fastsudoku.notation.forms.fpuzzles.cosmetics import USUAL_RULES
from fastsudoku.notation.forms.fpuzzles.json_object import MAX_NUMBER
from fastsudoku.notation.forms.fpuzzles.keys import Cell
from fastsudoku.notation.forms.fpuzzles.reader import read_board
from fastsudoku.rules.display import line_style, rule_sentences
from fastsudoku.rules.rule import MAX_SIDE

if TYPE_CHECKING:
    from fastsudoku.puzzle import Puzzle

_LINE_KEYS = {kind: key for key, kind in keys.LINES.items()}
_SET_KEYS = {kind: key for key, kind in keys.SETS.items()}
_DOT_KEYS = {kind: (key, field) for key, (kind, field) in keys.DOTS.items()}
_OUTSIDE_KEYS = {kind: (key, field) for key, (kind, field) in keys.OUTSIDE.items()}
_DIRECTIONS = {step: name for name, step in keys.DIRECTIONS.items()}
# Only a userscript draws these keys, so each gets a drawing too, under the name that the script knows.
_TAGS = {
    "slowthermometer": "Slow Thermometer",
    "renban": "Renban",
    "whispers": "German Whispers",
    "regionsumline": "Region Sum Line",
    "entropicline": "Entropic Line",
    "modularline": "Modular Line",
    "nabner": "Nabner",
    "doublearrow": "Double Arrow",
    "zipperline": "Zipper Line",
    "rowindexer": "Row Indexer",
    "columnindexer": "Column Indexer",
    "xsum": "X Sum",
    "skyscraper": "Skyscraper",
}
_FRAMES = {"xsum": "◯", "skyscraper": "▯"}
_INDEX_COLOURS = {"column-index": "#C77C7C", "row-index": "#7CC77C"}
_BLACK, _WHITE, _SLATE = "#000000", "#FFFFFF", "#9DB4D6"


def write_fpuzzles(puzzle: Puzzle) -> dict[str, Any]:
    side = puzzle.geometry.side
    if side > MAX_SIDE:
        raise OptionError(f"f-puzzles holds grids up to {MAX_SIDE}×{MAX_SIDE}, not {side}×{side}")
    board = _Board(puzzle)
    for rule in puzzle.rules:
        board.add(rule)
    board.add_fortresses()
    board.add_negatives()
    data = {"size": side, "grid": board.grid(), **board.flags, **board.lists}
    # The words are for the rules as the link has them, where a window has become an extra region.
    sentences = rule_sentences(read_board(data)[0].rules, side, in_colour=True)
    about = {"title": puzzle.title} if puzzle.title else {}
    return {"size": side, **about, "ruleset": "\n".join([USUAL_RULES, *sentences]), **data}


def _name(cell: Cell) -> str:
    return f"R{cell[0] + 1}C{cell[1] + 1}"


def _names(cells: Iterable[Cell]) -> list[str]:
    return list(map(_name, cells))


def _refuse(rule: Any, why: str = "") -> NoReturn:
    raise OptionError(f"an f-puzzles link cannot hold the {rule.describe()}{why}: use the JSON form")


class _Board:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.side = puzzle, puzzle.geometry.side
        self.flags: dict[str, bool] = {}
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.allowed = list(puzzle.allowed())

    def of_type(self, *kinds: str) -> list[Any]:
        return [rule for rule in self.puzzle.rules if rule.type in kinds]

    def add(self, rule: Any) -> None:
        kind, cells, lists = rule.type, _names(rule.cells), self.lists
        least = 1 if kind == "cage" else 0  # a cage's total of 0 is read as none
        for field, number in vars(rule).items():
            if type(number) is int and not least <= number <= MAX_NUMBER:
                _refuse(rule, f", whose {field} is out of range")
        if kind in ("diagonal", "anti-knight", "anti-king", "disjoint-groups"):
            self._add_flag(rule)
        elif kind in _LINE_KEYS:
            self._add_line(rule)
        elif kind in _OUTSIDE_KEYS or kind == "little-killer":
            self._add_outside_clue(rule)
        elif kind in _SET_KEYS:
            lists[_SET_KEYS[kind]].append({"cells": cells})
            self._draw("cage", _SET_KEYS[kind], cells=cells, outlineC=_INDEX_COLOURS.get(kind), fontC=_BLACK)
        elif kind in _DOT_KEYS:
            key, field = _DOT_KEYS[kind]
            number = rule.to_dict().get(field)
            lists[key].append({"cells": cells} | ({} if number is None else {"value": str(number)}))
        elif kind == "windoku":
            for window in rule.houses(self.puzzle.geometry):
                lists["extraregion"].append({"cells": _names(divmod(cell, self.side) for cell in window)})
        elif kind == "cage":
            lists["killercage"].append({"cells": cells} | ({"value": str(rule.sum)} if rule.sum else {}))
        elif kind in ("x", "v"):
            lists["xv"].append({"cells": cells, "value": kind.upper()})
        elif kind in ("odd", "even"):
            lists[kind] += [{"cell": cell} for cell in cells]
        elif kind == "quadruple":
            if not all(1 <= digit <= self.side for digit in rule.digits):
                _refuse(rule, ", whose digits are out of range")
            lists[kind].append({"cells": cells, "values": list(rule.digits)})
        elif kind == "clone":
            lists[kind].append({"cells": cells, "cloneCells": _names(rule.copy)})
        elif kind == "arrow":
            if list(rule.circle) != sorted(rule.circle):
                _refuse(rule, ", whose pill is not in reading order")
            start = min(rule.circle, key=lambda cell: dist(cell, rule.cells[0]))
            lists[kind].append({"lines": [[_name(start), *cells]], "cells": _names(rule.circle)})
        elif kind == "candidates":
            mask = sum(1 << digit - 1 for digit in range(1, self.side + 1) if digit in rule.digits)
            for row, column in rule.cells:
                self.allowed[row * self.side + column] &= mask
        elif kind not in ("greater-than", "non-consecutive", "kropki-negative", "xv-negative"):
            _refuse(rule)

    def _draw(self, shape: str, key: str, **fields: Any) -> None:
        if key in _TAGS:
            self.lists[shape].append({**fields, "fromConstraint": _TAGS[key]})

    def _add_flag(self, rule: Any) -> None:
        height, width = self.puzzle.geometry.box
        if rule.type == "disjoint-groups" and keys.default_regions(self.side)[height * self.side] != height:
            _refuse(rule, f" of {height}×{width} boxes")
        self.flags |= {key: True for key, form in keys.FLAGS.items() if form == rule.to_dict()}

    def _add_line(self, rule: Any) -> None:
        if rule.type == "modular" and rule.modulus != 3:
            _refuse(rule, ", whose modulus is not 3")
        key, cells, style = _LINE_KEYS[rule.type], _names(rule.cells), line_style(rule, self.side)
        value = {"value": str(rule.difference)} if rule.type == "whisper" else {}
        self.lists[key].append({"lines": [cells], **value})
        self._draw("line", key, lines=[cells], outlineC=style.colour if style else _SLATE, width=0.3)
        for end in {"slow-thermo": cells[:1], "double-arrow": [cells[0], cells[-1]]}.get(rule.type, []):
            self._draw("circle", key, cells=[end], baseC=_WHITE, outlineC=_SLATE, width=0.8, height=0.8)

    def _add_outside_clue(self, rule: Any) -> None:
        row, column = keys.outside_cell(rule.cells, self.side)
        cell = _name((row, column))
        if rule.type == "little-killer":
            direction = _DIRECTIONS[rule.cells[0][0] - row, rule.cells[0][1] - column]
            entry = {
                "cell": cell,
                "cells": _names(rule.cells),
                "direction": direction,
                "value": str(rule.sum),
            }
            self.lists["littlekillersum"].append(entry)
            return
        key, field = _OUTSIDE_KEYS[rule.type]
        value = str(getattr(rule, field))
        self.lists[key].append({"cell": cell, "value": value})
        for text, size in ((_FRAMES.get(key), 1.2), (value, 0.7)):
            self._draw("text", key, cells=[cell], value=text, fontC=_BLACK, size=size)

    def add_fortresses(self) -> None:
        """f-puzzles has no sign between two cells. What is no fortress is a thermometer of two."""
        left = {tuple(rule.cells) for rule in self.of_type("greater-than")}
        kinds = [
            (key, order, _fortress({pair[::order] for pair in left}, self.side))
            for key, order in (("maximum", 1), ("minimum", -1))
        ]
        # All the cells round a minimum can pass for a maximum, so the smaller set goes first.
        for key, order, marked in sorted(kinds, key=lambda kind: len(kind[2])):
            covered = {pair[::order] for pair in keys.fortress_pairs(marked, self.side)}
            if covered & left:
                self.lists[key] += [{"cell": _name(cell)} for cell in sorted(marked)]
                left -= covered
        for pair in sorted(left):
            self.lists["thermometer"].append({"lines": [_names(pair[::-1])]})

    def add_negatives(self) -> None:
        if self.of_type("xv-negative"):
            self.lists["negative"].append("xv")
        negatives = self.of_type("kropki-negative")
        if blacks := [rule for rule in negatives if "black" in rule.colors]:
            used = {dot.ratio for dot in self.of_type("kropki-black")} or {2}
            if {ratio for rule in blacks for ratio in rule.ratios} != used:
                _refuse(blacks[0], ", whose ratios are not those of its black dots")
            self.lists["negative"].append("ratio")
        if self.of_type("non-consecutive") or any("white" in rule.colors for rule in negatives):
            self.flags["nonconsecutive"] = True
        if self.of_type("non-consecutive"):  # in f-puzzles a dot lifts it, so it is put back there
            for dot in self.of_type(*_DOT_KEYS):
                self.lists["whispers"].append({"lines": [_names(dot.cells)], "value": "2"})

    def grid(self) -> list[list[dict[str, Any]]]:
        geometry, side, usual = self.puzzle.geometry, self.side, keys.default_regions(self.side)
        cells: list[dict[str, Any]] = [{} for _ in usual]
        for index, cell in enumerate(cells):
            digits = [digit for digit in range(1, side + 1) if self.allowed[index] >> digit - 1 & 1]
            if not digits:
                raise OptionError(
                    f"an f-puzzles link cannot hold the candidates of {geometry.cell_name(index)}, "
                    "which leave it no digit"
                )
            if self.puzzle.cells[index]:
                cell.update(value=self.puzzle.cells[index], given=True)
            elif len(digits) < side:
                cell["givenPencilMarks"] = cell["centerPencilMarks"] = digits
            if geometry.region_of[index] != usual[index]:
                cell["region"] = geometry.region_of[index]
        return [cells[start : start + side] for start in range(0, len(cells), side)]


def _fortress(pairs: set[tuple[Cell, ...]], side: int) -> set[Cell]:
    """The most cells that can be marked as greater than their unmarked neighbours, given these pairs."""
    marked = {divmod(index, side) for index in range(side * side)} - {lesser for _, lesser in pairs}
    while wrong := {pair[0] for pair in keys.fortress_pairs(marked, side) if pair not in pairs}:
        marked -= wrong
    return marked
