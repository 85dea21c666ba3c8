"""The job of `generate` and `generate_file`."""

from __future__ import annotations

from fastsudoku import _native
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.reader import Reader
from fastsudoku.formats.results import Column, Result, Values, grids_like
from fastsudoku.generating.puzzles import as_puzzle, fill
from fastsudoku.generating.series_spec import SeriesSpec
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.rating import RATING_SIZE
from fastsudoku.logic.solver import classic_logic
from fastsudoku.pipeline.job import Job
from fastsudoku.pipeline.numbers import Numbers, read_numbers


def read_series(series: SeriesSpec, items: range) -> Reader:
    """Returns the stand-in input for generating the puzzles numbered `items`.

    Variants pose as records of a JSON Lines file, so that each writer either writes their rules or refuses.
    """
    reader = read_numbers("generate", series.geometry, items)
    if series.has_variants:
        reader.dialect = reader.dialect.replace(names=("puzzle",), format="jsonl")
    return reader


class GenerateJob(Job):
    """Generates each batch's puzzles. Only a table gets scores, since rating costs more than generating."""

    largest_slice = 20_000  # puzzles

    def __init__(self, series: SeriesSpec) -> None:
        _native.require("digging", "generating")
        self.series = series

    def options(self, dialect: Dialect) -> dict[str, object]:
        assert isinstance(dialect, Numbers)
        return {
            "command": "generate",
            "n": len(dialect.items),
            "start": dialect.items.start,
            **self.series.describe(),
        }

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        size = self.series.geometry.cell_count
        puzzles, solutions = bytearray(batch.count * size), bytearray(batch.count * size)
        geometries = fill(self.series, batch.start, memoryview(puzzles), memoryview(solutions), stop)
        starts = range(0, len(puzzles), size)
        if self.series.has_variants:
            batch.fill(list(map(as_puzzle, geometries, (puzzles[at : at + size] for at in starts))))
            return Result([grids_like(batch, "solution", solutions)] if self.output.is_table else [])
        columns: list[Column] = [grids_like(batch, "puzzle", puzzles)]
        if self.output.is_table:
            clues = [size - puzzles.count(0, at, at + size) for at in starts]
            columns += grids_like(batch, "solution", solutions), Values("clues", clues, int)
        if self.output.is_table and self.series.geometry is CLASSIC:
            scores = classic_logic(stop).rate_all(puzzles, solutions)[::RATING_SIZE]
            columns.append(Values("score", [score / 10 for score in scores], float))
        return Result(columns)
