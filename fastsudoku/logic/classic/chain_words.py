"""Words a chain as the reason in a step's sentence, "Technique: reason, so conclusion"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.classic import pattern_words
from fastsudoku.logic.classic.findings import (
    BY_LEMMA,
    CELL_GROUPS,
    Finding,
    Inference,
    cell_names,
    digit_names,
    house_names,
    statement,
)
from fastsudoku.logic.classic.techniques import Technique, technique_name
from fastsudoku.logic.words import listed

_CYCLES = (Technique.X_CYCLE, Technique.Y_CYCLE, Technique.CYCLE)


def _consequence(link: Inference, previous: Inference) -> str:
    """Words one link. Its cause is given in brackets, unless the cause is the previous link."""
    candidate, holds, group, cause = link
    assert group is not None
    if holds and group >= CELL_GROUPS:
        return f"{statement(candidate)} (its last candidate)"
    if holds:
        return f"{statement(candidate)} (the last place in {house_names([group // 9])})"
    if previous[:2] == (cause, True):
        return statement(candidate, False)
    return f"{statement(candidate, False)} (as {statement(cause)})"


def _lemma(lemma: Finding, lemmas: Sequence[Finding]) -> str:
    name = technique_name(lemma.technique, lemma.score)
    if not lemma.links:
        give_reason = getattr(pattern_words, list(Technique)[lemma.technique].name.lower())
        return f"[{name}: {give_reason(lemma, ())}]"
    placement = "" if lemma.placement is None else f", hence {statement(lemma.placement)}"
    return f"[{name}: {chain_reason(lemma, lemmas)}{placement}]"


def _consequences(links: list[Inference], lemmas: Sequence[Finding]) -> Iterator[str]:
    """Words the links after the assumption. A lemma's eliminations are listed together, before the lemma."""
    for number, run in groupby(pairwise(links), lambda pair: pair[1][3] if pair[1][2] == BY_LEMMA else None):
        if number is None:
            yield from (_consequence(link, previous) for previous, link in run)
        else:
            yield f"{listed(statement(link[0], False) for _, link in run)} {_lemma(lemmas[number], lemmas)}"


def _branch(links: list[Inference], lemmas: Sequence[Finding]) -> str:
    assumption = f"if {statement(*links[0][:2])}"
    if len(links) == 1:
        return f"{assumption}, the result follows at once"
    is_straight = all(link[2] != BY_LEMMA and link[3] == previous[0] for previous, link in pairwise(links))
    return f"{assumption}, then {(' -> ' if is_straight else ', ').join(_consequences(links, lemmas))}"


def _branches(links: list[Inference]) -> list[list[Inference]]:
    """Splits the links into branches, each of which starts with an assumption."""
    starts = [index for index, link in enumerate(links) if link[2] is None]
    return [links[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _cases(group: int | None, assumed: list[int]) -> str:
    """Says why the assumptions of the branches cover every possibility."""
    if group is None:
        return f"either {statement(assumed[0])} or it is not"
    if group >= CELL_GROUPS:
        return f"{CLASSIC.cell_name(group - CELL_GROUPS)} is {digit_names((c % 9 for c in assumed), 'or')}"
    places = cell_names((candidate // 9 for candidate in assumed), "or")
    return f"in {house_names([group // 9])}, {group % 9 + 1} goes in {places}"


def chain_reason(found: Finding, lemmas: Sequence[Finding]) -> str:
    """Words a chain, which is a step or a lemma. `lemmas` are those of the whole step."""
    branches = _branches(found.links)
    told = "; ".join(_branch(links, lemmas) for links in branches)
    if len(branches) > 1:
        cases = _cases(found.group, [links[0][0] for links in branches])
        return f"{cases}; {told}; every case has the same result"
    if found.technique in _CYCLES:
        return f"{told}; the loop closes, which means that these statements are all true or all false"
    last, holds, _, _ = found.links[-1]
    return f'{told}, which contradicts "{statement(last, not holds)}"'
