"""Writing a book of puzzles to a file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from fastsudoku.errors import OptionError, SudokuError, WrongTypeError
from fastsudoku.formats.target import Target
from fastsudoku.notation.batches import as_sequence
from fastsudoku.notation.values import check_shape_options, read_puzzle
from fastsudoku.rendering import book

if TYPE_CHECKING:
    from fastsudoku.backends.protocol import Pick


def write_booklet(
    puzzles: Iterable[Any] | Mapping[str, Iterable[Any]],
    path: str | os.PathLike[str],
    *,
    title: str | None = None,
    paper: str | tuple[float, float] = "a4",
    per_page: int | None = None,
    answers: bool = True,
    cover: bool = False,
    font: str | os.PathLike[str] | None = None,
    pick: Pick = "only",
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    timeout: float | None = None,
    contents: bool | None = None,
    first_number: int = 1,
    gutter: str | float = 0,
    large_print: bool = False,
) -> None:
    """Writes a PDF of numbered puzzles, with their levels, and their answers at the back.

    `puzzles` is a batch, or a mapping from headings to batches: each is then a section, which opens with its
    rules, and several get a contents page. `paper` is "a4", "a5", "letter", or a size such as "6x9in", and
    `gutter` a length such as "6mm" to add on the binding side. `per_page` is 1, 2, 4 or 6: by default as many
    as are easy to write in, up to 4. `cover` adds a title page. `font` is a TrueType file for the title and
    headings. A puzzle without exactly one solution is an error, unless `pick` says which to print. After any
    error, `path` is as it was.
    """
    style = book.choose_style(
        title=title,
        paper=paper,
        per_page=per_page,
        answers=answers,
        cover=cover,
        font=font,
        contents=contents,
        first_number=first_number,
        gutter=gutter,
        large_print=large_print,
    )
    check_shape_options(box, symbols)
    batches = _batches(puzzles, style)
    book.check_count(sum(len(items) for _, items in batches))
    sections = []
    for heading, items in batches:
        entries = []
        for number, item in enumerate(items, 1):
            try:
                entries.append(book.make_entry(read_puzzle(item, box, symbols, variants=True), pick, timeout))
            except SudokuError as error:
                place = f"puzzle {number}" + (f" of {heading!r}" if heading else "")
                raise type(error)(f"{place}: {error}") from None
        sections.append(book.Section(heading, entries))

    from fastsudoku.rendering.pages import draw_book  # needs ReportLab, which choose_style has found

    with Target(os.fspath(path)) as output:
        output.write(draw_book(sections, style))


def _batches(puzzles: Any, style: book.Style) -> list[tuple[str | None, Any]]:
    if not isinstance(puzzles, Mapping):
        return [(None, _bounded(puzzles))]
    if "givens" in puzzles or "size" in puzzles:
        raise WrongTypeError("this is one puzzle, and a booklet takes a batch: put it in a list")
    batches: list[tuple[str | None, Any]] = []
    for heading, batch in puzzles.items():
        batches.append((book.printable(heading, "heading", style.font), _bounded(batch)))
        if not len(batches[-1][1]):
            raise OptionError(f"there are no puzzles to print in {heading!r}")
    return batches


def _bounded(puzzles: Any) -> Any:
    return as_sequence(islice(puzzles, book.MAX_PUZZLES + 1) if hasattr(puzzles, "__next__") else puzzles)
