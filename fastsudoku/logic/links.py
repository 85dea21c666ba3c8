"""A chain's links as data."""

from __future__ import annotations

from typing import NamedTuple

from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.findings import BY_LEMMA, CELL_GROUPS, Finding

Candidate = tuple[int, int, int]  # the row and the column, from 0, and the digit


class Link(NamedTuple):
    """If strong, the source is false and so the target is true. If weak, the reverse."""

    source: Candidate
    target: Candidate
    strong: bool


def located(candidate: int) -> Candidate:
    return candidate // 81, candidate // 9 % 9, candidate % 9 + 1


def _members(group: int) -> list[int]:
    if group >= CELL_GROUPS:
        return [9 * (group - CELL_GROUPS) + digit for digit in range(9)]
    house, digit = divmod(group, 9)
    return [9 * cell + digit for cell in CLASSIC.houses[(2 - house // 9) * 9 + house % 9]]


def links_of(found: Finding) -> tuple[Link, ...]:
    """The last option of a group has a link from each option that its branch struck. Lemmas have none."""
    links: list[Link] = []
    struck: set[int] = set()
    for candidate, holds, group, cause in found.links:
        if group is None:
            struck = set()
        elif group != BY_LEMMA:
            sources = sorted(struck.intersection(_members(group)) - {candidate}) if holds else [cause]
            links += (Link(located(source), located(candidate), holds) for source in sources)
        if not holds:
            struck.add(candidate)
    return tuple(dict.fromkeys(links))
