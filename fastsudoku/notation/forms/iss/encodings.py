"""Decodes the patterns, state machines and tables of pairs that ISS packs into one argument, in base 64."""

from __future__ import annotations

import re
from base64 import urlsafe_b64decode
from io import StringIO
from urllib.parse import unquote

from fastsudoku.notation.forms.iss.syntax import require


def _bytes(text: str) -> bytes:
    require(re.fullmatch(r"[\w-]*={0,2}", text, re.ASCII), "its encoding is not base 64")
    require(len(text.rstrip("=")) % 4 != 1, "its encoding is cut short")
    return urlsafe_b64decode(text + "==")


def pattern(text: str) -> str:
    """Decodes a regular expression. Old strings escape it with percent signs instead."""
    decoded = "".join((unquote(text) if "%" in text else _bytes(text).decode("latin-1")).split())
    # ISS reads `1+?` as `(1+)?`, and Python's syntax gives it another meaning.
    require(not re.search(r"[*+?}][*+?{]", decoded), "a repeat of a repeat needs brackets, as in (1+)?")
    return decoded


def pairs(text: str, side: int) -> set[tuple[int, int]]:
    """Decodes the allowed pairs: a bit each, in rising order, from each character's lowest bit up."""
    require(len(text) <= side * side // 6 + 1, f"its table is too long for {side} digits")
    bits = int.from_bytes(_bytes("A" * (-len(text) % 4) + text[::-1]), "big")
    return {(place // side + 1, place % side + 1) for place in range(side * side) if bits >> place & 1}


def state_machine(text: str) -> tuple[list[int], list[tuple[int, int, int]], list[int]]:
    """Decodes an NFA into its start states, its moves (state, digit, next state) and its accepting states.

    The states are numbered with the start states first, and then the other accepting states. After the
    header come each state's moves: a counted list of digits and targets, or a mask of digits, then targets.
    """
    if not text:  # a machine that accepts nothing
        return [0], [], []
    bits = "".join(f"{byte:08b}" for byte in _bytes(text))
    stream, end = StringIO(bits), bits.rfind("1") + 1  # zeros fill the last byte

    def take(width: int) -> int:
        field = stream.read(width)
        require(len(field) == width, "its encoding is cut short")
        return int(field or "0", 2)

    has_masks, state_width, digits = take(2), take(4) + 1, take(4) + 1
    require(has_masks < 2, "its encoding is of an unknown kind")
    starts, others = take(state_width), take(state_width)
    accepting = take(starts)
    count_width, digit_width = 0 if has_masks else take(4), (digits - 1).bit_length()
    moves: list[tuple[int, int, int]] = []
    for state in range(1 << state_width):
        if stream.tell() >= end:
            break
        if has_masks:
            mask = take(digits)
            moves += [(state, place + 1, take(state_width)) for place in range(digits) if mask >> place & 1]
        else:
            moves += [(state, take(digit_width) + 1, take(state_width)) for _ in range(take(count_width))]
    require(stream.tell() >= end, "its encoding goes on after the last state")
    accept = {state for state in range(starts) if accepting >> state & 1}
    # Listing only those that a move reaches keeps a short header from naming 65,535 states.
    accept |= {target for _, _, target in moves if starts <= target < starts + others}
    return list(range(starts)), moves, sorted(accept)
