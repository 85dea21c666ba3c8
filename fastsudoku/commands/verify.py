"""Check answers against the rules and the givens, and say what is wrong with each wrong one."""

import os
import sys
from collections import Counter
from contextlib import ExitStack, suppress

from fastsudoku.commands import ALL_WELL, SOME_FAILED, printable, say
from fastsudoku.commands.common import open_input, run_job, writer_of
from fastsudoku.commands.options import Arguments, Option
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.formats.answers import AnswerFile
from fastsudoku.formats.columns import find_column
from fastsudoku.formats.read_options import ReadOptions
from fastsudoku.formats.reader import Reader
from fastsudoku.logic.scale import LEVELS
from fastsudoku.pipeline.jobs.verifying import ACCURACY_UNIT, PairedVerifyJob, VerifyJob, tallies_by_group

OMITS = ("--timeout",)
OPTIONS = [
    Option(
        "answer_file", "a file of answers in the same order, if INPUT has none", nargs="?", metavar="ANSWERS"
    ),
    Option(
        "--answers",
        "the column of answers, by name or by number from 1 (default: the solution column)",
        metavar="COLUMN",
    ),
    Option("--extract", "treat each answer as free text, and check its last whole grid", action="store_true"),
    Option("--scores", "add the columns cell_accuracy and violations", action="store_true"),
    Option("--by", "print a table of accuracy, grouped by this column of INPUT", metavar="COLUMN"),
]


def run(arguments: Arguments) -> int:
    has_rows = arguments.by is None or bool(arguments.output or arguments.to)
    with open_input(arguments) as reader, ExitStack() as opened:
        if not has_rows and arguments.scheduler is None:
            arguments.output, arguments.to = os.devnull, "line"
        elif reader.dialect.format in ("npy", "npz") and not (arguments.output or arguments.to):
            arguments.to = "line"
        reader.dialect = reader.dialect.replace(data_keys=_names(reader, arguments.answers, arguments.by))
        job = _job(arguments, reader, opened)
        summary = run_job(job, arguments, reader)
    groups = tallies_by_group(summary.tally)
    overall = sum(groups.values(), Counter[str]())
    if arguments.by is None:
        means = ", cell accuracy {}, {} violations each".format(*_means(overall)) if arguments.scores else ""
        right, total = overall["right"], summary.total
        say(f"{job.column_name}: {right:,} of {total:,} right ({_percent(right, total)}){means}")
    else:
        rows = [(name or "(none)", groups[name]) for name in sorted(groups, key=_rank)] + [("all", overall)]
        stream = sys.stderr if arguments.output in (None, "-") else sys.stdout
        print(_table(arguments.by, rows, arguments.scores), file=stream)
    return SOME_FAILED if summary.failed else ALL_WELL


def _names(reader: Reader, *columns: str | None) -> list[str]:
    """Returns the names of those of `columns` that the input has."""
    names, found = reader.dialect.names, []
    for column in filter(None, columns):
        with suppress(MalformedPuzzleError):
            found.append(names[find_column("", names, column)])
    return found


def _job(arguments: Arguments, reader: Reader, opened: ExitStack) -> VerifyJob:
    file, column = arguments.answer_file, arguments.answers
    if file is None and column not in (None, *reader.dialect.names) and os.path.isfile(column):
        file, column = column, None
    is_array = writer_of(reader, arguments).extension == ".npy"
    if is_array and arguments.scores:
        raise OptionError(
            "an npy array holds only the column `correct`: write the scores to .npz, or to a table"
        )
    options = (is_array, arguments.extract, arguments.scores, arguments.by)
    if file is None:
        return VerifyJob(column, *options)
    if arguments.scheduler is not None:
        raise OptionError(
            "a cluster cannot match two files by their order: put the answers in a column of INPUT"
        )
    if file == arguments.input == "-":
        raise OptionError("standard input can be read only once: name a file")
    other = AnswerFile(file, ReadOptions(column=column, box=arguments.box, symbols=arguments.symbols))
    opened.callback(other.stream.close)
    reader.stream.identities |= other.stream.identities  # so that the output cannot replace it
    return PairedVerifyJob(other, *options)


def _rank(name: str) -> tuple[int, float, str]:
    """The sort key of a group: levels from the easiest, then numbers by value, then other text."""
    if name in LEVELS:
        return 0, [*LEVELS].index(name), name
    return (1, float(name), name) if name.removeprefix("-").replace(".", "", 1).isdecimal() else (2, 0, name)


def _table(heading: str, groups: list[tuple[str, Counter[str]]], has_scores: bool) -> str:
    rows = [[heading, "puzzles", "right", "accuracy", *["cell accuracy", "violations"] * has_scores]]
    for name, tally in groups:
        right, total = tally["right"], tally["answers"]
        counts = [f"{total:,}", f"{right:,}", _percent(right, total)]
        rows.append([printable(name).replace("\n", " "), *counts, *_means(tally) * has_scores])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows)


def _means(tally: Counter[str]) -> list[str]:
    solved, judged = tally["with_accuracy"], tally["with_violations"]
    return [
        _percent(tally["cell_accuracy"], solved * ACCURACY_UNIT) if solved else "-",
        f"{tally['violations'] / judged:.2f}" if judged else "-",
    ]


def _percent(part: int, whole: int) -> str:
    """Formats a share. It shows as 0% or 100% only if it is exactly that."""
    share = part / max(whole, 1)
    return f"{min(max(share, 0.0001), 0.9999) if 0 < part < whole else share:.2%}"
