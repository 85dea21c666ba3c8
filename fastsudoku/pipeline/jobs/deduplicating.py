"""The jobs of `dedup`."""

from __future__ import annotations

from itertools import compress

from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Result, Rows
from fastsudoku.formats.writer import Sink, Writer
from fastsudoku.geometry import CLASSIC
from fastsudoku.pipeline.job import Job, no_rules
from fastsudoku.pipeline.jobs.shuffling import check_boxes
from fastsudoku.symmetry.duplicates import Sieve
from fastsudoku.symmetry.minlex import compared_forms, is_by_solution


class _Forms(Result):
    """What `run` hands to `in_order`."""

    def __init__(self, forms: memoryview, causes: dict[int, str]) -> None:
        super().__init__(reasons=causes)
        self.forms = forms


class DedupJob(Job):
    """Keeps the records that are new to the sieve, and those that it cannot judge."""

    def __init__(self, sieve: Sieve, by: str) -> None:
        self.sieve, self.by_solution = sieve, is_by_solution(by)

    def prepare(self, dialect: Dialect) -> None:
        self.sieve.expect(dialect.geometry, f"{dialect.name}: ")
        if dialect.geometry is not CLASSIC:
            self.rows_per_record = 100  # they are compared in Python, and Ctrl-C waits for a batch

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        check_boxes(batch)
        side = batch.geometry.side
        cause = f"it is not a {side}×{side} grid of givens like the others, so it was not compared"
        causes = dict.fromkeys(batch.others, cause) | dict.fromkeys(batch.variants, no_rules("comparing"))
        return _Forms(compared_forms(batch.geometry, batch.cells, self.by_solution, stop), causes)

    def in_order(self, batch: FileBatch, result: Result) -> Result:
        assert isinstance(result, _Forms)
        kept = list(compress(range(batch.count), self.sieve.keep(result.forms).tobytes()))
        return Result(rows=None if len(kept) == batch.count else kept, reasons=result.reasons, verbatim=True)


class ExcludeJob(DedupJob):
    """Shows the sieve what a later DedupJob is to drop."""

    def in_order(self, batch: FileBatch, result: Result) -> Result:
        assert isinstance(result, _Forms)
        self.sieve.exclude(result.forms)
        return result


class Nowhere(Writer, Sink):
    """The output of a job that is run only for what it remembers."""

    def render(self, rows: Rows) -> None:
        pass

    def write(self, payload: None) -> None:
        pass
