"""The grammar of an ISS string, and the names that ISS gives to cells and to clues outside the grid."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple
from urllib.parse import unquote_plus

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.rules.rule import Cell, shown

FIGURES = "123456789abcdefg"  # rows and columns are numbered in base 17
DIAGONALS = {"main": "-1", "anti": "1"}
ONLY_9X9 = ("Entropic", "GlobalEntropy")
_GROUPS = ("Or", "And", "Replicate")  # each holds the items up to its End
_MAX_DEPTH = 16  # of groups inside groups


class Item(NamedTuple):
    """One `.Type~argument~argument` of a string."""

    type: str
    arguments: list[str]
    children: list[Item]


def require(condition: object, reason: str) -> None:
    if not condition:
        raise MalformedPuzzleError(reason)


def parse(text: str) -> list[Item]:
    """Splits a string, or an address that holds one, into items. Spaces and comments mean nothing."""
    text = "".join(re.sub(r"#.*", "", text).split())
    if text[:1] != "." and (query := re.search(r"[?&]q=([^&]*)", text)):
        if len(re.findall("[?&]q=", text)) > 1:
            raise MalformedPuzzleError("the text has more than one link, and each is a puzzle of its own")
        text = "".join(re.sub(r"#.*", "", unquote_plus(query[1])).split())
    before, *parts = text.split(".")
    if before or not parts:
        raise MalformedPuzzleError(f"an ISS string starts with a dot, not with {shown(before)}")
    groups = [Item("", [], [])]  # the whole string, and then each group that is still open
    for part in parts:
        name, *arguments = part.split("~")
        item = Item(name or "Given", arguments, [])
        if name != "End":
            groups[-1].children.append(item)
        elif groups.pop().type == "":
            raise MalformedPuzzleError("the ISS string has an End that closes nothing")
        if name in _GROUPS:
            require(len(groups) <= _MAX_DEPTH, f"the ISS string has groups over {_MAX_DEPTH} deep")
            groups.append(item)
    if len(groups) > 1:
        raise MalformedPuzzleError(f"the ISS string has no End for its {groups[-1].type}")
    return groups[0].children


def cell_lists(arguments: list[str]) -> list[list[str]]:
    """Splits the lists of cells that share an encoding, at each empty argument and each `_name`."""
    runs = groupby(arguments, lambda argument: argument[:1] in ("", "_"))
    return [list(run) for is_gap, run in runs if not is_gap]


def cell_id(cell: Cell) -> str:
    return f"R{FIGURES[cell[0]]}C{FIGURES[cell[1]]}"


@cache
def clue_lines(side: int) -> dict[str, tuple[Cell, ...]]:
    """Returns the cells of each row ("R1"), column ("C1") and diagonal, which is named by its first cell."""
    lines, last = {}, side - 1
    for place in range(side):
        lines[f"R{place + 1}"] = tuple((place, step) for step in range(side))
        lines[f"C{place + 1}"] = tuple((step, place) for step in range(side))
    # A diagonal has one name: that of its end on the left, the top, the right or the bottom, in that order.
    diagonals = [[(place + step, step) for step in range(side - place)] for place in range(last)]
    diagonals += [[(step, place - step) for step in range(place + 1)] for place in range(1, side)]
    diagonals += [[(place - step, last - step) for step in range(place + 1)] for place in range(1, last)]
    diagonals += [[(last - step, place + step) for step in range(side - place)] for place in range(1, last)]
    return lines | {cell_id(cells[0]): tuple(cells) for cells in diagonals}


def is_pill(cells: Sequence[Cell]) -> bool:
    """Returns whether each cell is right of the one before it, below it, or both."""
    return all((b[0] - a[0], b[1] - a[1]) in ((0, 1), (1, 0), (1, 1)) for a, b in pairwise(cells))
