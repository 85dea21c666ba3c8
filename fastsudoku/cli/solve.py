"""Solve each puzzle. One with no answer keeps its place, as its status."""

from __future__ import annotations

from fastsudoku.cli.common import add_input, add_output, add_rules, add_search, conclude, run_job
from fastsudoku.errors import OptionError
from fastsudoku.pipeline.jobs.searching import ListJob, SolveJob

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

# With none of these given, the command line needs no parser, which is a fifth of the time to start.
OPTIONS = "all limit column box symbols output to threads progress pick backend timeout scheduler"
_LISTED = 1_000_000


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_rules(parser)
    add_output(parser)
    how_many = parser.add_mutually_exclusive_group()
    how_many.add_argument("--all", action="store_true", help="list every solution, in ascending order")
    how_many.add_argument(
        "--pick",
        choices=("smallest", "only", "any"),
        help="of several solutions: the smallest (the default up to 9×9), none, or the first found",
    )
    parser.add_argument(
        "--limit", type=int, metavar="N", help=f"with --all: stop a list here (default: {_LISTED})"
    )
    add_search(parser)


def run(arguments: Namespace) -> int:
    if arguments.all:
        limit = _LISTED if arguments.limit is None else arguments.limit
        return conclude(run_job(ListJob(limit, arguments.backend, arguments.timeout), arguments))
    if arguments.limit is not None:
        raise OptionError("--limit goes with --all")
    return conclude(run_job(SolveJob(arguments.pick, arguments.backend, arguments.timeout), arguments))
