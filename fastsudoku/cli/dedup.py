"""Keep the first of each set of equivalent puzzles, as it was written."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from fastsudoku.cli import ALL_WELL, SOME_FAILED, say
from fastsudoku.cli.common import add_input, add_output, open_input, run_job, say_how_many_more, source_of
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.formats.read_options import ReadOptions
from fastsudoku.formats.reader import Reader, open_reader
from fastsudoku.pipeline.jobs.deduplicating import DedupJob, ExcludeJob, Nowhere
from fastsudoku.pipeline.progress import stderr_is_terminal
from fastsudoku.pipeline.running import Run
from fastsudoku.symmetry.duplicates import Sieve


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_output(parser, has_scheduler=False)
    parser.add_argument(
        "--by",
        choices=("puzzle", "solution"),
        default="puzzle",
        help="solution: also drop a puzzle whose solution is equivalent to an earlier one's",
    )
    parser.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="FILE",
        help="also drop what this file contains in any disguise; may be repeated",
    )


def run(arguments: Namespace) -> int:
    _check_files(arguments)
    sieve = Sieve()
    job = DedupJob(sieve, arguments.by)
    with open_input(arguments) as reader:
        job.prepare(reader.dialect)  # a refusal should not wait for the other files to be read
        column = arguments.column
        if column is not None and getattr(reader.dialect, "has_header", True):
            column = reader.dialect.names[reader.dialect.column]  # its number means nothing in another file
        failed = sum(_exclude(sieve, name, column, arguments) for name in arguments.against)
        summary = run_job(job, arguments, reader)
    if arguments.against or stderr_is_terminal():
        kept = summary.total - sieve.repeated - sieve.excluded
        found = f"{sieve.excluded:,} found in {' or '.join(arguments.against)}, " if arguments.against else ""
        say(f"kept {kept:,} of {summary.total:,}: {found}{sieve.repeated:,} repeated")
    return SOME_FAILED if failed or summary.failed else ALL_WELL


def _check_files(arguments: Namespace) -> None:
    if [arguments.input, *arguments.against].count("-") > 1:
        raise OptionError("standard input can be read only once: name a file")
    for name in arguments.against:
        both_exist = os.path.isfile(name) and os.path.isfile(arguments.output or "")
        if both_exist and os.path.samefile(name, arguments.output):
            raise OptionError(
                f"{arguments.output} is the --against file, which would be lost: write to another"
            )


def _exclude(sieve: Sieve, name: str, column: str | None, arguments: Namespace) -> int:
    """Reads a file into the sieve, and returns how many of its records could not be compared."""
    job, nowhere = ExcludeJob(sieve, arguments.by), Nowhere()
    progress = stderr_is_terminal() if arguments.progress is None else arguments.progress
    with _open_other(name, column, arguments) as reader:
        job.prepare(reader.dialect)
        summary = Run(job, reader, nowhere, arguments.threads, progress, say).into(nowhere)
    say_how_many_more(summary)
    return summary.failed


def _open_other(name: str, column: str | None, arguments: Namespace) -> Reader:
    """--column applies if the file has such a column. A pipe cannot be tried twice, so there it does not."""
    source, box, symbols = source_of(name, arguments.symbols), arguments.box, arguments.symbols
    if column is not None and os.path.isfile(name):
        with suppress(MalformedPuzzleError):
            return open_reader(source, ReadOptions(column=column, box=box, symbols=symbols))
    return open_reader(source, ReadOptions(box=box, symbols=symbols))
