"""Divide the records among several files, so that equivalent puzzles land in the same file."""

import os
from contextlib import ExitStack
from fractions import Fraction

from fastsudoku.commands import ALL_WELL, SOME_FAILED, say
from fastsudoku.commands.common import open_input, run_job, say_how_many_more
from fastsudoku.commands.options import Arguments, Option, seed_option
from fastsudoku.errors import OptionError
from fastsudoku.formats.target import Target
from fastsudoku.formats.writer import choose_writer
from fastsudoku.pipeline import Summary
from fastsudoku.pipeline.jobs.splitting import Fork, SplitJob
from fastsudoku.pipeline.running import Run, stderr_is_terminal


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
        "--into",
        "the files to write, with shares that add up to 1",
        _file_and_share,
        nargs="+",
        action="extend",
        required=True,
        metavar="FILE=SHARE",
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
        for side, name in enumerate(names):  # a run on a cluster writes only one folder
            own = arguments.replace(output=name, into=[*map(float, shares)], side=side)
            summary = run_job(SplitJob(shares, arguments.seed, arguments.by, side), own)
    say(", ".join(f"{summary.tally[str(side)]:,} in {name}" for side, name in enumerate(names)))
    return SOME_FAILED if summary.failed else ALL_WELL


def _split(job: SplitJob, names: tuple[str, ...], arguments: Arguments) -> Summary:
    progress = stderr_is_terminal() if arguments.progress is None else arguments.progress
    with open_input(arguments) as reader, ExitStack() as opened:
        files = [opened.enter_context(Target(name, reader.stream.identities)) for name in names]
        writers = [
            choose_writer(reader.dialect, arguments.to, file.path, terminal=file.terminal) for file in files
        ]
        fork = Fork(writers, [writer.open(file) for writer, file in zip(writers, files, strict=True)])
        reader.prepare_for(fork.carries_columns, fork.has_types)
        summary = Run(job, reader, fork, arguments.threads, progress, say).into(fork)
    say_how_many_more(summary.failed, len(summary.problems))
    return summary
