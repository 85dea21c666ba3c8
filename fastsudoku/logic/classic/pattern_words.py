"""Why each pattern works, as a clause that "so ..." can follow."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.classic.findings import Finding, cell_names, digit_names, house_names, statement
from fastsudoku.logic.classic.techniques import Technique
from fastsudoku.logic.words import listed

Marks = Sequence[int]

# `FsRectangleType`
_TYPE_1, _TYPE_2, _TYPE_3_NAKED, _TYPE_3_HIDDEN, _TYPE_4 = range(5)


def digits_in(marks: int) -> list[int]:
    return [digit for digit in range(9) if marks >> digit & 1]


def with_candidates(cell: int, marks: Marks) -> str:
    return f"{CLASSIC.cell_name(cell)} ({digit_names(digits_in(marks[cell]), 'or')})"


def _placed(found: Finding) -> tuple[int, int]:
    """The cell and the digit."""
    assert found.placement is not None
    return divmod(found.placement, 9)


def _full_house(found: Finding, marks: Marks) -> str:
    return f"{cell_names(found.cells)} is the last empty cell in {house_names(found.houses)}"


def _hidden_single(found: Finding, marks: Marks) -> str:
    return f"{_placed(found)[1] + 1} has only one place left in {house_names(found.houses)}"


def _naked_single(found: Finding, marks: Marks) -> str:
    return f"every other digit is ruled out of {cell_names(found.cells)}"


def _intersection(found: Finding, marks: Marks) -> str:
    return (
        f"in {house_names(found.houses)}, {digit_names(found.digits)} can go only in "
        f"{cell_names(found.cells, 'or')}, "
        f"which keeps it out of the rest of {house_names(found.cover_houses)}"
    )


def _direct_intersection(found: Finding, marks: Marks) -> str:
    row, column = divmod(_placed(found)[0], 9)
    parallel_house = (row // 3 * 3 + column // 3, 9 + column, 18 + row)[found.houses[0] // 9]
    return f"{_intersection(found, marks)} and leaves it one place in {house_names([parallel_house])}"


def _hidden_set(found: Finding, marks: Marks) -> str:
    return (
        f"in {house_names(found.houses)}, the digits {digit_names(found.digits)} can go only in "
        f"{cell_names(found.cells)}, and fill them"
    )


def _direct_hidden_set(found: Finding, marks: Marks) -> str:
    return f"{_hidden_set(found, marks)}, which leaves {_placed(found)[1] + 1} one place there"


def _naked_set(found: Finding, marks: Marks) -> str:
    return (
        f"{cell_names(found.cells)} can hold only {digit_names(found.digits)}, "
        f"which keeps those digits out of the rest of {house_names(found.houses)}"
    )


def _fish(found: Finding, marks: Marks) -> str:
    cover = house_names(found.cover_houses)
    return (
        f"in {house_names(found.houses)}, {digit_names(found.digits)} can go only in {cover} "
        f"({cell_names(found.cells)}), which keeps it out of the rest of those {cover.split()[0]}"
    )


def _wing(found: Finding, marks: Marks) -> str:
    pivot, *wings = (with_candidates(cell, marks) for cell in found.cells)
    holders = "the three" if found.technique == Technique.XYZ_WING else "those two"
    digit = digit_names(found.digits)
    return f"{pivot} sees {listed(wings)}, and whichever digit it takes, one of {holders} is {digit}"


def _aligned_pair(found: Finding, marks: Marks) -> str:
    pair = listed(with_candidates(cell, marks) for cell in found.cells)
    witnesses = listed(with_candidates(cell, marks) for cell in found.helpers)
    losers = listed(map(statement, found.eliminations), "or")
    first, second = found.cells
    clash = "repeat the digit or " if second in CLASSIC.peers[first] else ""
    return (
        f"{pair} both see {witnesses}, and if {losers}, every choice for the other cell "
        f"would {clash}leave one of those with nothing"
    )


def _aligned_triplet(found: Finding, marks: Marks) -> str:
    triplet = listed(with_candidates(cell, marks) for cell in found.cells)
    witnesses = listed(with_candidates(cell, marks) for cell in found.helpers)
    losers = listed(map(statement, found.eliminations), "or")
    return (
        f"{triplet} all see {witnesses}, and if {losers}, every choice for the other two "
        "would repeat a digit in a house or leave one of those with nothing"
    )


def _use_of_extras(found: Finding, extras: list[int]) -> str:
    """What follows from one of the `extras` being true."""
    forced = listed(map(statement, extras), "or")
    if found.rectangle_type in (_TYPE_1, _TYPE_2):
        return forced
    exits = cell_names(dict.fromkeys(extra // 9 for extra in extras))
    house, digits = house_names(found.houses), digit_names(found.helper_digits)
    if found.rectangle_type == _TYPE_4:
        return f"{forced}, while the other of {exits} is {digits}, which has no other place in {house}"
    if found.rectangle_type == _TYPE_3_NAKED:
        return f"{forced}, and with {cell_names(found.helpers)} that cell uses up {digits} in {house}"
    return (
        f"{forced}, which leaves {digits} so few places in {house} that they fill {cell_names(found.helpers)}"
    )


def _unique_loop(found: Finding, marks: Marks) -> str:
    extras = [
        9 * c + digit
        for c in sorted(found.cells)
        for digit in digits_in(marks[c])
        if digit not in found.digits
    ]
    return (
        f"if {cell_names(sorted(found.cells))} held only {digit_names(found.digits)}, "
        f"the two could be swapped for a second solution; therefore {_use_of_extras(found, extras)}"
    )


def _bug(found: Finding, marks: Marks) -> str:
    extras = [link[0] for link in found.links]
    without = listed(f"the {extra % 9 + 1} in {CLASSIC.cell_name(extra // 9)}" for extra in extras)
    return (
        f"without {without}, every empty cell would have two candidates and every digit two places "
        f"in a house, which never has just one solution; therefore {_use_of_extras(found, extras)}"
    )


def _guess(found: Finding, marks: Marks) -> str:
    cell, digit = _placed(found)
    return f"no technique applies; by trial, only {digit + 1} works in {with_candidates(cell, marks)}"


REASONS: dict[int, Callable[[Finding, Marks], str]] = {
    Technique.FULL_HOUSE: _full_house,
    Technique.HIDDEN_SINGLE: _hidden_single,
    Technique.NAKED_SINGLE: _naked_single,
    Technique.DIRECT_INTERSECTION: _direct_intersection,
    Technique.INTERSECTION: _intersection,
    Technique.DIRECT_HIDDEN_SET: _direct_hidden_set,
    Technique.HIDDEN_SET: _hidden_set,
    Technique.NAKED_SET: _naked_set,
    Technique.FISH: _fish,
    Technique.XY_WING: _wing,
    Technique.XYZ_WING: _wing,
    Technique.UNIQUE_RECTANGLE: _unique_loop,
    Technique.UNIQUE_LOOP: _unique_loop,
    Technique.BUG: _bug,
    Technique.ALIGNED_PAIR: _aligned_pair,
    Technique.ALIGNED_TRIPLET: _aligned_triplet,
    Technique.GUESS: _guess,
}
