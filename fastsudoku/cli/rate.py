"""Rate each 9×9 puzzle on the scale of Sudoku Explainer 1.2.1: its score, level and hardest technique."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.common import add_input, add_output, add_scheduler, conclude, open_input, run_job
from fastsudoku.formats.writers import choose_writer
from fastsudoku.pipeline.jobs.rating import RateJob


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)
    add_scheduler(parser)


def run(arguments: Namespace) -> int:
    if arguments.scheduler is not None:
        from fastsudoku.cli.cluster import rate_on_cluster

        return rate_on_cluster(arguments)
    with open_input(arguments) as reader:
        is_array = choose_writer(reader.dialect, arguments.to, arguments.output).extension == ".npy"
        return conclude(run_job(RateJob(only_scores=is_array), arguments, reader))
