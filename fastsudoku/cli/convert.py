"""Rewrite puzzles in another format, without solving them."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.common import add_input, add_output, add_rules, conclude, run_job
from fastsudoku.pipeline import Job


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_rules(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    return conclude(run_job(Job(), arguments))
