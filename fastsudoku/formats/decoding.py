"""Turns an input's text into UTF-8 as it arrives, in the stated encoding or the one that a library finds."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable

from fastsudoku.formats.compression import Read
from fastsudoku.formats.limits import MAX_LINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# charset-normalizer's settings. Puzzles are not prose, so sampling is off, and the first encoding that fits
# wins. Latin-1 accepts any byte, so a garbled byte spoils only its own record.
_NARROW = {"cp_isolation": ["utf_8", "cp1252", "latin_1"], "steps": 1, "chunk_size": 0}
# Only sampling can tell the order of bytes in UTF-16 that has no BOM.
_WIDE = {
    "cp_isolation": ["utf_16", "utf_32", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be", "latin_1"],
    "threshold": 100,
}
_ASCII = bytes(range(128)) + b"\x1b(B"  # with an escape sequence, which an encoding with states would obey


def detect(sample: bytes, is_wide: bool = False) -> str:
    """Names the encoding of a sample. A mention of a charset in the text is data, and is not obeyed."""
    from charset_normalizer import from_bytes

    settings: dict[str, Any] = _WIDE if is_wide else _NARROW
    best = from_bytes(sample, preemptive_behaviour=False, **settings).best()
    assert best is not None
    return best.encoding


class Recoder:
    """Reads text as UTF-8. The result does not depend on the pieces in which the bytes arrive.

    With no `encoding`, the first line that is not ASCII decides. The choice holds until a line defies it.
    """

    def __init__(self, read: Read, refuse: Callable[[str], Exception], encoding: str | None) -> None:
        self._read, self._refuse, self._stated = read, refuse, encoding
        self._decoder = codecs.getincrementaldecoder(encoding or "ascii")()
        self.extends_ascii = encoding is None or _ASCII.decode(encoding, "replace") == _ASCII.decode()
        self.has_recoded = False

    def read(self, wanted: int) -> bytes:
        while True:
            data = self._read(wanted if self.extends_ascii else 1 << 16)
            if self.extends_ascii and data.isascii() and not self._decoder.getstate()[0]:
                return data
            self.has_recoded = True
            if (text := self._recode(data)) or not data:
                return text

    def _recode(self, data: bytes) -> bytes:
        done = b""
        while True:
            try:
                return done + self._decoder.decode(data, final=not data).encode()
            except UnicodeError as error:
                if self._stated or not isinstance(error, UnicodeDecodeError):
                    cure = "name its encoding with --encoding"
                    raise self._refuse(f"the text is not {self._stated} ({error}): {cure}") from None
                self._decoder.reset()
                done += self._decoder.decode(error.object[: error.start]).encode()
                data = error.object[error.start :]
            while not (end := re.search(rb"[\r\n]", data)) and len(data) < MAX_LINE:
                if not (more := self._read(4096)):
                    break
                data += more
            self._decoder = codecs.getincrementaldecoder(detect(data[: end.start() if end else None]))()
