"""The geometry of a puzzle that has rules, irregular regions or no boxes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import MIN_SIDE, SIDES, Geometry, geometry_for
from fastsudoku.rules.parsing import MAX_RULES, RulesLike, read_rules, too_many_rules
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import MAX_SIDE, Grid, Rule, shown

_LABELS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_LARGE = 10_000  # table entries: more than most published puzzles have

_Regions = tuple[tuple[int, ...], ...]


class Variant(Geometry):
    """A geometry with rules or regions. Two with the same box, regions and rules are equal.

    The constructor compiles the rules, so a rule that does not fit the grid is refused at once.
    A grid with a prime side has no boxes, and its `box` is one row.
    """

    is_variant = True
    rules: tuple[Rule, ...]

    def __init__(self, box: tuple[int, int], rules: Iterable[Rule] = (), labels: str | None = None) -> None:
        super().__init__(*box)
        side = self.side
        self.labels = labels
        self.regions, self.region_of, self.houses, houses = _layout(box, labels)
        self.rules = tuple([rule.for_side(side) for rule in rules])
        if len(self.rules) > MAX_RULES:
            raise too_many_rules()
        self.primitives = Primitives(side, houses)
        self._compile(self.primitives)

    def _compile(self, out: Primitives) -> None:
        rules = iter(self.rules)
        try:
            for rule in rules:
                rule.compile(rule.indices(rule.cells, self), self, out)
                if out.size > _LARGE:
                    break
            else:
                return
            # The tables are growing large, and building them up to the limit can take ten seconds. So make a
            # trial run first, in which the rules that compile slowly give only a lower bound on their size.
            rest = list(rules)
            if any(rule.least_size(out.side) for rule in rest):
                trial = Primitives(out.side, [])
                trial.grow(out.size)
                for rule in rest:
                    if size := rule.least_size(out.side):
                        trial.grow(size)
                    else:
                        rule.compile(rule.indices(rule.cells, self), self, trial)
            for rule in rest:
                rule.compile(rule.indices(rule.cells, self), self, out)
        except OverflowError as error:
            raise MalformedPuzzleError(f"{rule.describe()}: {error}") from None

    @cached_property
    def cells_by_class(self) -> dict[type[Rule], set[bytes]]:
        """For each class of rule, the cells of each of its rules, as sorted indices."""
        found: dict[type[Rule], set[bytes]] = {}
        for rule in self.rules:
            found.setdefault(type(rule), set()).add(bytes(sorted(rule.indices(rule.cells, self))))
        return found

    def __repr__(self) -> str:
        return f"Variant({self.box}, {self.rules}, {self.labels!r})"

    def __reduce__(self) -> tuple[object, tuple[Any, ...]]:
        return _cached, (self.box, self.rules, self.labels)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variant) and self._key == other._key

    def __hash__(self) -> int:
        return self._hash

    @property
    def _key(self) -> tuple[object, ...]:
        return self.box, self.region_of, self.rules

    @cached_property
    def _hash(self) -> int:
        return hash(self._key)

    def house_name(self, house: int) -> str:
        if self.labels is None or house < 2 * self.side:
            return super().house_name(house)
        return f"region {self.labels[self.houses[house][0]]}"

    def broken_rule(self, cells: bytes | bytearray) -> Rule | None:
        """Returns the first rule that a full grid breaks, or None. Every cell must hold a valid digit."""
        grid = Grid(self, cells)
        return next((rule for rule in self.rules if not rule.holds(grid.read(rule.cells), grid)), None)

    def is_solution(self, cells: bytes | bytearray) -> bool:
        return super().is_solution(cells) and self.broken_rule(cells) is None


@lru_cache(maxsize=16)
def _cached(box: tuple[int, int], rules: tuple[Rule, ...], labels: str | None) -> Variant:
    """Shares a Variant, so that the chunks of a batch compile their rules once. Pickles name this."""
    return Variant(box, rules, labels)


@lru_cache(maxsize=64)
def _layout(
    box: tuple[int, int], labels: str | None
) -> tuple[_Regions, tuple[int | None, ...], _Regions, list[bytes]]:
    """Returns the regions, each cell's region, the houses, and the houses of two cells or more as bytes."""
    plain = Geometry(*box)
    if labels is not None:
        members: dict[str, list[int]] = {}
        for cell, label in enumerate(labels):
            members.setdefault(label, []).append(cell)
        plain.regions = tuple(tuple(cells) for label, cells in members.items() if label != ".")
    elif 1 in box:
        plain.regions = ()
    return (
        plain.regions,
        plain.region_of,
        plain.houses,
        [bytes(house) for house in plain.houses if len(house) > 1],
    )


def make_geometry(
    side: int, rules: RulesLike = None, regions: object = None, box: tuple[int, int] | None = None
) -> Geometry:
    """Returns a Variant, or a plain Geometry if the arguments describe a classic puzzle."""
    read = read_rules(rules)
    if side in SIDES and not read and regions is None:
        return geometry_for(side, box)
    _check_side(side)
    box = geometry_for(side, box).box if box is not None or side in SIDES else (1, side)
    labels = None if regions is None else _read_labels(regions, side)
    if labels is not None and _layout(box, labels)[0] == _layout(box, None)[0]:
        labels = None
    return Variant(box, read, labels) if read or labels or 1 in box else geometry_for(side, box)


def with_rules(geometry: Geometry, rules: RulesLike) -> Geometry:
    """Returns the geometry with these rules added after its own, leaving out any that it already has."""
    read = read_rules(rules)
    if not read:
        return geometry
    _check_side(geometry.side)
    known = set(geometry.rules)
    added = [rule for each in read if (rule := each.for_side(geometry.side)) not in known]
    return _cached(geometry.box, (*geometry.rules, *added), geometry.labels)


def _check_side(side: int) -> None:
    if not MIN_SIDE <= side <= MAX_SIDE:
        raise MalformedPuzzleError(
            f"the size of a variant must be from {MIN_SIDE} to {MAX_SIDE}, not {shown(side)}"
        )


def _read_labels(regions: Any, side: int) -> str:
    """Converts `regions` to a character for each cell. It is a string or a list, flat or by rows."""
    if hasattr(regions, "tolist"):
        regions = regions.tolist()
    if isinstance(regions, list | tuple) and len(regions) == side:
        regions = [
            label for row in regions for label in (row if isinstance(row, str | list | tuple) else [row])
        ]
    if isinstance(regions, str):
        regions = "".join(regions.split())
    elif not isinstance(regions, list | tuple):
        raise MalformedPuzzleError(f"regions must be a label for each cell, not {shown(regions)}")
    if len(regions) != side * side:
        raise MalformedPuzzleError(f"regions has {len(regions)} labels, expected {side * side}")
    if not isinstance(regions, str):
        for cell, label in enumerate(regions):
            if not isinstance(label, str | int | None):
                place = f"r{cell // side + 1}c{cell % side + 1}"
                raise MalformedPuzzleError(f"regions: {shown(label)} at {place} is not a label")
    counts = Counter(regions)
    for label, count in counts.items():
        if count > side and label not in (".", None):
            raise MalformedPuzzleError(
                f"region {shown(label)} has {count} cells, but there are only {side} digits"
            )
    if isinstance(regions, str):
        return regions
    spare = iter(_LABELS + "".join(map(chr, range(0x100, 0x200))))
    characters = {label: "." if label in (".", None) else next(spare) for label in counts}
    return "".join(map(characters.__getitem__, regions))
