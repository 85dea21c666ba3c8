"""What is done to each chunk, and what is kept of the outcome."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from fastsudoku.formats.chunk import Chunk, Layout, Reader
from fastsudoku.formats.results import Result, Rows
from fastsudoku.formats.values import Shape
from fastsudoku.formats.writers import Writer
from fastsudoku.geometry import Geometry
from fastsudoku.status import Status

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_MESSAGES = 20


class Job:
    """The work of one command. As it stands, it rewrites the puzzles: that is `convert`.

    A job that is to run on a cluster must pickle.
    """

    failing: Collection[int] = (Status.UNSOLVABLE, Status.MALFORMED, Status.TIMEOUT)  # mean "no answer"
    reads_other_columns = False  # set it, by the end of `prepare`, to use Chunk.read_column or .values
    rows_per_record = 1  # roughly; chunks are kept small enough for the output to fit in memory

    def prepare(self, layout: Layout) -> None:
        """Called once, before any output is opened: the place to find columns and to refuse a file."""

    def run(self, chunk: Chunk, stop: bytearray) -> Result:
        """Called on several threads at once, in any order. It should pass `stop` to whatever takes long."""
        return Result()

    def in_order(self, chunk: Chunk, result: Result) -> Result:
        """Called after `run`, a chunk at a time, in input order: for what depends on earlier records."""
        return result

    def cause(self, chunk: Chunk, index: int, status: int) -> str:
        """Why a record has a failing status. Asked only for the few that are reported."""
        from fastsudoku.solving.rules import failure

        grid = chunk.grid(index)
        assert grid is not None
        return str(failure(status, grid.geometry, grid.cells, getattr(self, "timeout", None)))


class Summary:
    """What became of a file.

    `counts` has the number of records of each Status, and `failed` the number with no answer.
    `problems` says where and why, as "FILE:LINE: cause", for the first 20 of those.
    """

    def __init__(self) -> None:
        self.total = 0
        self.counts: Counter[Status] = Counter()
        self.seconds = 0.0
        self.failed = 0
        self.problems: list[str] = []
        self.tally: Counter[str] = Counter()  # whatever else the job counts

    def __repr__(self) -> str:
        counts = "".join(f", {status.name.lower()}={count}" for status, count in sorted(self.counts.items()))
        return f"Summary(total={self.total}{counts}, seconds={self.seconds:.3f})"

    def add(self, other: Summary) -> list[str]:
        """Adds what followed, and returns those of its problems that there was room for."""
        self.total += other.total
        self.counts += other.counts
        self.failed += other.failed
        self.tally += other.tally
        problems = other.problems[: MAX_MESSAGES - len(self.problems)]
        self.problems += problems
        return problems


def run_job(job: Job, chunk: Chunk, stop: bytearray) -> Result:
    result = job.run(chunk, stop)
    if result.status is not None:
        for index, fault in chunk.faults.items():
            result.status[index] = fault.status  # a status word that is read back stays what it was
    return result


def finish_chunk(
    job: Job, writer: Writer, chunk: Chunk, result: Result, messages: int
) -> tuple[Any, Summary]:
    """The payload for the sink, and the chunk's summary with at most so many messages."""
    summary = Summary()
    summary.total, summary.tally = chunk.count, Counter(result.tally)
    failed = {*chunk.faults, *result.causes}
    status = result.status
    if status is None:
        summary.counts.update(fault.status for fault in chunk.faults.values())
    else:
        for kind in Status:
            if (index := status.find(kind)) >= 0:
                summary.counts[kind] = status.count(kind)
            while index >= 0 and kind in job.failing:
                failed.add(index)
                index = status.find(kind, index + 1)
    summary.failed = len(failed)
    for index in sorted(failed)[:messages]:
        cause = chunk.faults[index].cause if index in chunk.faults else result.causes.get(index)
        if cause is None:
            assert status is not None
            cause = job.cause(chunk, index, status[index])
        summary.problems.append(f"{chunk.place(index)}: {cause}")
    return writer.render(Rows(chunk, result)), summary


class CountedLayout(Layout):
    """A piece is a range of item numbers. Its chunk has a `start` and a `count`, and no cells."""

    names = ()
    may_be_empty = True

    def parse(self, piece: object) -> Chunk:
        assert isinstance(piece, range)
        return Chunk(self, b"", range(len(piece)), len(piece))


class CountedReader(Reader):
    """For a job that makes puzzles instead of reading them: items `start` to `start + count`."""

    def __init__(self, name: str, geometry: Geometry, count: int, start: int = 0) -> None:
        self.layout = CountedLayout(name, Shape(geometry.side, geometry.box))
        self.first_record = self.first_line = start
        self._count, self._taken = count, 0

    def read(self, wanted: int) -> object | None:
        if self.at_end:
            return None
        start = self._taken
        self._taken = min(self._count, start + 1 + wanted // self.layout.geometry.size)
        self.at_end = self._taken == self._count
        return range(self.first_record + start, self.first_record + self._taken)

    def fraction_read(self) -> float | None:
        return self._taken / max(1, self._count)
