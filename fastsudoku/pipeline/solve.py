"""The job of `solve` and `solve_file`, and what it shares with `count` and `solve --all`."""

from __future__ import annotations

from fastsudoku.backends import get_backend
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Grids, Result, Words
from fastsudoku.geometry import CLASSIC
from fastsudoku.options import timeout_seconds
from fastsudoku.pipeline.job import Job
from fastsudoku.solving.blocks import solve_puzzles
from fastsudoku.solving.outcomes import choose_pick
from fastsudoku.status import COUNT_MALFORMED, COUNT_TIMEOUT, Status


class SearchJob(Job):
    """A job that searches with a back end: solving, listing or counting."""

    def __init__(self, backend: str | None, timeout: float | None) -> None:
        get_backend(backend)  # raises now if it is missing
        self.backend = backend  # by name, so that the job pickles
        self.timeout = timeout_seconds(timeout)


class SolveJob(SearchJob):
    """Adds the columns `solution` and `status`."""

    def __init__(
        self, pick: str | None = None, backend: str | None = None, timeout: float | None = None
    ) -> None:
        if choose_pick(pick, CLASSIC) == "only":
            self.failing = (*Job.failing, Status.MULTIPLE)
        super().__init__(backend, timeout)
        self.pick = pick

    def options(self, dialect: Dialect) -> dict[str, object]:
        timeout = None if self.timeout == float("inf") else self.timeout
        return {"command": "solve", "pick": choose_pick(self.pick, dialect.geometry), "timeout": timeout}

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        cells, status = memoryview(bytearray(len(batch.cells))), bytearray(batch.count)
        solutions = solve_puzzles(
            get_backend(self.backend), batch, cells, memoryview(status), self.pick, self.timeout, stop=stop
        )
        return Result([Grids("solution", solutions), Words("status", status)], status=status)


def status_of_count(count: int, limit: int) -> int:
    """Returns the status of a puzzle for which a search up to `limit` found `count` solutions."""
    known = {
        COUNT_MALFORMED: Status.MALFORMED,
        COUNT_TIMEOUT: Status.TIMEOUT,
        0: Status.UNSOLVABLE,
        1: Status.UNIQUE if limit > 1 else Status.SOLVED,
    }
    return known.get(count, Status.MULTIPLE)
