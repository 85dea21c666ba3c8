"""The jobs of `dedup`."""

from __future__ import annotations

from itertools import compress

from fastsudoku.formats.chunk import Chunk, Layout
from fastsudoku.formats.results import Result, Rows
from fastsudoku.formats.writers import Sink, Writer
from fastsudoku.pipeline.job import Job
from fastsudoku.symmetry.duplicates import Sieve
from fastsudoku.symmetry.minlex import check_classic


class _Forms(Result):
    """What `run` hands to `in_order`."""

    def __init__(self, forms: bytearray, causes: dict[int, str]) -> None:
        super().__init__(causes=causes)
        self.forms = forms


class DedupJob(Job):
    """Keeps the records that are new to the sieve, and those that it cannot judge."""

    def __init__(self, sieve: Sieve) -> None:
        self.sieve = sieve

    def prepare(self, layout: Layout) -> None:
        check_classic(layout.geometry, f"{layout.name}: ")

    def run(self, chunk: Chunk, stop: bytearray) -> Result:
        from fastsudoku._native.symmetry import minlex_block

        forms = bytearray(len(chunk.block))
        minlex_block(chunk.block, forms, stop)
        cause = "canonical forms are for 9×9 grids of givens only, so this was not compared"
        return _Forms(forms, dict.fromkeys(chunk.others, cause))

    def in_order(self, chunk: Chunk, result: Result) -> Result:
        assert isinstance(result, _Forms)
        kept = list(compress(range(chunk.count), self.sieve.keep(result.forms).tobytes()))
        return Result(rows=None if len(kept) == chunk.count else kept, causes=result.causes, verbatim=True)


class ExcludeJob(DedupJob):
    """Shows the sieve what a later DedupJob is to drop."""

    def in_order(self, chunk: Chunk, result: Result) -> Result:
        assert isinstance(result, _Forms)
        self.sieve.exclude(result.forms)
        return result


class Nowhere(Writer, Sink):
    """The output of a job that is run only for what it remembers."""

    def render(self, rows: Rows) -> None:
        pass

    def write(self, payload: None) -> None:
        pass
