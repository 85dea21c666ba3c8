"""Words each of Sudoku Explainer's patterns as the reason in "Technique: reason, so conclusion".

A technique's function has the name of its `Technique` in lower case. It takes a finding, and every cell's
candidates before the step as bit masks.
"""

from __future__ import annotations

from collections.abc import Sequence

from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.classic.findings import Finding, cell_names, digit_names, house_names, statement
from fastsudoku.logic.classic.techniques import Technique
from fastsudoku.logic.words import listed

Masks = Sequence[int]

# The types of unique rectangle, numbered as in `FsRectangleType`.
_TYPE_1, _TYPE_2, _TYPE_3_NAKED, _TYPE_3_HIDDEN, _TYPE_4 = range(5)


def digits_in(mask: int) -> list[int]:
    return [digit for digit in range(9) if mask >> digit & 1]


def with_candidates(cell: int, candidates: Masks) -> str:
    """Names a cell with its candidates: "r1c2 (3 or 7)"."""
    return f"{CLASSIC.cell_name(cell)} ({digit_names(digits_in(candidates[cell]), 'or')})"


def _placed(found: Finding) -> tuple[int, int]:
    """Returns the cell and the digit that the step places."""
    assert found.placement is not None
    return divmod(found.placement, 9)


def full_house(found: Finding, candidates: Masks) -> str:
    return f"{cell_names(found.cells)} is the last empty cell in {house_names(found.houses)}"


def hidden_single(found: Finding, candidates: Masks) -> str:
    return f"{_placed(found)[1] + 1} has only one place left in {house_names(found.houses)}"


def naked_single(found: Finding, candidates: Masks) -> str:
    return f"every other digit is ruled out of {cell_names(found.cells)}"


def intersection(found: Finding, candidates: Masks) -> str:
    return (
        f"in {house_names(found.houses)}, {digit_names(found.digits)} can go only in "
        f"{cell_names(found.cells, 'or')}, "
        f"which keeps it out of the rest of {house_names(found.cover_houses)}"
    )


def direct_intersection(found: Finding, candidates: Masks) -> str:
    row, column = divmod(_placed(found)[0], 9)
    parallel_house = (row // 3 * 3 + column // 3, 9 + column, 18 + row)[found.houses[0] // 9]
    return (
        f"{intersection(found, candidates)} and leaves it only one place in {house_names([parallel_house])}"
    )


def hidden_set(found: Finding, candidates: Masks) -> str:
    return (
        f"in {house_names(found.houses)}, the digits {digit_names(found.digits)} can go only in "
        f"{cell_names(found.cells)}, which leaves no room for other digits in those cells"
    )


def direct_hidden_set(found: Finding, candidates: Masks) -> str:
    return f"{hidden_set(found, candidates)} and only one place for {_placed(found)[1] + 1}"


def naked_set(found: Finding, candidates: Masks) -> str:
    return (
        f"{cell_names(found.cells)} can hold only {digit_names(found.digits)}, "
        f"which keeps those digits out of the rest of {house_names(found.houses)}"
    )


def fish(found: Finding, candidates: Masks) -> str:
    cover = house_names(found.cover_houses)
    return (
        f"in {house_names(found.houses)}, {digit_names(found.digits)} can go only in {cover} "
        f"({cell_names(found.cells)}), which keeps it out of the rest of those {cover.split()[0]}"
    )


def _wing(found: Finding, candidates: Masks) -> str:
    pivot, *wings = (with_candidates(cell, candidates) for cell in found.cells)
    holders = "the three" if found.technique == Technique.XYZ_WING else "those two"
    digit = digit_names(found.digits)
    return f"{pivot} sees {listed(wings)}, and whichever digit it takes, one of {holders} is {digit}"


def _aligned_set(found: Finding, candidates: Masks) -> str:
    cells = listed(with_candidates(cell, candidates) for cell in found.cells)
    seen = listed(with_candidates(cell, candidates) for cell in found.helpers)
    every, others = ("both", "cell of the pair") if len(found.cells) == 2 else ("all", "two of the triplet")
    can_repeat = len(found.cells) > 2 or found.cells[1] in CLASSIC.peers[found.cells[0]]
    return (
        f"{cells} {every} see {seen}, and if {listed(map(statement, found.eliminations), 'or')}, "
        f"every choice for the other {others} would {'repeat a digit in a house or ' * can_repeat}"
        "leave a cell that they see without a candidate"
    )


def _use_of_extras(found: Finding, extras: list[int]) -> str:
    """Says what follows from one of the `extras`, the candidates outside a deadly pattern, being true."""
    forced = listed(map(statement, extras), "or")
    if found.rectangle_type in (_TYPE_1, _TYPE_2):
        return forced
    exits = cell_names(dict.fromkeys(extra // 9 for extra in extras))
    house, digits = house_names(found.houses), digit_names(found.helper_digits)
    if found.rectangle_type == _TYPE_4:
        return f"{forced}, while the other of {exits} is {digits}, which has no other place in {house}"
    if found.rectangle_type == _TYPE_3_NAKED:
        return f"{forced}, and that cell and {cell_names(found.helpers)} use up {digits} in {house}"
    return f"{forced}, which in {house} forces {digits} to fill {cell_names(found.helpers)}"


def unique_loop(found: Finding, candidates: Masks) -> str:
    extras = [
        9 * c + digit
        for c in sorted(found.cells)
        for digit in digits_in(candidates[c])
        if digit not in found.digits
    ]
    return (
        f"if {cell_names(sorted(found.cells))} held only {digit_names(found.digits)}, "
        f"swapping the two digits would give a second solution; therefore {_use_of_extras(found, extras)}"
    )


def bug(found: Finding, candidates: Masks) -> str:
    extras = [link[0] for link in found.links]
    without = listed(f"the {extra % 9 + 1} in {CLASSIC.cell_name(extra // 9)}" for extra in extras)
    return (
        f"without {without}, every empty cell would have two candidates and every digit two places "
        f"in a house, and such a grid never has exactly one solution; "
        f"therefore {_use_of_extras(found, extras)}"
    )


def guess(found: Finding, candidates: Masks) -> str:
    cell, digit = _placed(found)
    return f"no technique applies; by trial, only {digit + 1} works in {with_candidates(cell, candidates)}"


xy_wing = xyz_wing = _wing
unique_rectangle = unique_loop
aligned_pair = aligned_triplet = _aligned_set
