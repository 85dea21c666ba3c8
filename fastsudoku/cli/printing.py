"""Make a PDF booklet of numbered puzzles, with their levels, and answers at the back."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from itertools import islice

from fastsudoku.cli import ALL_WELL, say
from fastsudoku.cli.common import add_input, open_input
from fastsudoku.errors import MalformedPuzzleError, MultipleSolutionsError, SudokuError
from fastsudoku.formats.target import Target
from fastsudoku.pipeline.job import MAX_MESSAGES
from fastsudoku.puzzle import Puzzle
from fastsudoku.rendering import booklet


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("-o", "--output", required=True, help="the PDF file to write")
    parser.add_argument("--title", help="for the head of each page (default: Sudoku)")
    parser.add_argument("--paper", type=str.lower, choices=booklet.PAPERS, default="a4", help="default: a4")
    parser.add_argument(
        "--per-page", type=int, choices=booklet.PER_PAGE, help="default: 4, or fewer above 9×9"
    )
    parser.add_argument("--answers", action=BooleanOptionalAction, default=True, help="answers at the back")
    parser.add_argument("--cover", action="store_true", help="begin with a title page")
    parser.add_argument("--font", metavar="FILE", help="a TrueType font for the title")
    parser.add_argument(
        "--pick",
        choices=("smallest", "only", "any"),
        default="only",
        help="the answer to a puzzle that has several (default: only, which refuses it)",
    )
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="give up on a puzzle after this long"
    )


def run(arguments: Namespace) -> int:
    style = booklet.choose_style(
        arguments.title,
        arguments.paper,
        arguments.per_page,
        arguments.answers,
        arguments.cover,
        arguments.font,
    )
    with open_input(arguments) as reader:
        records = list(islice(reader.records(), booklet.MAX_PUZZLES + 1))
    booklet.check_count(len(records))
    with Target(arguments.output, reader.stream.identities) as output:
        if output.terminal:
            raise ValueError("PDF is a binary format: name a file for it with -o")
        output.write(booklet.render(_entries(records, arguments), style))
    return ALL_WELL


def _entries(records: list[tuple[str, Puzzle | str]], arguments: Namespace) -> list[booklet.Entry]:
    """A book with a gap or a bad puzzle in it is no use, so faults are reported and nothing is written."""
    entries, failed = [], 0
    for place, grid in records:
        try:
            if isinstance(grid, str):
                raise MalformedPuzzleError(grid)
            entries.append(booklet.make_entry(grid, arguments.pick, arguments.timeout))
        except SudokuError as error:
            failed += 1
            cure = " (--pick any prints it regardless)" if isinstance(error, MultipleSolutionsError) else ""
            if failed <= MAX_MESSAGES:
                say(f"{place}: {error}{cure}")
    if failed:
        raise ValueError(f"{failed:,} of {len(records):,} puzzles cannot be printed, so nothing was written")
    return entries
