"""Opening an input. Its format is told from its content, never from its name."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from importlib import import_module

from fastsudoku.errors import MalformedPuzzleError, WrongTypeError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import Dialect, Head, HeadTooShort
from fastsudoku.formats.limits import MAX_LINE, in_words
from fastsudoku.formats.streams import Stream
from fastsudoku.notation.symbols import stated_side
from fastsudoku.puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.formats.streams import Source
    from fastsudoku.rules.parsing import RulesLike

Formats = dict[str, Callable[[Head], object]]

_JSON = (
    rb'\s*(?:null\s+)*(?:\{\s*["}]|\[\s*(?:[\["{\]]|null|NaN|-?\d+\s*[,.]|\d{16}))'
    rb'|\s*(?:(?:#|//|```).*\n\s*)+\[?\s*\{\s*"'  # objects, under a comment or in a fence
)
_SIGNS_OF_A_TABLE = (b",", b";", b"\t", b"puzzle", b"quiz", b"question")

# Each format's module, which has `sniff(head) -> Dialect | None`, and whether a head is worth showing to
# it. They are tried in order, and imported only then.
_BINARY_FORMATS: Formats = {
    "npy": lambda head: head.data.startswith(b"\x93NUMPY"),
    "npz": lambda head: head.stream.members,
    "parquet": lambda head: head.stream.is_folder or (head.data[:4] == b"PAR1" and head.data[4:5] < b" "),
}
_TEXT_FORMATS: Formats = {
    "bare_lines": lambda head: head.data[81:82] in b"\r\n",
    "opensudoku": lambda head: b"<" in head.data and re.match(rb"\s*<[?!A-Za-z]", head.data),
    "json_records": lambda head: (b"[" in head.data or b"{" in head.data) and re.match(_JSON, head.data),
    "header": lambda head: head.column is not None or any(map(head.data.lower().count, _SIGNS_OF_A_TABLE)),
    "free_text": lambda head: True,
}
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
_CELLS = rb"(?m)^(?:[ ,;|]*[\d.]){9}|[\d.]{81}"  # beside which a control character is only a stray
_FIRST_HEAD = 1 << 16
_BLOCK = 1 << 18


class TypedPuzzle(io.BytesIO):
    """Text from the command line, as a source."""

    name = "<argument>"


class Reader:
    """An open input, its dialect, and how far it has been read. Use it in a `with` block."""

    def __init__(self, stream: Stream, dialect: Dialect, first_line: int = 0, first_record: int = 0) -> None:
        self.stream, self.dialect = stream, dialect
        self._line, self._record, self._first_record = first_line, first_record, first_record

    def number(self, batch: FileBatch, is_last: bool = False) -> FileBatch:
        """Tells a batch where it stands. Batches must come here in order."""
        batch.start, batch.first_line = self._record, self._line
        batch.is_whole_file = is_last and self._record == self._first_record
        self._record += batch.count
        self._line += batch.line_count
        return batch

    def batches(self, size: int = _BLOCK) -> Iterator[FileBatch]:
        """Every batch, with only its puzzles. An input with no record at all is an error."""
        dialect = self.dialect.only_puzzles()
        for block in dialect.split(self.stream, lambda: size):
            yield self.number(dialect.read(block))
        if not self._record:
            raise no_puzzle_in(dialect.name)

    def records(self) -> Iterator[tuple[str, Puzzle | str]]:
        """Each record's FILE:LINE, with its puzzle or the reason why it has none."""
        for batch in self.batches(1 << 14):
            for index in range(batch.count):
                yield batch.place(index), batch.puzzle(index) or batch.faults[index].cause

    def prepare_for(self, has_columns: bool, has_types: bool) -> None:
        """A table's columns are fixed first, so a file is searched for what its head does not show."""
        dialect = self.dialect
        if not (self.stream.path and self.stream.identities):
            return
        if has_columns and dialect.may_gain_columns:
            with closing(self._read_again()) as batches:
                late = next(filter(None, (batch.late_column() for batch in batches)), None)
            self.dialect = dialect.replace(names=(*dialect.names, late[1])) if late else dialect
        if has_types and (kinds := dialect.own_types):
            from fastsudoku.formats.own_columns import all_fit

            for batch in self._read_again():
                kinds = {at: kind for at, kind in kinds.items() if all_fit(kind, batch.texts(at).strings())}
            self.dialect = self.dialect.replace(own_types=kinds)

    def _read_again(self) -> Generator[FileBatch, None, None]:
        assert self.stream.path
        with _open(Stream(self.stream.path), dialect=self.dialect) as again:
            yield from map(self.dialect.parse, self.dialect.split(again.stream, lambda: _BLOCK))

    def __enter__(self) -> Reader:
        return self

    def __exit__(self, *error: object) -> None:
        self.stream.close()


def no_puzzle_in(name: str) -> MalformedPuzzleError:
    return MalformedPuzzleError(f"{name}: no puzzle found: no line, grid or column in it looks like one")


def open_reader(
    source: Source,
    *,
    column: str | int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    rules: RulesLike = None,
) -> Reader:
    """A reader for a path, "-", an open file, or a folder of Parquet files."""
    stated_side(box, symbols)
    if isinstance(column, bool) or not isinstance(column, str | int | None):
        raise WrongTypeError(f"column must be a name or a number from 1, not {column!r}")
    if rules is None:
        return _open(Stream(source), column, box, symbols)
    from fastsudoku.rules.parsing import read_rules

    shared = read_rules(rules)
    reader = _open(Stream(source), column, box, symbols)
    reader.dialect = reader.dialect.replace(rules=shared)
    return reader


def _open(
    stream: Stream,
    column: str | int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    dialect: Dialect | None = None,
) -> Reader:
    try:
        stream.unpack()
        found = _sniff(_BINARY_FORMATS, Head(stream, column, box, symbols))
        if found is None:
            _refuse_other_kinds(stream)
            stream.decode()
        found = found or dialect or _sniff_text(stream, column, box, symbols)
        if column is not None and not found.is_table:
            raise stream.refuse(f"--column {column!r} was given, but this is not a table")
        stream.skip_lines(found.preamble)
    except BaseException:
        stream.close()
        raise
    return Reader(stream, found, found.preamble)


def _sniff(formats: Formats, head: Head) -> Dialect | None:
    for module, may_fit in formats.items():
        if may_fit(head):
            dialect: Dialect | None = import_module(f"{__name__}.{module}").sniff(head)
            if dialect:
                return dialect
    return None


def _sniff_text(
    stream: Stream, column: str | int | None, box: tuple[int, int] | None, symbols: str | None
) -> Dialect:
    wanted = _FIRST_HEAD
    while True:
        _refuse_other_text(stream, stream.peek(wanted))
        try:
            dialect = _sniff(_TEXT_FORMATS, Head(stream, column, box, symbols))
        except HeadTooShort:
            wanted = min(4 * max(len(stream.ahead), _FIRST_HEAD), MAX_LINE + 1)
        else:
            assert dialect is not None  # free text takes whatever is left
            return dialect


def _refuse_other_kinds(stream: Stream) -> None:
    start = stream.ahead
    for magic, kind in _NOT_PUZZLES.items():
        if start.startswith(magic):
            raise stream.refuse(f"no puzzle found: it is {kind}")


def _refuse_other_text(stream: Stream, head: bytes) -> None:
    start = head[:1024].lstrip().lower()
    if stream.ended and not head.strip():
        cause = "no puzzle found: it is empty"
    elif head[257:262] == b"ustar":
        cause = "no puzzle found: it is a tar archive: unpack it"
    elif start.startswith((b"<!doctype html", b"<html")):
        cause = "no puzzle found: it is a web page: download the raw file"
    elif start.translate(None, _CONTROLS) != start and not re.search(_CELLS, start):
        cause = "no puzzle found: it is a binary file"
    elif len(head) > MAX_LINE and b"\n" not in head and b"\r" not in head and start[:1] not in b"[{<":
        cause = f"a line is longer than the limit of {in_words(MAX_LINE)}"
    else:
        return
    raise stream.refuse(cause)
