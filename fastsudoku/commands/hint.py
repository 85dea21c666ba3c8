"""Give the easiest next step of each puzzle, or of a game that was saved as JSON."""

from fastsudoku.commands.options import Arguments, format_option
from fastsudoku.commands.steps import STEP_OPTIONS, write_steps
from fastsudoku.formats.table import output_names

OMITS = ("--rules", "--timeout")
OPTIONS = [format_option((*output_names(), "json")), *STEP_OPTIONS]


def run(arguments: Arguments) -> int:
    return write_steps(arguments, only_first=True)
