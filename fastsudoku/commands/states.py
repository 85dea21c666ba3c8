"""The columns `grid` and `candidates`, which `explain` and `trace` write for the state before each step."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from fastsudoku.formats.results import Values
from fastsudoku.notation import Notation

State = tuple[str, Sequence[int], Notation]  # the grid as a line, and each cell's candidates as a mask


def state_columns(states: Sequence[State | None]) -> list[Values]:
    """Returns both columns. `candidates` lists every digit of every cell, with a dot for one ruled out."""
    return [
        Values("grid", [state and state[0] for state in states], str),
        Values("candidates", [state and _pencilmarks(*state[1:]) for state in states], str),
    ]


def _pencilmarks(masks: Sequence[int], notation: Notation) -> str:
    return notation.separator.join([_cell(mask, notation) for mask in masks])


@lru_cache(maxsize=1 << 14)
def _cell(mask: int, notation: Notation) -> str:
    symbols = enumerate(notation.symbols)
    return notation.separator.join(symbol if mask >> bit & 1 else notation.blank for bit, symbol in symbols)
