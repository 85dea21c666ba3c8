"""Makes variant puzzles from seeds, and reads the public ones."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import fastsudoku

Dict = dict[str, Any]
SIDE = 9
DIAGONALS = [{"type": "diagonal", "direction": direction} for direction in ("main", "anti")]


def _names(cells: list[int]) -> list[str]:
    return [f"r{cell // SIDE + 1}c{cell % SIDE + 1}" for cell in cells]


def _neighbours(cell: int) -> list[int]:
    row, column = divmod(cell, SIDE)
    near = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
    return [r * SIDE + c for r, c in near if 0 <= r < SIDE and 0 <= c < SIDE]


def _paths(random: Random, may_follow: Callable[[list[int], int], bool]) -> Iterator[list[int]]:
    """Paths of up to five cells that cover the grid."""
    free = set(range(SIDE * SIDE))
    for start in random.sample(sorted(free), len(free)):
        path, choices = list[int](), [start] if start in free else []
        while choices and len(path) < 5:
            path.append(random.choice(choices))
            free.remove(path[-1])
            choices = [cell for cell in _neighbours(path[-1]) if cell in free and may_follow(path, cell)]
        if path:
            yield path


def _cages(grid: list[int], random: Random) -> list[Dict]:
    paths = _paths(random, lambda path, cell: all(grid[cell] != grid[other] for other in path))
    return [{"type": "cage", "cells": _names(path), "sum": sum(grid[c] for c in path)} for path in paths]


def _thermos(grid: list[int], random: Random) -> list[Dict]:
    paths = _paths(random, lambda path, cell: grid[cell] > grid[path[-1]])
    return [{"type": "thermo", "cells": _names(path)} for path in paths if len(path) > 2]


def _little_killers(grid: list[int], random: Random) -> list[Dict]:
    falling = [list(range(start, SIDE * (SIDE - start), SIDE + 1)) for start in range(SIDE - 1)]
    rising = [list(range(start, SIDE * start + 1, SIDE - 1)) for start in range(1, SIDE)]
    chosen = random.sample(falling + rising, 10)
    return [{"type": "sum", "cells": _names(line), "sum": sum(grid[c] for c in line)} for line in chosen]


def _sandwiches(grid: list[int], random: Random) -> list[Dict]:
    rules = []
    for i in range(SIDE):
        for line in list(range(i * SIDE, (i + 1) * SIDE)), list(range(i, SIDE * SIDE, SIDE)):
            digits = [grid[cell] for cell in line]
            start, end = sorted((digits.index(1), digits.index(SIDE)))
            rules.append({"type": "sandwich", "cells": _names(line), "sum": sum(digits[start + 1 : end])})
    return rules


KINDS = {"killer": _cages, "thermo": _thermos, "little-killer": _little_killers, "sandwich": _sandwiches}


def _random_grid(random: Random, rules: list[Dict]) -> str:
    while True:
        givens = ["."] * (SIDE * SIDE)
        for digit, cell in enumerate(random.sample(range(SIDE * SIDE), SIDE), 1):
            givens[cell] = str(digit)
        puzzle = {"size": SIDE, "givens": "".join(givens), "rules": rules}
        if fastsudoku.count_solutions(puzzle, limit=1):
            return str(fastsudoku.solve(puzzle))


def _minimal(grid: str, rules: list[Dict], random: Random) -> Dict:
    givens = list(grid)
    for cell in random.sample(range(len(grid)), len(grid)):
        givens[cell] = "."
        if not fastsudoku.is_unique({"size": SIDE, "givens": "".join(givens), "rules": rules}):
            givens[cell] = grid[cell]
    return {"size": SIDE, "givens": "".join(givens), "rules": rules, "solution": grid}


@cache
def made_puzzles(kind: str, count: int) -> list[Dict]:
    """Minimal puzzles of a kind in KINDS, or "diagonal" ones, each with its solution."""
    random, shared = Random(kind), DIAGONALS if kind == "diagonal" else []
    grids = [_random_grid(random, shared) for _ in range(count)]
    return [_minimal(grid, shared or KINDS[kind](list(map(int, grid)), random), random) for grid in grids]


def public_puzzles(folder: Path) -> dict[str, list[Dict]]:
    """The puzzles of each .jsonl file."""
    files = sorted(folder.glob("*.jsonl"))
    return {file.stem: list(map(json.loads, file.read_text("utf-8").splitlines())) for file in files}
