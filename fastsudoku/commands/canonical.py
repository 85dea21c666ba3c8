"""Write each 9×9 grid's minlex form, which equivalent grids share. A table gains the column `canonical`."""

from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments
from fastsudoku.pipeline.jobs.canonical import CanonicalJob

OMITS = ("--rules", "--timeout")


def run(arguments: Arguments) -> int:
    return conclude(run_job(CanonicalJob(), arguments))
