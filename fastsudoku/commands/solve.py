"""Solve each puzzle. A puzzle with no answer gets a word in its place, such as `unsolvable`."""

from __future__ import annotations

from fastsudoku.backends import get_backend
from fastsudoku.commands import say
from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import BACKEND, Arguments, Option
from fastsudoku.errors import OptionError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.results import Grids, Result, Words
from fastsudoku.options import whole_number
from fastsudoku.pipeline.solve import SearchJob, SolveJob, status_of_count
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.status import NO_GRID, Status

_MAX_LISTED = 5_000_000  # solutions of one puzzle, which are held in memory to be sorted
_LIST_LIMIT = 1_000_000


OPTIONS = [
    Option("--all", "list every solution, in ascending order", bool, is_exclusive=True),
    Option(
        "--pick",
        "for a puzzle with several solutions: give the smallest (the default up to 9×9), "
        "report it as a failure (only), or give the first found (any)",
        choices=("smallest", "only", "any"),
        is_exclusive=True,
    ),
    Option("--limit N", f"with --all: list at most N for each puzzle (default: {_LIST_LIMIT})", int),
    BACKEND,
]


def run(arguments: Arguments) -> int:
    if arguments.all:
        limit = _LIST_LIMIT if arguments.limit is None else arguments.limit
        return conclude(run_job(ListJob(limit, arguments.backend, arguments.timeout), arguments))
    if arguments.limit is not None:
        raise OptionError("--limit goes with --all")
    summary = run_job(SolveJob(arguments.pick, arguments.backend, arguments.timeout), arguments)
    if (several := summary.counts[Status.MULTIPLE]) and arguments.pick != "only":
        which = "the puzzle" if summary.total == 1 else f"{several:,} of {summary.total:,} puzzles"
        say(f"warning: {which} had several solutions, so a given or a rule may be missing")
    return conclude(summary)


class ListJob(SearchJob):
    """Writes a row for each solution of each puzzle, in ascending order."""

    def __init__(self, limit: int, backend: str | None = None, timeout: float | None = None) -> None:
        super().__init__(backend, timeout)
        self.limit = whole_number("--limit", limit, 1, _MAX_LISTED)
        self.rows_per_record = 1 + limit // 100

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        backend, limit = get_backend(self.backend), self.limit
        status, cells = bytearray([Status.MALFORMED]) * batch.count, bytearray()
        sources: list[int] = []
        others: dict[int, Puzzle] = {}
        reasons, no_grid = {}, bytes([NO_GRID]) * batch.geometry.cell_count
        for index in range(batch.count):
            found: list[bytes] = []
            if grid := batch.puzzle(index):
                count, found = backend.find(
                    grid.geometry, grid.allowed(), limit + 1, limit, self.timeout, stop
                )
                status[index], found = status_of_count(count, limit + 1), sorted(found) if count > 0 else []
                if count > limit:
                    reasons[index] = (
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
            reasons=reasons,
            rows=sources,
        )
