"""The job of `generate`."""

from __future__ import annotations

from fastsudoku import _native
from fastsudoku.formats.batch import Batch
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Column, Result, Values, grids_like
from fastsudoku.generating.puzzles import fill_blocks
from fastsudoku.generating.request import Request
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.rating import RECORD_SIZE
from fastsudoku.logic.solver import new_solver
from fastsudoku.pipeline.job import Job
from fastsudoku.pipeline.numbers import Numbers


class GenerateJob(Job):
    """Makes the items that the dialect Numbers names. Rating costs more than generating: only tables pay."""

    largest_slice = 20_000  # puzzles

    def __init__(self, request: Request, as_table: bool) -> None:
        _native.require("digging", "generating")
        self.request = request
        self.as_table = as_table

    def options(self, dialect: Dialect) -> dict[str, object]:
        assert isinstance(dialect, Numbers)
        request = self.request
        return {
            "command": "generate",
            "n": len(dialect.items),
            "start": dialect.items.start,
            "seed": request.seed,
            "difficulty": request.score_range and [score / 10 for score in request.score_range],
            "clues": request.clues,
            "symmetry": request.symmetry,
        }

    def run(self, batch: Batch, stop: bytearray) -> Result:
        size = self.request.geometry.size
        puzzles, solutions = bytearray(batch.count * size), bytearray(batch.count * size)
        fill_blocks(self.request, batch.start, memoryview(puzzles), memoryview(solutions), stop)
        columns: list[Column] = [grids_like(batch, "puzzle", puzzles)]
        if self.as_table:
            clues = [size - puzzles.count(0, start, start + size) for start in range(0, len(puzzles), size)]
            columns += grids_like(batch, "solution", solutions), Values("clues", clues, int)
        if self.as_table and self.request.geometry is CLASSIC:
            scores = new_solver(stop).rate_all(puzzles, solutions)[::RECORD_SIZE]
            columns.append(Values("score", [score / 10 for score in scores], float))
        return Result(columns)
