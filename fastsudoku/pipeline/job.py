"""`Job`, the work that is done on each batch of a file, and `Summary`, the outcome of a whole run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Result
from fastsudoku.formats.table import Format
from fastsudoku.status import Status

MAX_MESSAGES = 20  # problems that are reported one by one; the rest are only counted


class Job:
    """The work of one command. This base class leaves the puzzles unchanged, which is what `convert` needs.

    A job is pickled to run on a cluster. A job that overrides `in_order` runs on one machine only.
    """

    # The statuses that count as failures.
    failing: Collection[int] = (Status.UNSOLVABLE, Status.MALFORMED, Status.TIMEOUT)
    reads_other_columns = False  # must be true after `prepare` to use FileBatch.read_column or .values
    takes_one_size = False  # if so, puzzles of another size than the file's usual one fail
    output = Format()  # the format that is being written
    rows_per_record = 1  # an estimate of the output, used to keep each batch's output within memory
    timeout = float("inf")  # seconds for each puzzle
    largest_slice = 1 << 25  # the most bytes of input for one task: it bounds the work lost if a worker dies

    def prepare(self, dialect: Dialect) -> None:
        """Finds the columns that the job needs, or refuses the file. Called before any output is opened."""

    def set_output(self, output: Format) -> None:
        """Learns the output's format, before the first batch. Raises if it cannot hold the job's columns."""
        self.output = output

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        """Works on a batch, on several threads at once and in any order. Long calls must be given `stop`."""
        return Result()

    def in_order(self, batch: FileBatch, result: Result) -> Result:
        """Does work that depends on earlier records. Called after `run`, in input order."""
        return result

    def finish(self) -> None:
        """Makes any final checks, after the last batch. If it raises, the output file does not appear."""

    def options(self, dialect: Dialect) -> dict[str, object] | None:
        """Returns what a cluster's manifest records about the job, or None for the command's arguments."""
        return None

    def reason(self, batch: FileBatch, index: int, status: int) -> str:
        """Says why a record has a failing status. Called only for the few that are reported."""
        from fastsudoku.solving.outcomes import failure

        grid = batch.puzzle(index)
        assert grid is not None
        return str(failure(status, grid.geometry, grid.cells, self.timeout))


def no_rules(work: str) -> str:
    """Returns the message for a variant, from a job that handles only classic puzzles."""
    return f"{work} is for classic puzzles, and this has rules or regions of its own"


class Summary:
    """The outcome of solving, converting, rating or generating a whole file.

    Attributes:
        total: The number of records, malformed ones included.
        counts: A `Counter` of the records by `Status`. Converting and generating solve nothing, so they
            count only malformed records.
        failed: The number of records that got no answer.
        problems: A message for each of the first 20 failed records, as "FILE:LINE: reason".
        seconds: How long the run took.

    Example:
        >>> import io, fastsudoku
        >>> puzzles = io.StringIO("12343412214343.1\\n11..............\\n")
        >>> summary = fastsudoku.solve_file(puzzles, "solved.txt")
        >>> summary.total, summary.failed, summary.counts[fastsudoku.Status.UNIQUE]
        (2, 1, 1)
        >>> summary.problems
        ['...:2: r1c1 and r1c2 ...']
    """

    def __init__(self) -> None:
        self.total = 0
        self.counts: Counter[Status] = Counter()
        self.seconds = 0.0
        self.failed = 0
        self.problems: list[str] = []
        self.tally: Counter[str] = Counter()  # the job's own counts, such as verify's right answers

    def __repr__(self) -> str:
        counts = "".join(f", {status.name.lower()}={count}" for status, count in sorted(self.counts.items()))
        return f"Summary(total={self.total}{counts}, seconds={self.seconds:.3f})"

    def add(self, other: Summary) -> list[str]:
        """Adds the summary of later records to this one.

        Args:
            other: The summary to add.

        Returns:
            Those of its problems that fitted within the limit of 20.

        Example:
            >>> import fastsudoku
            >>> summary = fastsudoku.solve_file("examples/puzzle.txt", "first.txt")
            >>> summary.add(fastsudoku.solve_file("examples/puzzle.txt", "second.txt"))
            []
            >>> summary.total
            2
        """
        self.total += other.total
        self.counts += other.counts
        self.failed += other.failed
        self.tally += other.tally
        problems = other.problems[: MAX_MESSAGES - len(self.problems)]
        self.problems += problems
        return problems


def summarize(job: Job, batch: FileBatch, result: Result, messages: int) -> Summary:
    """Returns the summary of one batch, with at most `messages` problems."""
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
        reason = batch.faults[index].reason if index in batch.faults else result.reasons.get(index)
        if reason is None:
            assert status is not None
            reason = job.reason(batch, index, status[index])
        summary.problems.append(f"{batch.place(index)}: {reason}")
    return summary
