"""How near answers come to solving their puzzles."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.geometry import Geometry
from fastsudoku.grading.counts import GridArray, judge, measure
from fastsudoku.notation import default_notation
from fastsudoku.notation.batches import ValueBlock, as_sequence, read_many
from fastsudoku.options import thread_count, timeout_seconds
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.solving.answers import read_answer
from fastsudoku.status import NO_GRID
from fastsudoku.threads import StopFlag

if TYPE_CHECKING:
    from fastsudoku.backends.protocol import Block
    from fastsudoku.notation.kinds import BatchLike, Box
    from fastsudoku.options import BackendName
    from fastsudoku.rules.parsing import RulesLike

_PIECE = 1 << 12  # puzzles, whose copies stay in the cache


@dataclass(frozen=True, eq=False)
class Scores:
    """What `score_many` found, in input order."""

    correct: NDArray[np.bool_]  # the answer obeys the rules and the givens
    cell_accuracy: NDArray[np.float64]  # the share of the blanks that it has right
    violations: NDArray[np.int64]  # houses with a repeated digit, plus other rules that it breaks

    def __len__(self) -> int:
        return len(self.correct)


class Scorer:
    """Fills in the scores of so many answers, on any threads."""

    def __init__(self, count: int, backend: str | None = None, timeout: float | None = None) -> None:
        self._engine, self._timeout = get_backend(backend), timeout_seconds(timeout)
        self.scores = Scores(np.zeros(count, np.bool_), np.ones(count), np.zeros(count, np.int64))

    def score_block(
        self, first: int, geometry: Geometry, block: Block, answers: Block, stop: StopFlag
    ) -> None:
        """Only the puzzles that were answered wrongly are solved."""
        givens, replies = _as_rows(block, geometry), _as_rows(answers, geometry)
        correct, accuracy, violations = self._part(first, len(givens))
        judge(geometry, givens, replies, correct, violations)
        if len(wrong := np.flatnonzero(~correct)):
            unsolved = givens if len(wrong) == len(givens) else givens.take(wrong, axis=0)
            solutions, status = np.empty_like(unsolved), memoryview(bytearray(len(wrong)))
            self._engine.solve_block(
                geometry,
                unsolved.ravel().data,
                solutions.ravel().data,
                status,
                "smallest",
                self._timeout,
                stop,
            )
            measure(geometry, givens, replies, wrong, solutions, accuracy)

    def score_one(self, index: int, puzzle: Puzzle, answer: bytes | None, stop: StopFlag) -> None:
        """For a puzzle that fits no block. None is for an answer that is no grid of its size."""
        geometry, marks = puzzle.geometry, puzzle.allowed()
        no_grid = bytes([NO_GRID]) * geometry.cell_count
        answer = answer or no_grid
        givens, replies = _as_rows(puzzle.cells, geometry), _as_rows(answer, geometry)
        correct, accuracy, violations = self._part(index, 1)
        judge(geometry, givens, replies, correct, violations)
        correct &= all(mark << 1 >> digit & 1 for mark, digit in zip(marks, answer, strict=True))
        accuracy[0] = 1
        if not correct[0]:
            solution = self._engine.solve_one(geometry, marks, "smallest", self._timeout, stop)[1]
            solutions = _as_rows(solution or no_grid, geometry)
            measure(geometry, givens, replies, np.zeros(1, np.intp), solutions, accuracy)

    def _part(self, first: int, count: int) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
        scores, span = self.scores, slice(first, first + count)
        return scores.correct[span], scores.cell_accuracy[span], scores.violations[span]


def _as_rows(block: Block, geometry: Geometry) -> GridArray:
    return np.frombuffer(block, np.uint8).reshape(-1, geometry.cell_count)


def score_many(
    puzzles: BatchLike,
    answers: BatchLike,
    *,
    threads: int | None = None,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> Scores:
    """Scores each answer against its puzzle.

    `cell_accuracy` is 1 for any correct answer, and is otherwise measured against the smallest solution.
    It is NaN where the puzzle has none, is malformed, or takes longer than `timeout` to solve.
    An answer that is no grid gets the worst scores: no cell right, and every house and rule broken.
    """
    workers, rows = thread_count(threads), read_many(puzzles, box, symbols, variants=True, rules=rules)
    answers = as_sequence(answers, symbols)
    if len(answers) != rows.count:
        raise OptionError(f"{rows.count} puzzles, but {len(answers)} answers")
    scorer, geometry = Scorer(rows.count, backend, timeout), rows.geometry
    replies = _read_answers(rows, answers, symbols)

    def score_slice(start: int, end: int, stop: StopFlag) -> None:
        for first in range(start, end, _PIECE):
            last = min(end, first + _PIECE)
            scorer.score_block(
                first, geometry, rows.part(first, last), replies[first:last].ravel().data, stop
            )

    def score_one(index: int, puzzle: Puzzle, stop: StopFlag) -> None:
        scorer.score_one(index, puzzle, cells_of(puzzle, answers[index], symbols), stop)

    rows.for_each(score_slice, score_one, workers, least=_PIECE // 8 if geometry.side <= 9 else 1)
    return scorer.scores


def cells_of(puzzle: Puzzle, answer: object, symbols: str | None) -> bytes | None:
    """None if the answer is no grid of the puzzle's size."""
    with suppress(MalformedPuzzleError):
        return read_answer(puzzle, answer, symbols)
    return None


def _read_answers(rows: ValueBlock, answers: Any, symbols: str | None) -> GridArray:
    """In bulk, but for those that only their puzzle shows how to read."""
    geometry, usual = rows.geometry, default_notation(rows.geometry, symbols)
    if 1 in geometry.box or 0 < len(rows.others) == rows.count:
        replies, odd = np.full((rows.count, geometry.cell_count), NO_GRID, np.uint8), set(range(rows.count))
    else:
        try:
            read = read_many(answers, geometry.box, symbols, variants=True)
        except MalformedPuzzleError as error:
            raise MalformedPuzzleError(f"answers: {error}") from None
        odd = {*read.others, *(i for i, puzzle in rows.puzzles.items() if puzzle.notation is not usual)}
        block = (
            read.cells
            if read.geometry.cell_count == geometry.cell_count
            else bytes([NO_GRID]) * len(rows.cells)
        )
        replies = _as_rows(bytearray(block) if odd else block, geometry)
    blank = new_puzzle(geometry, bytes(geometry.cell_count), usual)
    for index in odd - rows.others.keys():
        cells = cells_of(rows.puzzles.get(index, blank), answers[index], symbols)
        replies[index] = NO_GRID if cells is None else np.frombuffer(cells, np.uint8)
    return replies
