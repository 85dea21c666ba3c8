"""Turns SudokuMaker's constraints into rules, with the meanings that the app's own solver gives them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, pairwise, product

from fastsudoku import rules
from fastsudoku.notation.forms.conventions import fortress_pairs, ray
from fastsudoku.notation.forms.json_object import JsonObject
from fastsudoku.rules.digits import third_of
from fastsudoku.rules.lines import LineRule
from fastsudoku.rules.outside import OutsideRule
from fastsudoku.rules.parsing import MAX_RULES
from fastsudoku.rules.rule import Cell, CellsRule, Rule, rules_by_key, shown
from fastsudoku.rules.variant import make_geometry

Rules = Iterator[Rule]
Edge = tuple[Cell, Cell]

_TOOL = "sudokumaker"  # in each rule's `tool_keys`
_NONCONSECUTIVE, _DIFFERENCE, _RATIO, _XV, _LOOK_AND_SAY = 15, 200, 201, 202, 304
_OVERRIDES = {_DIFFERENCE: "overrideNegativeRatios", _RATIO: "overrideNegativeDifferences"}
_COMMON = {"type", "name", "style", "disabled", "solverIgnored"}
_MAX_TRIALS = 1 << 22  # the most ways to fill their cells that a puzzle's Custom rules may have to try


class Constraint(JsonObject):
    """A constraint, or a clue in one. Cells, edges and corners are numbered in reading order from 0."""

    regions: Sequence[int | None] = ()

    @property
    def type(self) -> int:
        return self.needed("type")

    def needed(self, key: str) -> int:
        number = self.number(key)
        return self.refuse(f"{key} is missing") if number is None else number

    def numbers(self, key: str) -> list[int]:
        if any(type(number) is not int or number < 0 for number in self.items(key)):
            self.refuse(f"{key} must be a list of whole numbers")
        return self.items(key)

    def edge(self) -> Edge:
        """Returns the cells beside an edge. A row numbers its cells' left edges, then their lower ones."""
        row, column = divmod(self.needed("edge"), 2 * self.side)
        if column < self.side:
            return (row, column - 1), (row, column)
        return (row, column - self.side), (row + 1, column - self.side)

    def _cell(self, name: object, margin: int = 0) -> Cell:
        if type(name) is not int or not 0 <= name < self.side**2:
            self.refuse(f"{shown(name)} is not a cell of the {self.side}×{self.side} grid")
        return divmod(name, self.side)


def read_rules(board: Constraint, constraints: list[Constraint]) -> list[Rule]:
    """Returns the rules of the constraints, and refuses a type or a field that is unknown."""
    readers = {int(key): _reader_for(cls) for key, cls in rules_by_key(_TOOL).items()} | _SPECIAL
    sources = []
    for each in constraints:
        if each.type not in readers:
            name = "look-and-say cages" if each.type == _LOOK_AND_SAY else f"the type {each.type}"
            each.refuse(f"fastsudoku has no rule for {name}")
        read, fields = readers[each.type]
        each.allow_only({*fields.split(), *_COMMON})
        each.regions = board.regions
        sources.append(read(each))
    found: list[Rule] = []
    trials = 0
    for source in (*sources, _negatives(constraints)):
        for rule in source:
            found.append(rule)
            trials += board.side ** len(rule.cells) if isinstance(rule, rules.Custom) else 0
            if len(found) > MAX_RULES or trials > _MAX_TRIALS:
                board.refuse(f"the rules are over the limit of {MAX_RULES:,}, or their tables are too large")
    return found


def _reader_for(cls: type[Rule]) -> tuple[Callable[[Constraint], Iterable[Rule]], str]:
    """Returns what reads a rule that has a key in its class, and the fields that its constraint has."""
    if issubclass(cls, LineRule):
        return partial(_lines, cls), "lines"
    if issubclass(cls, OutsideRule | rules.LittleKiller):
        return partial(_outside, cls), "clues"
    if issubclass(cls, CellsRule):
        return lambda each: [cls(list(dict.fromkeys(each.cells())))] if each.cells() else [], "cells"
    return lambda each: [cls()], ""


def _lines(make: Callable[..., Rule], each: Constraint, *fields: int, key: str = "lines") -> Rules:
    has_ends = make in (rules.Between, rules.DoubleArrow)  # the app ignores these with no cell in between
    return (make(line, *fields) for line in each.lines(key) if len(line) > 1 + has_ends)


def _outside(make: Callable[..., Rule], each: Constraint) -> Rules:
    """Reads clues that stand in a frame of cells around the grid. `diagonal` is the slope, -1 or 1."""
    inward = {-1: 1, each.side: -1}
    for clue in each.entries("clues"):
        row, column = (place - 1 for place in divmod(clue.needed("outerCell"), each.side + 2))
        down, right = inward.get(row, 0), inward.get(column, 0)
        slope = {"": 0, "-1": -1, "1": 1}.get(clue.text("diagonal"))
        if slope is None or not (down or right) or down * right * slope > 0:
            clue.refuse("it does not point into the grid from outside")
        if (value := clue.number()) is not None:
            yield make(ray((row, column), (down or -slope * right, right or -slope * down), each.side), value)


def _fortress(order: int, each: Constraint) -> Rules:
    return (rules.GreaterThan(pair[::order]) for pair in fortress_pairs(set(each.cells()), each.side))


def _disjoint_groups(each: Constraint) -> Rules:
    geometry = make_geometry(each.side, regions=list(each.regions))
    if len(set(map(len, geometry.regions))) != 1:
        each.refuse("disjoint groups need regions of one size")
    if geometry.labels is None:
        yield rules.DisjointGroups()
    else:
        for group in zip(*geometry.regions, strict=True):
            yield rules.AllDifferent([divmod(cell, each.side) for cell in group])


def _cages(each: Constraint) -> Rules:
    return (rules.Cage(cage.cells(), cage.number() or None) for cage in each.entries("cages") if cage.cells())


def _clones(each: Constraint) -> Rules:
    """Reads clones. Each group is a set of cells that all hold one digit."""
    return (rules.Clone([a], [b]) for group in each.lines("groups") for a, b in pairwise(group))


def _quadruples(each: Constraint) -> Rules:
    for clue in each.entries("clues"):
        row, column = divmod(clue.needed("corner"), each.side + 1)
        if digits := clue.digits("digits"):
            yield rules.Quadruple(list(product((row - 1, row), (column - 1, column))), digits)


def _arrows(each: Constraint) -> Rules:
    for bulb in each.entries("bulbsWithArrows"):
        circle = sorted(bulb.cells("bulbCells"))  # a pill is read in reading order, however it was drawn
        yield from (rules.Arrow(line[1:], circle) for line in bulb.lines("arrows") if len(line) > 1)


def _joined(lines: Iterable[Sequence[Cell]]) -> list[list[Cell]]:
    """Merges the lines that share a cell, and returns the cells of each network."""
    network_of: dict[Cell, tuple[Cell, ...]] = {}
    for line in lines:
        if line and any(network_of.get(cell, ()) is not network_of.get(line[0]) for cell in line):
            met = [other for cell in dict.fromkeys(line) for other in network_of.get(cell, [cell])]
            network_of |= dict.fromkeys(met, tuple(dict.fromkeys(met)))
    return [list(network) for network in dict.fromkeys(network_of.values())]


def _region_sums(each: Constraint) -> Rules:
    """Reads region sum lines, which may branch. With `singleRegionTotals`, visits to a region add up."""
    region = {divmod(cell, each.side): number for cell, number in enumerate(each.regions)}
    if set(region.values()) == {None}:
        each.refuse("a region sum line needs regions")
    lines = each.lines()
    steps = {(a, b) for line in lines for a, b in pairwise(line) if region[a] == region[b]}
    for cells in _joined(lines):
        links = combinations(cells, 2) if each.flag("singleRegionTotals") else steps
        inside = [(a, b) for a, b in links if region[a] == region[b] and a in cells]
        groups = _joined([*([cell] for cell in cells), *inside])
        visits = 1 + sum(region[a] != region[b] for a, b in pairwise(cells))
        is_line = [line for line in lines if line and line[0] in cells] == [cells] and visits == len(groups)
        if len(groups) > 1:
            is_plain = is_line and None not in map(region.get, cells)
            yield rules.RegionSum(cells) if is_plain else rules.EqualSums(sorted(map(sorted, groups)))


def _sequences(each: Constraint) -> Rules:
    for line in each.lines():
        for start in range(len(line) - 2):
            yield rules.Custom(line[start : start + 3], lambda a, b, c: b - a == c - b)


def _groups(each: Constraint) -> list[int]:
    """Returns the group of each digit from 1 up, or -1 for none. A group is a mask, with bit d for d."""
    masks = each.numbers("groups")
    found = [[mask for mask in masks if mask >> digit & 1] for digit in range(1, each.side + 1)]
    order = list(dict.fromkeys(mask for own in found for mask in own))
    if max(map(len, found)) > 1 or not 1 < len(order) == len(masks):
        each.refuse("groups must be two or more sets of digits that do not overlap")
    return [order.index(own[0]) if own else -1 for own in found]


def _is_thirds(groups: list[int]) -> bool:
    return groups == [third_of(digit, len(groups)) for digit in range(1, len(groups) + 1)]


def _spread(groups: list[int], *digits: int) -> bool:
    """Returns whether the digits come from as many groups as they can."""
    return len({groups[digit - 1] for digit in digits} - {-1}) == min(len(digits), max(groups) + 1)


def _entropy_lines(each: Constraint) -> Rules:
    groups = _groups(each) if each.lines() else [0]
    count = max(groups) + 1
    if _is_thirds(groups):
        yield from _lines(rules.Entropic, each)
    elif count > 1 and groups == [place % count for place in range(each.side)]:
        yield from _lines(rules.Modular, each, count)
    else:
        for line, gap in product(each.lines(), range(1, count)):
            yield from (
                rules.Custom(pair, partial(_spread, groups)) for pair in zip(line, line[gap:], strict=False)
            )


def _global_entropy(each: Constraint) -> Rules:
    if _is_thirds(groups := _groups(each)):
        yield rules.GlobalEntropy()
    else:
        allows = cache(partial(_spread, groups))  # every square asks about the same digits
        for rows, columns in product(pairwise(range(each.side)), repeat=2):
            yield rules.Custom(list(product(rows, columns)), allows)


def _marks(each: Constraint) -> Rules:
    for clue in each.entries("clues"):
        value = clue.number()
        if each.type != _XV:
            dot = rules.KropkiWhite if each.type == _DIFFERENCE else rules.KropkiBlack
            yield dot(clue.edge()) if value is None else dot(clue.edge(), value)
        elif value in (5, 10):
            yield (rules.X if value == 10 else rules.V)(clue.edge())
        else:
            clue.refuse(f"value must be 5 or 10, not {value}")


def _negatives(constraints: list[Constraint]) -> Rules:
    """Reads the negative constraints. Ours exempt every marked edge, so Custom rules cover the others."""
    marks = {
        (each.type, clue.edge(), clue.number(), each.flag(_OVERRIDES.get(each.type, "")))
        for each in constraints
        if each.type in (_DIFFERENCE, _RATIO, _XV)
        for clue in each.entries("clues")
    }
    for each in constraints:
        kind, values = (
            (_DIFFERENCE, {1}) if each.type == _NONCONSECUTIVE else (each.type, set(each.numbers("negative")))
        )
        if not values:
            continue
        edges = {edge for mark, edge, _, _ in marks if (mark == _XV) == (kind == _XV)}
        exempt = {clue.edge() for clue in each.entries("clues")}
        for mark, edge, value, overrides in marks:
            if (mark, kind) == (_RATIO, _DIFFERENCE):  # only if the dot allows a banned difference
                ratio = value or 2
                overrides &= any(low * (ratio - 1) in values for low in range(1, each.side // ratio + 1))
            elif mark == kind == _DIFFERENCE:
                overrides = value in (1, None) and 1 in values
            elif (mark, kind) != (_DIFFERENCE, _RATIO):
                continue
            if overrides:
                exempt.add(edge)
        if kind == _RATIO:
            yield rules.KropkiNegative("black", sorted(values))
        elif (kind, values) == (_XV, {5, 10}):
            yield rules.XVNegative()
        elif (kind, values) == (_DIFFERENCE, {1}):
            yield rules.KropkiNegative("white") if exempt else rules.NonConsecutive()
            edges = edges if exempt else set()
        else:
            edges = {((row, a), (row, b)) for row in range(each.side) for a, b in pairwise(range(each.side))}
            edges |= {(a[::-1], b[::-1]) for a, b in edges}
        yield from (rules.Custom(edge, partial(_avoids, kind, values)) for edge in sorted(edges - exempt))


def _avoids(kind: int, values: set[int], a: int, b: int) -> bool:
    return {_DIFFERENCE: abs(a - b), _RATIO: max(a, b) / min(a, b), _XV: a + b}[kind] not in values


# The types that match no single rule of ours, each with its reader and its fields.
_SPECIAL: dict[int, tuple[Callable[[Constraint], Iterable[Rule]], str]] = {
    10: (lambda each: [rules.Diagonal("main")], ""),
    11: (lambda each: [rules.Diagonal("anti")], ""),
    14: (_disjoint_groups, ""),
    _NONCONSECUTIVE: (lambda each: [], ""),  # read by _negatives
    16: (_global_entropy, "groups"),
    102: (partial(_fortress, 1), "cells"),
    103: (partial(_fortress, -1), "cells"),
    _DIFFERENCE: (_marks, "clues negative overrideNegativeRatios"),
    _RATIO: (_marks, "clues negative overrideNegativeDifferences"),
    _XV: (_marks, "clues negative"),
    300: (
        lambda each: _lines(
            rules.SlowThermo if each.flag("slow") else rules.Thermo, each, key="thermometers"
        ),
        "thermometers slow",
    ),
    301: (_cages, "cages"),
    302: (_clones, "groups"),
    303: (_quadruples, "clues"),
    400: (lambda each: map(rules.Renban, _joined(each.lines())), "lines"),
    401: (lambda each: _lines(rules.Whisper, each, each.needed("minDifference")), "lines minDifference"),
    404: (_region_sums, "lines singleRegionTotals"),
    405: (_sequences, "lines"),
    406: (_entropy_lines, "lines groups"),
    407: (lambda each: _lines(rules.Lockout, each, each.side // 2), "lines"),
    408: (_arrows, "bulbsWithArrows"),
}
