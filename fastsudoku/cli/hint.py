"""Give the easiest next step of each puzzle, or of a game that was saved as JSON."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.steps import add_step_arguments, write_steps


def add_arguments(parser: ArgumentParser) -> None:
    add_step_arguments(parser, "json")


def run(arguments: Namespace) -> int:
    return write_steps(arguments, only_first=True)
