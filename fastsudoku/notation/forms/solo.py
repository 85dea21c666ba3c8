"""Reads the game IDs of Solo, from Simon Tatham's Portable Puzzle Collection, into the JSON form."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import unquote

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import MAX_SIDE
from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS

# The box, the flags, and then ":" and the game or "#" and a seed. Symmetry and difficulty add no rule.
_ID = re.compile(r"(\d\d?)(?:x(\d\d?))?((?:[jxka]|d[tbiaeu]|(?:r|md?)\d)*)([:#])([^#\s]{0,9999})(\s+#.*)?")


def read(text: str) -> dict[str, Any]:
    """Reads a game ID, alone or in the address of Solo's web page."""
    match = _ID.fullmatch(unquote(text.partition("solo.html#")[2] or text))
    if match is None:
        raise MalformedPuzzleError("a Solo game ID must stand alone, and look like 3x3:b9b6_1a3...")
    flags, parts = match[3], iter(match[5].split(","))
    if match[4] == "#":
        raise MalformedPuzzleError(
            "this is a random seed, not a puzzle: copy Solo's game ID, which has a ':'"
        )
    is_jigsaw = "j" in flags or match[2] == "1"
    box = int(match[1]), int(match[2] or (1 if is_jigsaw else match[1]))
    side = box[0] * box[1]
    if not 4 <= side <= MAX_SIDE:
        raise MalformedPuzzleError(f"the Solo grid is {side}×{side}, but its size must be 4 to {MAX_SIDE}")
    givens = _numbers(next(parts), side)
    if max(givens) > side:
        raise MalformedPuzzleError(f"the Solo ID has the given {max(givens)} in a {side}×{side} grid")
    rules: list[Any] = [{"type": "diagonal", "direction": way} for way in ("main", "anti") if "x" in flags]
    form = {"size": side, "givens": "".join(f".{DIGITS_THEN_LETTERS}"[n] for n in givens), "rules": rules}
    if is_jigsaw:
        regions = _areas(next(parts, ""), side)
        if any(len(region) != side for region in regions):
            raise MalformedPuzzleError(f"the Solo ID has a region that does not have {side} cells")
        labels = {cell: DIGITS_THEN_LETTERS[n] for n, region in enumerate(regions) for cell in region}
        form["regions"] = "".join(labels[cell] for cell in sorted(labels))
    else:
        form["box"] = box
    if "k" in flags:
        cages, totals = _areas(next(parts, ""), side), _numbers(next(parts, ""), side)
        for cage in cages:
            found = [totals[cell] for cell in cage if totals[cell]]
            if len(found) != 1:
                raise MalformedPuzzleError(f"the Solo ID has a cage with {len(found)} totals")
            rules.append({"type": "cage", "cells": [divmod(cell, side) for cell in cage], "sum": found[0]})
    if next(parts, None) is not None:
        raise MalformedPuzzleError("the Solo ID has more parts than its flags call for")
    return form


def _numbers(part: str, side: int) -> list[int]:
    """Reads a number for each cell. The letters a to z stand for 1 to 26 blanks, which become zeros."""
    numbers = []
    for number, run in re.findall(r"([1-9][0-9]{0,3})|([^_])", part):
        numbers += [int(number)] if number else [0] * _run_length(run)
    if len(numbers) != side * side:
        raise MalformedPuzzleError(f"the Solo ID has {len(numbers)} cells, expected {side * side}")
    return numbers


def _areas(part: str, side: int) -> list[list[int]]:
    """Reads the walls between cells, and returns the cells of each area that they enclose.

    The edges are listed along each row, and then down each column. A letter stands for a run of open edges
    and then a wall, except that z has no wall. One extra wall ends the list.
    """
    edges = [(cell, cell + 1) for cell in range(side * side) if (cell + 1) % side]
    edges += [(cell, cell + side) for top in range(side) for cell in range(top, side * (side - 1), side)]
    is_open = [state for run in part for state in [True] * _run_length(run) + [False] * (run != "z")]
    if len(is_open) != len(edges) + 1 or is_open[-1]:
        raise MalformedPuzzleError(f"the walls in the Solo ID do not fit a {side}×{side} grid")
    area_of = list(range(side * side))
    for (one, other), joins in zip(edges, is_open, strict=False):
        if joins:
            area_of = [area_of[one] if area == area_of[other] else area for area in area_of]
    return [[cell for cell, its in enumerate(area_of) if its == area] for area in dict.fromkeys(area_of)]


def _run_length(character: str) -> int:
    if (length := "_abcdefghijklmnopqrstuvwxyz".find(character)) < 0:
        raise MalformedPuzzleError(f"the Solo ID has the stray character {character!r}")
    return length
