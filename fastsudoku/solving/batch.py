"""Many puzzles a call. One bad puzzle never fails a batch."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.notation import default_notation
from fastsudoku.notation.batches import PuzzleBlock, as_sequence, read_many
from fastsudoku.options import thread_count, timeout_seconds
from fastsudoku.puzzle import new_puzzle
from fastsudoku.solving.answers import accepts
from fastsudoku.solving.outcomes import REQUIRED, choose_pick, count_limit
from fastsudoku.status import Status
from fastsudoku.threads import StopFlag, run_slices

if TYPE_CHECKING:
    from fastsudoku.backends.protocol import Pick
    from fastsudoku.notation.kinds import BatchLike, Box
    from fastsudoku.options import BackendName
    from fastsudoku.rules.parsing import RulesLike


@dataclass(frozen=True, eq=False)
class Batch:
    """What `solve_many` found, in input order."""

    solutions: Any  # a uint8 array of the input's shape, or a list; a row of 255, or None, has no grid
    status: NDArray[np.uint8]  # values of Status
    ok: NDArray[np.bool_]  # which puzzles have a grid

    def __len__(self) -> int:
        return len(self.status)


def _smallest_slice(rows: PuzzleBlock, threads: int) -> int:
    """A 9×9 slice should fill the kernel's lanes several times, unless that leaves a thread idle."""
    return max(1, min(128, len(rows) // threads)) if rows.geometry.side <= 9 else 1


def solve_many(
    puzzles: BatchLike,
    *,
    pick: Pick | None = None,
    threads: int | None = None,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> Batch:
    """Solves an (N, cells) or (N, side, side) array, or any iterable of puzzles. All share `rules`."""
    engine, workers, seconds = get_backend(backend), thread_count(threads), timeout_seconds(timeout)
    rows = read_many(puzzles, box, symbols, variants=True, rules=rules)
    chosen = choose_pick(pick, rows.geometry)
    grids = np.empty((len(rows), rows.geometry.cell_count), np.uint8)
    status = np.empty(len(rows), np.uint8)

    def solve_slice(start: int, end: int, stop: StopFlag) -> None:
        found = grids[start:end].reshape(-1).data
        engine.solve_block(
            rows.geometry, rows.part(start, end), found, status[start:end].data, chosen, seconds, stop
        )

    run_slices(len(rows), workers, solve_slice, least=_smallest_slice(rows, workers))
    solutions, ok = rows.restore(grids.reshape(-1).data), _has_grid(status, chosen)
    others = list(rows.others.items())

    def solve_others(start: int, end: int, stop: StopFlag) -> None:
        for index, puzzle in others[start:end]:
            own_pick = choose_pick(pick, puzzle.geometry)
            status[index], grid = engine.solve_marks(
                puzzle.geometry, puzzle.allowed(), own_pick, seconds, stop
            )
            if grid is not None:
                solutions[index], ok[index] = rows.restores[index](grid), True

    if others:
        run_slices(len(others), workers, solve_others)
    return Batch(solutions, status, ok)


def _has_grid(status: NDArray[np.uint8], pick: str) -> NDArray[np.bool_]:
    """From the statuses, since reading a byte of every grid would touch all their memory again."""
    last = Status.UNIQUE if pick == "only" else Status.SOLVED
    return (status >= Status.UNIQUE.value) & (status <= last.value)


def count_many(
    puzzles: BatchLike,
    limit: int | None = REQUIRED,
    *,
    threads: int | None = None,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> NDArray[np.int64]:
    """Each puzzle's solutions, counted up to `limit`: -1 if it is malformed, -2 if it timed out."""
    engine, workers, seconds = get_backend(backend), thread_count(threads), timeout_seconds(timeout)
    most = count_limit(limit)
    rows = read_many(puzzles, box, symbols, variants=True, rules=rules)
    counts = np.empty(len(rows), np.int64)
    others = list(rows.others.items())

    def count_slice(start: int, end: int, stop: StopFlag) -> None:
        engine.count_block(rows.geometry, rows.part(start, end), counts[start:end].data, most, seconds, stop)

    def count_others(start: int, end: int, stop: StopFlag) -> None:
        for index, puzzle in others[start:end]:
            counts[index], _ = engine.find(puzzle.geometry, puzzle.allowed(), most, 0, seconds, stop)

    run_slices(len(rows), workers, count_slice, least=_smallest_slice(rows, workers) if most <= 2 else 1)
    if others:
        run_slices(len(others), workers, count_others)
    return counts


def verify_many(
    puzzles: BatchLike,
    answers: BatchLike,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
) -> NDArray[np.bool_]:
    """Which answers obey the rules and their puzzle's givens. Anything malformed is wrong."""
    rows = read_many(puzzles, box, symbols, variants=True, rules=rules)
    answers = as_sequence(answers, symbols)
    if len(answers) != len(rows):
        raise OptionError(f"{len(rows)} puzzles, but {len(answers)} answers")
    verdicts = np.zeros(len(rows), np.bool_)
    notation = default_notation(rows.geometry)
    if rows.geometry.is_variant:
        for index, answer in enumerate(answers):
            cells = bytes(rows.part(index, index + 1))
            if index not in rows.puzzles and max(cells) <= rows.geometry.side:
                verdicts[index] = accepts(new_puzzle(rows.geometry, cells, notation), answer, symbols)
    elif len(rows.others) < len(rows) or not rows.others:  # else the block is empty, and its size arbitrary
        _verify_block(rows, answers, symbols, verdicts.view(np.uint8))
    for index, puzzle in rows.puzzles.items():
        has_own_symbols = symbols is None and puzzle.notation is not notation
        if puzzle.geometry.is_variant or index in rows.others or has_own_symbols:
            verdicts[index] = accepts(puzzle, answers[index], symbols)
    return verdicts


def _verify_block(
    rows: PuzzleBlock, answers: BatchLike, symbols: str | None, verdicts: NDArray[np.uint8]
) -> None:
    engine = get_backend()
    try:
        replies = read_many(answers, rows.geometry.box, symbols, variants=True)
    except MalformedPuzzleError as error:
        raise MalformedPuzzleError(f"answers: {error}") from None

    def verify_slice(start: int, end: int, stop: StopFlag) -> None:
        engine.verify_block(
            rows.geometry, rows.part(start, end), replies.part(start, end), verdicts[start:end].data, stop
        )

    run_slices(len(rows), 1, verify_slice)
