"""New puzzles. Puzzle i depends only on the seed, i and the options."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from fastsudoku import _native
from fastsudoku.errors import GenerationError, SolveTimeoutError
from fastsudoku.generating.request import Difficulty, Request, make_request, orbits_of
from fastsudoku.geometry import CLASSIC
from fastsudoku.notation import default_notation
from fastsudoku.options import thread_count, whole_number
from fastsudoku.threads import StopFlag, run_slices

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_ITEMS = 2**64


@dataclass(frozen=True, eq=False)
class Generated:
    """Puzzles and their solutions, as (N, cells) uint8 arrays with 0 for a blank."""

    puzzles: NDArray[np.uint8]
    solutions: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.puzzles)


def generate(
    difficulty: Difficulty | None = None,
    *,
    clues: int | None = None,
    symmetry: str | None = None,
    box: tuple[int, int] | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> str:
    """A puzzle with exactly one solution, as one line.

    `difficulty` is "easy", "medium", "hard", "expert" or an inclusive (low, high) range of scores.
    `clues` is an exact count; without it, every clue is needed for uniqueness or for the difficulty.
    `symmetry` is "rotational", "quarter", "mirror" or "diagonal".
    """
    request = make_request(difficulty, clues, symmetry, box, seed, timeout)
    puzzle, solution = bytearray(request.geometry.size), bytearray(request.geometry.size)
    fill_blocks(request, 0, memoryview(puzzle), memoryview(solution), None)
    return default_notation(request.geometry).write_line(bytes(puzzle))


def generate_many(
    n: int,
    difficulty: Difficulty | None = None,
    *,
    start: int = 0,
    threads: int | None = None,
    clues: int | None = None,
    symmetry: str | None = None,
    box: tuple[int, int] | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> Generated:
    """Puzzles `start` to `start + n - 1` of the series that `generate` begins."""
    import numpy as np

    request, workers = make_request(difficulty, clues, symmetry, box, seed, timeout), thread_count(threads)
    start, n = check_range(start, n)
    _native.require("digging", "generating")
    puzzles, solutions = (np.empty((n, request.geometry.size), np.uint8) for _ in range(2))

    def fill_slice(first: int, end: int, stop: StopFlag) -> None:
        fill_blocks(
            request, start + first, puzzles[first:end].ravel().data, solutions[first:end].ravel().data, stop
        )

    # A 9×9 slice should fill the kernel's lanes, unless that leaves a thread idle.
    least = max(1, min(256, n // workers)) if request.geometry is CLASSIC else 1
    run_slices(n, workers, fill_slice, least=least)
    return Generated(puzzles, solutions)


def check_range(start: int, n: int) -> tuple[int, int]:
    start, n = whole_number("start", start, 0), whole_number("n", n, 0)
    if start + n > _ITEMS:
        raise ValueError("start + n must be at most 2**64")
    return start, n


def fill_blocks(
    request: Request, start: int, puzzles: memoryview, solutions: memoryview, stop: StopFlag | None
) -> None:
    """Fills the two blocks with the items from `start` on."""
    _native.require("digging", "generating")
    from fastsudoku._native.digging import Digger, Outcome

    orbits = orbits_of(request.geometry.side, request.symmetry)
    digger = Digger(request.geometry, orbits, request.clues, request.score_range, request.refills)
    outcome = digger.generate(
        request.seed, start, puzzles, solutions, request.attempts, request.timeout, stop
    )
    if outcome == Outcome.GAVE_UP:
        raise GenerationError(
            f"no such puzzle turned up in {digger.rounds * request.attempts:,} attempts: {request.advice()}"
        )
    if outcome == Outcome.HALTED:
        advice = ", or ".join(filter(None, ["allow more time", request.advice()]))
        raise SolveTimeoutError(
            f"no such puzzle turned up within the timeout of {request.timeout:g} s: {advice}"
        )
