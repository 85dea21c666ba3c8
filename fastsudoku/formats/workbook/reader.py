""".xlsx and .ods. The sheet is handed on as CSV, so it may hold whatever a CSV may."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any
from zipfile import ZipFile

from fastsudoku.errors import BackendUnavailableError
from fastsudoku.formats.limits import MAX_DOCUMENT, MAX_PARSED, in_words

_CELL_BYTES = 64  # in calamine and in Python's lists, even if the cell is empty
_SHARED_STRING = re.compile(rb"""\bt=["']s["'][^<>]{0,99}>\s*<(?:\w+:)?v>(\d{1,12})""")
_CELL_NAME = re.compile(rb"""\br\s*=\s*["']([A-Za-z]+)(\d+)""")


def read_sheets(
    archive: ZipFile, refuse: Callable[[str], Exception]
) -> Iterator[tuple[str, list[list[Any]]]]:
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
    file: Any = archive.fp
    file.seek(0)
    try:
        book = calamine.CalamineWorkbook.from_filelike(file)
        visible = [
            about.name for about in book.sheets_metadata if about.visible == calamine.SheetVisibleEnum.Visible
        ]
        for name in visible:
            yield name, book.get_sheet_by_name(name).to_python(False)
    except calamine.CalamineError as error:
        raise refuse(f"it is a damaged workbook, or another kind of office document ({error})") from error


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
