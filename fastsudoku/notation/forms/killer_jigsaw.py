"""Reads the one-line strings for killers (SumoCue's and the short one) and jigsaws into the JSON form."""

from __future__ import annotations

import re
from itertools import pairwise

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Form = dict[str, Any]

_SIDE, _CELLS = CLASSIC.side, CLASSIC.cell_count
_LONGEST = 10_000  # characters: far more than any of these strings has, even with spaces
_LONGEST_NAME, _MOST_WORDS = 80, 8  # limits on the text before a string
_TOTALS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij"
_POINTERS = {
    "<": (0, -1),
    ">": (0, 1),
    "^": (-1, 0),
    "v": (1, 0),
    "`": (-1, -1),
    "'": (-1, 1),
    ",": (1, -1),
    ".": (1, 1),
}
_JIGSAW_SIDES = {2 * side * side: side for side in range(4, 17)}  # by the length of the string
_GIVENS, _BLANKS = "123456789ABCDEFG", ".0"
_ALPHABETS = (_GIVENS, "ABCDEFGHIJKLMNOP", "abcdefghijklmnop")


def read(text: str) -> Form | None:
    """Reads a string, which may be wrapped or beside a name or solution. Returns None for other text."""
    words = text[:_LONGEST].replace('"', " ").split()
    joined = "".join(words)
    if ":k:" in joined[:_LONGEST_NAME] and (start := re.search(r"\dx\d:", joined[:_LONGEST_NAME])):
        return _read_sumocue(joined[start.start() :])
    if len(text) > _LONGEST:
        return None
    first = words[:_MOST_WORDS]
    for string in dict.fromkeys([joined, *first, *map("".join, pairwise(first))]):
        if form := _read_short_killer(string) or _read_jigsaw(string):
            if words.count(string) > 1 or any(_is_puzzle(word) for word in words if word not in string):
                raise MalformedPuzzleError("the text has more than one puzzle")
            return form
    if _has_pointers(joined) and "^" in joined and set(joined) <= {*_TOTALS, *_POINTERS}:
        raise MalformedPuzzleError(f"the killer string has {len(joined)} characters, expected {_CELLS}")
    return None


def _is_puzzle(word: str) -> bool:
    """Returns whether a word looks like another puzzle, and not a name, an address or a solution."""
    return len(word) >= _CELLS and set(word) <= {*_TOTALS, *_POINTERS} and not set(word) <= set(_GIVENS)


def _killer(cages: list[tuple[int, list[int]]], *other_rules: Form) -> Form:
    rules = [
        {"type": "cage", "cells": [CLASSIC.cell_name(cell) for cell in cells]}
        | ({"sum": total} if total else {})
        for total, cells in cages
        if total or len(cells) > 1
    ]
    return {"size": _SIDE, "givens": "." * _CELLS, "rules": [*rules, *other_rules]}


def _read_sumocue(string: str) -> Form:
    """Reads `3x3:<flag>:k:`, followed by total * 256 + the cage's number for each cell."""
    shape, flag, *fields, rest = string.split(":", _CELLS + 3)
    if shape != "3x3" or flag not in ("", "d") or fields[0] != "k":
        raise MalformedPuzzleError(
            f"a killer string starts with 3x3::k: or 3x3:d:k:, not {shape}:{flag}:{fields[0]}:"
        )
    if ":k:" in rest:
        raise MalformedPuzzleError("the text has more than one puzzle")
    numbers = fields[1:]
    if len(numbers) < _CELLS or (":" in rest and rest.partition(":")[0].isdigit()):
        count = len(numbers) + rest.count(":")
        raise MalformedPuzzleError(
            f"the killer string has {count} numbers that end in ':', expected {_CELLS}"
        )
    cages: dict[int, tuple[int, list[int]]] = {}
    for cell, number in enumerate(numbers):
        if not (number.isascii() and number.isdigit() and len(number) <= 6):
            raise MalformedPuzzleError(f"{CLASSIC.cell_name(cell)}: {number[:12]!r} is not a cage's number")
        total, cage = divmod(int(number), 256)
        if not total:
            continue
        first_total, cells = cages.setdefault(cage, (total, []))
        if total != first_total:
            raise MalformedPuzzleError(
                f"{CLASSIC.cell_name(cell)}: its cage totals {total} here, "
                f"but {first_total} at {CLASSIC.cell_name(cells[0])}"
            )
        cells.append(cell)
    diagonals = [{"type": "diagonal", "direction": direction} for direction in ("main", "anti") if flag]
    return _killer(list(cages.values()), *diagonals)


def _has_pointers(string: str) -> bool:
    """Looks for at least nine pointers. Fewer may be typos in a classic line, where '.' is a blank."""
    return sum(map(string.count, "<>^v`'")) >= _SIDE and any(pointer in string for pointer in "<>^`")


def _read_short_killer(string: str) -> Form | None:
    """Reads 81 characters. One cell of each cage holds its total, and the others point towards that cell."""
    has_solution = len(string) == 2 * _CELLS + 1 and set(string[-_CELLS:]) <= set(_GIVENS)
    if not ((len(string) == _CELLS or has_solution) and _has_pointers(string[:_CELLS])):
        return None
    cages: dict[int, list[int]] = {}
    for cell in range(_CELLS):
        cages.setdefault(_head_of(cell, string), []).append(cell)
    return _killer([(_TOTALS.index(string[head]), cells) for head, cells in cages.items()])


def _head_of(start: int, string: str) -> int:
    cell = start
    for _ in range(_CELLS):
        character = string[cell]
        if character in _TOTALS:
            return cell
        if character not in _POINTERS:
            raise MalformedPuzzleError(
                f"{CLASSIC.cell_name(cell)}: {character!r} is neither a cage's total nor a pointer"
            )
        down, right = _POINTERS[character]
        row, column = cell // _SIDE + down, cell % _SIDE + right
        if not (0 <= row < _SIDE and 0 <= column < _SIDE):
            raise MalformedPuzzleError(f"{CLASSIC.cell_name(cell)}: {character!r} points out of the grid")
        cell = row * _SIDE + column
    raise MalformedPuzzleError(f"{CLASSIC.cell_name(start)}: its pointers go round in a loop, with no total")


def _read_jigsaw(string: str) -> Form | None:
    """Reads the givens, followed by a region's label for each cell."""
    half = len(string) // 2
    if len(string) % 2 and string[half] in ",;:|":
        string = string[:half] + string[half + 1 :]
    side = _JIGSAW_SIDES.get(len(string))
    givens, labels = string[:half], string[half:]
    symbols = next((row[:side] for row in _ALPHABETS if set(givens) <= set(row[:side] + _BLANKS)), None)
    if side is None or symbols is None:
        return None
    # Tell labels from a second grid: every region has two cells side by side, but equal digits never touch.
    pairs = [(cell, cell + 1) for cell in range(half) if (cell + 1) % side]
    pairs += [(cell, cell + side) for cell in range(half - side)]
    if len({labels[one] for one, other in pairs if labels[one] == labels[other]}) < side:
        return None
    odd_one = next((label for label in labels if labels.count(label) != side), None)
    if odd_one is None:
        names = dict(zip(dict.fromkeys(labels), _GIVENS, strict=False))  # here '.' is an ordinary label
        regions = "".join(names[label] for label in labels)
        form = {"size": side, "givens": givens.replace("0", "."), "regions": regions, "rules": []}
        return form | ({"symbols": symbols} if symbols.isalpha() else {})
    if side < _SIDE:
        return None  # it could as well be a truncated classic line with its solution
    raise MalformedPuzzleError(
        f"the jigsaw's region {odd_one!r} has {labels.count(odd_one)} cells, expected {side}"
    )
