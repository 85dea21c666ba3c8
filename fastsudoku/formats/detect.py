"""Opening an input: its format is told from its content, never from its name."""

from __future__ import annotations

import io
import re

from fastsudoku.formats.chunk import Reader
from fastsudoku.formats.columns import Box
from fastsudoku.formats.limits import MAX_LINE, in_words
from fastsudoku.formats.streams import Stream, text_lines
from fastsudoku.notation.text import stated_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.formats.streams import Source

_HEAD = 1 << 16
_JSON_START = rb'\s*(?:\{\s*["}]|\[\s*(?:[\["{\]]|null|-?\d+\s*[,.]|\d{16}))'
_SIGNS_OF_A_TABLE = (b",", b";", b"\t", b"puzzle", b"quiz", b"question")
_NOT_PUZZLES = {
    b"version https://git-lfs": "it is a Git LFS pointer, not the file: fetch that with `git lfs pull`",
    b"%PDF": "it is a PDF document",
    b"\x89PNG": "it is a picture",
    b"\xff\xd8\xff": "it is a picture",
    b"GIF8": "it is a picture",
    b"\xd0\xcf\x11\xe0": "it is a workbook or an office document: save it as CSV",
    b"\x28\xb5\x2f\xfd": "it is compressed with Zstandard: unpack it, or pipe it in from `zstd -dc`",
    b"7z\xbc\xaf": "it is a 7-Zip archive: unpack it",
    b"Rar!": "it is a RAR archive: unpack it",
    b"ARROW1": "it is an Arrow file: save it as Parquet",
    b"SQLite format": "it is an SQLite database: export the table as CSV",
    b"{\\rtf": "it is rich text: save it as plain text",
    **{bytes([0x80, protocol]): "it is a pickle, and those are never loaded" for protocol in range(2, 6)},
}


class TypedPuzzle(io.BytesIO):
    """Text from the command line, as a source."""

    name = "<argument>"


def open_reader(
    source: Source, *, column: str | int | None = None, box: Box = None, symbols: str | None = None
) -> Reader:
    """A reader for a path, "-" or an open file. Use it in a `with` block."""
    stated_side(box, symbols)
    if isinstance(column, bool) or not isinstance(column, str | int | None):
        raise TypeError(f"column must be a name or a number from 1, not {column!r}")
    stream = Stream(source)
    try:
        reader = _detect(stream, column, box, symbols)
        if column is not None and not reader.layout.is_table:
            raise stream.refuse(f"--column {column!r} was given, but this is not a table")
    except BaseException:
        stream.close()
        raise
    return reader


def _detect(stream: Stream, column: str | int | None, box: Box, symbols: str | None) -> Reader:
    stream.unpack()
    if stream.ahead.startswith(b"\x93NUMPY"):
        from fastsudoku.formats.npy import NpyReader

        return NpyReader(stream, box, symbols)
    if stream.ahead.startswith(b"PAR1") and stream.ahead[4:5] < b" ":
        from fastsudoku.formats.parquet import ParquetReader

        return ParquetReader(stream).survey(column, box, symbols)
    stream.decode()
    wanted = _HEAD
    while True:
        head = (
            stream.peek(wanted)
            if len(stream.ahead) < 2 or stream.has_more(0) or wanted > _HEAD
            else stream.ahead
        )
        _refuse_other_kinds(stream, head)
        final = stream.ended or len(head) > MAX_LINE
        whole = head if stream.ended else head[: max(head.rfind(b"\n"), head.rfind(b"\r")) + 1]
        if reader := _detect_text(stream, whole, final, column, box, symbols):
            return reader
        wanted = min(4 * max(len(head), _HEAD), MAX_LINE + 1)


def _refuse_other_kinds(stream: Stream, head: bytes) -> None:
    if stream.ended and not head.strip():
        raise stream.refuse("no puzzle found: it is empty")
    cause = next((cause for magic, cause in _NOT_PUZZLES.items() if head.startswith(magic)), None)
    start = head[:1024].rstrip(b"\0") or head[:1024]
    if head[257:262] == b"ustar":
        cause = "it is a tar archive: unpack it"
    elif start.lstrip().lower().startswith((b"<!doctype html", b"<html")):
        cause = "it is a web page: download the raw file"
    elif (
        cause is None
        and len(start.translate(None, bytes([*range(9), *range(14, 26)]))) < 0.95 * len(start) - 2
    ):
        cause = "it is a binary file of an unknown kind"
    if cause:
        raise stream.refuse(f"no puzzle found: {cause}")


def _detect_text(
    stream: Stream, head: bytes, final: bool, column: str | int | None, box: Box, symbols: str | None
) -> Reader | None:
    """None if it takes more lines to tell."""
    first = stream.ahead.lstrip()[:1]
    if first == b"<" and re.match(rb"\s*<[?!A-Za-z]", stream.ahead):
        from fastsudoku.formats.opensudoku import open_xml

        return open_xml(stream, box, symbols)
    lines = text_lines(head)
    if first in (b"[", b"{") and re.match(_JSON_START, stream.ahead) and (lines or final):
        from fastsudoku.formats.json_records import open_json

        if reader := open_json(stream, lines, column, box, symbols):
            return reader
    if final and not stream.ended and len(stream.ahead) - len(head) > MAX_LINE:
        raise stream.refuse(f"a line is longer than the limit of {in_words(MAX_LINE)}")
    if column is not None or any(map(head.lower().__contains__, _SIGNS_OF_A_TABLE)):
        from fastsudoku.formats import table_survey
        from fastsudoku.formats.table import TableReader

        table = table_survey.survey(stream.name, lines, column, box, symbols)
        if table:
            return TableReader(table, stream) if final or len(lines) > table.preamble else None
    from fastsudoku.formats import plain_survey
    from fastsudoku.formats.plain import PlainReader

    layout = plain_survey.survey(stream.name, lines, box, symbols, final)
    return PlainReader(layout, stream) if layout else None
