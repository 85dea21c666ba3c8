"""Finds the rule that a primitive was compiled from, and names it for an explanation."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from fastsudoku.geometry import Geometry
from fastsudoku.logic.words import listed
from fastsudoku.rules import Diagonal, Rule
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import cell_name

# Identifies a primitive: the name of a list in `rules.primitives.Primitives`, and an index into that list.
Origin = tuple[str, int]

_LISTS = ("distinct", "cages", "sums", "pairs", "automata")
_PLURALS = {"row": "rows", "column": "columns", "box": "boxes", "region": "regions"}


@lru_cache(maxsize=8)
def _sources(geometry: Any) -> tuple[dict[Origin, Rule], dict[int, list[Rule]]]:
    """Returns the rule behind each primitive, and the rules that restrict each cell's digits.

    Solving does not need this, so it is not recorded then. The rules are compiled again, one at a time.
    """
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
    """Returns the numbers of the houses that start `Primitives.distinct`: all but regions of one cell."""
    return [number for number, house in enumerate(geometry.houses) if len(house) > 1]


def rules_behind(geometry: Geometry, origin: Origin) -> list[Rule]:
    """Returns the rule behind a primitive, or all the rules that restrict a cell's digits."""
    rules, restrictions = _sources(geometry)
    return restrictions[origin[1]] if origin[0] == "allowed" else [rules[origin]]


def rule_name(rule: Rule) -> str:
    """Names a rule: "the cage of 17 at r1c1", "the thermometer at r2c3" or "the non-consecutive rule"."""
    display = rule.display
    noun = display.noun or display.name.lower() + (" line" if display.line else "")
    total = vars(rule).get("sum") if display.meaning == "" else None
    _, at, place = rule.describe().partition(" at ")
    return f"the {noun}{'' if total is None else f' of {total}'}{at}{place}"


def rule_meaning(rule: Rule, side: int) -> str:
    """Names a rule, and adds in brackets what it means, with the values of its fields filled in."""
    display = rule.display_for(side)
    if display.meaning == "":
        return rule_name(rule)
    template = display.meaning or display.sentence
    fields = {name: _field_words(value) for name, value in vars(rule).items() if f"{{{name}}}" in template}
    look = "the line" if display.line else display.looks[0]
    meaning = template.format_map(fields | {"n": side, "look": look})
    return f"{rule_name(rule)} ({meaning[:1].lower()}{meaning[1:].removesuffix('.')})"


def _field_words(value: Any) -> str:
    items = value if isinstance(value, tuple) else [value]
    words = [cell_name(item) if isinstance(item, tuple) else str(item) for item in items]
    return listed(words or ["nothing"])


def house_name(geometry: Any, origin: Origin) -> str:
    kind, index = origin
    if kind == "distinct" and index < len(_houses(geometry)):
        return str(geometry.house_name(_houses(geometry)[index]))
    [rule] = rules_behind(geometry, origin)
    if isinstance(rule, Diagonal):
        return "the main diagonal" if rule.direction == "main" else "the anti-diagonal"
    if rule.cells or kind != "distinct":
        return rule_name(rule)
    cells = geometry.primitives.distinct[index]
    return f"{rule_name(rule)} from {geometry.cell_name(min(cells))} to {geometry.cell_name(max(cells))}"


def area_name(geometry: Geometry, origins: list[Origin]) -> str:
    """Names houses of one kind together: "row 4", "boxes 2 and 5" or "columns 1 to 3"."""
    kinds, numbers = zip(*(house_name(geometry, origin).split(" ", 1) for origin in origins), strict=True)
    if len(numbers) == 1:
        return f"{kinds[0]} {numbers[0]}"
    return f"{_PLURALS[kinds[0]]} {numbers[0]} {'and' if len(numbers) == 2 else 'to'} {numbers[-1]}"
