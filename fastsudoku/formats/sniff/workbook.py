"""Guesses which sheet of a workbook holds the puzzles: the only visible one with content, or with grids."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from fastsudoku.formats.columns import list_names
from fastsudoku.formats.compression import read_member
from fastsudoku.formats.sniff import Head
from fastsudoku.formats.workbook import read_sheets

_SIGN_OF_GRIDS = re.compile(r"[\d.]{16}|[\w.*?-]{81}|(?:,\d?){8}\d?\n|(?m:^(?:[ |]*[\d.]){9}[ |]*$)")

_LONE_HEADER = re.compile(r"(?i)\s*(puzzle|quiz|quizzes|question)\s*")


def sniff(head: Head) -> None:
    """Turns the stream into the CSV text of the sheet that has the puzzles, for the text sniffers to take."""
    stream = head.stream
    sheets = read_member(
        _sheets_as_csv, stream.refuse, read_sheets(stream.archive, stream.refuse, head.options.sheet)
    )
    filled = [name for name, text in sheets.items() if text]
    chosen = [name for name in filled if _SIGN_OF_GRIDS.search(sheets[name])] or filled
    if len(chosen) > 1:
        names = list_names(chosen)
        raise stream.refuse(f"several sheets could hold the puzzles ({names}): choose with --sheet")
    text = sheets[chosen[0]].encode() if chosen else b""
    stream.switch_to("workbook", io.BytesIO(text), len(text))


def _sheets_as_csv(sheets: Iterable[tuple[str, list[list[Any]]]]) -> dict[str, str]:
    return {name: _as_csv(rows) for name, rows in sheets}


def _as_csv(rows: list[list[Any]]) -> str:
    rows = [
        [
            int(cell) if isinstance(cell, float) and abs(cell) < 1e15 and cell % 1 == 0 else cell
            for cell in row
        ]
        for row in rows
    ]
    if 0 < len(rows) <= 9 and len(rows[0]) <= 9:
        cells = {str(cell) for row in rows for cell in row}
        if "9" in cells and cells <= {"", *"123456789"}:
            # A workbook does not store a grid's last rows or columns if they have no givens.
            rows = [row + [""] * (9 - len(row)) for row in rows + [[]] * (9 - len(rows))]
    # In a lone column with a header, an empty cell is a missing puzzle. Elsewhere it is only a gap.
    is_column = bool(rows) and _LONE_HEADER.fullmatch(str(rows[0][0])) and len(str(rows[-1][0])) > 25
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(row if is_column or row != [""] else [] for row in rows)
    return text.getvalue()
