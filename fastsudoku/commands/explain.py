"""Solve each puzzle as a person does, and describe every step, or draw the steps of one puzzle or game."""

from fastsudoku.commands.options import Arguments, format_option
from fastsudoku.commands.steps import STEP_OPTIONS, write_steps
from fastsudoku.formats.table import output_names

OMITS = ("--rules", "--timeout")
OPTIONS = [format_option((*output_names(), "json", "html")), *STEP_OPTIONS]


def run(arguments: Arguments) -> int:
    return write_steps(arguments, only_first=False)
