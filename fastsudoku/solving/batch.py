"""Many puzzles a call. One bad puzzle never fails a batch."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.notation import default_notation
from fastsudoku.notation.batches import ValueBlock, as_sequence, read_many
from fastsudoku.options import thread_count, timeout_seconds
from fastsudoku.puzzle import new_puzzle
from fastsudoku.solving.answers import accepts
from fastsudoku.solving.blocks import count_puzzles, solve_puzzles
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
    cells, status = np.empty(len(rows.cells), np.uint8), np.empty(rows.count, np.uint8)
    solutions = rows.restore(solve_puzzles(engine, rows, cells.data, status.data, pick, seconds, workers))
    if rows.others:  # each may have had a pick of its own
        return Batch(solutions, status, np.array([grid is not None for grid in solutions]))
    return Batch(solutions, status, _has_grid(status, choose_pick(pick, rows.geometry)))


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
    counts = np.empty(rows.count, np.int64)
    count_puzzles(engine, rows, counts.data, most, seconds, workers)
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
    if len(answers) != rows.count:
        raise OptionError(f"{rows.count} puzzles, but {len(answers)} answers")
    verdicts = np.zeros(rows.count, np.bool_)
    notation = default_notation(rows.geometry)
    if rows.geometry.is_variant:
        for index, answer in enumerate(answers):
            cells = bytes(rows.part(index, index + 1))
            if index not in rows.puzzles and max(cells) <= rows.geometry.side:
                verdicts[index] = accepts(new_puzzle(rows.geometry, cells, notation), answer, symbols)
    elif len(rows.others) < rows.count or not rows.others:  # else the block is empty, and its size arbitrary
        _verify_block(rows, answers, symbols, verdicts.view(np.uint8))
    for index, puzzle in rows.puzzles.items():
        has_own_symbols = symbols is None and puzzle.notation is not notation
        if puzzle.geometry.is_variant or index in rows.others or has_own_symbols:
            verdicts[index] = accepts(puzzle, answers[index], symbols)
    return verdicts


def _verify_block(
    rows: ValueBlock, answers: BatchLike, symbols: str | None, verdicts: NDArray[np.uint8]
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

    run_slices(rows.count, 1, verify_slice)
