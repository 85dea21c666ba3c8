"""Words each of the players' patterns, which `techniques="all"` adds, as `pattern_words` does its own."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from fastsudoku.logic.classic.findings import Finding, cell_names, digit_names, house_names, statement
from fastsudoku.logic.classic.pattern_words import Masks, digits_in, with_candidates
from fastsudoku.logic.words import listed


def _parts(found: Finding) -> list[tuple[list[int], list[int]]]:
    """Returns the cells and the digits of each set in the pattern."""
    cells = iter(found.cells)
    return [(list(islice(cells, count)), digits) for count, digits in found.parts]


def _house_of_link(found: Finding, index: int) -> str:
    group = found.links[index][2]
    assert group is not None
    return house_names([group // 9])


def _two_arms(found: Finding, candidates: Masks) -> str:
    """Words a skyscraper or a two-string kite."""
    tip, base, other_base, other_tip = found.cells
    digit = digit_names(found.digits)
    return (
        f"{digit} goes in {cell_names([base, tip], 'or')} in {_house_of_link(found, 1)}, and in "
        f"{cell_names([other_base, other_tip], 'or')} in {_house_of_link(found, 3)}; "
        f"{cell_names([base, other_base])} see each other, "
        f"which means that {cell_names([tip, other_tip], 'or')} is {digit}"
    )


def empty_rectangle(found: Finding, candidates: Masks) -> str:
    eliminated, tip, base = (link[0] for link in found.links[:3])
    box, lines = (
        house_names(found.houses),
        listed(house_names([house]) for house in reversed(found.cover_houses)),
    )
    return (
        f"in {box}, {digit_names(found.digits)} can go only in {lines}; if {statement(eliminated)}, then "
        f"{statement(tip, False)} and {statement(base)} (the last place in {_house_of_link(found, 2)}), "
        f"which leaves {digit_names(found.digits)} no place in {box}"
    )


def colouring(found: Finding, candidates: Masks) -> str:
    first, second = (cell_names(cells) for cells, _ in _parts(found))
    digit, result = digit_names(found.digits), "a cell that sees both colours cannot hold it"
    if found.helpers:
        result = f"{cell_names(found.helpers)} have the same colour and see each other, which rules it out"
    return (
        f"in each house with only two places for {digit}, give those places opposite colours; {digit} then "
        f"fills every cell of one colour ({first}) or of the other ({second}); {result}"
    )


def _finned_fish(found: Finding, candidates: Masks) -> str:
    digit, cover = digit_names(found.digits), house_names(found.cover_houses)
    return (
        f"in {house_names(found.houses)}, {digit} can go only in {cover} ({cell_names(found.cells)}) or in "
        f"the fin at {cell_names(found.helpers)}; either the fin holds {digit}, or the fish keeps {digit} "
        f"out of the rest of those {cover.split()[0]}; "
        f"either way, a cell there that sees the whole fin is not {digit}"
    )


def w_wing(found: Finding, candidates: Masks) -> str:
    first, near, far, second = found.cells
    return (
        f"in {_house_of_link(found, 3)}, "
        f"{found.links[3][0] % 9 + 1} goes in {cell_names([near])}, which sees "
        f"{with_candidates(first, candidates)}, or in {cell_names([far])}, which sees "
        f"{with_candidates(second, candidates)}, "
        f"and either way one of those two is {digit_names(found.digits)}"
    )


def remote_pair(found: Finding, candidates: Masks) -> str:
    path = " - ".join(cell_names([cell]) for cell in found.cells)
    return (
        f"{digit_names(found.digits)} alternate along {path}, and a cell that sees one of "
        f"{cell_names(found.cells[::2], 'or')} and one of {cell_names(found.cells[1::2], 'or')} "
        "sees both digits"
    )


def xy_chain(found: Finding, candidates: Masks) -> str:
    path = " -> ".join(statement(link[0]) for link in found.links if link[1])
    ends = cell_names([found.cells[0], found.cells[-1]], "or")
    return (
        f"in a chain of cells with two candidates, if {statement(found.links[0][0], False)}, then {path}, "
        f"which means that {ends} is {digit_names(found.digits)}"
    )


def hidden_rectangle(found: Finding, candidates: Masks) -> str:
    corner, *sides, opposite = found.cells
    digit, other = digit_names(found.digits), found.eliminations[0]
    return (
        f"{digit} has two places in the row and two in the column of {cell_names([opposite])}; if "
        f"{statement(other)}, then {cell_names(sides)} are {digit} "
        f"and {with_candidates(corner, candidates)} is "
        f"{other % 9 + 1}, and swapping the two digits would give a second solution"
    )


def _set(cells: Sequence[int], candidates: Masks) -> str:
    digits = sorted({digit for cell in cells for digit in digits_in(candidates[cell])})
    return f"{cell_names(cells)} ({digit_names(digits, 'or')})"


def sue_de_coq(found: Finding, candidates: Masks) -> str:
    (core, _), (in_line, line_digits), (in_box, box_digits) = _parts(found)
    return (
        f"{_set(core, candidates)}, together with {_set(in_line, candidates)} and "
        f"{_set(in_box, candidates)}, can be filled "
        f"only by using up {digit_names(line_digits)} in {house_names(found.cover_houses)} and "
        f"{digit_names(box_digits)} in {house_names(found.houses)}"
    )


def _sets(found: Finding, candidates: Masks) -> str:
    sets = (
        f"{name} = {_set(cells, candidates)}" for name, (cells, _) in zip("ABC", _parts(found), strict=False)
    )
    return f"the sets {listed(sets)} each have one more candidate than cells"


def als_xz(found: Finding, candidates: Masks) -> str:
    commons = found.parts[0][1]
    if len(commons) > 1:
        result = "which means that each set holds one of those two, and all of its other digits"
    else:
        result = f"and the other set must then hold {digit_names(found.digits)}"
    return f"{_sets(found, candidates)}; only one of them can hold {digit_names(commons, 'or the')}, {result}"


def als_xy_wing(found: Finding, candidates: Masks) -> str:
    x, y = (digit_names(digits) for _, digits in found.parts[1:])
    return (
        f"{_sets(found, candidates)}; A holds {x}, which keeps it out of B, or {y}, which keeps it out of C, "
        f"and the set that loses a digit must then hold {digit_names(found.digits)}"
    )


skyscraper = kite = _two_arms
finned_x_wing = finned_swordfish = finned_jellyfish = _finned_fish
