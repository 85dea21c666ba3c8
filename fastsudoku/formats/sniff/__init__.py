"""The guesses about a file: its format, delimiter, header, puzzle column, sheet and grid size.

`sniff_input` is the way in. Each sniffer looks at a `Head`, which is the start of the input with the
user's `ReadOptions`, and returns a frozen `Dialect`. An option that the user stated replaces its guess.
The formats' own modules never import this package, so they can read with a dialect that was built by hand.
"""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cached_property

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.batch import FileBatch, Scan
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.columns import GRID_NAMES, PUZZLE_NAMES, SAMPLE_ROWS, plain_name
from fastsudoku.formats.dialect import Dialect, ReadOptions, TextDialect
from fastsudoku.formats.fields import FieldReader, read_alone
from fastsudoku.formats.limits import MAX_LINE, in_words
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.table import FORMATS
from fastsudoku.puzzle import Puzzle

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
    **{bytes([0x80, protocol]): "a pickle, and pickles are never loaded" for protocol in range(2, 6)},
}

_CONTROLS = bytes([*range(9), *range(14, 26)])

_CELLS = rb"(?m)^(?:[ ,;|]*[\d.]){9}|[\d.]{81}"  # text with these is not binary, despite a control character

_FIRST_HEAD = 1 << 16
_EARLY_TRIES = 1000  # bounds the work of sniffing a pipe again at every pause


class HeadTooShort(Exception):
    """Makes sniffing start again with a longer head."""


class Head:
    """The first bytes of an input, with the user's options."""

    def __init__(self, stream: Stream, options: ReadOptions, length: int | None = None) -> None:
        self.stream, self.name, self.data = stream, stream.name, stream.ahead[:length]
        self.options = options
        self.is_whole = stream.ended and len(self.data) == len(stream.ahead)
        self.is_final = self.is_whole or len(self.data) > 1 << 20  # no longer head will be offered

    @cached_property
    def whole_lines(self) -> bytes:
        data = self.data
        return data if self.is_whole else data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]

    @cached_property
    def lines(self) -> list[str]:
        """The whole lines of a text, without their endings."""
        return [line.decode(errors="replace") for line in self.whole_lines.splitlines()]

    def read_alone(self, value: object) -> Puzzle | None:
        """Reads a value with the user's box and symbols. Returns None if it is not a puzzle."""
        return read_alone(value, self.options.box, self.options.symbols)

    def need_more(self) -> None:
        """Asks for a longer head by raising HeadTooShort. Returns only if no longer one can be had.

        A slow pipe gets no answers while a sniffer waits for more.
        """
        if not self.is_final:
            raise HeadTooShort


class BareLines(TextDialect):
    """A short input of bare 9×9 lines. Importing the grammar would take longer than solving them."""

    def parse(self, block: Bytes) -> FileBatch:
        if block[-1:] not in (b"", b"\n", b"\r"):  # the scan leaves an unended full grid to the grammar
            block = bytes(block) + b"\n"
        return Scan(block, self.field_reader.table, self.geometry.cell_count).splice(
            FileBatch(self, b"", (), 0), []
        )


def sniff_bare_lines(head: Head) -> BareLines | None:
    if head.options.box or head.options.symbols or not head.is_whole or head.data[81:82] not in b"\r\n":
        return None
    is_bare = all(len(line) == 81 and not line.strip(b"0123456789.") for line in head.data.splitlines())
    return BareLines(head.name, FieldReader(9)) if is_bare else None


def sniff_input(stream: Stream, options: ReadOptions, stated: Dialect | None = None) -> Dialect:
    """Unpacks and decodes a stream, and finds its dialect from the content, unless a text one is `stated`."""
    stream.unpack()
    dialect = _offer(Head(stream, options), is_binary=True)
    is_workbook = "workbook" in stream.layers
    if options.sheet is not None and not is_workbook:
        raise stream.refuse(f"--sheet {options.sheet!r} was given, but the file is not a workbook")
    if (dialect or is_workbook) and (options.delimiter or options.encoding):
        raise stream.refuse("--delimiter and --encoding are for text, but the file is not text")
    if dialect:
        return dialect
    if is_workbook:
        options = options.replace(from_format=None)
    elif options.from_format and FORMATS[options.from_format].is_binary:
        raise _not_as_stated(stream, options.from_format)
    _refuse_other_kinds(stream)
    stream.decode(options.encoding)
    return stated or sniff_text(stream, options)


def _not_as_stated(stream: Stream, name: str, found: str = "") -> MalformedPuzzleError:
    what = f"is {found}" if found else "holds no puzzles in that format"
    return stream.refuse(f"--from {name} was given, but the file {what}")


def _offer(head: Head, is_binary: bool) -> Dialect | None:
    """Offers the head to each binary format, or to each text format, until one takes it."""
    stated = head.options.from_format
    for row in reversed(FORMATS.values()):
        if row.sniffer and row.is_binary == is_binary and (row.may_fit is None or row.may_fit(head)):
            is_unpacked = stated and FORMATS[stated].is_array and row.is_array and "zip" in head.stream.layers
            if stated and stated != row.name and not is_unpacked:  # an .npz of one array opens as an .npy
                raise _not_as_stated(head.stream, stated, row.name)
            try:
                dialect: Dialect | None = row.load(row.sniffer)(head)
            except MalformedPuzzleError as error:
                if is_binary or not re.search("not valid|no column holds", str(error)):
                    raise
                cure = "--from, --delimiter or --column" if "column" in str(error) else "--from"
                raise MalformedPuzzleError(f"{error} (if it was misread as {row.name}, use {cure})") from None
            if dialect:
                return dialect
    return None


def _text_dialect(head: Head) -> Dialect:
    """Asks the sniffer of the stated format, or else those of all the text formats."""
    _refuse_other_text(head.stream, head.data)
    name = head.options.from_format or ("csv" if head.options.delimiter else None)
    if name is None:
        dialect = sniff_bare_lines(head) or _offer(head, is_binary=False)
        assert dialect is not None  # free text takes whatever is left
        return dialect
    row, free_text = FORMATS[name], FORMATS[Dialect.format]
    found: Dialect | None = row.load(row.sniffer or free_text.sniffer)(head)
    # A form that is written a puzzle a line, such as a link, must show its sign.
    if found is None or (row.writer and not row.is_table and row.may_fit and not row.may_fit(head)):
        raise _not_as_stated(head.stream, name)
    if row.sniffer in ("", free_text.sniffer) and found.traits.is_drawn != row.is_drawn:
        raise _not_as_stated(head.stream, name, "a puzzle a line" if row.is_drawn else "drawn as grids")
    return found


def sniff_text(stream: Stream, options: ReadOptions, may_be_early: bool = True) -> Dialect:
    """Offers ever longer heads, until a sniffer has seen enough.

    A pipe gives the same heads as a file. If it pauses, sniffing waits, unless the answer is plain already.
    """
    wanted, tried = _FIRST_HEAD, 0
    while True:
        if len(stream.peek(wanted)) < wanted and not stream.ended:
            tried += 1
            if may_be_early and tried < _EARLY_TRIES and (early := _sniff_early(stream, options)):
                return early
            continue
        try:
            return _text_dialect(Head(stream, options, wanted))
        except HeadTooShort:
            wanted = min(4 * wanted, MAX_LINE + 1)


def _sniff_early(stream: Stream, options: ReadOptions) -> Dialect | None:
    """Returns the dialect of a paused pipe, if later records could change neither the column nor the size."""
    head = Head(stream.so_far(HeadTooShort()), options)
    with suppress(HeadTooShort, MalformedPuzzleError):  # if the error is real, the whole head will show it
        dialect = _text_dialect(head)
        batch = dialect.parse(b"".join(head.whole_lines.splitlines(keepends=True)[dialect.preamble :]))
        first = next(filter(None, map(batch.puzzle, range(batch.count))), None)
        is_sized = first and _settles_size(first, dialect, options)
        is_stated = (options.box or options.symbols) and (
            first or (batch.count and not dialect.traits.is_drawn)
        )
        if (is_sized or is_stated) and _settles_column(first, dialect, options, batch.count):
            return dialect.replace(is_early=True)
    return None


def _settles_size(first: Puzzle, dialect: Dialect, options: ReadOptions) -> bool:
    """True if later lines cannot change how the first puzzle reads."""
    if first.size == 9 or first.geometry.is_variant or max(first.cells) > 9:
        return True
    if first.size > 9 or options.rules:  # the notation is in doubt, or the size that the rules must fit
        return False
    if dialect.traits.is_drawn:
        return True
    if first.size == 4 and not dialect.is_table:  # the line may be the first row of a 16×16 grid
        return False
    with suppress(MalformedPuzzleError):  # among 9×9 puzzles, a small one with few clues counts as damaged
        return FieldReader(9).read(first.write_line()).size == first.size
    return False


def _settles_column(first: Puzzle | None, dialect: Dialect, options: ReadOptions, count: int) -> bool:
    """True if later records cannot change which column holds the puzzles."""
    if not dialect.is_table or options.column is not None:
        return True
    name = dialect.names[dialect.column]
    if dialect.traits.has_objects:  # a later record may bring a key that outranks any but "puzzle"
        return name == "puzzle" or bool(first and first.geometry.is_variant)
    names = list(map(plain_name, dialect.names))
    rivals = [each for each in names if each in PUZZLE_NAMES] or [
        each for each in names if each in GRID_NAMES
    ]
    is_named = getattr(dialect, "has_header", False) and rivals == [plain_name(name)]
    return count >= SAMPLE_ROWS or bool(is_named and first and 0 in first.cells)


def _refuse_other_kinds(stream: Stream) -> None:
    if stream.archive:
        names = stream.members
        listed = ", ".join(f"{name!r:.60}" for name in names[:5]) + ", ..." * (len(names) > 5)
        advice = f": unpack it and choose a file ({listed})" if names else ""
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
        reason = "no puzzle found: it is a binary file, or text that needs --encoding"
    elif len(head) > MAX_LINE and b"\n" not in head and b"\r" not in head and start[:1] not in b"[{<":
        reason = f"a line is longer than the limit of {in_words(MAX_LINE)}"
    else:
        return
    raise stream.refuse(reason)
