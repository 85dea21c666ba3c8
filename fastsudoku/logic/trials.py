"""Berthier's depth of trial and error: a measure of difficulty that no shuffle changes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.measuring import measure_many, solve_block
from fastsudoku.logic.scale import UNRATED
from fastsudoku.logic.solver import (
    NO_LIMITS,
    Limits,
    classic_logic,
    classic_logic_for,
    limits_of,
    read_for,
    refusal,
    timeout_error,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Block
    from fastsudoku.notation.kinds import PuzzleLike

_PURPOSE = "finding the trial depth"


def trial_depth(puzzle: PuzzleLike, *, timeout: float | None = None) -> int:
    """How many assumptions must be open at once for singles to solve a 9×9 puzzle: 0 to 3 for any known.

    Raises unless the puzzle has exactly one solution.
    """
    limits = limits_of(None, timeout)
    depth = classic_logic_for(read_for(_PURPOSE, puzzle, classic_only=True), None, limits).trial_depth()
    if depth == UNRATED:
        raise timeout_error(limits.timeout)
    return depth


def depths_of_block(block: Block, stop: bytearray, limits: Limits = NO_LIMITS) -> bytearray:
    """A byte for each classic puzzle, which is UNRATED without exactly one solution, or after the timeout."""
    return classic_logic(stop, limits).trial_depths(block, solve_block(CLASSIC, block, stop)[1])


def trial_depth_many(
    puzzles: Iterable[Any], *, threads: int | None = None, timeout: float | None = None
) -> NDArray[np.int8]:
    """The trial depth of each 9×9 puzzle, or -1 without exactly one solution."""
    import numpy as np

    from fastsudoku.notation.batches import read_many

    limits = limits_of(None, timeout)
    depths = measure_many(
        read_many(puzzles),
        lambda geometry: refusal(_PURPOSE, geometry, classic_only=True),
        threads,
        of_block=lambda _, block, stop: depths_of_block(block, stop, limits),
        of_puzzle=lambda puzzle, stop: classic_logic_for(puzzle, stop, limits).trial_depth(),
    )
    return np.where(depths == UNRATED, -1, depths.astype(np.int8))
