"""Finds Denis Berthier's depth of trial and error, a measure of difficulty that no shuffle changes."""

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
    limits_of,
    read_for,
    refusal,
    solver_for,
    timeout_error,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Block
    from fastsudoku.notation.kinds import PuzzleLike

_PURPOSE = "finding the trial depth"


def trial_depth(puzzle: PuzzleLike, *, timeout: float | None = None) -> int:
    """Finds how many nested assumptions it takes to solve a classic 9×9 puzzle with singles alone.

    Depth 0 means that naked and hidden singles solve the puzzle. Depth n + 1 means that it is solved by
    eliminating each candidate which, when assumed, leads to a contradiction at depth n.

    Args:
        puzzle: A classic 9×9 puzzle, in any form that `solve` takes.
        timeout: The most seconds to search for. None sets no limit.

    Returns:
        The depth. No known puzzle with givens needs more than 3.

    Raises:
        MalformedPuzzleError: If the puzzle cannot be read, or is not a classic 9×9 puzzle.
        NoSolutionError: If the puzzle has no solution.
        MultipleSolutionsError: If the puzzle has more than one solution.
        SolveTimeoutError: If the time runs out.

    Example:
        >>> import fastsudoku
        >>> puzzle = ".8..54..7...........28...4.6.9..75.4.4.9....3.....569..34..92..9.8........5......"
        >>> fastsudoku.trial_depth(puzzle)
        1
    """
    limits = limits_of(None, timeout)
    depth = solver_for(read_for(_PURPOSE, puzzle, classic_only=True), None, limits).trial_depth()
    if depth == UNRATED:
        raise timeout_error(limits.timeout)
    return depth


def depths_of_block(block: Block, stop: bytearray, limits: Limits = NO_LIMITS) -> bytearray:
    """Returns each classic puzzle's depth, or UNRATED if it times out or has no unique solution."""
    return classic_logic(stop, limits).trial_depths(block, solve_block(CLASSIC, block, stop)[1])


def trial_depth_many(
    puzzles: Iterable[Any], *, threads: int | None = None, timeout: float | None = None
) -> NDArray[np.int8]:
    """Finds the `trial_depth` of many classic 9×9 puzzles, on threads.

    Args:
        puzzles: The puzzles, in any form that `solve_many` takes.
        threads: How many threads to use. None uses every CPU.
        timeout: The most seconds to spend on each puzzle. None sets no limit.

    Returns:
        An array of the depths. A puzzle gets -1 if it does not have exactly one solution, or times out.

    Raises:
        MalformedPuzzleError: If the puzzles are not classic 9×9 puzzles.

    Example:
        >>> import fastsudoku
        >>> puzzle = ".8..54..7...........28...4.6.9..75.4.4.9....3.....569..34..92..9.8........5......"
        >>> fastsudoku.trial_depth_many([puzzle, "." * 81]).tolist()
        [1, -1]
    """
    import numpy as np

    from fastsudoku.notation.batches import read_many

    limits = limits_of(None, timeout)
    depths = measure_many(
        read_many(puzzles),
        lambda geometry: refusal(_PURPOSE, geometry, classic_only=True),
        threads,
        of_block=lambda _, block, stop: depths_of_block(block, stop, limits),
        of_puzzle=lambda puzzle, stop: solver_for(puzzle, stop, limits).trial_depth(),
    )
    return np.where(depths == UNRATED, -1, depths.astype(np.int8))
