"""Judge a table's answers by the rules and the givens, and say what is wrong with each wrong one."""

from argparse import ArgumentParser, Namespace

from fastsudoku.cli import ALL_WELL, SOME_FAILED, say
from fastsudoku.cli.common import add_input, add_output, add_rules, run_job
from fastsudoku.formats.target import split_extensions
from fastsudoku.pipeline.jobs.verifying import VerifyJob


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_rules(parser)
    add_output(parser)
    parser.add_argument(
        "--answers", metavar="COLUMN", help="by name or by number from 1 (default: the solution column)"
    )


def run(arguments: Namespace) -> int:
    is_array = (arguments.to or split_extensions(arguments.output)[0][1:]) == "npy"
    job = VerifyJob(arguments.answers, shown="correct" if is_array else "verdict")
    summary = run_job(job, arguments)
    right, total = summary.tally["right"], summary.total
    say(f"{job.column_name}: {right:,} of {total:,} right ({_percent(right, total)})")
    return SOME_FAILED if summary.failed else ALL_WELL


def _percent(part: int, whole: int) -> str:
    """Never rounded to all or to none."""
    share = part / max(whole, 1)
    return f"{min(max(share, 0.0001), 0.9999) if 0 < part < whole else share:.2%}"
