"""Turns the items of an ISS string into a puzzle, with the meanings that ISS's solver gives them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations, groupby, product
from math import dist
from typing import Any

from fastsudoku import rules
from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import PRIME_SIDES
from fastsudoku.notation.forms.iss import syntax
from fastsudoku.notation.symbols import default_notation
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.rules.dots import EdgeRule
from fastsudoku.rules.outside import OutsideRule
from fastsudoku.rules.parsing import MAX_RULES, too_many_rules
from fastsudoku.rules.rule import Cell, CellsRule, Rule, rules_by_key, shown
from fastsudoku.rules.variant import make_geometry


def read(text: str) -> Puzzle:
    """Reads a string or an address. Refuses a type that fastsudoku has no rule for, by its name."""
    items = syntax.parse(text)
    board = _Board(_side_of([item.arguments for item in items if item.type == "Shape"]))
    for item in items:
        try:
            board.add(item.type, item.arguments)
        except MalformedPuzzleError as error:
            raise MalformedPuzzleError(f"the ISS string's {item.type[:40]}: {error}") from None
        if len(board.rules) + len(board.pieces) > MAX_RULES:
            raise too_many_rules()
    return board.puzzle()


def _side_of(shapes: list[list[str]]) -> int:
    if len(shapes) > 1:
        raise MalformedPuzzleError("the ISS string has more than one Shape, and each is a puzzle of its own")
    shape = "~".join(shapes[0]) if shapes and shapes[0] else "9x9"
    square = re.fullmatch(r"([4-9]|1[0-6])x\1(?:~(?:1-)?\1)?(?:~~?Sudoku)?", shape)
    if not square:
        raise MalformedPuzzleError(
            f"the ISS string's Shape: {shown(shape)} is not a Sudoku of N×N cells and the digits 1 to N, "
            "with N from 4 to 16"
        )
    return int(square[1])


def _number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise MalformedPuzzleError(f"{shown(text)} is not a whole number")
    return int(text)


def _require(condition: object, reason: str) -> None:
    if not condition:
        raise MalformedPuzzleError(reason)


def _sum(cells: list[Cell], total: int, weights: list[str]) -> Rule:
    """Returns the rule for a total, in which a cell counts each time that it is listed."""
    _require(len(weights) == len(cells), "it needs a coefficient for each cell")
    merged = dict.fromkeys(cells, 0)
    for cell, weight in zip(cells, weights, strict=True):
        merged[cell] += _number(weight)
    return rules.Sum(list(merged), total, list(merged.values()))


class _Board:
    """One puzzle, as it is built up item by item."""

    def __init__(self, side: int) -> None:
        self.side, self.has_boxes = side, side not in PRIME_SIDES
        self.classes: dict[str, Any] = rules_by_key("iss")
        self.ids = {syntax.cell_id(cell).lower(): cell for cell in product(range(side), range(side))}
        self.allowed: dict[Cell, set[int]] = {}
        self.pieces: list[list[Cell]] = []
        self.rules: list[Rule] = []
        self.clues: dict[object, Rule] = {}  # by type and place: ISS keeps only the last clue in a place

    def cells(self, names: list[str]) -> list[Cell]:
        for name in names:
            if name.lower() not in self.ids:
                raise MalformedPuzzleError(f"{shown(name)} is not a cell of the grid")
        return [self.ids[name.lower()] for name in names]

    def add(self, kind: str, arguments: list[str]) -> None:
        first, *rest = arguments or [""]
        _require(self.side == 9 or kind not in syntax.ONLY_9X9, "ISS defines it only at 9×9")
        if kind == "Given":
            for name, *values in (argument.split("_") for argument in arguments):
                digits, (cell,) = set(map(_number, values)), self.cells([name])
                _require(all(1 <= digit <= self.side for digit in digits), f"{name}'s digit is out of range")
                self.allowed[cell] = digits & self.allowed.get(cell, digits)
        elif kind == "NoBoxes":
            _require(not arguments, "it takes no arguments")
            self.has_boxes = False
        elif kind == "RegionSize":
            _require(arguments == [str(self.side)], f"each region must have {self.side} cells")
        elif kind == "Jigsaw":
            self._add_pieces(rest[0] if len(rest) == 1 else "~".join(arguments))  # old ones name the shape
        elif kind == "Quad":
            ((row, column),) = self.cells([first])
            square = [(row + down, column + across) for down in (0, 1) for across in (0, 1)]
            self.clues[kind, square[0]] = rules.Quadruple(square, list(map(_number, rest)))
        elif kind == "LittleKiller" or issubclass(self.classes.get(kind, Rule), OutsideRule):
            self._add_clues(kind, first, rest)
        elif kind != "Shape":
            self.rules += self._rules(kind, arguments)

    def _add_pieces(self, layout: str) -> None:
        _require(len(layout) == self.side**2, f"it has {len(layout)} labels, expected {self.side**2}")
        pieces: dict[str, list[Cell]] = {}
        for index, label in enumerate(layout):
            pieces.setdefault(label, []).append(divmod(index, self.side))
        whole = [piece for piece in pieces.values() if len(piece) == self.side]
        # One label of another size marks the cells that are in no region.
        _require(len(pieces) - len(whole) <= 1, f"each region must have {self.side} cells")
        self.pieces += whole

    def _add_clues(self, kind: str, first: str, rest: list[str]) -> None:
        """Adds `total~line`, or `line~clue~clue`, which has a clue for each end and may leave either out."""
        has_one_end = kind in ("LittleKiller", "Sandwich")
        _require(1 <= len(rest) <= 2 - has_one_end, "it needs a line and its clue")
        name, values = (rest[0], [_number(first)]) if has_one_end else (first, rest)
        line = syntax.clue_lines(self.side).get(name, ())
        _require(line, f"{shown(name)} is not the place of a clue")
        for value, step in zip(values, (1, -1), strict=False):
            if value != "":
                self.clues[kind, name, step] = self.classes[kind](line[::step], _number(str(value)))

    def _rules(self, kind: str, arguments: list[str]) -> Iterator[Rule]:
        cls, (first, *rest) = self.classes.get(kind), arguments or [""]
        if kind == "PillArrow":
            _require(first in ("2", "3"), "a pill has 2 or 3 cells")
            pill, shaft = sorted(self.cells(rest[: int(first)])), self.cells(rest[int(first) :])
            _require(syntax.is_pill(pill), "the cells of its pill must be adjacent")
            yield rules.Arrow(shaft, pill)
            if self.side > 9:
                yield rules.Candidates(pill[1:], range(1, 10))
        elif cls is None:
            raise MalformedPuzzleError("fastsudoku has no such rule")
        elif kind == "Arrow":
            yield cls(self.cells(rest), self.cells([first]))
        elif kind == "Diagonal":
            directions = [name for name, number in syntax.DIAGONALS.items() if arguments == [number]]
            _require(directions, "its direction must be 1 or -1")
            yield cls(directions[0])
        elif kind == "Indexing":
            _require(first in ("R", "C"), "it must start with R or C")
            yield (rules.RowIndex if first == "R" else rules.ColumnIndex)(self.cells(rest))
        elif kind == "SameValues":
            count, cells = _number(first), self.cells(rest)
            _require(0 < count <= len(cells) and len(cells) % count == 0, "its sets must be of one size")
            size = len(cells) // count
            yield cls([cells[start : start + size] for start in range(0, len(cells), size)])
        elif kind == "EqualSum":
            yield cls([self.cells(group.split("~")) for group in "~".join(arguments).split("~-~")])
        elif kind == "Sum":
            total, _, weights = first.partition("_=_")
            yield _sum(self.cells(rest), _number(total), weights.split("_") if weights else ["1"] * len(rest))
        elif kind == "Cage":
            cells, cage_total = self.cells(rest), _number(first or "0") or None
            has_repeats = len(set(cells)) < len(cells)
            yield cls(list(dict.fromkeys(cells)), None if has_repeats else cage_total)
            if has_repeats and cage_total:
                yield _sum(cells, cage_total, ["1"] * len(cells))
        elif kind == "Whisper" and first.lower() in self.ids:  # old strings leave out the difference
            yield cls(self.cells(arguments), 5)
        elif issubclass(cls, EdgeRule):
            touching = combinations(dict.fromkeys(self.cells(arguments)), 2)
            pairs = [pair for pair in touching if dist(*pair) == 1]
            _require(pairs, "it has no two adjacent cells")
            yield from map(cls, pairs)
        elif cls.tool_keys["iss"].field:
            _require(kind != "Lunchbox" or len(rest) > 1, "it needs at least 2 cells")
            _require(kind != "Lockout" or _number(first), "its ends must differ by at least 1")
            yield cls(self.cells(rest), _number(first))
        elif issubclass(cls, CellsRule):
            cells = self.cells(arguments)
            _require(kind != "Renban" or len(set(cells)) == len(cells), "it has a cell twice")
            yield cls(list(dict.fromkeys(cells)) if kind == "AllDifferent" else cells)
        else:
            _require(not arguments, "it takes no arguments")
            yield cls()

    def puzzle(self) -> Puzzle:
        side, found = self.side, [*self.rules, *self.clues.values()]
        grid, regions = list(self.ids.values()), None
        if not self.has_boxes:
            labels = {cell: number for number, piece in enumerate(self.pieces) for cell in piece}
            regions = list(map(labels.get, grid))
        if regions is None or len(labels) < side * len(self.pieces):  # the pieces overlap boxes or each other
            found += map(rules.AllDifferent, self.pieces)
        region_of = dict(zip(grid, make_geometry(side, None, regions).region_of, strict=True))
        for index, rule in enumerate(found):
            # ISS does not join the two ends of a closed line, as our rule does.
            if isinstance(rule, rules.RegionSum) and rule.cells[0] == rule.cells[-1]:
                found[index] = rules.EqualSums([list(run) for _, run in groupby(rule.cells, region_of.get)])
        givens = {cell: min(digits) for cell, digits in self.allowed.items() if len(digits) == 1}
        found += [rules.Candidates([at], sorted(self.allowed[at])) for at in self.allowed if at not in givens]
        geometry = make_geometry(side, found, regions)
        return new_puzzle(geometry, bytes(givens.get(cell, 0) for cell in grid), default_notation(geometry))
