"""The job of `rate`, and what it shares with that of `explain`."""

from __future__ import annotations

from fastsudoku.errors import MalformedPuzzleError, MultipleSolutionsError, NoSolutionError
from fastsudoku.formats.batch import Batch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Result, Values, Words
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.rating import rate_block, rating_of
from fastsudoku.logic.scale import UNRATED
from fastsudoku.logic.solver import new_solver, solver_for, wrong_size
from fastsudoku.pipeline.job import Job, no_rules
from fastsudoku.status import Status

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku._native.techniques import Solver


class LogicJob(Job):
    """Work on 9×9 puzzles that have exactly one solution."""

    failing = (*Job.failing, Status.MULTIPLE)
    purpose: str

    def prepare(self, dialect: Dialect) -> None:
        new_solver()
        if dialect.geometry is not CLASSIC:
            raise MalformedPuzzleError(f"{dialect.name}: {wrong_size(self.purpose, dialect.geometry)}")

    def cause(self, batch: Batch, index: int, status: int) -> str:
        grid = batch.puzzle(index)
        if index in batch.variants:
            return no_rules(self.purpose)
        if grid is not None and grid.geometry is not CLASSIC:
            return str(wrong_size(self.purpose, grid.geometry))
        return super().cause(batch, index, status)

    def start(self, batch: Batch, index: int, stop: bytearray) -> tuple[Status, Solver | None]:
        """A record's status, and a solver for it if that is UNIQUE."""
        grid = batch.puzzle(index)
        if grid is None or grid.geometry is not CLASSIC:
            return Status.MALFORMED, None
        try:
            return Status.UNIQUE, solver_for(grid, stop)
        except NoSolutionError:
            return Status.UNSOLVABLE, None
        except MultipleSolutionsError:
            return Status.MULTIPLE, None


class RateJob(LogicJob):
    purpose = "rating"

    def __init__(self, only_scores: bool = False) -> None:
        self.shown = ["score"] if only_scores else ["score", "level", "technique"]

    def run(self, batch: Batch, stop: bytearray) -> Result:
        status, scores, techniques = rate_block(batch.cells, stop)
        for index in batch.others:
            status[index], solver = self.start(batch, index, stop)
            if solver is not None:
                scores[index], techniques[index] = solver.rate(stop)
        keys = list(zip(scores, techniques, strict=True))
        known = {key: rating_of(*key) for key in set(keys) if key[0] != UNRATED}
        ratings = list(map(known.get, keys))
        columns = [
            Values("score", [rating and rating.score for rating in ratings], float),
            Values("level", [rating and rating.level for rating in ratings], str),
            Values("technique", [rating and (rating.technique or "none") for rating in ratings], str),
        ]
        return Result([*columns, Words("status", status)], shown=self.shown, status=status)
