"""Solve each puzzle as a person does, and tell every step, or draw the steps of one puzzle or game."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli.steps import add_step_arguments, write_steps


def add_arguments(parser: ArgumentParser) -> None:
    add_step_arguments(parser, "json", "html")


def run(arguments: Namespace) -> int:
    return write_steps(arguments, only_first=False)
