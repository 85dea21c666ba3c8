"""Digging, which makes all ordinary puzzles. The puzzles that it gives for a seed must never change."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from math import inf

from fastsudoku._native.digging import Digger, Outcome
from fastsudoku.errors import GenerationError
from fastsudoku.generating.puzzle_spec import PuzzleSpec
from fastsudoku.generating.symmetries import orbits_of
from fastsudoku.geometry import Geometry
from fastsudoku.logic.scale import LEVELS
from fastsudoku.threads import StopFlag

# The most attempts at one puzzle, by side. Each limit comes to some seconds of work.
_ATTEMPTS = {4: 100_000, 6: 200_000, 8: 50_000, 9: 200_000, 10: 10_000, 12: 2000, 14: 300, 15: 100, 16: 60}
_ATTEMPTS_IF_SLOW_TO_RATE = 20_000
_ATTEMPTS_IF_REFILLED = 5000
_MANY_CLUES = 34
_FIRST_CHAIN_SCORE = 65


def _refills(spec: PuzzleSpec) -> bool:
    """Whether to dig to the end and then put clues back, as a dig that stops early is nearly always easy."""
    scores, clues = spec.score_range, spec.clues
    return (
        scores is not None and scores[0] > LEVELS["easy"][1] and clues is not None and clues[0] >= _MANY_CLUES
    )


def _attempts(spec: PuzzleSpec) -> int:
    if _refills(spec):
        return _ATTEMPTS_IF_REFILLED
    scores = spec.score_range
    if scores is not None and (scores[0] >= _FIRST_CHAIN_SCORE or scores[1] <= LEVELS["easy"][1]):
        return _ATTEMPTS_IF_SLOW_TO_RATE
    return _ATTEMPTS[spec.geometry.side]


def dig_blocks(
    spec: PuzzleSpec,
    seed: int,
    items: Iterable[int],
    puzzles: memoryview,
    solutions: memoryview,
    timeout: float,
    stop: StopFlag | None,
) -> None:
    """Fills the two blocks with the puzzles and the solutions of these items."""
    orbits, attempts = orbits_of(spec.geometry.side, spec.symmetry), _attempts(spec)
    digger = Digger(spec.geometry, orbits, spec.counts, spec.score_range, _refills(spec))
    if spec.has_rare_score or spec.has_rare_clues:
        digger.rounds = 1  # if this round fails, `rare` does better than a second one
    outcome = digger.generate(seed, array("Q", items), puzzles, solutions, attempts, timeout, stop)
    if outcome == Outcome.GAVE_UP:
        raise GenerationError(
            f"no such puzzle was found in {digger.rounds * attempts:,} attempts: {spec.advice()}"
        )
    if outcome == Outcome.HALTED:
        raise spec.timeout_error(timeout)


def dig(
    spec: PuzzleSpec, seed: int, items: range | list[int], stop: StopFlag | None, timeout: float = inf
) -> Iterator[tuple[bytes, bytes]]:
    """Yields the puzzle and the solution of each item."""
    size = spec.geometry.cell_count
    puzzles, solutions = (memoryview(bytearray(len(items) * size)) for _ in range(2))
    dig_blocks(spec, seed, items, puzzles, solutions, timeout, stop)
    for at in range(0, len(puzzles), size):
        yield bytes(puzzles[at : at + size]), bytes(solutions[at : at + size])


def random_grid(geometry: Geometry, seed: int) -> bytes:
    """Returns a random full grid that obeys the classic rules."""
    grid, copy = (memoryview(bytearray(geometry.cell_count)) for _ in range(2))
    Digger(geometry, ()).generate(seed, array("Q", [0]), grid, copy, 1, inf, None)
    return bytes(grid)
