"""The bytes of an input: opened, decompressed and converted to UTF-8, whatever the file's name."""

from __future__ import annotations

import codecs
import io
import os
import stat
import sys
from collections.abc import Callable
from functools import partial

from fastsudoku.errors import MalformedPuzzleError, WrongTypeError
from fastsudoku.formats import compression
from fastsudoku.formats.compression import Read
from fastsudoku.formats.decoding import decoded, extends_ascii, to_utf8
from fastsudoku.formats.limits import MAX_DOCUMENT, MAX_LAYERS, MAX_LINE, MAX_SPOOLED, in_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, TypeAlias

    Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

PAUSE = 0.05  # seconds of silence after which a pipe's writer is taken to be waiting for answers


class Stream:
    """An open input. A read returns what has arrived without waiting, so that a slow pipe gets answers."""

    def __init__(self, source: Source) -> None:
        self._opened: list[Any] = []
        self.path: str | None = None
        self.ahead = b""  # read, but not yet taken
        self.ended = False  # nothing follows `ahead`
        self.layers: list[str] = []  # what has been taken off the file's bytes, such as gzip or UTF-16
        self.has_bom = False
        self.position = 0  # in the outermost file
        self.size: int | None = None
        self.identities: set[tuple[int, int]] = set()  # of the files read, which no output may replace
        self.before_waiting: Callable[[], None] = lambda: None  # called when a pipe is empty
        self._is_recoded = False  # if so, what was read may differ in length from the file's bytes
        self._pipe: int | None = None
        self._copy: Any = None
        self.archive: Any = None  # a ZipFile, if the input is a zip of several files
        self.members: list[str] = []  # the names of those files
        self.is_folder = False  # if so, the stream itself is empty
        self._file = self._outermost = self._open(source)
        self._read: Read = self._read_outermost

    def _open(self, source: Source) -> Any:
        file: Any
        if isinstance(source, str) and source == "-":
            self.name = "<stdin>"
            if sys.stdin is None:
                raise OSError("standard input is closed")
            file = sys.stdin if sys.stdin is not sys.__stdin__ else io.FileIO(0, closefd=False)
        elif isinstance(source, str | os.PathLike):
            self.name = self.path = os.fsdecode(source)
            self.is_folder = os.path.isdir(self.path)
            file = io.BytesIO() if self.is_folder else self._keep(io.FileIO(self.path))
        elif hasattr(source, "read"):
            file = source
            self.name = name if isinstance(name := getattr(source, "name", None), str) else "<stream>"
        else:
            raise WrongTypeError(
                f"source must be a path or an open file, not {type(source).__name__}: "
                "for puzzles in memory, use solve_many, or save them first"
            )
        try:
            about = os.fstat(file.fileno())
        except (OSError, AttributeError):
            return file
        if stat.S_ISREG(about.st_mode):
            self.size, self.identities = about.st_size, {(about.st_dev, about.st_ino)}
        elif os.name == "posix":
            self._pipe = file.fileno()
        return file

    def _keep(self, opened: Any) -> Any:
        self._opened.append(opened)
        return opened

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()

    def refuse(self, reason: str) -> MalformedPuzzleError:
        """Returns the error to raise for this input."""
        return MalformedPuzzleError(f"{self.name}: {reason}")

    @property
    def at_end(self) -> bool:
        return self.ended and not self.ahead

    @property
    def is_plain_file(self) -> bool:
        """True if the input is an uncompressed file that can be opened again and read from any byte."""
        return bool(self.path and self.identities and not self.layers and not self.is_folder)

    def _read_outermost(self, wanted: int) -> bytes:
        file = self._outermost
        if not self.has_more(0):
            self.before_waiting()
        while (data := getattr(file, "read1", file.read)(wanted)) is None:
            self.has_more(1)  # someone left the pipe non-blocking
        self.position += len(data)
        return data.encode(errors="replace") if isinstance(data, str) else bytes(data)

    def narrow(self, span: range) -> None:
        """Limits the stream of a plain file to a range of its bytes."""
        self._file.seek(span.start)
        self.position = span.start
        self._read = lambda wanted: self._read_outermost(min(wanted, span.stop - self.position))

    def has_more(self, timeout: float) -> bool:
        """Returns False if a read would wait longer than `timeout` seconds."""
        if self._pipe is None or self.ended:
            return True
        import select

        try:
            return bool(select.select([self._pipe], [], [], timeout)[0])
        except ValueError:  # a descriptor too high for select
            return True

    def read(self, wanted: int) -> bytes:
        """Returns up to `wanted` bytes. The result is empty only at the end of the input."""
        if self.ahead:
            data, self.ahead = self.ahead[:wanted], self.ahead[wanted:]
            return data
        data = b"" if self.ended else self._read(wanted)
        self.ended = not data
        return data

    def read_exactly(self, wanted: int) -> bytes:
        """Returns `wanted` bytes, or fewer at the end of the input."""
        parts = []
        while wanted > 0 and (data := self.read(min(wanted, 1 << 22))):
            parts.append(data)
            wanted -= len(data)
        return b"".join(parts)

    def peek(self, wanted: int) -> bytes:
        """Returns the next `wanted` bytes without consuming them, or fewer if the input ends or pauses."""
        parts, length = [self.ahead], len(self.ahead)
        while length < wanted and not self.ended and (len(parts) == 1 or self.has_more(PAUSE)):
            parts.append(self._read(wanted - length))
            self.ended = not parts[-1]
            length += len(parts[-1])
        self.ahead = b"".join(parts)
        return self.ahead

    def read_document(self, kind: str) -> bytes:
        """Returns the rest of the input, for a format that is read whole. `kind` names it in the error."""
        if self.layers or (self.size or 0) <= MAX_DOCUMENT:
            data = self.read_exactly(MAX_DOCUMENT + 1)
            if len(data) <= MAX_DOCUMENT:
                return data
        raise self.refuse(
            f"{kind} is read whole, and this file is over the limit of {in_words(MAX_DOCUMENT)}"
        )

    def seekable_file(self, kind: str) -> Any:
        """Returns the rest of the input as a file that can seek, copying it to a temporary file if needed."""
        if self.is_plain_file:
            self._file.seek(0)
            return self._file
        import tempfile

        if self._copy is None or not self.at_end:
            self._copy = self._keep(tempfile.TemporaryFile())  # noqa: SIM115
        copy = self._copy
        while data := self.read(1 << 20):
            copy.write(data)
            if copy.tell() > MAX_SPOOLED:
                raise self.refuse(f"{kind} from a pipe or an archive is limited to {in_words(MAX_SPOOLED)}")
        copy.seek(0)
        return copy

    def fraction_read(self) -> float | None:
        return min(1.0, max(0, self.position - len(self.ahead)) / self.size) if self.size else None

    def _start(self) -> bytes:
        """Returns enough of the first bytes to recognise a format's magic number."""
        while len(self.ahead) < 8 and not self.ended:
            self.peek(64)
        return self.ahead

    def unpack(self) -> None:
        """Takes off every layer of compression. A zip of several files is left in `archive` and `members`."""
        while kind := compression.kind_of(self._start()):
            if len(self.layers) == MAX_LAYERS:
                raise self.refuse(f"the file is compressed more than {MAX_LAYERS} times over")
            if kind != "zip":
                self._read = compression.decompressing(kind, self._detach(), self.refuse)
                self.layers.append(kind)
                self.ahead, self.ended = b"", False
                continue
            archive, names = compression.open_zip(self.seekable_file("a zip file"), self.refuse)
            if len(names) == 1:
                member = compression.read_member(archive.open, self.refuse, names[0])
                self.switch_to(kind, member, archive.getinfo(names[0]).file_size)
            else:
                self.switch_to(kind, io.BytesIO(), 0)
                self.archive, self.members = archive, names

    def switch_to(self, layer: str, file: Any, size: int) -> None:
        """Reads on from `file`, which was extracted from the input: a zip's member, or a workbook's sheet."""
        self._outermost, self._pipe, self.position, self.size = self._keep(file), None, 0, size
        self._read = partial(compression.read_member, self._read_outermost, self.refuse)
        self.layers.append(layer)
        self.ahead, self.ended, self.archive, self.members = b"", False, None, []

    def open_member(self, name: str) -> Stream:
        member = Stream(self._keep(compression.read_member(self.archive.open, self.refuse, name)))
        member.name = f"{self.name}: {name:.60}"
        member._read = partial(compression.read_member, member._read_outermost, member.refuse)
        self._keep(member)
        return member

    def decode(self, encoding: str | None = None) -> None:
        """Makes every later read return UTF-8 without a BOM. By default the encoding is detected."""
        start = self._start()
        self.has_bom = start.startswith((codecs.BOM_UTF8, b"\xff\xfe", b"\xfe\xff", codecs.BOM_UTF32_BE))
        if isinstance(self._outermost, io.TextIOBase):
            encoding = None  # whoever opened the file has decoded it
        elif encoding is None and (0 in start[:4] or not start.isascii()):
            from json import detect_encoding  # tells UTF-16 and UTF-32 from the first four bytes

            encoding = None if "utf-8" in (wide := detect_encoding(start)) else wide
        inner, self._is_recoded = self._detach(), bool(encoding)
        self._read = decoded(inner, encoding, self.refuse) if encoding else partial(self._read_utf8, inner)
        if encoding and not extends_ascii(encoding):
            self.layers.append(encoding)
        self.ahead, self.ended = b"", False
        self.ahead = self.peek(4).removeprefix(codecs.BOM_UTF8)

    def _read_utf8(self, read: Read, wanted: int) -> bytes:
        if (data := read(wanted)).isascii():
            return data
        while data[-1] > 127 and len(data) < wanted + MAX_LINE and (more := read(4096)):
            data += more  # or a character could be cut in two
        self._is_recoded = True
        return to_utf8(data)

    def _detach(self) -> Read:
        """Returns a function that reads the rest of the current layer, for a new layer to wrap."""
        ahead, ended, read = io.BytesIO(self.ahead), self.ended, self._read
        return lambda wanted: ahead.read(wanted) or (b"" if ended else read(wanted))

    def read_lines(self, wanted: int) -> tuple[memoryview, bool]:
        """Returns about `wanted` bytes of whole lines, and whether a grid at their end is complete.

        It is so at the end of the input, and at a pause on a terminal or after an empty line.
        """
        parts, length = [self.ahead] if self.ahead else [], len(self.ahead)
        self.ahead = b""
        while True:
            paused = length > 0 and length < wanted and not self.has_more(PAUSE / 10)
            if length >= wanted or paused or self.ended:
                data = b"".join(parts)
                end = _last_line_end(data, wanted, self.ended, paused)
                if end or self.ended:
                    self._put_back(data[end:])
                    is_complete = self.ended or (paused and self._invites_answer(data))
                    return memoryview(data)[:end], end == len(data) and is_complete
                if length > MAX_LINE:
                    raise self.refuse(f"a line is longer than the limit of {in_words(MAX_LINE)}")
                parts, wanted = [data], max(wanted, min(2 * length, MAX_LINE + 2))
            parts.append(self._read(wanted - length))
            self.ended = not parts[-1]
            length += len(parts[-1])

    def _invites_answer(self, data: bytes) -> bool:
        return not data[-256:].splitlines()[-1].strip() or os.isatty(self._pipe or 0)

    def so_far(self, error: Exception) -> Stream:
        """Returns a view of what has arrived, which raises `error` instead of reading more."""

        def read(_: int) -> bytes:
            raise error

        view = object.__new__(Stream)
        vars(view).update(vars(self), _read=read)
        return view

    def skip_lines(self, count: int) -> bytes:
        """Consumes and returns some lines."""
        skipped = b""
        while count > 0 and (lines := bytes(self.read_lines(1 << 16)[0]).splitlines(keepends=True)):
            self.unread(b"".join(lines[count:]))
            skipped, count = skipped + b"".join(lines[:count]), count - len(lines)
        return skipped

    def unread(self, data: bytes) -> None:
        """Puts back the end of what was last read, so that it is read again."""
        self.ahead = data + self.ahead

    def _put_back(self, data: bytes) -> None:
        """Keeps a block's unfinished last line for the next read.

        In a plain file it seeks back, because reading a few bytes again is cheaper than joining two buffers.
        """
        if (
            self.is_plain_file
            and not self._is_recoded
            and not self.ended
            and 0 < len(data) < 4096 < self.position
        ):
            self.position = self._file.seek(-len(data), os.SEEK_CUR)
        else:
            self.ahead = data


def _last_line_end(data: bytes, wanted: int, ended: bool, paused: bool) -> int:
    if ended and len(data) <= wanted:
        return len(data)
    for limit in (wanted, len(data)):
        end = data.rfind(b"\n", 0, limit) + 1
        # A carriage return at the very end may be half of a CRLF.
        end = max(end, data.rfind(b"\r", end, min(limit, len(data) - (not paused))) + 1)
        if end:
            return end + (data[end - 1 : end + 1] == b"\r\n")
    return len(data) if ended else 0
