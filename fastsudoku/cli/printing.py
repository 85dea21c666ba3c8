"""Make a PDF booklet of numbered puzzles, with answers at the back, or an SVG picture of the puzzles."""

import os
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from itertools import islice

from fastsudoku.cli import ALL_WELL, say
from fastsudoku.cli.common import add_input, open_input
from fastsudoku.errors import MalformedPuzzleError, MultipleSolutionsError, OptionError, SudokuError
from fastsudoku.formats.target import Target, split_extensions
from fastsudoku.pipeline.job import MAX_MESSAGES
from fastsudoku.puzzle import Puzzle
from fastsudoku.rendering import book
from fastsudoku.rendering.svg import sheet_svg

Records = list[tuple[str, Puzzle | str]]  # each with its place: a puzzle, or the reason why there is none

_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".eps", ".html")
_ONLY_FOR_PDF = ("paper", "per_page", "cover", "contents", "gutter", "large_print", "font", "heading")


def add_arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    add = parser.add_argument
    add("more_inputs", nargs="*", default=(), metavar="INPUT", help="more inputs: each is then a section")
    add("-o", "--output", required=True, help="the PDF or SVG file to write")
    add("--title", help="for the head of each page (default: Sudoku)")
    add("--heading", action="append", help="a section's heading, once for each input (default: its name)")
    add("--paper", help="a4 (the default), a5, letter, or a size such as 6x9in or 170x240mm")
    add("--gutter", metavar="LENGTH", help="more margin on the binding side, such as 0.25in or 6mm")
    add("--per-page", type=int, choices=book.PER_PAGE, help="default: as many as are easy to use, up to 4")
    add("--large-print", action="store_true", help="large digits and words, in the answers too")
    add("--first-number", type=int, default=1, metavar="N", help="the first puzzle's number (default: 1)")
    add("--answers", action=BooleanOptionalAction, default=True, help="answers at the back")
    add("--cover", action="store_true", help="begin with a title page")
    add("--contents", action=BooleanOptionalAction, help="a contents page (default: with several inputs)")
    add("--font", metavar="FILE", help="a TrueType font for the title and headings")
    add(
        "--pick",
        choices=("smallest", "only", "any"),
        default="only",
        help="the answer to a puzzle that has several (default: only, which refuses it)",
    )
    add("--timeout", type=float, metavar="SECONDS", help="give up on a puzzle after this long")


def run(arguments: Namespace) -> int:
    sources = [arguments.input, *arguments.more_inputs]
    style = _style(arguments)
    headings = [None] * len(sources) if style is None else _headings(sources, arguments)
    batches: list[Records] = []
    identities: list[tuple[int, int]] = []
    for source in sources:
        with open_input(Namespace(**vars(arguments) | {"input": source})) as reader:
            batches.append(list(islice(reader.records(), book.MAX_PUZZLES + 1)))
            identities += reader.stream.identities
        book.check_count(sum(map(len, batches)))

    with Target(arguments.output, identities) as output:
        if output.terminal and style:
            raise OptionError("PDF is a binary format: name a file for it with -o")
        entries = _entries(batches, arguments)
        sections = [book.Section(*pair) for pair in zip(headings, entries, strict=True)]
        if style is None:
            grids = [entry.grid for section in sections for entry in section.entries]
            output.write(sheet_svg(grids, arguments.first_number, arguments.title).encode())
        else:
            from fastsudoku.rendering.pages import draw_book  # needs ReportLab, which a style has found

            output.write(draw_book(sections, style))
    _warn_of_twins(list(book.twins(sections, arguments.first_number)))
    return ALL_WELL


def _style(arguments: Namespace) -> book.Style | None:
    """None for an SVG."""
    extension = split_extensions(arguments.output)[0]
    if extension in _OTHER_PICTURES:
        raise OptionError(f"print writes .pdf or .svg, not {extension}")
    if extension == ".svg":
        for option in filter(vars(arguments).get, _ONLY_FOR_PDF):
            raise OptionError(f"--{option.replace('_', '-')} is for a PDF, and an SVG has no pages")
        return None
    return book.choose_style(
        title=arguments.title,
        paper=arguments.paper or "a4",
        per_page=arguments.per_page,
        answers=arguments.answers,
        cover=arguments.cover,
        font=arguments.font,
        contents=arguments.contents,
        first_number=arguments.first_number,
        gutter=arguments.gutter or 0,
        large_print=arguments.large_print,
    )


def _headings(sources: list[str], arguments: Namespace) -> list[str | None]:
    if arguments.heading is None and len(sources) == 1:
        return [None]
    headings = arguments.heading or [_heading_of(source, part) for part, source in enumerate(sources, 1)]
    if len(headings) != len(sources):
        raise OptionError(f"give --heading once for each input: there are {len(headings)} for {len(sources)}")
    return [book.printable(heading, "heading", arguments.font) for heading in headings]


def _heading_of(source: str, part: int) -> str:
    """The file easy_killers.jsonl.gz is "Easy killers"."""
    name = (
        os.path.basename(os.path.normpath(source)) if os.path.isfile(source) or os.path.isdir(source) else ""
    )
    if split_extensions(name)[1]:
        name = os.path.splitext(name)[0]
    words = os.path.splitext(name)[0].replace("_", " ")[: book.MAX_TITLE]
    return words[:1].upper() + words[1:] or f"Part {part}"


def _entries(batches: list[Records], arguments: Namespace) -> list[list[book.Entry]]:
    """A book with a gap or a bad puzzle in it is no use, so faults are reported and nothing is written."""
    entries: list[list[book.Entry]] = [[] for _ in batches]
    failed = 0
    for records, made in zip(batches, entries, strict=True):
        for place, grid in records:
            try:
                if isinstance(grid, str):
                    raise MalformedPuzzleError(grid)
                made.append(book.make_entry(grid, arguments.pick, arguments.timeout))
            except SudokuError as error:
                failed += 1
                is_open = isinstance(error, MultipleSolutionsError)
                if failed <= MAX_MESSAGES:
                    say(f"{place}: {error}{' (--pick any prints it regardless)' * is_open}")
    if failed:
        total = sum(map(len, batches))
        raise OptionError(f"{failed:,} of {total:,} puzzles cannot be printed, so nothing was written")
    return entries


def _warn_of_twins(twins: list[tuple[int, int]]) -> None:
    for first, second in twins[:MAX_MESSAGES]:
        say(f"fastsudoku: warning: puzzles {first} and {second} have the same solution")
    if len(twins) > MAX_MESSAGES:
        say(f"... and {len(twins) - MAX_MESSAGES:,} more, {len(twins):,} in all")
