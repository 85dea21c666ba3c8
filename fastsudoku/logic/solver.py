"""From a user's puzzle to the compiled engine, which takes only 9×9 puzzles with one solution."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastsudoku import _native
from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.grids import Puzzle, read_puzzle
from fastsudoku.solving.rules import failure

if TYPE_CHECKING:
    from fastsudoku._native.techniques import Solver
    from fastsudoku.grids import PuzzleLike


def new_solver() -> Solver:
    _native.require("techniques", "rating and explaining")
    from fastsudoku._native.techniques import Solver

    return Solver()


def wrong_size(purpose: str, geometry: Geometry) -> MalformedPuzzleError:
    return MalformedPuzzleError(f"{purpose} works only on 9×9 puzzles, not {geometry.side}×{geometry.side}")


def read_classic(puzzle: PuzzleLike, purpose: str) -> Puzzle:
    grid = read_puzzle(puzzle)
    if grid.geometry is not CLASSIC:
        raise wrong_size(purpose, grid.geometry)
    return grid


def solver_for(puzzle: Puzzle, stop: bytearray | None = None) -> Solver:
    """A solver at the start of a 9×9 puzzle. Raises unless that has exactly one solution."""
    solver = new_solver()
    status, solution = get_backend("cython").solve_marks(
        CLASSIC, puzzle.allowed(), "only", float("inf"), stop
    )
    if solution is None:
        raise failure(status, CLASSIC, puzzle.cells, None)
    solver.load(puzzle.cells, puzzle.marks, solution)
    return solver
