"""What is done to each batch, and what is kept of the outcome."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Result
from fastsudoku.status import Status

MAX_MESSAGES = 20


class Job:
    """The work of one command. As it stands, it rewrites the puzzles: that is `convert`.

    It also runs on a cluster, so it must pickle, unless it overrides `in_order`.
    """

    failing: Collection[int] = (Status.UNSOLVABLE, Status.MALFORMED, Status.TIMEOUT)  # mean "no answer"
    reads_other_columns = False  # set it, by the end of `prepare`, to use FileBatch.read_column or .values
    rows_per_record = 1  # roughly; batches are kept small enough for the output to fit in memory
    timeout = float("inf")  # seconds for each puzzle
    largest_slice = 1 << 25  # bytes that take a worker some seconds at most: what its death costs

    def prepare(self, dialect: Dialect) -> None:
        """Called once, before any output is opened: the place to find columns and to refuse a file."""

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        """Called on several threads at once, in any order. It should pass `stop` to whatever takes long."""
        return Result()

    def in_order(self, batch: FileBatch, result: Result) -> Result:
        """Called after `run`, a batch at a time, in input order: for what depends on earlier records."""
        return result

    def finish(self) -> None:
        """Called after the last batch, while an error can still keep the output from appearing."""

    def options(self, dialect: Dialect) -> dict[str, object] | None:
        """What a cluster's folder records of the job, if not the command's arguments as they were given."""
        return None

    def cause(self, batch: FileBatch, index: int, status: int) -> str:
        """Why a record has a failing status. Asked only for the few that are reported."""
        from fastsudoku.solving.outcomes import failure

        grid = batch.puzzle(index)
        assert grid is not None
        return str(failure(status, grid.geometry, grid.cells, self.timeout))


def no_rules(work: str) -> str:
    """The cause for a variant, from a job that cannot honour it."""
    return f"{work} is for classic puzzles, and this has rules or regions of its own"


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


def run_job(job: Job, batch: FileBatch, stop: bytearray) -> Result:
    result = job.run(batch, stop)
    if result.status is not None:
        for index, fault in batch.faults.items():
            result.status[index] = fault.status  # a status word that is read back stays what it was
    return result


def summarize(job: Job, batch: FileBatch, result: Result, messages: int) -> Summary:
    """A batch's summary, with at most so many messages."""
    summary = Summary()
    summary.total, summary.tally = batch.count, Counter(result.tally)
    failed = {*batch.faults, *result.reasons}
    status = result.status
    if status is None:
        summary.counts.update(fault.status for fault in batch.faults.values())
    else:
        for kind in Status:
            if (index := status.find(kind)) >= 0:
                summary.counts[kind] = status.count(kind)
            while index >= 0 and kind in job.failing:
                failed.add(index)
                index = status.find(kind, index + 1)
    summary.failed = len(failed)
    for index in sorted(failed)[:messages]:
        cause = batch.faults[index].reason if index in batch.faults else result.reasons.get(index)
        if cause is None:
            assert status is not None
            cause = job.cause(batch, index, status[index])
        summary.problems.append(f"{batch.place(index)}: {cause}")
    return summary
