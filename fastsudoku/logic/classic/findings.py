"""A step as the engine reports it, and the words for its parts. See csrc/logic/classic/logic.h."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.words import listed

CELL_GROUPS = 243
BY_LEMMA = -2

# The candidate, whether it is true, the group that makes it so (None for an assumption), and its cause.
# Where the group is BY_LEMMA, the cause is an index into the step's `lemmas`.
Link = tuple[int, bool, int | None, int]


class Finding(NamedTuple):
    """`FsStep`, or `FsLemma`. Digits count from 0."""

    technique: int
    score: int
    placement: int | None
    eliminations: list[int]
    cells: list[int]
    digits: list[int]
    houses: list[int]
    cover_houses: list[int]
    group: int | None
    links: list[Link]
    rectangle_type: int = 0
    helpers: Sequence[int] = ()
    helper_digits: Sequence[int] = ()
    parts: Sequence[tuple[int, list[int]]] = ()  # `FsPart`s
    lemmas: Sequence[Finding] = ()  # a step has those of every depth


def finding_of(fields: dict[str, Any]) -> Finding:
    """From what `Solver.take_step` returns."""
    return Finding(**{**fields, "lemmas": [Finding(**lemma) for lemma in fields["lemmas"]]})


def cell_names(cells: Iterable[int], conjunction: str = "and") -> str:
    return listed(map(CLASSIC.cell_name, cells), conjunction)


def digit_names(digits: Iterable[int], conjunction: str = "and") -> str:
    return listed((str(digit + 1) for digit in digits), conjunction)


def house_names(houses: list[int]) -> str:
    """Houses of one kind: "row 4", "columns 2 and 7"."""
    kind = (("box", "boxes"), ("column", "columns"), ("row", "rows"))[houses[0] // 9][len(houses) > 1]
    return f"{kind} {listed(str(house % 9 + 1) for house in houses)}"


def statement(candidate: int, holds: bool = True) -> str:
    return f"{CLASSIC.cell_name(candidate // 9)} is {'' if holds else 'not '}{candidate % 9 + 1}"
