"""The former home of the booklet's parts, until their importers have moved."""

from __future__ import annotations

from typing import Any

from fastsudoku.booklets import write_booklet as write_booklet
from fastsudoku.rendering import book
from fastsudoku.rendering.book import MAX_PUZZLES as MAX_PUZZLES
from fastsudoku.rendering.book import PER_PAGE as PER_PAGE
from fastsudoku.rendering.book import Entry as Entry
from fastsudoku.rendering.book import check_count as check_count
from fastsudoku.rendering.book import make_entry as make_entry

PAPERS = ("a4", "letter")


def choose_style(*values: Any) -> book.Style:
    names = ("title", "paper", "per_page", "answers", "cover", "font")
    return book.choose_style(
        **dict(zip(names, values, strict=True)), contents=None, first_number=1, gutter=0, large_print=False
    )


def render(entries: list[Entry], style: book.Style) -> bytes:
    from fastsudoku.rendering.pages import draw_book

    return draw_book([book.Section(None, entries)], style)
