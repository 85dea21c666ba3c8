"""A choice between rules, which compiles to one automaton with a path for each alternative."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import MAX_EDGES, Automaton, unroll
from fastsudoku.rules.digits import bit, digits_of, span
from fastsudoku.rules.parsing import RulesLike, read_rules
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import MAX_CELLS, Cell, Grid, Rule

MAX_DEPTH = 8
MAX_MEMBERS = 1024  # the rules in one choice, including those in nested choices


class AnyOf(Rule, type="any-of"):
    """A choice of `alternatives`, of which at least one holds. Each is a rule, or a list that must all hold.

    Args:
        *alternatives: Each is anything that `rules=` takes, including another `AnyOf`.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.AnyOf(rules.Cage("r1c1 r1c2", 17), rules.Cage("r1c1 r1c2", 12))))[:2]
        '39'
    """

    sentence = "At least one of the alternatives that are listed holds."
    noun = "choice of rules"
    meaning = "One of its alternatives holds."
    caption = "Choice of rules at {cells}"
    alternatives: tuple[tuple[Rule, ...], ...] = ()

    def __init__(self, *alternatives: RulesLike) -> None:
        if not alternatives or any(one is None for one in alternatives):
            self._refuse("it needs alternatives, each a rule or a list of rules")
        self._check_size(alternatives)  # before reading, which recurses
        read = tuple(map(read_rules, alternatives))
        self._check_size(read)
        self.__dict__["alternatives"] = read

    def _check_size(self, level: Any) -> None:
        """Refuses alternatives, as rules or in the JSON form, that are too many or are nested too deeply."""
        count = 0
        for _ in range(MAX_DEPTH):
            below: list[Any] = []
            for alternative in level:
                members = alternative if isinstance(alternative, list | tuple) else [alternative]
                if (count := count + max(len(members), 1)) > MAX_MEMBERS:
                    self._refuse(f"it has over {MAX_MEMBERS:,} rules")
                for member in members:
                    fields = member if isinstance(member, dict) else getattr(member, "__dict__", {})
                    if isinstance(nested := fields.get("alternatives"), list | tuple):
                        below += nested[: MAX_MEMBERS + 1]
            level = below
        if level:
            self._refuse(f"choices are nested more than {MAX_DEPTH} deep")

    @property
    def cells(self) -> tuple[Cell, ...]:  # type: ignore[override]
        """The cells that the alternatives name, each once."""
        found: list[Cell] = []
        for rule in (rule for rules in self.alternatives for rule in rules):
            fields = vars(rule)
            for cells in (
                fields.get("circle", ()),
                rule.cells,
                fields.get("copy", ()),
                *fields.get("groups", ()),
            ):
                found += cells
        return tuple(dict.fromkeys(found))

    @property
    def depends_on(self) -> tuple[type[Rule], ...]:  # type: ignore[override]
        """The classes of rule that any of the alternatives depends on."""
        return tuple(kind for rules in self.alternatives for rule in rules for kind in rule.depends_on)

    def for_side(self, side: int) -> Rule:
        return AnyOf(*[[rule.for_side(side) for rule in rules] for rules in self.alternatives])

    def to_dict(self) -> dict[str, Any]:
        forms = [[rule.to_dict() for rule in rules] for rules in self.alternatives]
        return {"type": self.type, "alternatives": forms}

    def __repr__(self) -> str:
        return f"AnyOf({', '.join(repr(list(rules)) for rules in self.alternatives)})"

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return any(
            all(rule.holds(grid.read(rule.cells), grid) for rule in rules) for rules in self.alternatives
        )

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        """Adds an automaton that picks an alternative, and runs its primitives one after another.

        A path passes over the cells that its alternative does not need. A cell is read again if a primitive
        needs it after it has gone by. So the sizes of the primitives add up, and never multiply.
        """
        order, everything, size = list(cells), span(1, out.side), 0
        paths: list[tuple[list[int], dict[int, dict[int, list[tuple[int, int]]]]]] = []
        for rules in self.alternatives:
            own = Primitives(out.side, [])
            for rule in rules:
                rule.compile(rule.indices(rule.cells, geometry), geometry, own)
            if not all(own.allowed):
                continue
            order += [
                cell for cell, mask in enumerate(own.allowed) if mask != everything and cell not in order
            ]
            layers: dict[int, dict[int, list[tuple[int, int]]]] = {}  # by place in the order, then by state
            place = -1
            for read, automaton in _as_automata(own, order):
                if not automaton.size:
                    break
                if (size := size + automaton.size) > MAX_EDGES:
                    raise OverflowError(f"its table is too large: over {MAX_EDGES:,} entries")
                for cell, edges in zip(read, automaton.layers, strict=True):
                    order += [] if cell in order[place + 1 :] else [cell]
                    place = order.index(cell, place + 1)
                    for source, target, digits in edges:
                        layers.setdefault(place, {}).setdefault(source, []).append((digits, target))
                if len(order) > MAX_CELLS:
                    raise OverflowError(f"its alternatives read over {MAX_CELLS:,} cells, counting repeats")
            else:
                paths.append((own.allowed, layers))

        def moves(state: tuple[int, int, int]) -> Iterator[tuple[int, tuple[int, int, int]]]:
            place, chosen, inner = state
            for path in [chosen] if place else range(len(paths)):
                allowed, layers = paths[path]
                for digits, target in layers[place][inner] if place in layers else [(everything, inner)]:
                    yield digits & allowed[order[place]], (place + 1, path, target)

        order = order or [0]
        out.add_automaton(bytes(order), unroll(len(order), (0, 0, 0), moves, lambda state: True))


def _as_automata(parts: Primitives, order: list[int]) -> Iterator[tuple[bytes, Automaton]]:
    """Converts primitives to automata, which read their cells in `order` where they have the choice."""

    def rank(cell: int) -> int:
        return order.index(cell) if cell in order else len(order) + cell

    def unplaced(sets: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        return [(bit(digit), (rest ^ bit(digit),)) for rest in sets for digit in digits_of(rest)]

    yield from parts.automata
    for cells, sets, _ in parts.cages:
        yield bytes(sorted(cells, key=rank)), unroll(len(cells), sets, unplaced, (0,).__eq__)
    for cells in parts.distinct:
        yield bytes(sorted(cells, key=rank)), _distinct(parts.side, len(cells))
    for cells, weights, total in parts.sums:
        terms = sorted(zip(cells, weights, strict=True), key=lambda term: rank(term[0]))
        yield bytes(cell for cell, _ in terms), _sum(parts.side, [weight for _, weight in terms], total)
    for first, second, table in parts.pairs:
        rows = [(bit(digit), mask) for digit, mask in enumerate(table, 1) if mask]
        if rank(first) > rank(second):
            first, second, rows = second, first, [row[::-1] for row in rows]
        layers = (
            [(0, n, row[0]) for n, row in enumerate(rows)],
            [(n, 0, row[1]) for n, row in enumerate(rows)],
        )
        yield bytes([first, second]), Automaton(tuple(map(tuple, layers)), 2 * len(rows))


@lru_cache(maxsize=16)
def _distinct(side: int, length: int) -> Automaton:
    """Builds the automaton for digits that differ. A state is the digits that are still free."""
    return unroll(
        length, span(1, side), lambda free: [(bit(d), free ^ bit(d)) for d in digits_of(free)], lambda _: True
    )


def _sum(side: int, weights: list[int], total: int) -> Automaton:
    """Builds the automaton for a weighted sum. A state is the position, and the total that is lacking."""

    def moves(state: tuple[int, int]) -> list[tuple[int, tuple[int, int]]]:
        place, lacking = state
        return [(bit(digit), (place + 1, lacking - digit * weights[place])) for digit in range(1, side + 1)]

    return unroll(len(weights), (0, total), moves, lambda state: state[1] == 0)
