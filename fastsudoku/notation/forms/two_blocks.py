"""Reads a jigsaw or killer written as two blocks: givens and then regions, or totals and then cages.

Nothing in the text says which of the two it is, so the user must.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import MAX_SIDE
from fastsudoku.notation.symbols import BLANKS
from fastsudoku.notation.tokens import is_border, split_blanks, split_labels
from fastsudoku.notation.words import is_comment, resembles_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SIZE_LINE = r"(\d\d?)[ \t,;x×]+\1[\t,;]*"
_EMPTY = ("", *BLANKS)


class Blocks:
    """The rows of one puzzle's two blocks. `line` is the number of its first line, from 0."""

    def __init__(self, line: int, side: int) -> None:
        self.line, self.side = line, side
        self.rows: list[list[str]] = []

    def to_form(self, kind: str) -> dict[str, Any]:
        """Returns the JSON form of the "jigsaw" or "killer", or raises MalformedPuzzleError."""
        side, rows = self.side, self.rows
        for number, row in enumerate(rows, 1):
            if len(row) != side:
                raise MalformedPuzzleError(f"row {number} has {len(row)} cells, expected {side}")
        if len(rows) != 2 * side or not rows:
            raise MalformedPuzzleError(f"{len(rows)} rows, expected the two blocks of a {kind}, {side} each")
        values, labels = list(chain(*rows[:side])), list(chain(*rows[side:]))
        if kind == "killer":
            return {"size": side, "rules": _cages(values, labels, side)}
        givens = ["." if value in _EMPTY else value for value in values]
        is_packed = max(map(len, givens)) == 1
        return {"size": side, "givens": ("" if is_packed else " ").join(givens), "regions": labels}


class BlockSplitter:
    """Groups lines into puzzles. One that lacks rows ends at the next size line, title or empty line."""

    def __init__(self) -> None:
        self.line_count = 0
        self._held: list[Blocks] = []  # only the last can be unfinished
        self._open: Blocks | None = None

    def feed(self, lines: Iterable[str], is_last: bool) -> list[Blocks]:
        """Takes the next lines, and returns the puzzles that they finish."""
        for line in lines:
            if not is_comment(line):
                self._add(line.strip(" \ufeff"))
            self.line_count += 1
        count = len(self._held) - bool(self._open and not is_last)
        finished, self._held = self._held[:count], self._held[count:]
        return finished

    def _add(self, line: str) -> None:
        count, side = (len(self._open.rows), self._open.side) if self._open else (0, 0)
        cells = split_labels(line)
        has_words = re.search("[a-z]{3}", line) and not resembles_line(line, None)
        if size := re.fullmatch(_SIZE_LINE, line.strip()):
            self._start(int(size[1]))
        elif is_border(line) and not split_blanks(line, side or len(cells)):
            if count == 2 * side - 1 and not line:
                self._open = None
        elif len(cells) < 4 or (has_words and not count >= side == len(cells)):  # labels may be letters
            if count not in (0, side):
                self._open = None
        else:
            blocks = self._open or self._start(len(cells))
            blocks.rows.append(cells)
            if len(blocks.rows) >= 2 * min(blocks.side, MAX_SIDE):
                self._open = None

    def _start(self, side: int) -> Blocks:
        self._open = Blocks(self.line_count, side)
        self._held.append(self._open)
        return self._open


def _cages(totals: list[str], labels: list[str], side: int) -> list[dict[str, Any]]:
    """Makes a cage of the cells with each label. Exactly one of those cells must hold the total."""
    cages: dict[str, dict[str, Any]] = {}
    for cell, (total, label) in enumerate(zip(totals, labels, strict=True)):
        name = f"r{cell // side + 1}c{cell % side + 1}"
        cage = None if label in ("", ".", "-") else cages.setdefault(label, {"type": "cage", "cells": []})
        if cage:
            cage["cells"].append(name)
        if total in _EMPTY:
            continue
        if not (total.isdecimal() and len(total) <= 3):
            raise MalformedPuzzleError(f"{name}: {total!r:.20} is not a cage's total")
        if not cage or "sum" in cage:
            place = "a cage that has one already" if cage else "no cage"
            raise MalformedPuzzleError(f"{name}: the total {total} is in {place}")
        cage["sum"] = int(total)
    for cage in cages.values():
        if "sum" not in cage:
            raise MalformedPuzzleError(f"{cage['cells'][0]}: its cage has no total")
    return list(cages.values())
