"""Drop each puzzle that is equivalent to an earlier one. The others are copied unchanged."""

import os
from contextlib import suppress

from fastsudoku.commands import ALL_WELL, SOME_FAILED, say
from fastsudoku.commands.common import open_input, run_job, say_how_many_more
from fastsudoku.commands.options import Arguments, Option
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.formats.reader import Reader
from fastsudoku.pipeline.jobs.deduplicating import DedupJob, ExcludeJob, Nowhere
from fastsudoku.pipeline.running import Run, stderr_is_terminal
from fastsudoku.symmetry.duplicates import Sieve

OMITS = ("--rules", "--timeout", "--scheduler")
OPTIONS = [
    Option(
        "--by",
        "solution: also drop a puzzle whose solution is equivalent to an earlier puzzle's",
        choices=("puzzle", "solution"),
        default="puzzle",
    ),
    Option(
        "--against",
        "also drop puzzles that are equivalent to one in this file; may be repeated",
        action="append",
        default=[],
        metavar="FILE",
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
    job, nowhere = ExcludeJob(sieve, arguments.by), Nowhere()
    progress = stderr_is_terminal() if arguments.progress is None else arguments.progress
    with _open_against(name, column, arguments) as reader:
        job.prepare(reader.dialect)
        summary = Run(job, reader, nowhere, arguments.threads, progress, say).into(nowhere)
    say_how_many_more(summary.failed, len(summary.problems))
    return summary.failed


def _open_against(name: str, column: str | None, arguments: Arguments) -> Reader:
    """Opens an --against file, with --column if it has that column. A pipe cannot be tried twice."""
    if column is not None and os.path.isfile(name):
        with suppress(MalformedPuzzleError):
            return open_input(arguments.replace(input=name, column=column))
    return open_input(arguments.replace(input=name, column=None))
