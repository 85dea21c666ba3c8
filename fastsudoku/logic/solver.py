"""From a user's puzzle to the compiled engines, which take only puzzles with one solution."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor, inf
from typing import TYPE_CHECKING, NamedTuple

from fastsudoku import _native
from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError, OptionError, WrongTypeError
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.logic.general import PuzzleSolver, general_solver
from fastsudoku.logic.general_scale import MAX_SIDE
from fastsudoku.logic.scale import NO_CEILING
from fastsudoku.notation.values import read_puzzle
from fastsudoku.options import timeout_seconds
from fastsudoku.solving.outcomes import failure
from fastsudoku.status import Status

if TYPE_CHECKING:
    from fastsudoku._native.techniques import Solver
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.puzzle import Puzzle


class Limits(NamedTuple):
    """Where work on one puzzle ends early."""

    ceiling: int = NO_CEILING  # in tenths
    timeout: float = inf


NO_LIMITS = Limits()
_HIGHEST_UP_TO = 25  # over any score, yet still a ceiling, so that output has the same columns
TECHNIQUE_SETS = ("explainer", "all")


def limits_of(up_to: float | None, timeout: float | None) -> Limits:
    """From a user's keywords."""
    if up_to is None:
        return Limits(NO_CEILING, timeout_seconds(timeout))
    if isinstance(up_to, bool) or not hasattr(up_to, "__float__"):
        raise WrongTypeError(f"up_to must be a score, such as 7.5, not {up_to!r}")
    if not up_to >= 0:
        raise OptionError(f"up_to must be a score of 0 or more, not {up_to!r}")
    slack = 1e-4  # so that 2.3 means 2.3, even as a float32
    ceiling = floor(10 * float(min(up_to, _HIGHEST_UP_TO)) + slack)
    return Limits(ceiling, timeout_seconds(timeout))


def new_solver(stop: bytearray | None = None, limits: Limits = NO_LIMITS) -> Solver:
    _native.require("techniques", "rating and explaining")
    from fastsudoku._native.techniques import Solver

    return Solver(stop, *limits)


def refusal(purpose: str, geometry: Geometry, classic_only: bool = False) -> MalformedPuzzleError | None:
    """Why the work cannot be done on such a puzzle, if it cannot."""
    size = f"{geometry.side}×{geometry.side}"
    if classic_only and geometry is not CLASSIC:
        return MalformedPuzzleError(f"{purpose} works only on 9×9 puzzles, not {size}")
    if geometry.side > MAX_SIDE:
        return MalformedPuzzleError(f"{purpose} works up to {MAX_SIDE}×{MAX_SIDE}, not {size}")
    return None


def read_for(
    purpose: str,
    puzzle: PuzzleLike,
    box: Box | None = None,
    symbols: str | None = None,
    *,
    classic_only: bool = False,
) -> Puzzle:
    grid = read_puzzle(puzzle, box, symbols, variants=not classic_only)
    if error := refusal(purpose, grid.geometry, classic_only):
        raise error
    return grid


def only_solution(puzzle: Puzzle, timeout: float, stop: bytearray | None) -> bytes | None:
    """None if the time ran out."""
    status, solution = get_backend("cython").solve_marks(
        puzzle.geometry, puzzle.allowed(), "only", timeout, stop
    )
    if solution is None and status != Status.TIMEOUT:
        raise failure(status, puzzle.geometry, puzzle.cells, None)
    return solution


def classic_solver_for(puzzle: Puzzle, stop: bytearray | None = None, limits: Limits = NO_LIMITS) -> Solver:
    """A solver at the start of a classic puzzle. Raises unless that has exactly one solution."""
    solver, solution = new_solver(stop, limits), only_solution(puzzle, inf, stop)
    assert solution is not None
    solver.load(puzzle.cells, puzzle.marks, solution)
    return solver


def solver_for(
    puzzle: Puzzle, stop: bytearray | None = None, limits: Limits = NO_LIMITS, patterns: bool = False
) -> Solver | PuzzleSolver:
    """The same for any puzzle up to 16×16.

    The general techniques hold without a unique solution, so they go ahead if the search for it times out.
    """
    solution = only_solution(puzzle, inf if puzzle.geometry is CLASSIC else limits.timeout, stop)
    return solver_at(puzzle, puzzle.cells, puzzle.marks, solution, stop, limits, patterns)


def solver_at(
    puzzle: Puzzle,
    cells: bytes,
    marks: Sequence[int] | None,
    solution: bytes | None,
    stop: bytearray | None,
    limits: Limits,
    patterns: bool,
) -> Solver | PuzzleSolver:
    """A solver at a position on the way to the solution. Only classic puzzles have the players' patterns."""
    if puzzle.geometry is not CLASSIC:
        general = PuzzleSolver(puzzle, general_solver(puzzle.geometry, stop, *limits))
        general.load(cells, marks, solution)
        general.is_unique = solution is not None
        return general
    assert solution is not None
    solver = new_solver(stop, limits)
    solver.load(cells, marks, solution)
    if patterns:
        solver.use_patterns(puzzle.marks is None or _is_unique(cells, stop))
    return solver


def _is_unique(cells: bytes, stop: bytearray | None) -> bool:
    return (
        get_backend("cython").solve_marks(CLASSIC, CLASSIC.marks_of(cells), "only", inf, stop)[1] is not None
    )


def wants_patterns(techniques: str) -> bool:
    """From a user's keyword."""
    if techniques not in TECHNIQUE_SETS:
        raise OptionError(f"techniques must be 'explainer' or 'all', not {techniques!r}")
    return techniques == "all"
