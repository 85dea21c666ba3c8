"""Turns an input's text into UTF-8 as it arrives."""

from __future__ import annotations

import codecs
from collections.abc import Callable
from functools import partial

from fastsudoku.formats.compression import Read

_ENCODINGS = ["utf_8", "cp1252", "latin_1"]  # the last takes any byte, so no text is refused
_ASCII = bytes(range(128)) + b"\x1b(B"  # with an escape sequence, which an encoding with states would obey


def to_utf8(data: bytes) -> bytes:
    """Converts text whose encoding is not stated. A mention of a charset in the text is not obeyed."""
    from charset_normalizer import from_bytes

    # Puzzles are not prose, so sampling is off, and the first encoding that fits wins.
    found = from_bytes(data, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    return str(found.best()).encode()


def extends_ascii(encoding: str) -> bool:
    """True if ASCII bytes keep their meaning in an encoding, so that reading can start at any line."""
    return _ASCII.decode(encoding, "replace") == _ASCII.decode()


def decoded(read: Read, encoding: str, refuse: Callable[[str], Exception]) -> Read:
    """Returns a function that reads UTF-8 from text in a known encoding."""
    texts = codecs.iterdecode(iter(partial(read, 1 << 16), b""), encoding)

    def read_utf8(_: int) -> bytes:
        try:
            return next(texts, "").encode()
        except UnicodeError as error:
            raise refuse(f"the text is not {encoding} ({error}): name its encoding with --encoding") from None

    return read_utf8
