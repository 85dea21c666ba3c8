"""Solve each puzzle. One with no answer keeps its place, as its status."""

from __future__ import annotations

from fastsudoku.cli.common import add_input, add_output, add_scheduler, add_search, conclude, run_job
from fastsudoku.pipeline.jobs.searching import SolveJob

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

# With none of these given, the command line needs no parser, which is a fifth of the time to start.
OPTIONS = "column box symbols output to threads progress pick backend timeout scheduler"


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)
    parser.add_argument(
        "--pick",
        choices=("smallest", "only", "any"),
        help="of several solutions: the smallest (the default up to 9×9), none, or the first found",
    )
    add_search(parser)
    add_scheduler(parser)


def run(arguments: Namespace) -> int:
    if arguments.scheduler is not None:
        from fastsudoku.cli.cluster import solve_on_cluster

        return solve_on_cluster(arguments)
    return conclude(run_job(SolveJob(arguments.pick, arguments.backend, arguments.timeout), arguments))
