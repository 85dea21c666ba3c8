"""Finds the format of an input from its content, never from its name, or says what else the input is."""

from __future__ import annotations

import re

from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.limits import MAX_LINE, in_words
from fastsudoku.formats.read_options import ReadOptions
from fastsudoku.formats.sniff.bare_lines import sniff_bare_lines
from fastsudoku.formats.sniff.head import Head, HeadTooShort
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.table import FORMATS

_NOT_PUZZLES = {
    b"version https://git-lfs": "a Git LFS pointer, not the file: fetch that with `git lfs pull`",
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or locked workbook, or an office document: save it as .xlsx or CSV",
    b"7z\xbc\xaf": "a 7-Zip archive: unpack it",
    b"Rar!": "a RAR archive: unpack it",
    b"ARROW1": "an Arrow file: save it as Parquet",
    b"SQLite format": "an SQLite database: export the table as CSV",
    b"{\\rtf": "rich text: save it as plain text",
    **{bytes([0x80, protocol]): "a pickle, and those are never loaded" for protocol in range(2, 6)},
}

_CONTROLS = bytes([*range(9), *range(14, 26)])

_CELLS = rb"(?m)^(?:[ ,;|]*[\d.]){9}|[\d.]{81}"  # text with these is not binary, despite a control character

_FIRST_HEAD = 1 << 16


def sniff_input(stream: Stream, options: ReadOptions, stated: Dialect | None = None) -> Dialect:
    """Unpacks and decodes a stream, and returns its dialect. A `stated` text dialect is taken on trust."""
    stream.unpack()
    if dialect := _offer(Head(stream, options), is_binary=True):
        return dialect
    _refuse_other_kinds(stream)
    stream.decode()
    return stated or _sniff_text(stream, options)


def _offer(head: Head, is_binary: bool) -> Dialect | None:
    """Offers the head to each binary format, or to each text format, until one takes it."""
    for row in reversed(FORMATS.values()):
        if row.sniffer and row.is_binary == is_binary and (row.may_fit is None or row.may_fit(head)):
            dialect: Dialect | None = row.load(row.sniffer)(head)
            if dialect:
                return dialect
    return None


def _sniff_text(stream: Stream, options: ReadOptions) -> Dialect:
    """Offers ever longer heads, until a sniffer has seen enough."""
    wanted = _FIRST_HEAD
    while True:
        _refuse_other_text(stream, stream.peek(wanted))
        head = Head(stream, options)
        try:
            dialect = sniff_bare_lines(head) or _offer(head, is_binary=False)
        except HeadTooShort:
            wanted = min(4 * max(len(stream.ahead), _FIRST_HEAD), MAX_LINE + 1)
        else:
            assert dialect is not None  # free text takes whatever is left
            return dialect


def _refuse_other_kinds(stream: Stream) -> None:
    if stream.archive:
        names = stream.members
        listed = ", ".join(f"{name!r:.60}" for name in names[:5]) + ", ..." * (len(names) > 5)
        advice = f": unpack it and choose ({listed})" if names else ""
        raise stream.refuse(f"the zip holds {len(names)} files, not one{advice}")
    start = stream.ahead
    for magic, kind in _NOT_PUZZLES.items():
        if start.startswith(magic):
            raise stream.refuse(f"no puzzle found: it is {kind}")


def _refuse_other_text(stream: Stream, head: bytes) -> None:
    start = head[:1024].lstrip().lower()
    if stream.ended and not head.strip():
        reason = "no puzzle found: it is empty"
    elif head[257:262] == b"ustar":
        reason = "no puzzle found: it is a tar archive: unpack it"
    elif start.startswith((b"<!doctype html", b"<html")):
        reason = "no puzzle found: it is a web page: download the raw file"
    elif start.translate(None, _CONTROLS) != start and not re.search(_CELLS, start):
        reason = "no puzzle found: it is a binary file"
    elif len(head) > MAX_LINE and b"\n" not in head and b"\r" not in head and start[:1] not in b"[{<":
        reason = f"a line is longer than the limit of {in_words(MAX_LINE)}"
    else:
        return
    raise stream.refuse(reason)
