"""The options that commands share, and running a job on what they name."""

from __future__ import annotations

import os
import re

from fastsudoku.cli import ALL_WELL, SOME_FAILED, say
from fastsudoku.errors import OptionError
from fastsudoku.formats.read_options import ReadOptions
from fastsudoku.formats.reader import Reader, TypedPuzzle, open_reader
from fastsudoku.formats.table import output_names
from fastsudoku.formats.values import resembles_puzzle
from fastsudoku.pipeline import Job, Summary, run_reader
from fastsudoku.pipeline.progress import stderr_is_terminal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Sequence
    from typing import Any

    from fastsudoku.formats.streams import Source


def box_argument(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\(?(\d+)\s*[x×X,]\s*(\d+)\)?", text)
    if match is None:
        from argparse import ArgumentTypeError

        raise ArgumentTypeError(f"{text!r} is not ROWSxCOLUMNS, such as 2x3")
    return int(match[1]), int(match[2])


def seed_argument(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text


def add_box(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--box", type=box_argument, metavar="RxC", help="a box's rows and columns, such as 2x6"
    )


def add_input(parser: ArgumentParser) -> None:
    """INPUT, --column, --box and --symbols."""
    parser.add_argument(
        "input",
        nargs="?",
        default="-",
        metavar="INPUT",
        help="a file, a puzzle typed out, or - for standard input (the default)",
    )
    parser.add_argument("--column", help="a table's puzzle column, by name or by number from 1")
    add_box(parser)
    parser.add_argument("--symbols", help="the digits in order, such as 0123456789ABCDEF")


def add_rules(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--rules",
        metavar="RULES",
        help="for every puzzle: names such as diagonal,anti-knight, or a JSON list",
    )


def rules_of(arguments: Namespace) -> Any:
    text = getattr(arguments, "rules", None)
    if text is None or not text.lstrip().startswith(("[", "{")):
        return text
    import json

    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise OptionError(f"--rules is not valid JSON ({error})") from None


def add_output(
    parser: ArgumentParser,
    formats: Sequence[str] = output_names(),
    has_file: bool = True,
    has_scheduler: bool = True,
) -> None:
    """-o, --to, --threads, --progress and --scheduler."""
    from argparse import BooleanOptionalAction

    if has_file:
        parser.add_argument(
            "-o", "--output", help="the file to write; its extension chooses format and compression"
        )
    usual = "as the input" if parser.get_default("input") and {*output_names()} <= {*formats} else "line"
    parser.add_argument(
        "--to", choices=formats, metavar="FORMAT", help=f"{', '.join(formats)} (default: {usual})"
    )
    parser.add_argument(
        "--threads", type=int, metavar="N", help="how many to use (default: one for each CPU)"
    )
    parser.add_argument(
        "--progress", action=BooleanOptionalAction, help="show a progress bar (default: on a terminal)"
    )
    if has_scheduler:
        parser.add_argument(
            "--scheduler", metavar="ADDRESS", help="work on this Dask cluster, and write a folder of parts"
        )


def add_search(parser: ArgumentParser) -> None:
    """--backend and --timeout."""
    parser.add_argument(
        "--backend", choices=("cython", "numba", "python"), help="default: the fastest installed"
    )
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="give up on a puzzle after this long"
    )


def source_of(text: str, symbols: str | None = None) -> Source:
    """A file's name, unless no file has it and it looks like a puzzle."""
    if re.match(r"\s*(?:https?://|3x3:|[{$])|\S*N4Ig", text) and not os.path.lexists(text):
        return TypedPuzzle(os.fsencode(text))  # a link, a killer string or JSON
    if text == "-" or os.path.lexists(text) or re.search(r"\.[A-Za-z][a-z]\w{0,8}$", text):
        return text
    if resembles_puzzle(text, symbols) or "\n" in text.strip() or (len(text) == 81 and "/" not in text):
        return TypedPuzzle(os.fsencode(text))
    return text


def open_input(arguments: Namespace, opened: Any = None) -> Reader:
    """The reader for what `add_input` parsed, unless that is `opened` already. Use it in a `with` block."""
    source = opened or source_of(arguments.input, arguments.symbols)
    return open_reader(
        source,
        ReadOptions(
            column=arguments.column,
            box=arguments.box,
            symbols=arguments.symbols,
            rules=rules_of(arguments),
        ),
    )


def run_job(job: Job, arguments: Namespace, reader: Reader | None = None) -> Summary:
    """Runs a job from the input, or from `reader`, to the output. Problems go to standard error."""
    with reader or open_input(arguments) as source:
        if getattr(arguments, "scheduler", None) is None:
            options = {name: getattr(arguments, name) for name in ("to", "threads", "progress")}
            summary = run_reader(job, source, arguments.output, on_problem=say, **options)
        else:
            from fastsudoku.cli.cluster import run_on_cluster

            summary = run_on_cluster(job, source, arguments)
    say_how_many_more(summary)
    return summary


def say_how_many_more(summary: Summary) -> None:
    if summary.failed > len(summary.problems):
        say(f"... and {summary.failed - len(summary.problems):,} more, {summary.failed:,} in all")


def conclude(summary: Summary) -> int:
    """Sums up, on a terminal only, and gives the exit status."""
    if summary.total > 1 and stderr_is_terminal():
        counts = ", ".join(
            f"{count:,} {status.name.lower()}" for status, count in summary.counts.most_common()
        )
        rate = summary.total / max(summary.seconds, 1e-6)
        work = f"{summary.total:,} puzzles in {summary.seconds:.2f} s ({rate:,.0f} a second)"
        say(f"{work}: {counts}" if counts else work)
    return SOME_FAILED if summary.failed else ALL_WELL
