"""gzip, bzip2, xz, Zstandard and zip. Each library is imported only for a file that needs it."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from importlib import import_module

from fastsudoku.errors import SudokuError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Read = Callable[[int], bytes]
Refuse = Callable[[str], Exception]

EXTENSIONS = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz", ".zst": "zstd", ".zip": "zip"}
_MAGIC = {
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ\0": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
    **{bytes([first]) + b"\x2a\x4d\x18": "zstd" for first in range(0x50, 0x60)},  # skippable frames
    b"PK\3\4": "zip",
    b"PK\5\6": "zip",
}
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"


def kind_of(start: bytes) -> str | None:
    """Returns the compression that the first bytes of a file show, if any."""
    if start.startswith(b"BZh") and start[4:7] in (b"1AY", b"\x17rE"):
        return "bzip2"
    return next((kind for magic, kind in _MAGIC.items() if start.startswith(magic)), None)


def _isal(module: str) -> Any:
    """Imports a module of isal, the fast gzip library. Returns None without it, as on Windows on Arm."""
    try:
        return import_module(f"isal.{module}")
    except ModuleNotFoundError:
        return None


def compressor(kind: str) -> Any:
    """Returns a compressor at a low level, since on digits the high ones take far longer than solving."""
    if kind == "gzip":
        return (_isal("isal_zlib") or import_module("zlib")).compressobj(1, wbits=31)
    if kind == "bzip2":
        return import_module("bz2").BZ2Compressor()
    if kind == "xz":
        return import_module("lzma").LZMACompressor(preset=1)
    return import_module(_ZSTD).ZstdCompressor(1)


class _ZlibDecompressor:
    """Reads gzip where isal is not installed. It gives zlib the interface of the other decompressors."""

    eof, needs_input, unused_data = False, True, b""

    def __init__(self) -> None:
        self._zlib = import_module("zlib").decompressobj(wbits=31)

    def decompress(self, packed: bytes, wanted: int) -> bytes:
        data: bytes = self._zlib.decompress(self._zlib.unconsumed_tail + packed, wanted)
        self.eof, self.unused_data = self._zlib.eof, self._zlib.unused_data
        self.needs_input = len(data) < wanted
        return data


def _decompressor(kind: str) -> Any:
    if kind == "gzip":
        isal = _isal("igzip_lib")
        return isal.IgzipDecompressor(isal.DECOMP_GZIP) if isal else _ZlibDecompressor()
    if kind == "bzip2":
        return import_module("bz2").BZ2Decompressor()
    if kind == "xz":
        lzma = import_module("lzma")
        return lzma.LZMADecompressor(lzma.FORMAT_XZ)
    return import_module(_ZSTD).ZstdDecompressor()


def decompressing(kind: str, read: Read, refuse: Refuse) -> Read:
    """Returns a function that reads decompressed bytes, from one stream or several that lie end to end.

    Streams may be padded with zeros. The libraries' own file objects are not used, because they silently drop
    a later stream that is padded or damaged.
    """
    current = _decompressor(kind)

    def read_unpacked(wanted: int) -> bytes:
        nonlocal current
        while True:
            packed = b""
            if current.eof:
                packed = current.unused_data
                while not (packed := packed.lstrip(b"\0")):
                    if not (packed := read(1 << 16)):
                        return b""
                current = _decompressor(kind)
            elif current.needs_input and not (packed := read(1 << 16)):
                raise refuse(f"the {kind} file is truncated: it ends too soon")
            try:
                if data := current.decompress(packed, wanted):
                    return bytes(data)
            except Exception as error:  # each library has its own exception class
                raise refuse(f"the {kind} file is damaged ({error})") from error

    return read_unpacked


def open_zip(file: Any, refuse: Refuse) -> tuple[Any, list[str]]:
    """Returns the archive and the names of its files, without the litter that macOS and Windows add."""
    import zipfile

    archive = read_member(zipfile.ZipFile, refuse, file)
    return archive, [
        name
        for name in archive.namelist()
        if not name.startswith("__MACOSX/") and os.path.basename(name) not in ("", ".DS_Store", "Thumbs.db")
    ]


def read_member(read: Callable[[Any], Any], refuse: Refuse, argument: object) -> Any:
    """Calls `read(argument)` on a zip file, and reports whatever zipfile raises as damage."""
    try:
        return read(argument)
    except SudokuError:
        raise
    except Exception as error:  # zipfile raises a dozen kinds
        raise refuse(f"the zip file is damaged, cut short or locked ({error})") from error
