"""Digging: the way to all ordinary puzzles. What it makes of a seed must never change."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from math import inf

from fastsudoku._native.digging import Digger, Outcome
from fastsudoku.errors import GenerationError, SolveTimeoutError
from fastsudoku.generating.request import Request
from fastsudoku.generating.symmetries import orbits_of
from fastsudoku.geometry import Geometry
from fastsudoku.logic.scale import LEVELS
from fastsudoku.threads import StopFlag

# Attempts allowed for one puzzle, by side: each is some seconds of work.
_ATTEMPTS = {4: 100_000, 6: 200_000, 8: 50_000, 9: 200_000, 10: 10_000, 12: 2000, 14: 300, 15: 100, 16: 60}
_ATTEMPTS_IF_SLOW_TO_JUDGE = 20_000
_ATTEMPTS_IF_REFILLED = 5000
_MANY_CLUES = 34
_FIRST_CHAIN_SCORE = 65


def _refills(request: Request) -> bool:
    """A dig that stops at many clues is nearly always easy. It is better to dig on, and put some back."""
    scores, clues = request.score_range, request.clues
    return (
        scores is not None and scores[0] > LEVELS["easy"][1] and clues is not None and clues[0] >= _MANY_CLUES
    )


def _attempts(request: Request) -> int:
    if _refills(request):
        return _ATTEMPTS_IF_REFILLED
    scores = request.score_range
    if scores is not None and (scores[0] >= _FIRST_CHAIN_SCORE or scores[1] <= LEVELS["easy"][1]):
        return _ATTEMPTS_IF_SLOW_TO_JUDGE
    return _ATTEMPTS[request.geometry.side]


def dig_blocks(
    request: Request,
    seed: int,
    items: Iterable[int],
    puzzles: memoryview,
    solutions: memoryview,
    timeout: float,
    stop: StopFlag | None,
) -> None:
    """Fills the two blocks with these items."""
    orbits, attempts = orbits_of(request.geometry.side, request.symmetry), _attempts(request)
    digger = Digger(request.geometry, orbits, request.counts, request.score_range, _refills(request))
    if request.has_rare_score or request.has_rare_clues:
        digger.rounds = 1  # a search will do better than a second round
    outcome = digger.generate(seed, array("Q", items), puzzles, solutions, attempts, timeout, stop)
    if outcome == Outcome.GAVE_UP:
        raise GenerationError(
            f"no such puzzle turned up in {digger.rounds * attempts:,} attempts: {request.advice()}"
        )
    if outcome == Outcome.HALTED:
        advice = request.advice("allow more time")
        raise SolveTimeoutError(f"no such puzzle turned up within the timeout of {timeout:g} s: {advice}")


def dig(
    request: Request, seed: int, items: range | list[int], stop: StopFlag | None, timeout: float = inf
) -> Iterator[tuple[bytes, bytes]]:
    """Each of these items, and its solution."""
    size = request.geometry.cell_count
    puzzles, solutions = (memoryview(bytearray(len(items) * size)) for _ in range(2))
    dig_blocks(request, seed, items, puzzles, solutions, timeout, stop)
    for at in range(0, len(puzzles), size):
        yield bytes(puzzles[at : at + size]), bytes(solutions[at : at + size])


def random_grid(geometry: Geometry, seed: int) -> bytes:
    """A solution of classic rules."""
    grid, copy = (memoryview(bytearray(geometry.cell_count)) for _ in range(2))
    Digger(geometry, ()).generate(seed, array("Q", [0]), grid, copy, 1, inf, None)
    return bytes(grid)
