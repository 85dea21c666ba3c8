"""Rate each puzzle: its score, level and hardest technique. Classic ones get Sudoku Explainer's scores."""

from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments, Option
from fastsudoku.logic.solver import limits_of
from fastsudoku.pipeline.rate import RateJob

OPTIONS = [
    Option("--details", "add the pearl and diamond scores, and the trial depth", bool),
    Option("--up-to SCORE", "stop rating a puzzle above this score, and give a lower bound", float),
    Option("--timeout SECONDS", "stop rating a puzzle after this long, and give a lower bound", float),
]


def run(arguments: Arguments) -> int:
    limits = limits_of(arguments.up_to, arguments.timeout)
    return conclude(run_job(RateJob(arguments.details, limits), arguments))
