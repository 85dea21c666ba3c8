""".xlsx and .ods. The sheet is handed on as CSV, so it may hold whatever a CSV may."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable
from typing import IO, Any
from zipfile import ZipFile

from fastsudoku.errors import BackendUnavailableError
from fastsudoku.formats.limits import MAX_DOCUMENT, MAX_PARSED, in_words

_CELL_BYTES = 64  # in calamine and in Python's lists, even if the cell is empty
_SIGN_OF_GRIDS = re.compile(r"[\d.]{16}|[\w.*?-]{81}|(?:,\d?){8}\d?\n|(?m:^(?:[ |]*[\d.]){9}[ |]*$)")
_SHARED_STRING = re.compile(rb"""\bt=["']s["'][^<>]{0,99}>\s*<(?:\w+:)?v>(\d{1,12})""")
_LONE_HEADER = re.compile(r"(?i)\s*(puzzle|quiz|quizzes|question)\s*")
_CELL_NAME = re.compile(rb"""\br\s*=\s*["']([A-Za-z]+)(\d+)""")


def sheet_as_csv(file: IO[bytes], archive: ZipFile, refuse: Callable[[str], Exception]) -> bytes:
    """The one visible sheet that has anything in it, or else the one that has cells or puzzles."""
    try:
        import python_calamine as calamine
    except ImportError as error:
        raise BackendUnavailableError(
            f"a workbook needs python-calamine ({error}): pip install 'fastsudoku[excel]'"
        ) from error
    if sum(member.file_size for member in archive.infolist()) > MAX_DOCUMENT:
        raise refuse(f"a workbook is read whole, and this is over the limit of {in_words(MAX_DOCUMENT)}")
    if _CELL_BYTES * sum(_area(archive.read(name)) for name in archive.namelist()) > MAX_PARSED:
        raise refuse(f"its sheets span more than the limit of {MAX_PARSED // _CELL_BYTES:,} cells")
    if _repeated_bytes(archive) > MAX_DOCUMENT:
        raise refuse(f"with its repeats written out, it is over the limit of {in_words(MAX_DOCUMENT)}")
    file.seek(0)
    try:
        book = calamine.CalamineWorkbook.from_filelike(file)
        visible = [
            about.name for about in book.sheets_metadata if about.visible == calamine.SheetVisibleEnum.Visible
        ]
        sheets = {name: _as_csv(book.get_sheet_by_name(name).to_python(False)) for name in visible}
    except calamine.CalamineError as error:
        raise refuse(f"it is a damaged workbook, or another kind of office document ({error})") from error
    filled = [name for name, text in sheets.items() if text]
    chosen = [name for name in filled if _SIGN_OF_GRIDS.search(sheets[name])] or filled
    if len(chosen) > 1:
        names = ", ".join(f"{name!r:.40}" for name in chosen[:12])
        raise refuse(f"several sheets could hold the puzzles ({names}): save one by itself")
    return sheets[chosen[0]].encode() if chosen else b""


def _area(xml: bytes) -> int:
    """The cells from A1 to the furthest that a sheet names, all of which calamine would allocate."""
    width = height = 0
    for match in _CELL_NAME.finditer(xml):
        column = 0
        for letter in match[1][:8]:
            column = 26 * column + letter % 32
        width, height = max(width, column), max(height, int(match[2][:12]))
    return width * height


def _repeated_bytes(archive: ZipFile) -> int:
    """A workbook stores a repeated string, cell or row once, and calamine makes every copy."""
    names = archive.namelist()
    shared = b"".join(archive.read(name) for name in names if name.lower().endswith("sharedstrings.xml"))
    lengths = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
    total = 0
    for xml in map(archive.read, names):
        uses = (int(match[1]) for match in _SHARED_STRING.finditer(xml))
        total += sum(lengths[index] for index in uses if index < len(lengths))
        for row in xml.split(b"<table:table-row")[1:]:
            start, *cells = row.split(b"<table:table-cell")
            filled = (cell for cell in cells if b"value-type" in cell)
            total += _repeats(start) * sum(_repeats(cell) * len(cell) for cell in filled)
    return total


def _repeats(element: bytes) -> int:
    return int(match[1]) if (match := re.search(rb"""-repeated=["'](\d{1,12})""", element)) else 1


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
    # In a lone column of puzzles under its name, an empty cell is a missing one. Elsewhere it is a gap.
    is_column = bool(rows) and _LONE_HEADER.fullmatch(str(rows[0][0])) and len(str(rows[-1][0])) > 25
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(row if is_column or row != [""] else [] for row in rows)
    return text.getvalue()
