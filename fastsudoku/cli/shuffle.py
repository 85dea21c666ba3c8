"""Move each puzzle by a random symmetry. A table's solution column makes the same move."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.common import add_input, add_output, conclude, run_job, seed_argument
from fastsudoku.pipeline.jobs.shuffling import ShuffleJob


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)
    parser.add_argument("--copies", type=int, default=1, metavar="K", help="how many of each (default: 1)")
    parser.add_argument("--seed", type=seed_argument, help="the same seed makes the same moves")
    parser.add_argument(
        "--start", type=int, default=0, metavar="N", help="rows of output before this run's, to shard a file"
    )
    parser.add_argument(
        "--solutions",
        action="append",
        default=[],
        metavar="COLUMN",
        help="another column of grids to move with the puzzles; may be repeated",
    )


def run(arguments: Namespace) -> int:
    job = ShuffleJob(arguments.seed, arguments.copies, arguments.start, arguments.solutions)
    return conclude(run_job(job, arguments))
