"""Rate each puzzle: its score, level and hardest technique. Classic ones get Sudoku Explainer's scores."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.common import add_input, add_output, conclude, open_input, run_job
from fastsudoku.formats.writer import choose_writer
from fastsudoku.logic.solver import limits_of
from fastsudoku.pipeline.jobs.rating import RateJob


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)
    parser.add_argument("--details", action="store_true", help="add the pearl, diamond and trial depth")
    parser.add_argument(
        "--up-to", type=float, metavar="SCORE", help="settle for a lower bound past this score"
    )
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="or after this long on a puzzle")


def run(arguments: Namespace) -> int:
    limits = limits_of(arguments.up_to, arguments.timeout)
    with open_input(arguments) as reader:
        is_array = choose_writer(reader.dialect, arguments.to, arguments.output).extension == ".npy"
        return conclude(run_job(RateJob(is_array, arguments.details, limits), arguments, reader))
