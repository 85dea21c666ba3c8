"""Counts the faults of answers, which are the rows of an array. The extension does this for 9×9 grids."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.status import NO_GRID

if TYPE_CHECKING:
    from fastsudoku.rules import Rule

try:
    from fastsudoku._native.grading import judge_block, measure_block

    _IS_COMPILED = True
except ImportError:
    _IS_COMPILED = False

GridArray = NDArray[np.uint8]


def judge(
    geometry: Geometry,
    givens: GridArray,
    answers: GridArray,
    correct: NDArray[np.bool_],
    violations: NDArray[np.int64],
) -> None:
    """Fills in `correct` and `violations`. An answer that is not a grid breaks every house and rule."""
    if _IS_COMPILED and geometry is CLASSIC:
        judge_block(givens, answers, correct.view(np.uint8), violations)
        return
    houses, rules = _houses_and_rules(geometry)
    is_grid = answers.max(axis=1) <= geometry.side
    bits = (1 << np.minimum(answers, geometry.side).astype(np.int32)) >> 1
    violations[:] = 0
    for alike in houses:
        held = bits[:, alike]
        # Each digit is one bit, so a house's sum differs from its bitwise OR only if a digit repeats.
        violations += (held.sum(axis=2) != np.bitwise_or.reduce(held, axis=2)).sum(axis=1)
    for row in np.flatnonzero(is_grid) if rules else ():
        violations[row] += _count_broken(geometry, rules, answers[row].tobytes())
    violations[~is_grid] = sum(map(len, houses)) + len(rules)
    correct[:] = (violations == 0) & answers.all(axis=1) & ((givens == 0) | (givens == answers)).all(axis=1)


def measure(
    geometry: Geometry,
    givens: GridArray,
    answers: GridArray,
    rows: NDArray[np.intp],
    solutions: GridArray,
    accuracy: NDArray[np.float64],
) -> None:
    """Stores in `accuracy` the share of blanks that each answer has right, for the indices in `rows`.

    `solutions` has a grid for each of those indices. Where that is a row of NO_GRID, the share is NaN.
    """
    if _IS_COMPILED and geometry.cell_count == CLASSIC.cell_count:
        measure_block(givens, answers, rows, solutions, accuracy)
        return
    blanks, answers = givens[rows] == 0, answers[rows]
    matches = (blanks & (answers == solutions)).sum(axis=1) * (answers.max(axis=1) <= geometry.side)
    accuracy[rows] = np.where(solutions[:, 0] == NO_GRID, np.nan, matches / np.maximum(blanks.sum(axis=1), 1))


@lru_cache(maxsize=16)
def _houses_and_rules(geometry: Geometry) -> tuple[list[NDArray[np.intp]], list[Rule]]:
    """Returns the houses, as one array for each length, and the rules that are not just extra houses."""
    houses, rules = [*geometry.houses], []
    for rule in geometry.rules:
        if hasattr(rule, "houses"):
            houses += map(tuple, rule.houses(geometry))
        else:
            rules.append(rule)
    lengths = {len(house) for house in houses}
    return [np.array([house for house in houses if len(house) == length]) for length in lengths], rules


class _BlankRead(Exception):
    pass


class _Unfinished(bytes):
    """The cells of an answer that still has blanks.

    Reading a blank raises _BlankRead. `_count_broken` catches that and skips the rule, since a rule cannot
    be called broken until all the cells that it looks at are filled.
    """

    def __getitem__(self, cell: Any) -> Any:
        if not (digit := super().__getitem__(cell)):
            raise _BlankRead
        return digit

    def __iter__(self) -> Iterator[int]:
        raise _BlankRead


def _count_broken(geometry: Geometry, rules: Sequence[Rule], cells: bytes) -> int:
    from fastsudoku.rules.rule import Grid

    grid, broken = Grid(geometry, _Unfinished(cells) if 0 in cells else cells), 0
    for rule in rules:
        with suppress(_BlankRead):
            broken += not rule.holds(grid.read(rule.cells), grid)
    return broken
