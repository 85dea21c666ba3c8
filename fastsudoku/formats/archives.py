"""gzip, bzip2, xz and zip. Each library is imported only for a file that needs it."""

from __future__ import annotations

import io
import os
from collections.abc import Callable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Read = Callable[[int], bytes]
Refuse = Callable[[str], Exception]

_MAGIC = {b"\x1f\x8b": "gzip", b"\xfd7zXZ\0": "xz", b"PK\3\4": "zip", b"PK\5\6": "zip"}
EXTENSIONS = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz", ".zip": "zip"}


def kind_of(start: bytes) -> str | None:
    if start.startswith(b"BZh") and start[4:7] in (b"1AY", b"\x17rE"):
        return "bzip2"
    return next((kind for magic, kind in _MAGIC.items() if start.startswith(magic)), None)


class _AsFile(io.RawIOBase):
    def __init__(self, read: Read) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        data = self._read(size)
        while 0 < len(data) < size <= 16 and (more := self._read(size - len(data))):
            data += more  # gzip expects its header's fields whole
        return data


def open_packed(kind: str, read: Read) -> Any:
    file: Any = _AsFile(read)
    if kind == "gzip":
        import gzip

        return gzip.GzipFile(fileobj=file, mode="rb")
    if kind == "bzip2":
        import bz2

        return bz2.BZ2File(file)
    import lzma

    return lzma.LZMAFile(file)


def open_zip(file: Any, refuse: Refuse) -> tuple[Any, int]:
    """The archive's one file, and its size."""
    import zipfile

    try:
        archive = zipfile.ZipFile(file)
        members = [
            member
            for member in archive.infolist()
            if not member.filename.endswith("/")
            and not member.filename.startswith("__MACOSX/")
            and os.path.basename(member.filename) not in (".DS_Store", "Thumbs.db")
        ]
        if len(members) == 1:
            return archive.open(members[0]), members[0].file_size
    except Exception as error:  # zipfile raises a dozen kinds
        raise refuse(f"the zip file is damaged, cut short or locked ({error})") from error
    names = [member.filename for member in members]
    if "[Content_Types].xml" in names or "content.xml" in names:
        raise refuse("it is a workbook or an office document: save it as CSV")
    listed = ", ".join(f"{name!r:.60}" for name in names[:5]) + ", ..." * (len(names) > 5)
    raise refuse(
        f"the zip holds {len(names)} files, not one" + f": unpack it and choose ({listed})" * bool(names)
    )


def guarded(read: Read, kind: str, refuse: Refuse) -> Read:
    """`read`, with the library's complaints turned into ours."""

    def read_or_refuse(wanted: int) -> bytes:
        try:
            return read(wanted)
        except EOFError as error:
            raise refuse(f"the {kind} file is truncated: it ends too soon") from error
        except Exception as error:
            if type(error).__module__.startswith("fastsudoku") or getattr(error, "errno", None):
                raise
            raise refuse(f"the {kind} file is damaged ({error})") from error

    return read_or_refuse


def open_packer(kind: str, file: Any, name: str) -> list[Any]:
    """What to write to, then whatever else must be closed after it.

    The levels are low: on digits, the higher ones take many times longer than solving does.
    """
    if kind == "gzip":
        import gzip

        return [gzip.GzipFile("", "wb", 3, file, mtime=0)]
    if kind == "bzip2":
        import bz2

        return [bz2.BZ2File(file, "wb")]
    if kind == "xz":
        import lzma

        return [lzma.LZMAFile(file, "wb", preset=1)]
    import zipfile

    archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3)
    return [archive.open(name, "w", force_zip64=True), archive]
