"""Make puzzles with exactly one solution. Table formats also get the solution, clue count and score."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from fastsudoku.cli.common import add_box, add_output, conclude, run_job
from fastsudoku.formats.writers import choose_writer
from fastsudoku.generating.puzzles import check_range
from fastsudoku.generating.request import SYMMETRIES, Difficulty, make_request
from fastsudoku.logic.scale import LEVELS
from fastsudoku.pipeline.jobs.generating import GenerateJob
from fastsudoku.pipeline.numbers import read_numbers


def difficulty_argument(text: str) -> Difficulty:
    if text in LEVELS:
        return text
    match = re.fullmatch(r"(\d+(?:\.\d+)?)(?:\s*(?:-|,|:|\.\.)\s*(\d+(?:\.\d+)?))?", text)
    if match is None:
        raise ArgumentTypeError(f"{text!r} is not {', '.join(LEVELS)}, or a range of scores such as 3.0-4.4")
    return float(match[1]), float(match[2] or match[1])


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-n", type=int, default=1, help="how many puzzles (default: 1)")
    parser.add_argument(
        "--difficulty",
        type=difficulty_argument,
        metavar="LEVEL",
        help=f"{', '.join(LEVELS)}, or a range of scores such as 3.0-4.4",
    )
    parser.add_argument(
        "--clues", type=int, metavar="N", help="an exact count (default: dig until none can go)"
    )
    parser.add_argument("--symmetry", choices=SYMMETRIES, help="of the pattern of clues")
    add_box(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="makes the run repeatable")
    parser.add_argument(
        "--start", type=int, default=0, metavar="N", help="the number of the first puzzle, from 0"
    )
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="give up if a puzzle takes this long"
    )
    add_output(parser)


def run(arguments: Namespace) -> int:
    request = make_request(
        arguments.difficulty,
        arguments.clues,
        arguments.symmetry,
        arguments.box,
        arguments.seed,
        arguments.timeout,
    )
    start, count = check_range(arguments.start, arguments.n)
    reader = read_numbers("generate", request.geometry, range(start, start + count))
    as_table = choose_writer(reader.dialect, arguments.to, arguments.output).carries_columns
    return conclude(run_job(GenerateJob(request, as_table), arguments, reader))
