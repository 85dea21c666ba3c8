"""Remove clues from each puzzle or full grid until none can go."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.common import (
    add_input,
    add_output,
    add_rules,
    conclude,
    open_input,
    run_job,
    seed_argument,
)
from fastsudoku.formats.writer import choose_writer
from fastsudoku.pipeline.jobs.minimizing import MinimizeJob


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_rules(parser)
    add_output(parser)
    parser.add_argument("--seed", type=seed_argument, help="the same seed tries the clues in the same order")
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="give up on a puzzle after this long"
    )


def run(arguments: Namespace) -> int:
    with open_input(arguments) as reader:
        as_table = choose_writer(reader.dialect, arguments.to, arguments.output).carries_columns
        return conclude(run_job(MinimizeJob(arguments.seed, arguments.timeout, as_table), arguments, reader))
