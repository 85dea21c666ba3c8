"""Solve each puzzle. A puzzle with no answer gets a word in its place, such as `unsolvable`."""

from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments, Option
from fastsudoku.errors import OptionError
from fastsudoku.pipeline.jobs.searching import ListJob, SolveJob

_LIST_LIMIT = 1_000_000


BACKEND = Option("--backend", "default: the fastest one installed", choices=("cython", "numba", "python"))
OPTIONS = [
    Option("--all", "list every solution, in ascending order", action="store_true", is_exclusive=True),
    Option(
        "--pick",
        "for a puzzle with several solutions: give the smallest (the default up to 9×9), "
        "report it as a failure (only), or give the first found (any)",
        choices=("smallest", "only", "any"),
        is_exclusive=True,
    ),
    Option(
        "--limit",
        f"with --all: list at most N for each puzzle (default: {_LIST_LIMIT})",
        type=int,
        metavar="N",
    ),
    BACKEND,
]


def run(arguments: Arguments) -> int:
    if arguments.all:
        limit = _LIST_LIMIT if arguments.limit is None else arguments.limit
        return conclude(run_job(ListJob(limit, arguments.backend, arguments.timeout), arguments))
    if arguments.limit is not None:
        raise OptionError("--limit goes with --all")
    return conclude(run_job(SolveJob(arguments.pick, arguments.backend, arguments.timeout), arguments))
