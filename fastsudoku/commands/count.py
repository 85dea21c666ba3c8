"""Count each puzzle's solutions. A count that reaches the limit is written with a +."""

from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments, Option
from fastsudoku.commands.solve import BACKEND
from fastsudoku.errors import OptionError
from fastsudoku.pipeline.jobs.searching import CountJob


def _limit(text: str) -> int | None:
    try:
        return None if text.lower() == "none" else int(text)
    except ValueError:
        raise OptionError(f"{text!r} is neither a whole number nor 'none'") from None


OPTIONS = [
    Option(
        "--limit",
        "stop counting at N; `none` counts them all (default: 1000000)",
        _limit,
        default=1_000_000,
        metavar="N",
    ),
    BACKEND,
]


def run(arguments: Arguments) -> int:
    return conclude(run_job(CountJob(arguments.limit, arguments.backend, arguments.timeout), arguments))
