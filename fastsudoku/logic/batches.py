"""Taking one measure of many puzzles, on threads."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any

from fastsudoku.backends import get_backend
from fastsudoku.errors import MultipleSolutionsError, NoSolutionError
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.scale import UNRATED
from fastsudoku.logic.solver import NO_LIMITS, Limits, new_solver, solver_for, wrong_size
from fastsudoku.options import thread_count
from fastsudoku.threads import StopFlag, run_slices

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku._native.techniques import Solver
    from fastsudoku.backends.protocol import Block

_LARGEST_SLICE = 1024


def solve_block(block: Block, stop: StopFlag | None) -> tuple[bytearray, bytearray]:
    """The status of each 9×9 puzzle, and its solution if it has exactly one."""
    solutions, status = bytearray(len(block)), bytearray(len(block) // CLASSIC.size)
    solve = get_backend("cython").solve_block
    solve(CLASSIC, block, memoryview(solutions), memoryview(status), "only", inf, stop)
    return status, solutions


def measure_many(
    puzzles: Iterable[Any],
    purpose: str,
    threads: int | None,
    limits: Limits = NO_LIMITS,
    *,
    of_block: Callable[[Solver, Block, Block], bytearray],
    of_loaded: Callable[[Solver], int],
) -> NDArray[np.uint8]:
    """A byte for each puzzle, which is UNRATED without exactly one solution.

    `of_block` measures plain puzzles, given their solutions, and `of_loaded` any other.
    """
    import numpy as np

    from fastsudoku.notation.batches import read_many

    new_solver()  # a missing extension is an error even with nothing to measure
    workers, rows = thread_count(threads), read_many(puzzles)
    others = [(index, puzzle) for index, puzzle in rows.others.items() if puzzle.geometry is CLASSIC]
    if rows.geometry is not CLASSIC and not others:
        raise wrong_size(purpose, rows.geometry)
    measures = np.full(len(rows), UNRATED, np.uint8)

    def measure_slice(start: int, end: int, stop: StopFlag) -> None:
        block = rows.part(start, end)
        measures[start:end] = of_block(new_solver(stop, limits), block, solve_block(block, stop)[1])

    def measure_others(start: int, end: int, stop: StopFlag) -> None:
        for index, puzzle in others[start:end]:
            with suppress(NoSolutionError, MultipleSolutionsError):
                measures[index] = of_loaded(solver_for(puzzle, stop, limits))

    if rows.geometry is CLASSIC:
        run_slices(len(rows), workers, measure_slice, most=_LARGEST_SLICE)
    run_slices(len(others), workers, measure_others)
    return measures
