"""Which rule a constraint comes from, and what to call it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from fastsudoku.logic.rule_words import RULE_WORDS
from fastsudoku.logic.words import listed
from fastsudoku.rules.rule import cell_name

if TYPE_CHECKING:
    from fastsudoku.geometry import Geometry
    from fastsudoku.rules import Rule

# A list of `rules.primitives.Primitives`, and an index there.
Origin = tuple[str, int]

_LISTS = ("distinct", "cages", "sums", "pairs", "automata")
_FIELD = re.compile(r"\{(\w+)\}")
_PLURALS = {"row": "rows", "column": "columns", "box": "boxes", "region": "regions"}


@lru_cache(maxsize=8)
def _sources(geometry: Any) -> tuple[dict[Origin, Rule], dict[int, list[Rule]]]:
    """The rule behind each primitive, and the rules that restrict each cell.

    Solving has no use for this, so it is found by compiling the rules again, one at a time.
    """
    from fastsudoku.rules.primitives import Primitives

    rules: dict[Origin, Rule] = {}
    restrictions: dict[int, list[Rule]] = {}
    counts = dict.fromkeys(_LISTS, 0) | {"distinct": len(_houses(geometry))}
    for rule in geometry.rules:
        own = Primitives(geometry.side, [])
        rule.compile(rule.indices(rule.cells, geometry), geometry, own)
        for name, start in counts.items():
            counts[name] += len(getattr(own, name))
            rules |= {(name, index): rule for index in range(start, counts[name])}
        for cell, digits in enumerate(own.allowed):
            if digits.bit_count() < geometry.side:
                restrictions.setdefault(cell, []).append(rule)
    return rules, restrictions


@lru_cache(maxsize=8)
def _houses(geometry: Geometry) -> list[int]:
    """The numbers of those that come first among the distinct sets: a region of one cell is none."""
    return [number for number, house in enumerate(geometry.houses) if len(house) > 1]


def rules_behind(geometry: Geometry, origin: Origin) -> list[Rule]:
    """One, unless several restrict the same cell."""
    rules, restrictions = _sources(geometry)
    return restrictions[origin[1]] if origin[0] == "allowed" else [rules[origin]]


def rule_name(rule: Rule) -> str:
    """Such as "the cage of 17 at r1c1", "the thermometer at r2c3" or "the non-consecutive rule"."""
    noun, meaning = RULE_WORDS.get(rule.type, (f"{rule.type} rule", None))  # a user's own subclass
    total = None if meaning else vars(rule).get("sum")
    _, at, place = rule.describe().partition(" at ")
    return f"the {noun}{'' if total is None else f' of {total}'}{at}{place}"


def rule_meaning(rule: Rule) -> str:
    """Its name, and in brackets what it asks for."""

    def field(match: re.Match[str]) -> str:
        value = getattr(rule, match[1])
        items = value if isinstance(value, tuple) else [value]
        words = (cell_name(item) if isinstance(item, tuple) else str(item) for item in items)
        return listed(words, "or" if rule.type in ("candidates", "kropki-negative") else "and")

    _, meaning = RULE_WORDS.get(rule.type, (None, None))
    return rule_name(rule) + (f" ({_FIELD.sub(field, meaning)})" if meaning else "")


def house_name(geometry: Any, origin: Origin) -> str:
    kind, index = origin
    if kind == "distinct" and index < len(_houses(geometry)):
        return str(geometry.house_name(_houses(geometry)[index]))
    [rule] = rules_behind(geometry, origin)
    if rule.type == "diagonal":
        return "the main diagonal" if vars(rule)["direction"] == "main" else "the anti-diagonal"
    if rule.cells or kind != "distinct":
        return rule_name(rule)
    cells = geometry.primitives.distinct[index]
    return f"{rule_name(rule)} from {geometry.cell_name(min(cells))} to {geometry.cell_name(max(cells))}"


def area_name(geometry: Geometry, origins: list[Origin]) -> str:
    """Houses of one kind: "row 4", "boxes 2 and 5", "columns 1 to 3"."""
    kinds, numbers = zip(*(house_name(geometry, origin).split(" ", 1) for origin in origins), strict=True)
    if len(numbers) == 1:
        return f"{kinds[0]} {numbers[0]}"
    return f"{_PLURALS[kinds[0]]} {numbers[0]} {'and' if len(numbers) == 2 else 'to'} {numbers[-1]}"
