"""Solve each 9×9 puzzle as a person does, and tell every step."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.common import add_input, add_output, conclude, open_input, run_job
from fastsudoku.formats.writers import choose_writer
from fastsudoku.pipeline.jobs.explaining import ExplainJob


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)
    parser.add_argument(
        "--states", action="store_true", help="a table gains the grid and the candidates before each step"
    )


def run(arguments: Namespace) -> int:
    with open_input(arguments) as reader:
        if reader.dialect.format == "npy" and arguments.to is None and arguments.output is None:
            arguments.to = "line"  # an array cannot hold sentences
        as_table = choose_writer(reader.dialect, arguments.to, arguments.output).carries_columns
        return conclude(run_job(ExplainJob(as_table, arguments.states), arguments, reader))
