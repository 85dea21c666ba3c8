"""A puzzle is *minimal* if it has one solution, and would have more without any one of its clues."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from fastsudoku import _native
from fastsudoku.backends import get_backend
from fastsudoku.grids import Puzzle, read_grid
from fastsudoku.options import seed_value
from fastsudoku.solving.rules import failure

if TYPE_CHECKING:
    from fastsudoku.grids import PuzzleLike


def minimize(
    puzzle: PuzzleLike,
    *,
    seed: int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> Any:
    """A minimal puzzle made of some of this one's clues. Raises unless it has exactly one solution."""
    grid, order = read_grid(puzzle, box, symbols), seed_value(seed)
    status, solution = _only_solution(grid)
    if solution is None:
        raise failure(status, grid.geometry, grid.cells, None)
    return grid.restore(_thin(grid, solution, order, None))


def is_minimal(puzzle: PuzzleLike, *, box: tuple[int, int] | None = None, symbols: str | None = None) -> bool:
    """Whether the puzzle has exactly one solution, and needs every clue for that."""
    grid = read_grid(puzzle, box, symbols)
    _, solution = _only_solution(grid)
    one_fewer = len(grid.cells) - grid.cells.count(0) - 1
    return solution is not None and _thin(grid, solution, 0, one_fewer) == grid.cells


def _only_solution(grid: Puzzle) -> tuple[int, bytes | None]:
    _native.require("digging", "testing which clues a puzzle needs")
    return get_backend("cython").solve_marks(grid.geometry, grid.allowed(), "only", float("inf"), None)


def _thin(grid: Puzzle, solution: bytes, seed: int, clues: int | None) -> bytes:
    from fastsudoku._native.digging import Digger

    orbits = [(cell,) for cell, digit in enumerate(grid.cells) if digit]
    return Digger(grid.geometry, orbits, clues).thin(grid.cells, solution, seed)
