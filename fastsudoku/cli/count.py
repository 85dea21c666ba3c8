"""Count each puzzle's solutions. A count that reaches the limit is written with a +."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from fastsudoku.cli.common import add_input, add_output, add_rules, add_search, conclude, run_job
from fastsudoku.pipeline.jobs.searching import CountJob


def _limit(text: str) -> int | None:
    try:
        return None if text.lower() == "none" else int(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither a whole number nor 'none'") from None


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add_rules(parser)
    add_output(parser)
    parser.add_argument(
        "--limit",
        type=_limit,
        default=1_000_000,
        metavar="N",
        help="stop counting here, or with none count them all (default: 1000000)",
    )
    add_search(parser)


def run(arguments: Namespace) -> int:
    return conclude(run_job(CountJob(arguments.limit, arguments.backend, arguments.timeout), arguments))
