"""Transform each puzzle by a random symmetry. A table's solution column gets the same transformation."""

from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments, Option, seed_option
from fastsudoku.pipeline.jobs.shuffling import ShuffleJob

OMITS = ("--rules", "--timeout")
OPTIONS = [
    Option("--copies", "how many shuffles of each puzzle (default: 1)", type=int, default=1, metavar="K"),
    seed_option("the same seed gives the same transformations"),
    Option(
        "--start",
        "for a file that is shuffled in pieces: how many rows the earlier pieces wrote",
        type=int,
        default=0,
        metavar="N",
    ),
    Option(
        "--solutions",
        "another column of grids to transform with the puzzles; may be repeated",
        action="append",
        default=[],
        metavar="COLUMN",
    ),
]


def run(arguments: Arguments) -> int:
    job = ShuffleJob(arguments.seed, arguments.copies, arguments.start, arguments.solutions)
    return conclude(run_job(job, arguments))
