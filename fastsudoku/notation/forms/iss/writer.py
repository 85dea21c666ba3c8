"""Writes an ISS string that has the same solutions, in ISS and when it is read back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NoReturn

from fastsudoku.errors import OptionError
from fastsudoku.geometry import SIDES, Geometry, geometry_for
from fastsudoku.notation.forms.iss import syntax
from fastsudoku.rules.digits import digits_of, mask_of, span
from fastsudoku.rules.outside import OutsideRule
from fastsudoku.rules.rule import MAX_SIDE, Cell

if TYPE_CHECKING:
    from fastsudoku.puzzle import Puzzle

_MAX_WEIGHTED_TOTAL = 32_000  # No sum with coefficients can reach more.
# The fields that ISS's rule lacks, and the values that they must therefore have.
_FIXED: dict[str, dict[str, list[object]]] = {
    "kropki-white": {"difference": [1]},
    "kropki-black": {"ratio": [2]},
    "kropki-negative": {"colors": [("white", "black"), ("black", "white")], "ratios": [(2,)]},
}


def write(puzzle: Puzzle) -> str:
    """Writes a string that starts with its Shape. Raises OptionError for a rule that ISS cannot hold."""
    geometry, side = puzzle.geometry, puzzle.size
    if side > MAX_SIDE:
        raise OptionError(f"an ISS string holds grids up to {MAX_SIDE}×{MAX_SIDE}, not {side}×{side}")
    items, allowed = [f".Shape~{side}x{side}", *_regions(geometry)], list(puzzle.allowed())
    clues: dict[object, object] = {}
    rule: Any
    for rule in puzzle.rules:
        if rule.type in ("odd", "even", "candidates"):
            mask = mask_of(digit for digit in range(1, side + 1) if rule.holds([digit], None))
            for index in rule.indices(rule.cells, geometry):
                allowed[index] &= mask
            continue
        items += _items(rule, geometry)
        if isinstance(rule, OutsideRule) or rule.type in ("quadruple", "little-killer"):
            has_two_ends = rule.type not in ("quadruple", "little-killer", "sandwich")
            place = rule.type, rule.cells if has_two_ends else frozenset(rule.cells)
            if clues.setdefault(place, items[-1]) != items[-1]:
                _refuse(rule, ", which is in the same place as another")
    givens = [
        "_".join([syntax.cell_id(divmod(index, side)), *map(str, digits_of(mask))])
        for index, mask in enumerate(allowed)
        if mask != span(1, side)
    ]
    return "".join(items) + (_item("", *givens) if givens else "")


def _item(name: str, *arguments: object, cells: Iterable[Cell] = ()) -> str:
    return "." + "~".join([name, *map(str, arguments), *map(syntax.cell_id, cells)])


def _all_different(house: Iterable[int], side: int) -> str:
    return _item("AllDifferent", cells=[divmod(index, side) for index in house])


def _refuse(rule: Any, why: str = "") -> NoReturn:
    raise OptionError(f"an ISS string cannot hold the {rule.describe()}{why}: use the JSON form")


def _regions(geometry: Geometry) -> Iterator[str]:
    side = geometry.side
    if side in SIDES and geometry.regions == geometry_for(side).regions:
        return
    yield ".NoBoxes"
    if whole := [region for region in geometry.regions if len(region) == side]:
        labels = {cell: syntax.FIGURES[number] for number, region in enumerate(whole) for cell in region}
        yield _item("Jigsaw", "".join(labels.get(cell, "0") for cell in range(side * side)))
    yield from (_all_different(region, side) for region in geometry.regions if len(region) < side)


def _items(rule: Any, geometry: Geometry) -> Iterator[str]:
    kind, key, cells, side = rule.type, rule.tool_keys.get("iss"), rule.cells, geometry.side
    if kind == "clone":
        yield from (_item("SameValues", 2, cells=pair) for pair in zip(cells, rule.copy, strict=True))
        return
    if key is None:
        _refuse(rule)
    name, number = key.name, vars(rule).get(key.field)
    for field, values in _FIXED.get(kind, {}).items():
        if getattr(rule, field) not in values:
            _refuse(rule, f" with its {field}")
    if kind == "sandwich" and rule.crusts not in ((), (1, side)):
        _refuse(rule, " with its crusts")
    if name in syntax.ONLY_9X9 and side != 9:
        _refuse(rule, f" at {side}×{side}")
    least = 0 if kind in ("whisper", "sandwich", "lunchbox") else 1
    most = side if key.field in ("count", "digit") else side**3
    if kind == "sum" and rule.coefficients:
        least, most = -_MAX_WEIGHTED_TOTAL, _MAX_WEIGHTED_TOTAL
    if number is not None and not least <= number <= most:
        _refuse(rule, f", whose {key.field} is out of range")
    if kind in ("windoku", "disjoint-groups") and geometry.box != geometry_for(side).box:
        yield from (_all_different(house, side) for house in rule.houses(geometry))
    elif kind == "between" and len(cells) == 2:
        return  # it rules nothing out, and ISS fails on it
    elif kind == "lunchbox" and not 1 < len(cells) <= side:
        _refuse(rule, f", which needs 2 to {side} cells there")
    elif kind == "sum" and rule.coefficients:
        yield _item(name, "_".join(map(str, [rule.sum, "=", *rule.coefficients])), cells=cells)
    elif kind == "diagonal":
        yield _item(name, syntax.DIAGONALS[rule.direction])
    elif kind == "arrow" and len(rule.circle) > 1:
        if side > 9 or not syntax.is_pill(rule.circle):
            _refuse(rule, ", whose pill ISS would read otherwise")
        yield _item("PillArrow", len(rule.circle), cells=rule.circle + cells)
    elif kind == "arrow":
        yield _item(name, cells=rule.circle + cells)
    elif kind == "quadruple":
        if len(cells) < 4 or not rule.digits or not all(1 <= digit <= side for digit in rule.digits):
            _refuse(rule, " with these cells and digits")
        yield _item(name, syntax.cell_id(min(cells)), *rule.digits)
    elif kind == "same-digits":
        if len(set(map(len, rule.groups))) > 1:
            _refuse(rule, ", whose groups differ in size")
        yield _item(name, len(rule.groups), cells=sum(rule.groups, ()))
    elif kind == "equal-sums":
        yield _equal_sums(rule.groups)
    elif kind == "region-sum" and (cells[0] == cells[-1] or set(map(len, geometry.regions)) != {side}):
        runs = rule.runs(rule.indices(cells, geometry), geometry)
        if any(len(set(run)) < len(run) for run in runs):
            _refuse(rule, ", which has a cell twice in one region")
        yield _equal_sums([divmod(index, side) for index in run] for run in runs)
    elif isinstance(rule, OutsideRule) or kind == "little-killer":
        yield _clue(name, number, cells, side)
    elif name == "Indexing":
        yield _item(name, kind[0].upper(), cells=cells)
    elif key.field:
        yield _item(name, number or 0, cells=cells)  # a cage without a total has 0
    else:
        yield _item(name, cells=dict.fromkeys(cells) if kind == "renban" else cells)


def _equal_sums(groups: Iterable[Iterable[Cell]]) -> str:
    return _item("EqualSum", "~-~".join("~".join(map(syntax.cell_id, group)) for group in groups))


def _clue(name: str, number: object, cells: tuple[Cell, ...], side: int) -> str:
    for place, line in syntax.clue_lines(side).items():
        if cells in (line, line[::-1]):
            if name in ("LittleKiller", "Sandwich"):
                return _item(name, number, place)
            return _item(name, place, number, "") if cells == line else _item(name, place, "", number)
    return _item("Sum", number, cells=cells)  # ISS has no little killer of one corner cell
