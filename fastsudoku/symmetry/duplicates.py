"""Telling which puzzles have been met before, in any disguise."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from fastsudoku._native import require
from fastsudoku.backends.protocol import Block
from fastsudoku.geometry import CLASSIC
from fastsudoku.notation.batches import as_sequence, read_many
from fastsudoku.options import thread_count
from fastsudoku.symmetry.minlex import PURPOSE, forms_of, is_by_solution, read_classic_rows

_PIECE = 1 << 14  # forms held at once


class Sieve:
    """Remembers canonical forms exactly, in 44 bytes each. Call `exclude` before `keep`, if at all."""

    def __init__(self) -> None:
        require("symmetry", PURPOSE)
        from fastsudoku._native.symmetry import GridSet

        self._seen = GridSet()
        self._excluded_forms = 0
        self.excluded = 0  # how many `keep` refused for being among the excluded
        self.repeated = 0  # how many it refused for repeating one that it had kept

    def exclude(self, forms: Block) -> None:
        self._number(forms)
        self._excluded_forms = len(self._seen)

    def keep(self, forms: Block) -> NDArray[np.bool_]:
        """Which forms are new. A malformed row repeats nothing, so it is kept."""
        highest_before = len(self._seen) - 1
        numbers = self._number(forms)
        highest = np.maximum.accumulate(np.concatenate([[highest_before], numbers]))
        kept: NDArray[np.bool_] = (numbers > highest[:-1]) | (numbers < 0)
        excluded = int(np.count_nonzero(numbers[~kept] < self._excluded_forms))
        self.excluded += excluded
        self.repeated += int(np.count_nonzero(~kept)) - excluded
        return kept

    def _number(self, forms: Block) -> NDArray[np.int64]:
        size = CLASSIC.size
        numbers = np.empty(len(forms) // size, np.int64)
        for start in range(0, len(numbers), _PIECE):
            end = start + _PIECE
            self._seen.add_block(memoryview(forms)[start * size : end * size], numbers[start:end])
        return numbers


def first_of_each(
    puzzles: Iterable[Any],
    *,
    against: Iterable[Any] | None = None,
    by: Literal["puzzle", "solution"] = "puzzle",
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Which 9×9 puzzles de-duplication keeps: the first of each set of equivalent ones.

    Those equivalent to a puzzle of `against` are all dropped. A malformed puzzle is equivalent to
    nothing, so it is kept. With `by="solution"`, puzzles whose only solutions are equivalent count as one.
    """
    threads, by_solution = thread_count(threads), is_by_solution(by)
    sieve = Sieve()
    if against is not None:
        for forms in _forms_in_pieces(against, threads, by_solution):
            sieve.exclude(forms)
    kept = [sieve.keep(forms) for forms in _forms_in_pieces(puzzles, threads, by_solution)]
    return np.concatenate(kept) if kept else np.empty(0, np.bool_)


def _forms_in_pieces(puzzles: Iterable[Any], threads: int, by_solution: bool) -> Iterator[memoryview]:
    """Only a piece is ever copied, so that a generator or a memory-mapped array can outsize the memory."""
    for number, piece in enumerate(_pieces(puzzles)):
        rows = read_many(piece, start=number * _PIECE) if number else read_classic_rows(piece)
        if rows.geometry is not CLASSIC:  # a later piece, of strays alone
            rows = read_many(piece, CLASSIC.box)
        yield forms_of(rows.block, threads, by_solution)


def _pieces(puzzles: Iterable[Any]) -> Iterator[Iterable[Any]]:
    if isinstance(puzzles, Iterator):
        while piece := list(islice(puzzles, _PIECE)):
            yield piece
    else:
        batch = as_sequence(puzzles)
        for start in range(0, len(batch), _PIECE):
            yield batch[start : start + _PIECE]
