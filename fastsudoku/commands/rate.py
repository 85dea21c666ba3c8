"""Rate each puzzle: its score, level and hardest technique. Classic ones get Sudoku Explainer's scores."""

from fastsudoku.commands.common import conclude, open_input, run_job, writer_of
from fastsudoku.commands.options import Arguments, Option
from fastsudoku.logic.solver import limits_of
from fastsudoku.pipeline.jobs.rate import RateJob

OPTIONS = [
    Option("--details", "add the pearl and diamond scores, and the trial depth", action="store_true"),
    Option(
        "--up-to",
        "stop rating a puzzle above this score, and give a lower bound",
        type=float,
        metavar="SCORE",
    ),
    Option(
        "--timeout",
        "stop rating a puzzle after this long, and give a lower bound",
        type=float,
        metavar="SECONDS",
    ),
]


def run(arguments: Arguments) -> int:
    limits = limits_of(arguments.up_to, arguments.timeout)
    with open_input(arguments) as reader:
        only_scores = writer_of(reader, arguments).format.holds_only_numbers
        return conclude(run_job(RateJob(only_scores, arguments.details, limits), arguments, reader))
