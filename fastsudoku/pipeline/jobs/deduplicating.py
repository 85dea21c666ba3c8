"""The jobs of `dedup`."""

from __future__ import annotations

from itertools import compress

from fastsudoku.formats.batch import Batch
from fastsudoku.formats.results import Result, Rows
from fastsudoku.formats.writers.protocol import Sink, Writer
from fastsudoku.pipeline.job import no_rules
from fastsudoku.pipeline.jobs.canonical import CanonicalJob
from fastsudoku.symmetry.duplicates import Sieve
from fastsudoku.symmetry.minlex import compared_forms, is_by_solution


class _Forms(Result):
    """What `run` hands to `in_order`."""

    def __init__(self, forms: memoryview, causes: dict[int, str]) -> None:
        super().__init__(causes=causes)
        self.forms = forms


class DedupJob(CanonicalJob):
    """Keeps the records that are new to the sieve, and those that it cannot judge."""

    def __init__(self, sieve: Sieve, by: str) -> None:
        self.sieve, self.by_solution = sieve, is_by_solution(by)

    def run(self, batch: Batch, stop: bytearray) -> Result:
        cause = "canonical forms are for 9×9 grids of givens only, so this was not compared"
        causes = dict.fromkeys(batch.others, cause) | dict.fromkeys(batch.variants, no_rules("comparing"))
        return _Forms(compared_forms(batch.cells, self.by_solution, stop), causes)

    def in_order(self, batch: Batch, result: Result) -> Result:
        assert isinstance(result, _Forms)
        kept = list(compress(range(batch.count), self.sieve.keep(result.forms).tobytes()))
        return Result(rows=None if len(kept) == batch.count else kept, causes=result.causes, verbatim=True)


class ExcludeJob(DedupJob):
    """Shows the sieve what a later DedupJob is to drop."""

    def in_order(self, batch: Batch, result: Result) -> Result:
        assert isinstance(result, _Forms)
        self.sieve.exclude(result.forms)
        return result


class Nowhere(Writer, Sink):
    """The output of a job that is run only for what it remembers."""

    def render(self, rows: Rows) -> None:
        pass

    def write(self, payload: None) -> None:
        pass
