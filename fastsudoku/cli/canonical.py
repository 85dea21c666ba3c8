"""Write each 9×9 grid's minlex form, which equivalent grids share. A table gains the column `canonical`."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.common import add_input, add_output, conclude, run_job
from fastsudoku.pipeline.jobs.canonical import CanonicalJob


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    return conclude(run_job(CanonicalJob(), arguments))
