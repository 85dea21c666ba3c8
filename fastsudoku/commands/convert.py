"""Rewrite puzzles in another format, without solving them."""

from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments
from fastsudoku.pipeline import Job

OMITS = ("--timeout",)


def run(arguments: Arguments) -> int:
    return conclude(run_job(Job(), arguments))
