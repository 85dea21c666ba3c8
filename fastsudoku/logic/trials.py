"""Berthier's depth of trial and error: a measure of difficulty that no shuffle changes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.measuring import measure_many, solve_block
from fastsudoku.logic.scale import UNRATED
from fastsudoku.logic.solver import NO_LIMITS, Limits, classic_solver_for, new_solver, read_for, refusal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Block
    from fastsudoku.notation.kinds import PuzzleLike

_PURPOSE = "finding the trial depth"


def trial_depth(puzzle: PuzzleLike) -> int:
    """How many assumptions must be open at once for singles to solve a 9×9 puzzle: 0 to 3 for any known.

    Raises unless the puzzle has exactly one solution.
    """
    return classic_solver_for(read_for(_PURPOSE, puzzle, classic_only=True)).trial_depth()


def depths_of_block(block: Block, stop: bytearray, limits: Limits = NO_LIMITS) -> bytearray:
    """A byte for each classic puzzle, which is UNRATED without exactly one solution, or after the timeout."""
    return new_solver(stop, limits).trial_depths(block, solve_block(CLASSIC, block, stop)[1])


def trial_depth_many(puzzles: Iterable[Any], *, threads: int | None = None) -> NDArray[np.int8]:
    """The trial depth of each 9×9 puzzle, or -1 without exactly one solution."""
    import numpy as np

    from fastsudoku.notation.batches import read_many

    depths = measure_many(
        read_many(puzzles),
        lambda geometry: refusal(_PURPOSE, geometry, classic_only=True),
        threads,
        of_block=lambda _, block, stop: depths_of_block(block, stop),
        of_puzzle=lambda puzzle, stop: classic_solver_for(puzzle, stop).trial_depth(),
    )
    return np.where(depths == UNRATED, -1, depths.astype(np.int8))
