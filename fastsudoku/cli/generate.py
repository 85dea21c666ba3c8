"""Make puzzles with exactly one solution. Table formats also get the solution, clue count and score."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from fastsudoku.cli.common import add_box, add_output, conclude, run_job, seed_argument
from fastsudoku.formats.writer import choose_writer
from fastsudoku.generating.order import check_range, make_order
from fastsudoku.generating.request import Difficulty
from fastsudoku.generating.symmetries import SYMMETRIES
from fastsudoku.generating.variants import VARIANTS
from fastsudoku.logic.scale import LEVELS
from fastsudoku.pipeline.jobs.generating import GenerateJob, read_order

_ORDER_OPTIONS = "difficulty clues symmetry technique pattern variant seed timeout"
_RANGE = r"(\d+(?:\.\d+)?)(?:\s*(?:-|,|:|\.\.)\s*(\d+(?:\.\d+)?))?"


def difficulty_argument(text: str) -> Difficulty | list[Difficulty]:
    if text in LEVELS or re.fullmatch(_RANGE, text):
        return _difficulty(text)
    return [_difficulty(part.strip()) for part in text.split(",")]


def _difficulty(text: str) -> Difficulty:
    if text in LEVELS:
        return text
    match = re.fullmatch(_RANGE, text)
    if match is None:
        raise ArgumentTypeError(f"{text!r} is not {', '.join(LEVELS)}, or a range of scores such as 3.0-4.4")
    return float(match[1]), float(match[2] or match[1])


def clues_argument(text: str) -> int | tuple[int, int]:
    match = re.fullmatch(_RANGE, text)
    try:
        return (int(match[1]), int(match[2])) if match and match[2] else int(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a count of clues, or a range such as 24-28") from None


def pattern_argument(text: str) -> str:
    if re.fullmatch(r"[xX.|+\s-]{16,}", text):
        return text
    try:
        return Path(text).read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise ArgumentTypeError(f"it is neither a drawing of x and . nor a file of one ({error})") from None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-n", type=int, default=1, help="how many puzzles (default: 1)")
    parser.add_argument(
        "--difficulty",
        type=difficulty_argument,
        metavar="LEVEL",
        help=f"{', '.join(LEVELS)}, a score, a range such as 3.0-4.4, or a list to take in turn: easy,hard",
    )
    parser.add_argument("--technique", metavar="NAME", help="the hardest step, such as swordfish")
    parser.add_argument(
        "--clues",
        type=clues_argument,
        metavar="N",
        help="a count, or a range such as 24-28 (default: dig until none can go)",
    )
    parser.add_argument("--symmetry", choices=[*SYMMETRIES, "random"], help="of the pattern of clues")
    parser.add_argument(
        "--pattern", type=pattern_argument, help="a drawing, or a file with one: x for a clue and . for none"
    )
    parser.add_argument("--variant", metavar="NAMES", help=f"one or more of {', '.join(VARIANTS)}")
    parser.add_argument(
        "--ramp",
        action="store_true",
        help="grow harder from first to last: level by level, with ever fewer clues",
    )
    add_box(parser)
    parser.add_argument("--seed", type=seed_argument, help="text or a whole number: makes the run repeatable")
    parser.add_argument(
        "--start", type=int, default=0, metavar="N", help="the number of the first puzzle, from 0"
    )
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="give up if a puzzle takes this long"
    )
    add_output(parser)


def run(arguments: Namespace) -> int:
    start, count = check_range(arguments.start, arguments.n)
    options = {name: getattr(arguments, name) for name in _ORDER_OPTIONS.split()}
    order = make_order(**options, box=arguments.box, ramp=start + count if arguments.ramp else 0)
    reader = read_order(order, range(start, start + count))
    as_table = choose_writer(reader.dialect, arguments.to, arguments.output).carries_columns
    return conclude(run_job(GenerateJob(order, as_table), arguments, reader))
