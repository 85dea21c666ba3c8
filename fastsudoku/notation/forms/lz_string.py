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
    phrases = [""] * (_END + 1)
    parts: list[str] = []
    previous, character_width = "", 0  # the width is 0 unless a new character has been announced
    try:
        while True:
            count = len(phrases)
            width = character_width or count.bit_length()
            while buffered < width:
                buffer |= _BITS[packed[position]] << buffered
                position += 1
                buffered += 6
            code = buffer & ((1 << width) - 1)
            buffer >>= width
            buffered -= width
            if character_width:
                phrase, character_width = chr(code), 0
                phrases.append(phrase)
            elif code > _END:  # a code equal to the count is the phrase that this very step defines
                phrase = previous + previous[0] if code == count else phrases[code]
            elif code == _END:
                return "".join(parts), position
            else:
                character_width = 8 if code == _BYTE else 16
                continue
            if previous:
                phrases.append(previous + phrase[0])
            parts.append(previous := phrase)
            length += len(phrase)
            if length > limit:
                raise MalformedPuzzleError(f"the link unpacks to more than the limit of {limit:,} characters")
    except LookupError:
        return None, position
