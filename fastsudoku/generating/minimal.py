"""A puzzle is *minimal* if it has one solution, and would have more without any one of its clues."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fastsudoku import _native
from fastsudoku.backends import get_backend
from fastsudoku.notation.values import read_grid, read_value
from fastsudoku.options import seed_value
from fastsudoku.puzzle import Puzzle
from fastsudoku.solving.outcomes import failure

if TYPE_CHECKING:
    from fastsudoku.notation.kinds import PuzzleLike


def minimize(
    puzzle: PuzzleLike,
    *,
    seed: int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> Any:
    """A minimal puzzle made of some of this one's clues. Raises unless it has exactly one solution."""
    grid, restore = read_value(puzzle, box, symbols, pencilmarks=False)
    order = seed_value(seed)
    status, solution = _only_solution(grid)
    if solution is None:
        raise failure(status, grid.geometry, grid.cells, None)
    return restore(_minimize(grid, solution, order, None))


def is_minimal(puzzle: PuzzleLike, *, box: tuple[int, int] | None = None, symbols: str | None = None) -> bool:
    """Whether the puzzle has exactly one solution, and needs every clue for that."""
    grid = read_grid(puzzle, box, symbols)
    _, solution = _only_solution(grid)
    one_fewer = len(grid.cells) - grid.cells.count(0) - 1
    return solution is not None and _minimize(grid, solution, 0, one_fewer) == grid.cells


def _only_solution(grid: Puzzle) -> tuple[int, bytes | None]:
    _native.require("digging", "testing which clues a puzzle needs")
    return get_backend("cython").solve_marks(grid.geometry, grid.allowed(), "only", float("inf"), None)


def _minimize(grid: Puzzle, solution: bytes, seed: int, clues: int | None) -> bytes:
    from fastsudoku._native.digging import Digger

    orbits = [(cell,) for cell, digit in enumerate(grid.cells) if digit]
    return Digger(grid.geometry, orbits, clues).thin(grid.cells, solution, seed)
