"""A puzzle is *minimal* if it has one solution, and would have more without any one of its clues."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, overload

from fastsudoku import _native
from fastsudoku.backends import get_backend
from fastsudoku.notation.values import read_value
from fastsudoku.options import seed_value
from fastsudoku.puzzle import Puzzle
from fastsudoku.solving.outcomes import failure

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from fastsudoku.notation.kinds import Box, Kind, LineLike, PuzzleLike, ShapeKeywords
    from fastsudoku.rules.reading import RulesLike

    class _Keywords(ShapeKeywords, total=False):
        seed: int | None
        rules: RulesLike


@overload
def minimize(puzzle: LineLike, **keywords: Unpack[_Keywords]) -> str: ...
@overload
def minimize(puzzle: Kind, **keywords: Unpack[_Keywords]) -> Kind: ...
@overload
def minimize(puzzle: PuzzleLike, **keywords: Unpack[_Keywords]) -> Any: ...


def minimize(
    puzzle: PuzzleLike,
    *,
    seed: int | None = None,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
) -> Any:
    """A minimal puzzle made of some of this one's clues. Raises unless it has exactly one solution.

    Of a variant, these are the givens that are needed beside all its rules.
    """
    grid, restore = read_value(puzzle, box, symbols, pencilmarks=False, variants=True, rules=rules)
    order = seed_value(seed)
    status, solution = _only_solution(grid)
    if solution is None:
        raise failure(status, grid.geometry, grid.cells, None)
    if not grid.geometry.is_variant:
        return restore(_minimize(grid, solution, order, None))
    cells = bytearray(grid.cells)
    for cell in _redundant_givens(grid, order):
        cells[cell] = 0
    return restore(bytes(cells))


def is_minimal(
    puzzle: PuzzleLike, *, rules: RulesLike = None, box: Box | None = None, symbols: str | None = None
) -> bool:
    """Whether the puzzle has exactly one solution, and needs every clue for that."""
    grid, _ = read_value(puzzle, box, symbols, pencilmarks=False, variants=True, rules=rules)
    _, solution = _only_solution(grid)
    if solution is None:
        return False
    if grid.geometry.is_variant:
        return next(_redundant_givens(grid, 0), None) is None
    one_fewer = len(grid.cells) - grid.cells.count(0) - 1
    return _minimize(grid, solution, 0, one_fewer) == grid.cells


def _only_solution(grid: Puzzle) -> tuple[int, bytes | None]:
    if grid.geometry.is_variant:
        return get_backend().solve_marks(grid.geometry, grid.allowed(), "only", inf, None)
    _native.require("digging", "testing which clues a puzzle needs")
    return get_backend("cython").solve_marks(grid.geometry, grid.allowed(), "only", inf, None)


def _redundant_givens(grid: Puzzle, seed: int) -> Iterator[int]:
    """The cells whose givens can go, one after another, from a variant with one solution."""
    engine, marks = get_backend(), list(grid.allowed())
    every_digit = (1 << grid.size) - 1
    chance = Random(seed)  # only its random() is promised to be the same in every Python
    givens = [cell for cell, digit in enumerate(grid.cells) if digit]
    for cell in sorted(givens, key=lambda _: chance.random()):
        given = marks[cell]
        marks[cell] = every_digit ^ given  # a second solution would have to differ here
        is_needed, _ = engine.find(grid.geometry, marks, 1, 0, inf, None)
        marks[cell] = given if is_needed else every_digit
        if not is_needed:
            yield cell


def _minimize(grid: Puzzle, solution: bytes, seed: int, clues: int | None) -> bytes:
    from fastsudoku._native.digging import Digger

    orbits = [(cell,) for cell, digit in enumerate(grid.cells) if digit]
    return Digger(grid.geometry, orbits, clues).thin(grid.cells, solution, seed)
