"""Implements lz-string, the LZW compression in links. It writes Base64, and reads the URI alphabet too.

The libraries for it cannot stop at a size limit. We need one, because the unpacked text can grow as the
square of the packed length.
"""

from __future__ import annotations

from fastsudoku.errors import MalformedPuzzleError

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
# Numbers are packed low bit first, but each character shows its six bits high bit first.
_BITS = {character: int(f"{value:06b}"[::-1], 2) for value, character in enumerate(_ALPHABET)}
_BITS["-"] = _BITS["/"]  # the only digit that differs in the URI alphabet
# Three codes are not phrases. They announce a new character of 8 bits, one of 16 bits, and the end.
_BYTE, _WORD, _END = range(3)


def compress(text: str) -> str:
    """Packs a text that has no character above U+FFFF."""
    codes: dict[str, int] = {}
    fields: list[tuple[int, int]] = []  # (number, width in bits)
    start, previous = 0, ""
    while start < len(text):
        first, end = text[start], start + 1
        width = (_END + 1 + len(codes)).bit_length()
        is_new = first not in codes
        if is_new:
            codes[first] = _END + 1 + len(codes)
        if previous:
            codes[previous + first] = _END + 1 + len(codes)
        if is_new:
            is_byte = ord(first) < 256
            fields += [(_BYTE if is_byte else _WORD, width), (ord(first), 8 if is_byte else 16)]
        else:
            while end < len(text) and text[start : end + 1] in codes:
                end += 1
            fields.append((codes[text[start:end]], width))
        start, previous = end, text[start:end]
    fields.append((_END, (_END + 1 + len(codes)).bit_length()))
    bits = "".join(f"{number:0{width}b}"[::-1] for number, width in fields)
    bits += "0" * (6 - len(bits) % 6)
    packed = "".join(_ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))
    return packed + "=" * (-len(packed) % 4)


def decompress(packed: str, limit: int) -> tuple[str | None, int]:
    """Returns the text as UTF-16 code units (None if damaged), and how many characters were read."""
    position = buffer = buffered = length = 0

    def read(width: int) -> int:
        nonlocal position, buffer, buffered
        while buffered < width:
            buffer |= _BITS[packed[position]] << buffered
            position += 1
            buffered += 6
        number = buffer & ((1 << width) - 1)
        buffer >>= width
        buffered -= width
        return number

    phrases = [""] * (_END + 1)
    parts: list[str] = []
    try:
        while (code := read(len(phrases).bit_length())) != _END:
            if code in (_BYTE, _WORD):
                phrase = chr(read(8 if code == _BYTE else 16))
                phrases.append(phrase)
            elif code == len(phrases):  # the phrase that this very step defines
                phrase = parts[-1] + parts[-1][0]
            else:
                phrase = phrases[code]
            if parts:
                phrases.append(parts[-1] + phrase[0])
            parts.append(phrase)
            length += len(phrase)
            if length > limit:
                raise MalformedPuzzleError(f"the link unpacks to more than the limit of {limit:,} characters")
    except LookupError:
        return None, position
    return "".join(parts), position
