"""Show a textbook search on one puzzle, one event per line, or compare the four search methods.

A table gets a row for each event of each puzzle, with the grid and the candidates before that event.
"""

import tracemalloc
from collections.abc import Iterator
from itertools import islice

from fastsudoku.commands import ALL_WELL, SOME_FAILED, say
from fastsudoku.commands.common import conclude, open_input, run_job
from fastsudoku.commands.options import Arguments, Option, format_option
from fastsudoku.errors import FrontierLimitError, NoSolutionError, OptionError
from fastsudoku.formats.target import Target
from fastsudoku.formats.writer import named_format
from fastsudoku.options import whole_number
from fastsudoku.pipeline.jobs.tracing import NO_PENCILMARKS, TraceJob
from fastsudoku.puzzle import Puzzle
from fastsudoku.tracing import MAX_FRONTIER, METHODS, Event, sentence_of, trace_puzzle

_COMPARED_STEPS = 200_000
_LINES_PER_WRITE = 256
_TABLES = ("jsonl", "parquet", "csv")


OMITS = ("--timeout",)
OPTIONS = [
    format_option(_TABLES, usual="line"),
    Option("--method", "the search to show (default: backtrack)", choices=METHODS, is_exclusive=True),
    Option("--compare", "give each method's steps and peak memory", action="store_true", is_exclusive=True),
    Option(
        "--max-steps",
        f"stop after this many events (default: never, or {_COMPARED_STEPS} with --compare)",
        type=int,
        metavar="N",
    ),
    Option(
        "--max-frontier",
        f"the most grids that bfs may queue (default: {MAX_FRONTIER})",
        type=int,
        default=MAX_FRONTIER,
        metavar="N",
    ),
]


def run(arguments: Arguments) -> int:
    frontier = whole_number("--max-frontier", arguments.max_frontier, 1)
    cap = arguments.max_steps
    cap = None if cap is None else whole_number("--max-steps", cap, 1, 2**63 - 1)
    with open_input(arguments) as reader:
        if _is_table(arguments):
            return conclude(
                run_job(TraceJob(arguments.method or "backtrack", cap, frontier), arguments, reader)
            )
        (place, grid), *more = islice(reader.records(), 2)
    if more:
        raise OptionError(
            f"{more[0][0]}: trace follows one puzzle, and this is a second: for many, add --to jsonl"
        )
    if isinstance(grid, str) or grid.marks:
        say(f"{place}: {grid if isinstance(grid, str) else NO_PENCILMARKS}")
        return SOME_FAILED

    with Target(arguments.output, reader.stream.identities) as output:
        try:
            if arguments.compare:
                _compare(grid, cap or _COMPARED_STEPS, frontier, output)
            else:
                _show(trace_puzzle(grid, arguments.method or "backtrack", frontier), cap, grid, output)
        except (NoSolutionError, FrontierLimitError) as error:
            say(f"{place}: {str(error).replace('max_frontier', '--max-frontier')}")
            return SOME_FAILED
    return ALL_WELL


def _is_table(arguments: Arguments) -> bool:
    is_table = (arguments.to or named_format(arguments.output)) in _TABLES
    if arguments.compare and (arguments.to or arguments.scheduler):
        raise OptionError("--compare writes plain text on this machine: leave out --to and --scheduler")
    if arguments.scheduler and not is_table:
        raise OptionError("on a cluster, trace writes a table: add --to jsonl")
    return is_table and not arguments.compare


def _show(events: Iterator[Event], cap: int | None, grid: Puzzle, output: Target) -> None:
    lines: list[str] = []
    event = None
    try:
        for event in islice(events, cap):
            lines.append(sentence_of(event, grid.notation) + "\n")
            if len(lines) == _LINES_PER_WRITE:
                text, lines = "".join(lines), []
                output.write(text.encode())
    finally:
        output.write("".join(lines).encode())
    if event is None or event.kind != "solved":
        say(f"stopped after {cap:,} steps")


def _compare(puzzle: Puzzle, cap: int, frontier: int, output: Target) -> None:
    searches = {method: trace_puzzle(puzzle, method, frontier) for method in METHODS}
    output.write(f"{'method':10}{'steps':>11}{'peak memory':>14}  outcome\n".encode())
    failure = None
    for method, events in searches.items():
        steps, outcome = 0, f"stopped at the cap of {cap:,} steps"
        was_tracing = tracemalloc.is_tracing()  # the caller of `cli.main` may be tracing too
        tracemalloc.start()
        tracemalloc.reset_peak()
        before = tracemalloc.get_traced_memory()[0]
        try:
            for event in islice(events, cap):
                steps += 1
                outcome = "solved" if event.kind == "solved" else outcome
        except FrontierLimitError:
            outcome = f"stopped at a frontier of {frontier:,} grids"
        except NoSolutionError as error:
            outcome, failure = "no solution", error
        finally:
            peak = tracemalloc.get_traced_memory()[1] - before
            if not was_tracing:
                tracemalloc.stop()
        output.write(f"{method:10}{steps:11,}{peak / 1000:11,.0f} kB  {outcome}\n".encode())
    if failure:
        raise failure
