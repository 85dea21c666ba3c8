"""Divide the records among several files, so that equivalent puzzles land in the same file."""

from __future__ import annotations

import json
import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from fractions import Fraction
from hashlib import blake2b
from itertools import accumulate
from math import inf
from typing import Any

from fastsudoku.backends import get_backend
from fastsudoku.commands import ALL_WELL, SOME_FAILED, say
from fastsudoku.commands.common import open_input, run_job, say_how_many_more
from fastsudoku.commands.options import Arguments, Option, seed_option
from fastsudoku.commands.shuffle import check_boxes
from fastsudoku.errors import OptionError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.results import Result, Rows
from fastsudoku.formats.target import Target
from fastsudoku.formats.writer import Sink, Writer, choose_writer
from fastsudoku.geometry import CLASSIC
from fastsudoku.options import seed_value
from fastsudoku.pipeline import Summary
from fastsudoku.pipeline.job import Job
from fastsudoku.pipeline.running import Run
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.symmetry.isomorphism import invariant
from fastsudoku.symmetry.minlex import compared_forms, is_by_solution


def _file_and_share(text: str) -> tuple[str, Fraction]:
    name, _, share = text.rpartition("=")
    try:
        if name and 0 < float(share) <= 1:
            return name, Fraction(str(float(share)))
    except ValueError:
        pass
    raise OptionError(f"{text!r} is not FILE=SHARE with a share above 0 and up to 1, such as test.csv=0.2")


OMITS = ("--output", "--timeout")
OPTIONS = [
    Option(
        "--into FILE=SHARE",
        "the files to write, with shares that add up to 1",
        _file_and_share,
        nargs="+",
        action="extend",
        required=True,
    ),
    seed_option("the same seed gives the same split (default: 0)", default=0),
    Option(
        "--by",
        "solution: also keep together the puzzles whose solutions are equivalent",
        choices=("puzzle", "solution"),
        default="puzzle",
    ),
]


def run(arguments: Arguments) -> int:
    names, shares = zip(*arguments.into, strict=True)
    if abs(sum(shares) - 1) > Fraction(1, 1000):
        raise OptionError(f"the shares of --into add up to {float(sum(shares)):g}, not 1")
    if len(set(map(os.path.realpath, names))) < len(names):
        raise OptionError("--into names one file twice")
    if arguments.scheduler is None:
        summary = _split(SplitJob(shares, arguments.seed, arguments.by), names, arguments)
    else:
        for subset, name in enumerate(names):  # a run on a cluster writes only one folder
            # The manifest knows the subset as `side`.
            own = arguments.replace(output=name, into=[*map(float, shares)], side=subset)
            summary = run_job(SplitJob(shares, arguments.seed, arguments.by, subset), own)
    say(", ".join(f"{summary.tally[str(subset)]:,} in {name}" for subset, name in enumerate(names)))
    return SOME_FAILED if summary.failed else ALL_WELL


def _split(job: SplitJob, names: tuple[str, ...], arguments: Arguments) -> Summary:
    with open_input(arguments) as reader, ExitStack() as opened:
        reader.settle_size()
        files = [opened.enter_context(Target(name, reader.stream.identities)) for name in names]
        writers = [
            choose_writer(reader.dialect, arguments.to, file.path, terminal=file.terminal) for file in files
        ]
        outputs = _Outputs(writers, [writer.open(file) for writer, file in zip(writers, files, strict=True)])
        reader.prepare_for(outputs.carries_columns, outputs.has_types)
        summary = Run(job, reader, outputs, arguments.threads, arguments.progress, say).into(outputs)
    say_how_many_more(summary.failed, len(summary.problems))
    return summary


class _Subsets(Result):
    """The subset of each record in a batch, as an index into the files of --into."""

    def __init__(self, subsets: list[int]) -> None:
        super().__init__(tally=Counter(map(str, subsets)))
        self.subsets = subsets

    def of_subset(self, subset: int) -> Result:
        rows = [record for record, own in enumerate(self.subsets) if own == subset]
        return Result(rows=rows, verbatim=True, tally=self.tally)


class SplitJob(Job):
    """Chooses each record's subset by hashing the seed with a key that equivalent puzzles share.

    The hash must never change, or a data set that grows would leak from training into test. A malformed
    record goes to the first subset. If `subset` is given, only that one is written.
    """

    def __init__(
        self, shares: Sequence[Fraction], seed: int | str, by: str, subset: int | None = None
    ) -> None:
        self.bounds = [int(share * 2**64) for share in accumulate(shares[:-1])]
        self.salt = seed_value(seed).to_bytes(8, "little")
        self.by_solution, self.subset = is_by_solution(by), subset

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        check_boxes(batch)
        size, keys = CLASSIC.cell_count, dict.fromkeys(batch.faults, b"")
        if batch.geometry is CLASSIC:
            forms = bytes(compared_forms(CLASSIC, batch.cells, self.by_solution, stop))
            plain = (index for index in range(batch.count) if index not in batch.others)
            keys = {index: forms[index * size : (index + 1) * size] for index in plain} | keys
        subsets = []
        for index in range(batch.count):
            key = keys[index] if index in keys else self._key(batch.puzzle(index), stop)
            number = int.from_bytes(blake2b(key, digest_size=8, salt=self.salt).digest(), "little")
            subsets.append(bisect_right(self.bounds, number) if key else 0)
        return _Subsets(subsets) if self.subset is None else _Subsets(subsets).of_subset(self.subset)

    def _key(self, puzzle: Puzzle | None, stop: bytearray) -> bytes:
        assert puzzle is not None
        geometry = puzzle.geometry
        if self.by_solution or puzzle.marks:  # pencilmarks may have no givens to tell them apart
            solution = get_backend().solve_one(geometry, puzzle.allowed(), "only", inf, stop)[1]
            puzzle = new_puzzle(geometry, solution, puzzle.notation) if solution else puzzle
        if geometry.is_variant and (0 in puzzle.cells or not self.by_solution):
            rules = sorted(json.dumps(rule.to_dict(), sort_keys=True, default=str) for rule in geometry.rules)
            return puzzle.cells + json.dumps([geometry.region_of, rules]).encode()
        if geometry.cell_count == CLASSIC.cell_count:
            return bytes(compared_forms(CLASSIC, puzzle.cells, False, stop))
        return invariant(geometry, puzzle.cells)


class _Outputs(Writer, Sink):
    """Sends each subset's records to its own writer and sink."""

    def __init__(self, writers: Sequence[Writer], sinks: Sequence[Sink]) -> None:
        self._writers, self._sinks = writers, sinks
        self.carries_columns = any(writer.carries_columns for writer in writers)
        self.has_types = any(writer.has_types for writer in writers)

    def render(self, rows: Rows) -> list[Any]:
        subsets = rows.result
        assert isinstance(subsets, _Subsets)
        return [
            writer.render(Rows(rows.batch, subsets.of_subset(subset)))
            for subset, writer in enumerate(self._writers)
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
