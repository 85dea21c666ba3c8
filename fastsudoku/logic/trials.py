"""Berthier's depth of trial and error: a measure of difficulty that no shuffle changes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fastsudoku.logic.batches import measure_many
from fastsudoku.logic.scale import UNRATED
from fastsudoku.logic.solver import read_classic, solver_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku.notation.kinds import PuzzleLike

_PURPOSE = "finding the trial depth"


def trial_depth(puzzle: PuzzleLike) -> int:
    """How many assumptions must be open at once for singles to solve a 9×9 puzzle: 0 to 3 for any known.

    Raises unless the puzzle has exactly one solution.
    """
    return solver_for(read_classic(puzzle, _PURPOSE)).trial_depth()


def trial_depth_many(puzzles: Iterable[Any], *, threads: int | None = None) -> NDArray[np.int8]:
    """The trial depth of each 9×9 puzzle, or -1 without exactly one solution."""
    import numpy as np

    depths = measure_many(
        puzzles,
        _PURPOSE,
        threads,
        of_block=lambda solver, block, solutions: solver.trial_depths(block, solutions),
        of_loaded=lambda solver: solver.trial_depth(),
    )
    return np.where(depths == UNRATED, -1, depths.astype(np.int8))
