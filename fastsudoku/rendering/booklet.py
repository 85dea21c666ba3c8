"""A printable book of puzzles: what goes in it. `pages` draws it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from fastsudoku.backends import get_backend
from fastsudoku.errors import (
    BackendUnavailableError,
    MalformedPuzzleError,
    MultipleSolutionsError,
    SudokuError,
)
from fastsudoku.formats.target import Target
from fastsudoku.geometry import CLASSIC
from fastsudoku.grids import check_shape_options, marks_of
from fastsudoku.options import timeout_seconds
from fastsudoku.puzzle import Puzzle
from fastsudoku.rendering.pictures import clean_title, read_with_notation
from fastsudoku.solving.rules import choose_pick, failure

PAPERS = {"a4": (595.2756, 841.8898), "letter": (612.0, 792.0)}  # in points
PER_PAGE = (1, 2, 4, 6)
MAX_PUZZLES = 10_000
_MAX_TITLE = 150


class Entry(NamedTuple):
    grid: Puzzle
    solution: bytes
    level: str | None


class Style(NamedTuple):
    title: str
    page_size: tuple[float, float]
    per_page: int | None
    answers: bool
    cover: bool
    font: str | os.PathLike[str] | None


def write_booklet(
    puzzles: Iterable[Any],
    path: str | os.PathLike[str],
    *,
    title: str | None = None,
    paper: str = "a4",
    per_page: int | None = None,
    answers: bool = True,
    cover: bool = False,
    font: str | os.PathLike[str] | None = None,
    pick: str = "only",
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    timeout: float | None = None,
) -> None:
    """Writes a PDF of numbered puzzles, with their levels, and their answers at the back.

    `paper` is "a4" or "letter", and `per_page` 1, 2, 4 or 6: by default 4, or fewer above 9×9. `cover`
    adds a title page. `font` is a TrueType file for the title. A puzzle without exactly one solution is an
    error, unless `pick` says which to print. After any error, `path` is as it was.
    """
    from fastsudoku.batches import as_sequence

    style = choose_style(title, paper, per_page, answers, cover, font)
    check_shape_options(box, symbols)
    items = as_sequence(islice(puzzles, MAX_PUZZLES + 1) if hasattr(puzzles, "__next__") else puzzles)
    check_count(len(items))
    entries = []
    for number, item in enumerate(items, 1):
        try:
            entries.append(make_entry(read_with_notation(item, box, symbols), pick, timeout))
        except SudokuError as error:
            raise type(error)(f"puzzle {number}: {error}") from None
    with Target(os.fspath(path)) as output:
        output.write(render(entries, style))


def choose_style(
    title: str | None,
    paper: str,
    per_page: int | None,
    answers: bool,
    cover: bool,
    font: str | os.PathLike[str] | None,
) -> Style:
    """Checks all that does not depend on the puzzles, before any time is spent on them."""
    if not isinstance(paper, str) or paper.lower() not in PAPERS:
        raise ValueError(f"paper must be 'a4' or 'letter', not {paper!r}")
    if isinstance(per_page, bool) or per_page not in (None, *PER_PAGE):
        raise ValueError(f"per_page must be 1, 2, 4 or 6, not {per_page!r}")
    title = clean_title("" if title is None else title, _MAX_TITLE) or "Sudoku"
    try:
        from fastsudoku.rendering.fonts import font_for
    except ImportError as error:
        raise BackendUnavailableError(
            f"making a PDF needs ReportLab, which is missing ({error}): pip install 'fastsudoku[pdf]'"
        ) from error
    font_for(title, "the title", font, bold=True)
    return Style(title, PAPERS[paper.lower()], per_page and int(per_page), bool(answers), bool(cover), font)


def check_count(count: int) -> None:
    if count == 0:
        raise ValueError("there are no puzzles to print")
    if count > MAX_PUZZLES:
        raise ValueError(f"a booklet holds at most {MAX_PUZZLES:,} puzzles: split them into several")


def make_entry(grid: Puzzle, pick: str, timeout: float | None) -> Entry:
    if grid.marks is not None:
        raise MalformedPuzzleError("these are pencilmarks, which a booklet cannot show")
    geometry, seconds = grid.geometry, timeout_seconds(timeout)
    marks = marks_of(geometry, grid.cells)
    status, solution = get_backend().solve_marks(geometry, marks, choose_pick(pick, geometry), seconds, None)
    if solution is None:
        raise failure(status, geometry, grid.cells, seconds)
    return Entry(grid, solution, _level(grid))


def _level(grid: Puzzle) -> str | None:
    """Only a 9×9 puzzle with one solution has a level, and only the extension can find it."""
    from fastsudoku.logic.rating import rate

    if grid.geometry is CLASSIC:
        with suppress(BackendUnavailableError, MultipleSolutionsError):
            return rate(list(grid.cells)).level
    return None


def render(entries: Sequence[Entry], style: Style) -> bytes:
    from fastsudoku.rendering.pages import draw_booklet

    return draw_booklet(entries, style)
