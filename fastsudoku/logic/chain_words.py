"""A chain's links, as a clause that "so ..." can follow."""

from __future__ import annotations

from itertools import pairwise

from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.findings import CELL_GROUPS, Finding, Link, cell_names, claim, digit_names, unit_names
from fastsudoku.logic.scale import Technique

_CYCLES = (Technique.X_CYCLE, Technique.Y_CYCLE, Technique.CYCLE)


def _consequence(link: Link, previous: Link) -> str:
    """A link, with its reason unless that is the link before it."""
    candidate, holds, group, cause = link
    assert group is not None
    if holds and group >= CELL_GROUPS:
        return f"{claim(candidate)} (its last candidate)"
    if holds:
        return f"{claim(candidate)} (the last place in {unit_names([group // 9])})"
    if previous[:2] == (cause, True):
        return claim(candidate, False)
    return f"{claim(candidate, False)} (as {claim(cause)})"


def _branch(links: list[Link]) -> str:
    assumption = f"if {claim(*links[0][:2])}"
    if len(links) == 1:
        return f"{assumption}, there is nothing to show"
    is_straight = all(link[3] == previous[0] for previous, link in pairwise(links))
    return f"{assumption}, then {(' -> ' if is_straight else ', ').join(map(_consequence, links[1:], links))}"


def _branches(links: list[Link]) -> list[list[Link]]:
    starts = [index for index, link in enumerate(links) if link[2] is None]
    return [links[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _cases(group: int | None, assumed: list[int]) -> str:
    if group is None:
        return f"either {claim(assumed[0])} or it is not"
    if group >= CELL_GROUPS:
        return f"{CLASSIC.cell_name(group - CELL_GROUPS)} is {digit_names((c % 9 for c in assumed), 'or')}"
    places = cell_names((candidate // 9 for candidate in assumed), "or")
    return f"in {unit_names([group // 9])}, {group % 9 + 1} goes in {places}"


def chain_reason(found: Finding) -> str:
    branches = _branches(found.links)
    told = "; ".join(map(_branch, branches))
    if len(branches) > 1:
        return f"{_cases(found.group, [links[0][0] for links in branches])}; {told}; every case ends the same"
    if found.technique in _CYCLES:
        return f"{told}; the loop closes, which makes all these statements true or all of them false"
    last, holds, _, _ = found.links[-1]
    return f'{told}, which contradicts "{claim(last, not holds)}"'
