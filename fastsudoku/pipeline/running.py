"""Running a job over a whole input."""

from __future__ import annotations

import time
from collections.abc import Callable

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.chunk import Reader
from fastsudoku.formats.detect import open_reader
from fastsudoku.formats.target import Target
from fastsudoku.formats.writers import Sink, Writer, check_format, choose_writer
from fastsudoku.options import thread_count
from fastsudoku.pipeline.job import Job, Summary
from fastsudoku.pipeline.progress import Progress, stderr_is_terminal
from fastsudoku.pipeline.workers import Workers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.formats.streams import Source
    from fastsudoku.formats.target import Destination

OnProblem = Callable[[str], None] | None


def run_file(
    job: Job,
    source: Source,
    target: Destination,
    *,
    column: str | int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    to: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    on_problem: OnProblem = None,
) -> Summary:
    began = time.perf_counter()
    check_format(to)
    threads = thread_count(threads)
    with open_reader(source, column=column, box=box, symbols=symbols) as reader:
        summary = run_reader(
            job, reader, target, to=to, threads=threads, progress=progress, on_problem=on_problem
        )
    summary.seconds = time.perf_counter() - began
    return summary


def run_reader(
    job: Job,
    reader: Reader,
    target: Destination,
    *,
    to: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    on_problem: OnProblem = None,
) -> Summary:
    """`on_problem` hears each of the summary's problems as it comes up."""
    job.prepare(reader.layout)
    with Target(target, reader.stream.identity if reader.stream else None) as file:
        writer = choose_writer(reader.layout, to, file.path, is_text=file.is_text, terminal=file.terminal)
        if progress is None:
            progress = stderr_is_terminal() and not file.terminal  # there, the results are the progress
        summary = pump(
            job, reader, writer, writer.open(file), threads, progress, on_problem, refuse_empty=True
        )
    return summary


def no_puzzle_in(name: str) -> MalformedPuzzleError:
    return MalformedPuzzleError(f"{name}: no puzzle found: no line, grid or column in it looks like one")


def pump(
    job: Job,
    reader: Reader,
    writer: Writer,
    sink: Sink,
    threads: int | None = None,
    progress: bool = False,
    on_problem: OnProblem = None,
    refuse_empty: bool = False,
) -> Summary:
    """Everything that `reader` has, through a prepared `job`, into `sink`."""
    began = time.perf_counter()
    summary, bar = Summary(), Progress(progress)

    def report(part: Summary) -> None:
        for problem in summary.add(part):
            if on_problem:
                bar.clear()
                on_problem(problem)
        bar.update(summary.total, workers.fraction_written)

    if not writer.carries_columns and not job.reads_other_columns:
        reader.need_only_puzzles()
    workers = Workers(reader, job, writer, sink, thread_count(threads), report)
    try:
        workers.run()
        if refuse_empty and not summary.total and not reader.layout.may_be_empty:
            raise no_puzzle_in(reader.layout.name)
        sink.finish()
    except BaseException:
        sink.abandon()
        raise
    finally:
        bar.close()
    stated = reader.layout.stated_count
    if on_problem and refuse_empty and stated not in (None, summary.total):
        on_problem(
            f"{reader.layout.name}: warning: it announces {stated:,} puzzles, but has {summary.total:,}"
        )
    summary.seconds = time.perf_counter() - began
    return summary
