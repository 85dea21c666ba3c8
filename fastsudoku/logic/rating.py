"""How hard a puzzle is: the score of the hardest step that it needs."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from fastsudoku.backends import get_backend
from fastsudoku.errors import MultipleSolutionsError, NoSolutionError
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.scale import TOP_SCORE, UNRATED, level_of, technique_name
from fastsudoku.logic.solver import new_solver, read_classic, solver_for, wrong_size
from fastsudoku.options import thread_count
from fastsudoku.threads import StopFlag, run_slices

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Block
    from fastsudoku.grids import PuzzleLike

_LARGEST_SLICE = 1024


@dataclass(frozen=True)
class Rating:
    """A puzzle's difficulty on the scale of Sudoku Explainer 1.2.1."""

    score: float
    level: str  # "easy", "medium", "hard" or "expert"
    technique: str | None  # the hardest one needed; None for a full grid
    is_lower_bound: bool  # the techniques stalled, so the true score is at least this

    def __str__(self) -> str:
        score = f"at least {self.score}" if self.is_lower_bound else self.score
        return f"{score} ({self.level}: {self.technique or 'already full'})"


def rating_of(score: int, technique: int) -> Rating:
    name = technique_name(technique, score) if score else None
    return Rating(score / 10, level_of(score), name, score == TOP_SCORE)


def rate(puzzle: PuzzleLike) -> Rating:
    """The difficulty of a 9×9 puzzle. Raises unless it has exactly one solution."""
    return rating_of(*solver_for(read_classic(puzzle, "rating")).rate(None))


def rate_block(block: Block, stop: StopFlag | None) -> tuple[bytearray, bytearray, bytearray]:
    """The status, score and hardest technique of each 9×9 puzzle. The last two may be UNRATED."""
    solver = new_solver()
    solutions, status = bytearray(len(block)), bytearray(len(block) // CLASSIC.size)
    solve = get_backend("cython").solve_block
    solve(CLASSIC, block, memoryview(solutions), memoryview(status), "only", float("inf"), stop)
    return status, *solver.rate_block(block, solutions, stop)


def rate_many(puzzles: Iterable[Any], *, threads: int | None = None) -> NDArray[np.float64]:
    """The score of each 9×9 puzzle, or NaN without exactly one solution. Lower bounds are all 9.6."""
    import numpy as np

    from fastsudoku.batches import read_many

    new_solver()  # a missing extension is an error even with nothing to rate
    workers, rows = thread_count(threads), read_many(puzzles)
    others = [(index, puzzle) for index, puzzle in rows.others.items() if puzzle.geometry is CLASSIC]
    if rows.geometry is not CLASSIC and not others:
        raise wrong_size("rating", rows.geometry)
    scores = np.full(len(rows), UNRATED, np.uint8)

    def rate_slice(start: int, end: int, stop: StopFlag) -> None:
        scores[start:end] = rate_block(rows.part(start, end), stop)[1]

    def rate_others(start: int, end: int, stop: StopFlag) -> None:
        for index, puzzle in others[start:end]:
            with suppress(NoSolutionError, MultipleSolutionsError):
                scores[index], _ = solver_for(puzzle, stop).rate(stop)

    if rows.geometry is CLASSIC:
        run_slices(len(rows), workers, rate_slice, most=_LARGEST_SLICE)
    run_slices(len(others), workers, rate_others)
    return np.where(scores == UNRATED, np.nan, scores / 10)
