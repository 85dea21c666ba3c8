"""Telling which puzzles have been met before, in any disguise."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from fastsudoku._native import require
from fastsudoku.backends.protocol import Block
from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.notation.batches import as_sequence, read_many
from fastsudoku.notation.boxes import refuse_other_boxes
from fastsudoku.options import thread_count
from fastsudoku.symmetry.isomorphism import ClassSet
from fastsudoku.symmetry.minlex import PURPOSE, forms_of, is_by_solution

if TYPE_CHECKING:
    from fastsudoku.notation.kinds import Box

_PIECE = 1 << 14  # forms held at once


class Sieve:
    """Remembers exactly what `compared_forms` gave. Call `exclude` before `keep`, if at all."""

    def __init__(self) -> None:
        self.geometry, self._has_geometry = CLASSIC, False
        self._excluded_forms = 0
        self.excluded = 0  # how many `keep` refused for being among the excluded
        self.repeated = 0  # how many it refused for repeating one that it had kept

    def expect(self, geometry: Geometry, place: str = "") -> None:
        """Sets of two sizes have nothing in common, so to compare them must be a mistake."""
        if self._has_geometry and geometry is not self.geometry:
            sizes = " and ".join(f"{each.side}×{each.side}" for each in (geometry, self.geometry))
            raise MalformedPuzzleError(f"{place}sets of {sizes} grids cannot be compared")
        self.geometry, self._has_geometry = geometry, True

    @cached_property
    def _seen(self) -> Any:
        if self.geometry is not CLASSIC:
            return ClassSet(self.geometry)
        require("symmetry", PURPOSE)
        from fastsudoku._native.symmetry import GridSet

        return GridSet()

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
        size = self.geometry.cell_count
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
    box: Box | None = None,
    symbols: str | None = None,
) -> NDArray[np.bool_]:
    """Which puzzles de-duplication keeps: the first of each set of equivalent ones.

    Those equivalent to a puzzle of `against` are all dropped. A malformed puzzle, or a stray of another
    size, is equivalent to nothing, so it is kept. With `by="solution"`, puzzles whose only solutions are
    equivalent count as one.
    """
    threads, by_solution, sieve = thread_count(threads), is_by_solution(by), Sieve()

    def forms_in(batch: Iterable[Any]) -> Iterator[memoryview]:
        """Only a piece is ever copied, so a generator or a memory-mapped array can outsize the memory."""
        for number, piece in enumerate(_pieces(batch, symbols)):
            rows = read_many(piece, box, symbols, start=number * _PIECE)
            if number and rows.geometry is not sieve.geometry:  # a later piece, of strays alone
                rows = read_many(piece, sieve.geometry.box, symbols)
            sieve.expect(rows.geometry)
            if box is None:
                refuse_other_boxes(rows.geometry, [rows.cells])
            yield forms_of(rows.geometry, rows.cells, threads, by_solution)

    for forms in forms_in(() if against is None else against):
        sieve.exclude(forms)
    kept = [sieve.keep(forms) for forms in forms_in(puzzles)]
    return np.concatenate(kept) if kept else np.empty(0, np.bool_)


def _pieces(puzzles: Iterable[Any], symbols: str | None) -> Iterator[Iterable[Any]]:
    if isinstance(puzzles, Iterator):
        while piece := list(islice(puzzles, _PIECE)):
            yield piece
    else:
        batch = as_sequence(puzzles, symbols)
        for start in range(0, len(batch), _PIECE):
            yield batch[start : start + _PIECE]
