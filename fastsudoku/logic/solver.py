"""From a user's puzzle to the compiled engine, which takes only 9×9 puzzles with one solution."""

from __future__ import annotations

from math import floor, inf, isnan
from typing import TYPE_CHECKING, NamedTuple

from fastsudoku import _native
from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.logic.scale import NO_CEILING
from fastsudoku.notation.values import read_puzzle
from fastsudoku.options import timeout_seconds
from fastsudoku.solving.outcomes import failure

if TYPE_CHECKING:
    from fastsudoku._native.techniques import Solver
    from fastsudoku.notation.kinds import PuzzleLike
    from fastsudoku.puzzle import Puzzle


class Limits(NamedTuple):
    """Where work on one puzzle ends early."""

    ceiling: int = NO_CEILING  # in tenths
    timeout: float = inf


NO_LIMITS = Limits()


def limits_of(up_to: float | None, timeout: float | None) -> Limits:
    """From a user's keywords."""
    if up_to is None:
        return Limits(NO_CEILING, timeout_seconds(timeout))
    if isinstance(up_to, bool) or not hasattr(up_to, "__float__"):
        raise TypeError(f"up_to must be a score, such as 7.5, not {up_to!r}")
    if isnan(up_to) or up_to < 0:
        raise ValueError(f"up_to must be a score of 0 or more, not {up_to!r}")
    slack = 1e-4  # so that 2.3 means 2.3, even as a float32
    return Limits(floor(min(10 * float(up_to) + slack, NO_CEILING)), timeout_seconds(timeout))


def new_solver(stop: bytearray | None = None, limits: Limits = NO_LIMITS) -> Solver:
    _native.require("techniques", "rating and explaining")
    from fastsudoku._native.techniques import Solver

    return Solver(stop, *limits)


def wrong_size(purpose: str, geometry: Geometry) -> MalformedPuzzleError:
    return MalformedPuzzleError(f"{purpose} works only on 9×9 puzzles, not {geometry.side}×{geometry.side}")


def read_classic(puzzle: PuzzleLike, purpose: str) -> Puzzle:
    grid = read_puzzle(puzzle)
    if grid.geometry is not CLASSIC:
        raise wrong_size(purpose, grid.geometry)
    return grid


def solver_for(puzzle: Puzzle, stop: bytearray | None = None, limits: Limits = NO_LIMITS) -> Solver:
    """A solver at the start of a 9×9 puzzle. Raises unless that has exactly one solution."""
    solver = new_solver(stop, limits)
    status, solution = get_backend("cython").solve_marks(CLASSIC, puzzle.allowed(), "only", inf, stop)
    if solution is None:
        raise failure(status, CLASSIC, puzzle.cells, None)
    solver.load(puzzle.cells, puzzle.marks, solution)
    return solver
