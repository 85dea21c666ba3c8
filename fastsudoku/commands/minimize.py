"""Remove clues from each puzzle or full grid, until every clue left is needed for a unique solution."""

from __future__ import annotations

from collections.abc import Mapping

from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments, seed_option
from fastsudoku.errors import MultipleSolutionsError, NoSolutionError, SolveTimeoutError
from fastsudoku.formats.batch import Fault, FileBatch
from fastsudoku.formats.bulk import Texts
from fastsudoku.formats.results import Grids, Result, Words
from fastsudoku.generating.minimal import minimal_cells
from fastsudoku.options import Seed, seed_value, timeout_seconds
from fastsudoku.pipeline.job import Job
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.status import Status

_STATUS_OF = {
    NoSolutionError: Status.UNSOLVABLE,
    MultipleSolutionsError: Status.MULTIPLE,
    SolveTimeoutError: Status.TIMEOUT,
}
OPTIONS = [seed_option("the same seed tries the clues in the same order")]


def run(arguments: Arguments) -> int:
    return conclude(run_job(MinimizeJob(arguments.seed, arguments.timeout), arguments))


class MinimizeJob(Job):
    """Replaces each puzzle with a minimal one. If that fails, a table keeps the original puzzle."""

    largest_slice = 1 << 21

    def __init__(self, seed: Seed | None, timeout: float | None) -> None:
        self.seed, self.timeout = seed_value(seed), timeout_seconds(timeout)

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        status, reasons = bytearray([Status.UNIQUE]) * batch.count, {}
        for index in range(batch.count):
            if (puzzle := batch.puzzle(index)) is None:
                continue
            outcome = self._minimal(puzzle, stop)
            if isinstance(outcome, Fault):
                status[index], reasons[index] = outcome.status, outcome.reason
            if isinstance(outcome, Puzzle) or not self.output.is_table:
                batch.replace(index, outcome)
        replaced = {batch.dialect.column: _WithRules(batch)}
        return Result([Words("status", status)], shown=[], status=status, reasons=reasons, replaced=replaced)

    def _minimal(self, puzzle: Puzzle, stop: bytearray) -> Puzzle | Fault:
        if puzzle.marks is not None:
            return Fault("pencilmarks cannot be minimized")
        try:
            cells = minimal_cells(puzzle, self.seed, self.timeout, stop)
        except (NoSolutionError, MultipleSolutionsError, SolveTimeoutError) as error:
            return Fault(str(error), status=_STATUS_OF[type(error)])
        return new_puzzle(puzzle.geometry, cells, puzzle.notation, None, puzzle.title)


class _WithRules(Grids):
    """A batch's puzzles. A variant is written as a link, if the table has no other place for its rules."""

    def __init__(self, batch: FileBatch) -> None:
        dialect = batch.dialect
        super().__init__("puzzle", batch)
        self._linked = () if dialect.traits.has_objects else batch.variants - batch.ruled_by_columns

    def texts(self, missing: Mapping[int, str] | None = None) -> Texts:
        return super().texts(missing).replace({row: self.grid(row).to_link() for row in self._linked})
