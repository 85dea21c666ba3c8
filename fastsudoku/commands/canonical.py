"""Write each 9×9 grid's minlex form, which equivalent grids share. A table gains the column `canonical`."""

from __future__ import annotations

from fastsudoku._native import require
from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Result, grids_like
from fastsudoku.pipeline.job import Job, no_rules
from fastsudoku.symmetry.minlex import PURPOSE, check_classic, compared_forms

OMITS = ("--rules", "--timeout")


def run(arguments: Arguments) -> int:
    return conclude(run_job(CanonicalJob(), arguments))


class CanonicalJob(Job):
    takes_one_size = True

    def prepare(self, dialect: Dialect) -> None:
        require("symmetry", PURPOSE)
        check_classic(dialect.geometry, f"{dialect.name}: ")

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        reasons = dict.fromkeys(batch.others, "canonical forms are for 9×9 grids of givens only")
        reasons |= dict.fromkeys(batch.variants, no_rules("a canonical form"))
        forms = compared_forms(batch.geometry, batch.cells, False, stop)
        return Result([grids_like(batch, "canonical", forms)], reasons=reasons)
