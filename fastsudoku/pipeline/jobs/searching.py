"""The jobs of `solve` and `count`."""

from __future__ import annotations

from fastsudoku.backends import get_backend
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Column, Grids, Result, Values, Words
from fastsudoku.geometry import CLASSIC
from fastsudoku.notation.boxes import box_hint
from fastsudoku.options import timeout_seconds, whole_number
from fastsudoku.pipeline.job import Job
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.solving.blocks import count_puzzles, solve_puzzles
from fastsudoku.solving.outcomes import choose_pick, count_limit
from fastsudoku.status import COUNT_MALFORMED, COUNT_TIMEOUT, NO_GRID, Status

_MOST_LISTED = 5_000_000  # solutions of one puzzle, which are held in memory to be sorted


def _doubts(batch: FileBatch, counts: list[int]) -> dict[int, str]:
    """0 is no answer for a puzzle that may only have other boxes than the default."""
    if batch.dialect.field_reader.box or batch.geometry is CLASSIC or batch.geometry.is_variant:
        return {}
    grids = {index: batch.puzzle(index) for index, count in enumerate(counts) if count == 0}
    hints = {
        index: box_hint(grid.geometry, grid.cells)
        for index, grid in grids.items()
        if grid and index not in batch.variants
    }
    return {index: f"the givens clash{hint}" for index, hint in hints.items() if hint}


class SearchJob(Job):
    def __init__(self, backend: str | None, timeout: float | None) -> None:
        get_backend(backend)
        self.backend = backend  # by name, so that the job pickles
        self.timeout = timeout_seconds(timeout)


class SolveJob(SearchJob):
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


class ListJob(SearchJob):
    """A row for each solution, in ascending order."""

    def __init__(self, limit: int, backend: str | None = None, timeout: float | None = None) -> None:
        super().__init__(backend, timeout)
        self.limit = whole_number("--limit", limit, 1, _MOST_LISTED)
        self.rows_per_record = 1 + limit // 100

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        backend, limit = get_backend(self.backend), self.limit
        status, cells = bytearray([Status.MALFORMED]) * batch.count, bytearray()
        sources: list[int] = []
        others: dict[int, Puzzle] = {}
        causes, no_grid = {}, bytes([NO_GRID]) * batch.geometry.cell_count
        for index in range(batch.count):
            found: list[bytes] = []
            if grid := batch.puzzle(index):
                count, found = backend.find(
                    grid.geometry, grid.allowed(), limit + 1, limit, self.timeout, stop
                )
                status[index], found = _status_of(count, limit + 1), sorted(found) if count > 0 else []
                if count > limit:
                    causes[index] = (
                        f"it has more solutions than the {limit:,} that were listed: raise --limit"
                    )
                if index in batch.others:
                    for row, solution in enumerate(found, len(sources)):
                        others[row] = new_puzzle(grid.geometry, solution, grid.notation)
                    found = [no_grid] * len(found)
            cells += b"".join(found) or no_grid
            sources += [index] * max(1, len(found))
        for index, fault in batch.faults.items():
            status[index] = fault.status
        words = Words("status", bytes(map(status.__getitem__, sources)))
        return Result(
            [Grids("solution", batch.with_cells(cells, others)), words],
            status=status,
            reasons=causes,
            rows=sources,
        )


class CountJob(SearchJob):
    failing = (Status.MALFORMED, Status.TIMEOUT)  # 0 is an answer

    def __init__(self, limit: int | None, backend: str | None = None, timeout: float | None = None) -> None:
        self.limit = count_limit(limit)
        super().__init__(backend, timeout)

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        backend, limit = get_backend(self.backend), self.limit
        counts = memoryview(bytearray(8 * batch.count)).cast("q")
        count_puzzles(backend, batch, counts, limit, self.timeout, stop=stop)
        numbers = counts.tolist()
        status_of = {count: _status_of(count, limit) for count in set(numbers)}
        status = bytearray(map(status_of.__getitem__, numbers))
        values = (
            [None if count < 0 else count for count in numbers] if min(status_of, default=0) < 0 else numbers
        )
        spelt = (
            {row: f"{limit}+" for row, count in enumerate(numbers) if count == limit}
            if limit in status_of
            else {}
        )
        columns: list[Column] = [Values("count", values, int, spelt), Words("status", status)]
        return Result(columns, status=status, reasons=_doubts(batch, numbers) if 0 in status_of else {})


def _status_of(count: int, limit: int) -> int:
    known = {
        COUNT_MALFORMED: Status.MALFORMED,
        COUNT_TIMEOUT: Status.TIMEOUT,
        0: Status.UNSOLVABLE,
        1: Status.UNIQUE if limit > 1 else Status.SOLVED,
    }
    return known.get(count, Status.MULTIPLE)
