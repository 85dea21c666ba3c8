"""Solves a puzzle with only some of its clues, for the functions that ask which clues matter."""

from __future__ import annotations

from collections.abc import Collection
from time import monotonic

from fastsudoku.backends.protocol import Backend, raise_if_stopped
from fastsudoku.geometry import Geometry, geometry_of_box
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.rules.variant import Variant
from fastsudoku.solving.outcomes import failure
from fastsudoku.status import COUNT_TIMEOUT, Status


class Clues:
    """A puzzle's clues, and one time limit for all the searches among them.

    A clue is a number. A given, or a cell's pencilmarks, has the index of its cell. The rules follow the
    last cell, in their order.
    """

    def __init__(self, puzzle: Puzzle, engine: Backend, seconds: float, stop: bytearray | None) -> None:
        self.puzzle, self.engine, self.seconds, self.stop = puzzle, engine, seconds, stop
        self.end = monotonic() + self.seconds
        self.marks, self.every_digit = puzzle.allowed(), (1 << puzzle.size) - 1
        self.cells = [cell for cell, mark in enumerate(self.marks) if mark != self.every_digit]
        self.rules = dict(enumerate(puzzle.rules, len(self.marks)))
        self._compiled = list(self.rules), puzzle.geometry

    def geometry(self, clues: Collection[int]) -> Geometry:
        """Returns the geometry with only the rules among `clues`. The latest is kept, with its plan."""
        numbers, whole = [number for number in self.rules if number in clues], self.puzzle.geometry
        if numbers != self._compiled[0]:
            rules, box, labels = [self.rules[number] for number in numbers], whole.box, whole.labels
            is_variant = rules or labels or 1 in box
            self._compiled = numbers, Variant(box, rules, labels) if is_variant else geometry_of_box(box)
        return self._compiled[1]

    def candidates(self, clues: Collection[int]) -> list[int]:
        return [mark if cell in clues else self.every_digit for cell, mark in enumerate(self.marks)]

    def solutions(self, geometry: Geometry, candidates: list[int], limit: int) -> list[bytes]:
        """Returns up to `limit` solutions, and raises SolveTimeoutError once the time is up."""
        raise_if_stopped(self.stop)
        if (left := self.end - monotonic()) > 0:
            count, grids = self.engine.find(geometry, candidates, limit, limit, left, self.stop)
            if count != COUNT_TIMEOUT:
                return grids
        raise failure(Status.TIMEOUT, geometry, b"", self.seconds)

    def as_puzzle(self, clues: Collection[int]) -> Puzzle:
        """Returns the puzzle with only these clues. A link's prose and solution would no longer fit it."""
        whole = self.puzzle
        givens = bytes(digit if cell in clues else 0 for cell, digit in enumerate(whole.cells))
        marks = None if whole.marks is None else tuple(self.candidates(clues))
        return new_puzzle(self.geometry(clues), givens, whole.notation, marks, whole.title)
