"""The bytes of an input: opened, unpacked and turned into UTF-8, whatever it is called."""

from __future__ import annotations

import codecs
import io
import os
import stat
import sys
from collections.abc import Callable

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.limits import MAX_DOCUMENT, MAX_LAYERS, MAX_LINE, MAX_SPOOLED, in_words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, TypeAlias

    Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

PAUSE = 0.05  # seconds of silence after which a pipe's writer is taken to be waiting for answers
_WIDE_MARKS = {
    b"\xff\xfe\0\0": "utf-32",
    b"\0\0\xfe\xff": "utf-32",
    b"\xff\xfe": "utf-16",
    b"\xfe\xff": "utf-16",
}


class Stream:
    """Reads never wait for more than has arrived, so that a slow pipe is answered as it goes."""

    def __init__(self, source: Source) -> None:
        self._opened: list[Any] = []
        self.path: str | None = None
        self.ahead = b""  # read, but not yet taken
        self.ended = False  # nothing follows `ahead`
        self.layers: list[str] = []  # of compression and encoding
        self.position = 0  # in the outermost file
        self.size: int | None = None
        self.is_whole = True  # and not a slice
        self.identity: tuple[int, int] | None = None
        self._pipe: int | None = None
        self._file = self._outermost = self._open(source)
        self._read: Callable[[int], bytes] = self._read_outermost

    def _open(self, source: Source) -> Any:
        file: Any
        if source == "-":
            self.name = "<stdin>"
            if sys.stdin is None:
                raise OSError("standard input is closed")
            file = sys.stdin if sys.stdin is not sys.__stdin__ else io.FileIO(0, closefd=False)
        elif isinstance(source, str | os.PathLike):
            self.name = self.path = os.fsdecode(source)
            file = self._keep(io.FileIO(self.path))
        elif hasattr(source, "read"):
            file = source
            self.name = name if isinstance(name := getattr(source, "name", None), str) else "<stream>"
        else:
            raise TypeError(f"source must be a path or an open file, not {type(source).__name__}")
        try:
            about = os.fstat(file.fileno())
        except (OSError, AttributeError):
            return file
        if stat.S_ISREG(about.st_mode):
            self.size, self.identity = about.st_size, (about.st_dev, about.st_ino)
        elif os.name == "posix":
            self._pipe = file.fileno()
        return file

    def _keep(self, opened: Any) -> Any:
        self._opened.append(opened)
        return opened

    def close(self) -> None:
        while self._opened:
            self._opened.pop().close()

    def refuse(self, cause: str) -> MalformedPuzzleError:
        return MalformedPuzzleError(f"{self.name}: {cause}")

    def _read_outermost(self, wanted: int) -> bytes:
        file = self._outermost
        while (data := getattr(file, "read1", file.read)(wanted)) is None:
            self.has_more(1)  # someone left the pipe non-blocking
        self.position += len(data)
        return data.encode(errors="replace") if isinstance(data, str) else bytes(data)

    def narrow(self, span: range) -> None:
        """Makes a plain file's stream give just these bytes."""
        self._file.seek(span.start)
        self.position, self.is_whole = span.start, False
        self._read = lambda wanted: self._read_outermost(min(wanted, span.stop - self.position))

    def has_more(self, patience: float) -> bool:
        """False if a read would wait longer than this."""
        if self._pipe is None or self.ended:
            return True
        import select

        try:
            return bool(select.select([self._pipe], [], [], patience)[0])
        except ValueError:  # a descriptor too high for select
            return True

    def read(self, wanted: int) -> bytes:
        """Some bytes, and none only at the end."""
        if self.ahead:
            data, self.ahead = self.ahead[:wanted], self.ahead[wanted:]
            return data
        data = b"" if self.ended else self._read(wanted)
        self.ended = not data
        return data

    def read_exactly(self, wanted: int) -> bytes:
        """Fewer only at the end."""
        parts = []
        while wanted > 0 and (data := self.read(min(wanted, 1 << 22))):
            parts.append(data)
            wanted -= len(data)
        return b"".join(parts)

    def peek(self, wanted: int) -> bytes:
        """What lies ahead: `wanted` bytes, unless the input ends or pauses after giving something new."""
        parts, length = [self.ahead], len(self.ahead)
        while length < wanted and not self.ended and (len(parts) == 1 or self.has_more(PAUSE)):
            parts.append(self._read(wanted - length))
            self.ended = not parts[-1]
            length += len(parts[-1])
        self.ahead = b"".join(parts)
        return self.ahead

    def read_document(self, kind: str) -> bytes:
        if self.layers or (self.size or 0) <= MAX_DOCUMENT:
            data = self.read_exactly(MAX_DOCUMENT + 1)
            if len(data) <= MAX_DOCUMENT:
                return data
        raise self.refuse(f"{kind} is read whole, and this is over the limit of {in_words(MAX_DOCUMENT)}")

    def seekable_file(self, kind: str) -> Any:
        """The rest of the input as a file that can seek: itself, or a temporary copy."""
        if self.path and self.size is not None and not self.layers:
            self._file.seek(0)
            return self._file
        import tempfile

        copy = self._keep(tempfile.TemporaryFile())  # noqa: SIM115
        while data := self.read(1 << 20):
            copy.write(data)
            if copy.tell() > MAX_SPOOLED:
                raise self.refuse(f"{kind} from a pipe or an archive is limited to {in_words(MAX_SPOOLED)}")
        copy.seek(0)
        return copy

    def fraction_read(self) -> float | None:
        return min(1.0, max(0, self.position - len(self.ahead)) / self.size) if self.size else None

    def _start(self) -> bytes:
        """Enough bytes to know a format by."""
        while len(self.ahead) < 8 and not self.ended:
            self.peek(64)
        return self.ahead

    def unpack(self) -> None:
        """Takes off every layer of compression."""
        from fastsudoku.formats import archives

        while kind := archives.kind_of(self._start()):
            if len(self.layers) == MAX_LAYERS:
                raise self.refuse(f"it is compressed more than {MAX_LAYERS} times over")
            if kind == "zip":
                file, self.size = archives.open_zip(self.seekable_file("a zip file"), self.refuse)
                self.position = 0
                self._outermost, self._pipe = self._keep(file), None
                read = self._read_outermost
            else:
                read = self._keep(archives.open_packed(kind, self._detach())).read1
            self._add_layer(kind, archives.guarded(read, kind, self.refuse))

    def decode(self) -> None:
        """Drops a byte-order mark, and turns UTF-16 or UTF-32 into UTF-8."""
        start = self._start()
        encoding = next((name for mark, name in _WIDE_MARKS.items() if start.startswith(mark)), None)
        for name, zeros, letters in (
            ("utf-16-le", start[1:8:2], start[:8:2]),
            ("utf-16-be", start[:8:2], start[1:8:2]),
        ):
            if encoding is None and zeros == bytes(4) and 0 not in letters:
                encoding = name
        if encoding is None:
            self.ahead = start.removeprefix(codecs.BOM_UTF8)
            return
        inner, decoder = self._detach(), codecs.getincrementaldecoder(encoding)("replace")

        def read(wanted: int) -> bytes:
            while True:
                data = inner(wanted)
                if (text := decoder.decode(data, final=not data)) or not data:
                    return text.encode()

        self._add_layer(encoding, read)
        self.peek(1)

    def _detach(self) -> Callable[[int], bytes]:
        """A function that reads the rest of the present layer."""
        ahead, ended, read = io.BytesIO(self.ahead), self.ended, self._read
        return lambda wanted: ahead.read(wanted) or (b"" if ended else read(wanted))

    def _add_layer(self, name: str, read: Callable[[int], bytes]) -> None:
        self.layers.append(name)
        self._read, self.ahead, self.ended = read, b"", False

    def read_lines(self, wanted: int) -> tuple[memoryview, bool]:
        """About `wanted` bytes of whole lines, and whether the input has ended or paused after them."""
        parts, length = [self.ahead] if self.ahead else [], len(self.ahead)
        self.ahead = b""
        while True:
            paused = length > 0 and length < wanted and not self.has_more(PAUSE / 10)
            if length >= wanted or paused or self.ended:
                data = b"".join(parts)
                end = _last_line_end(data, wanted, self.ended, paused)
                if end or self.ended:
                    self._put_back(data[end:])
                    return memoryview(data)[:end], end == len(data) and (self.ended or paused)
                if length > MAX_LINE:
                    raise self.refuse(f"a line is longer than the limit of {in_words(MAX_LINE)}")
                parts, wanted = [data], max(wanted, min(2 * length, MAX_LINE + 2))
            parts.append(self._read(wanted - length))
            self.ended = not parts[-1]
            length += len(parts[-1])

    def unread(self, data: bytes) -> None:
        """Takes back the end of what was last read."""
        self.ahead = data + self.ahead

    def _put_back(self, data: bytes) -> None:
        """Reading a few bytes again costs less than joining them to the next piece."""
        if self.path and self.size and not self.layers and not self.ended and 0 < len(data) < 4096:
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


def as_utf8(data: bytes) -> bytes:
    """Lines that are not UTF-8 are taken to be Windows-1252."""
    if data.isascii() or _is_utf8(data):
        return data
    lines = data.splitlines(keepends=True)
    return b"".join(line if _is_utf8(line) else line.decode("cp1252", "replace").encode() for line in lines)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def text_lines(data: bytes) -> list[str]:
    """Unlike str.splitlines, this counts lines as an editor does."""
    return [line.decode() for line in as_utf8(data).splitlines()]
