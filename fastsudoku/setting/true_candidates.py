"""Finds the digits that each cell holds in some solution."""

from __future__ import annotations

from collections.abc import Sequence
from time import monotonic
from typing import TYPE_CHECKING

import numpy as np

from fastsudoku.backends import default_name, get_backend
from fastsudoku.notation.values import read_value
from fastsudoku.options import timeout_seconds
from fastsudoku.solving.outcomes import count_limit, failure
from fastsudoku.status import COUNT_TIMEOUT, Status

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Backend
    from fastsudoku.geometry import Geometry
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.options import BackendName
    from fastsudoku.puzzle import Puzzle
    from fastsudoku.rules.parsing import RulesLike

_FEW = 64  # the most solutions that the loop over `find` keeps from one search
# The variant engine can thrash on a large naked subset, which the classic engines see at once. So a classic
# puzzle that takes it this many seconds goes to the loop over `find`.
_PATIENCE = 1.0


def true_candidates(
    puzzle: PuzzleLike,
    *,
    limit: int | None = 1,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> NDArray[np.int64]:
    """Counts, for each cell and digit, the solutions that have the digit in the cell, up to a limit.

    Args:
        puzzle: The puzzle, as text, a list, an array, a `Puzzle` or its dict.
        limit: The count at which to stop for each candidate, or None to count every solution.
        rules: Rules to add to the puzzle's own: names such as "diagonal,anti-knight", rules, or their
            dicts.
        box: The (rows, columns) of a box, where it is not the default for the size.
        symbols: The characters that stand for the digits, in order, where they are not the usual ones.
        backend: "cython", "numba" or "python". By default, the fastest that is installed.
        timeout: The most seconds to search for in all. By default there is no limit.

    Returns:
        An array of shape (n, n, n), indexed by row, column and digit - 1. It is all zeros if the puzzle
        has no solution.

    Raises:
        MalformedPuzzleError: If `puzzle` cannot be read as a puzzle.
        SolveTimeoutError: If the search outlasts `timeout`.

    Example:
        >>> import fastsudoku
        >>> fastsudoku.true_candidates("12343412........")[2, 0].tolist()
        [0, 1, 0, 1]
        >>> fastsudoku.true_candidates("12343412........", limit=10)[2, 0].tolist()
        [0, 2, 0, 2]
    """
    most, seconds = count_limit(limit), timeout_seconds(timeout)
    read, _ = read_value(puzzle, box, symbols, variants=True, rules=rules)
    return candidate_counts(read, most, seconds, None, backend)


def candidate_counts(
    puzzle: Puzzle, limit: int, timeout: float, stop: bytearray | None, backend: BackendName | None = None
) -> NDArray[np.int64]:
    """Returns what `true_candidates` does, for a puzzle and options that are already checked."""
    engine, geometry, side = get_backend(backend), puzzle.geometry, puzzle.geometry.side
    counts = np.zeros((side * side, side), np.int64)
    deadline, finished = monotonic() + timeout, False
    if (backend or default_name()) == "cython" and side <= 16:
        from fastsudoku._native.engine import count_candidates

        seconds = timeout if geometry.is_variant else min(timeout, _PATIENCE)
        finished = count_candidates(geometry, puzzle.allowed(), limit, counts, seconds, stop)
    if not (finished or _count_by_finding(engine, geometry, puzzle.allowed(), limit, counts, deadline, stop)):
        raise failure(Status.TIMEOUT, geometry, puzzle.cells, timeout)
    return counts.reshape(side, side, side)


def _count_by_finding(
    engine: Backend,
    geometry: Geometry,
    candidates: Sequence[int],
    limit: int,
    counts: NDArray[np.int64],
    deadline: float,
    stop: bytearray | None,
) -> bool:
    """Fills `counts` with a search for each candidate that is still in doubt. Returns False on a timeout."""
    root = list(candidates)
    seen: set[bytes] = set()
    witnesses = np.zeros_like(counts)  # how many of the solutions in `seen` have each candidate

    def search(marks: list[int], most: int) -> int:
        if (time_left := deadline - monotonic()) <= 0:
            return COUNT_TIMEOUT
        count, grids = engine.find(geometry, marks, most, min(most, _FEW), time_left, stop)
        for grid in set(grids) - seen:
            witnesses[np.arange(len(root)), np.frombuffer(grid, np.uint8) - 1] += 1
        seen.update(grids)
        return count

    total = search(root, _FEW)
    if total < _FEW:
        np.minimum(witnesses, limit, out=counts)
        return total != COUNT_TIMEOUT
    for cell, digit in np.ndindex(counts.shape):
        if witnesses[cell, digit] >= limit:
            counts[cell, digit] = limit
        elif root[cell] >> digit & 1:
            counts[cell, digit] = count = search([*root[:cell], 1 << digit, *root[cell + 1 :]], limit)
            if count == COUNT_TIMEOUT:
                return False
            if count == 0:
                root[cell] ^= 1 << digit
    return True
