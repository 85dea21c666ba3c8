"""The job of `split`."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from hashlib import blake2b
from itertools import accumulate
from math import inf
from typing import Any

from fastsudoku.backends import get_backend
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.results import Result, Rows
from fastsudoku.formats.writer import Sink, Writer
from fastsudoku.geometry import CLASSIC
from fastsudoku.options import seed_value
from fastsudoku.pipeline.job import Job
from fastsudoku.pipeline.jobs.shuffling import check_boxes
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.symmetry.invariants import invariant
from fastsudoku.symmetry.minlex import compared_forms, is_by_solution


class _Sides(Result):
    def __init__(self, sides: list[int]) -> None:
        super().__init__(tally=Counter(map(str, sides)))
        self.sides = sides

    def of_side(self, side: int) -> Result:
        rows = [record for record, own in enumerate(self.sides) if own == side]
        return Result(rows=rows, verbatim=True, tally=self.tally)


class SplitJob(Job):
    """A record's side is a hash of the seed and of what its equivalents share. It must never change.

    A malformed record goes to the first side. With `side`, that one alone is written.
    """

    def __init__(self, shares: Sequence[Fraction], seed: int | str, by: str, side: int | None = None) -> None:
        self.bounds = [int(share * 2**64) for share in accumulate(shares[:-1])]
        self.salt = seed_value(seed).to_bytes(8, "little")
        self.by_solution, self.side = is_by_solution(by), side

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        check_boxes(batch)
        size, keys = CLASSIC.cell_count, dict.fromkeys(batch.faults, b"")
        if batch.geometry is CLASSIC:
            forms = bytes(compared_forms(CLASSIC, batch.cells, self.by_solution, stop))
            plain = (index for index in range(batch.count) if index not in batch.others)
            keys = {index: forms[index * size : (index + 1) * size] for index in plain} | keys
        sides = []
        for index in range(batch.count):
            key = keys[index] if index in keys else self._key(batch.puzzle(index), stop)
            number = int.from_bytes(blake2b(key, digest_size=8, salt=self.salt).digest(), "little")
            sides.append(bisect_right(self.bounds, number) if key else 0)
        return _Sides(sides) if self.side is None else _Sides(sides).of_side(self.side)

    def _key(self, puzzle: Puzzle | None, stop: bytearray) -> bytes:
        assert puzzle is not None
        geometry = puzzle.geometry
        if self.by_solution or puzzle.marks:  # which may have no givens to tell it from others
            solution = get_backend().solve_marks(geometry, puzzle.allowed(), "only", inf, stop)[1]
            puzzle = new_puzzle(geometry, solution, puzzle.notation) if solution else puzzle
        if geometry.is_variant and (0 in puzzle.cells or not self.by_solution):
            rules = sorted(json.dumps(rule.to_dict(), sort_keys=True, default=str) for rule in geometry.rules)
            return puzzle.cells + json.dumps([geometry.region_of, rules]).encode()
        if geometry.cell_count == CLASSIC.cell_count:
            return bytes(compared_forms(CLASSIC, puzzle.cells, False, stop))
        return invariant(geometry, puzzle.cells)


class Fork(Writer, Sink):
    """Hands each side's records to its own writer and sink."""

    def __init__(self, writers: Sequence[Writer], sinks: Sequence[Sink]) -> None:
        self._writers, self._sinks = writers, sinks
        self.carries_columns = any(writer.carries_columns for writer in writers)
        self.has_types = any(writer.has_types for writer in writers)

    def render(self, rows: Rows) -> list[Any]:
        sides = rows.result
        assert isinstance(sides, _Sides)
        return [
            writer.render(Rows(rows.batch, sides.of_side(side))) for side, writer in enumerate(self._writers)
        ]

    def write(self, payload: list[Any]) -> None:
        for sink, own in zip(self._sinks, payload, strict=True):
            sink.write(own)

    def finish(self) -> None:
        for sink in self._sinks:
            sink.finish()

    def abandon(self) -> None:
        for sink in self._sinks:
            sink.abandon()
