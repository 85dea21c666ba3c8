"""Drop each puzzle that is equivalent to an earlier one. The others are copied unchanged."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import compress

from fastsudoku.commands import ALL_WELL, SOME_FAILED, say
from fastsudoku.commands.common import open_input, run_job
from fastsudoku.commands.options import Arguments, Option
from fastsudoku.commands.shuffle import check_boxes
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import INPUT_ONLY, Dialect
from fastsudoku.formats.reader import Reader
from fastsudoku.formats.results import Result
from fastsudoku.geometry import CLASSIC
from fastsudoku.pipeline.job import Job, no_rules
from fastsudoku.pipeline.running import stderr_is_terminal
from fastsudoku.symmetry.duplicates import Sieve
from fastsudoku.symmetry.minlex import compared_forms, is_by_solution

OMITS = ("--rules", "--timeout", "--scheduler")
OPTIONS = [
    Option(
        "--by",
        "solution: also drop a puzzle whose solution is equivalent to an earlier puzzle's",
        choices=("puzzle", "solution"),
        default="puzzle",
    ),
    Option(
        "--against FILE",
        "also drop puzzles that are equivalent to one in this file; may be repeated",
        action="append",
        default=[],
    ),
]


def run(arguments: Arguments) -> int:
    _check_files(arguments)
    sieve = Sieve()
    job = DedupJob(sieve, arguments.by)
    with open_input(arguments) as reader:
        job.prepare(reader.dialect)  # refuses a bad input before the --against files are read
        column = arguments.column
        if column is not None and getattr(reader.dialect, "has_header", True):
            column = reader.dialect.names[reader.dialect.column]  # other files may have it elsewhere
        failed = sum(_exclude(sieve, name, column, arguments) for name in arguments.against)
        summary = run_job(job, arguments, reader)
    if arguments.against or stderr_is_terminal():
        kept = summary.total - sieve.repeated - sieve.excluded
        found = f"{sieve.excluded:,} found in {' or '.join(arguments.against)}, " if arguments.against else ""
        say(f"kept {kept:,} of {summary.total:,}: {found}{sieve.repeated:,} repeated")
    return SOME_FAILED if failed or summary.failed else ALL_WELL


def _check_files(arguments: Arguments) -> None:
    if [arguments.input, *arguments.against].count("-") > 1:
        raise OptionError("standard input can be read only once: name a file")
    for name in arguments.against:
        both_exist = os.path.isfile(name) and os.path.isfile(arguments.output or "")
        if both_exist and os.path.samefile(name, arguments.output):
            raise OptionError(
                f"{arguments.output} is the --against file, which would be lost: write to another file"
            )


def _exclude(sieve: Sieve, name: str, column: str | None, arguments: Arguments) -> int:
    """Reads an --against file into the sieve, and returns how many of its records could not be compared."""
    no_output = arguments.replace(output=os.devnull, to="line")
    return run_job(ExcludeJob(sieve, arguments.by), no_output, _open_against(name, column, arguments)).failed


def _open_against(name: str, column: str | None, arguments: Arguments) -> Reader:
    """Opens an --against file, with --column if it has that column. A pipe cannot be tried twice."""
    arguments = arguments.replace(**INPUT_ONLY)
    if column is not None and os.path.isfile(name):
        with suppress(MalformedPuzzleError):
            return open_input(arguments.replace(input=name, column=column))
    return open_input(arguments.replace(input=name, column=None))


class _Forms(Result):
    """A batch's canonical forms, which `run` computes in parallel and `in_order` looks up."""

    def __init__(self, forms: memoryview, reasons: dict[int, str]) -> None:
        super().__init__(reasons=reasons)
        self.forms = forms


class DedupJob(Job):
    """Keeps each record that the sieve has not seen before, and each that cannot be compared."""

    takes_one_size = True

    def __init__(self, sieve: Sieve, by: str) -> None:
        self.sieve, self.by_solution = sieve, is_by_solution(by)

    def prepare(self, dialect: Dialect) -> None:
        self.sieve.expect(dialect.geometry, f"{dialect.name}: ")
        if dialect.geometry is not CLASSIC:
            self.rows_per_record = 100  # small batches: Python compares these, and Ctrl-C waits for it

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        check_boxes(batch)
        side = batch.geometry.side
        reason = f"it is not a {side}×{side} grid of givens like the others, so it was not compared"
        reasons = dict.fromkeys(batch.others, reason) | dict.fromkeys(batch.variants, no_rules("comparing"))
        return _Forms(compared_forms(batch.geometry, batch.cells, self.by_solution, stop), reasons)

    def in_order(self, batch: FileBatch, result: Result) -> Result:
        assert isinstance(result, _Forms)
        kept = list(compress(range(batch.count), self.sieve.keep(result.forms).tobytes()))
        return Result(rows=None if len(kept) == batch.count else kept, reasons=result.reasons, verbatim=True)


class ExcludeJob(DedupJob):
    """Adds an --against file's puzzles to the sieve, so that a later DedupJob drops their equivalents."""

    def in_order(self, batch: FileBatch, result: Result) -> Result:
        assert isinstance(result, _Forms)
        self.sieve.exclude(result.forms)
        return Result(rows=[], reasons=result.reasons)
