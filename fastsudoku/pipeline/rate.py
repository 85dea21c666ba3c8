"""The job of `rate` and `rate_file`, and the base class that it shares with `explain` and `hint`."""

from __future__ import annotations

from fastsudoku.errors import MalformedPuzzleError, MultipleSolutionsError, NoSolutionError, OptionError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Result, Values, Words
from fastsudoku.formats.table import Format
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.rating import RATING_SIZE, PackedRating, Rating, rate_block
from fastsudoku.logic.scale import UNRATED
from fastsudoku.logic.solver import NO_LIMITS, Limits, LogicSolver, classic_logic, refusal, solver_for
from fastsudoku.logic.trials import depths_of_block
from fastsudoku.pipeline.job import Job
from fastsudoku.status import Status


class LogicJob(Job):
    """A job that applies human techniques, to puzzles up to 16×16 that have exactly one solution."""

    # A rating that times out is not a failure, since it still gives a lower bound.
    failing: tuple[Status, ...] = (Status.UNSOLVABLE, Status.MALFORMED, Status.MULTIPLE)
    purpose: str  # names the work in messages, such as "rating"
    limits = NO_LIMITS
    patterns = False
    largest_slice = 1 << 21

    def prepare(self, dialect: Dialect) -> None:
        classic_logic()  # raises now if the compiled engine is missing
        if error := refusal(self.purpose, dialect.geometry):
            raise MalformedPuzzleError(f"{dialect.name}: {error}")

    def reason(self, batch: FileBatch, index: int, status: int) -> str:
        grid = batch.puzzle(index)
        return str((grid and refusal(self.purpose, grid.geometry)) or super().reason(batch, index, status))

    def start(self, batch: FileBatch, index: int, stop: bytearray) -> tuple[Status, LogicSolver | None]:
        """Returns a record's status, with a solver if the status is UNIQUE or TIMEOUT."""
        grid = batch.puzzle(index)
        if grid is None or refusal(self.purpose, grid.geometry):
            return Status.MALFORMED, None
        try:
            solver = solver_for(grid, stop, self.limits, self.patterns)
        except NoSolutionError:
            return Status.UNSOLVABLE, None
        except MultipleSolutionsError:
            return Status.MULTIPLE, None
        return Status.UNIQUE if solver.is_unique else Status.TIMEOUT, solver


class RateJob(LogicJob):
    """Adds the columns `score`, `level`, `technique` and `status`, and more with `details` or `limits`."""

    purpose = "rating"

    def __init__(self, details: bool = False, limits: Limits = NO_LIMITS) -> None:
        self.details, self.limits = details, limits

    def set_output(self, output: Format) -> None:
        if output.holds_only_numbers and self.details:
            raise OptionError(
                "an npy array holds only the scores: write the details to CSV, JSON Lines or Parquet"
            )
        self.output = output

    def options(self, dialect: Dialect) -> dict[str, object]:
        up_to = None if self.limits.ceiling == NO_LIMITS.ceiling else self.limits.ceiling / 10
        has_timeout = self.limits.timeout != NO_LIMITS.timeout
        return {"command": "rate", "details": self.details, "up_to": up_to, "has_timeout": has_timeout}

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        status, ratings = self._ratings(batch, stop)

        def column(name: str, kind: type) -> Values:
            return Values(name, [rating and getattr(rating, name) for rating in ratings], kind)

        techniques = Values("technique", [rating and _technique(rating) for rating in ratings], str)
        columns = [column("score", float), column("level", str), techniques]
        if self.details:
            depths = Values("trial_depth", self._trial_depths(batch, status, stop), int)
            columns += column("pearl", float), column("diamond", float), depths
        if self.limits != NO_LIMITS:
            columns.append(column("is_lower_bound", bool))
        shown = ["score"] if self.output.holds_only_numbers else [values.name for values in columns]
        return Result([*columns, Words("status", status)], shown=shown, status=status)

    def _ratings(self, batch: FileBatch, stop: bytearray) -> tuple[bytearray, list[Rating | None]]:
        status, records = rate_block(batch.geometry, batch.cells, stop, self.limits)
        for index in batch.others:
            status[index], solver = self.start(batch, index, stop)
            if solver is not None:
                records[index * RATING_SIZE : (index + 1) * RATING_SIZE] = solver.finish()
        keys = list(zip(*(records[field::RATING_SIZE] for field in range(RATING_SIZE)), strict=True))
        known = {key: PackedRating(*key).rating() for key in set(keys) if key[0] != UNRATED}
        return status, list(map(known.get, keys))

    def _trial_depths(self, batch: FileBatch, status: bytearray, stop: bytearray) -> list[int | None]:
        """Returns each record's trial depth, or None: only a classic puzzle has one."""
        is_classic = batch.geometry is CLASSIC
        depths = depths_of_block(batch.cells, stop, self.limits) if is_classic else [UNRATED] * batch.count
        for index, puzzle in batch.others.items():
            if puzzle.geometry is CLASSIC and status[index] == Status.UNIQUE:
                depths[index] = solver_for(puzzle, stop, self.limits).trial_depth()
        return [None if depth == UNRATED else depth for depth in depths]


def _technique(rating: Rating) -> str:
    return rating.technique or ("unknown" if rating.is_lower_bound else "none")
