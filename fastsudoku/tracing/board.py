"""The grid that a textbook search writes on."""

from __future__ import annotations

from typing import TypeAlias

from fastsudoku.puzzle import Puzzle
from fastsudoku.solving.partial_grids import Check, checks_of, peers_of

Move: TypeAlias = tuple[str, int | None, int | None]  # the kind of event, the cell and the digit


class Board:
    """A puzzle's cells as a search fills them, with 0 for a blank."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.cells = bytearray(puzzle.cells)
        self.digits = range(1, puzzle.size + 1)
        self.peers = peers_of(puzzle.geometry)
        self.checks: dict[int, list[Check]] = {}  # a variant's constraints on each cell
        for check in checks_of(puzzle.geometry):
            for cell in set(check[0]):
                self.checks.setdefault(cell, []).append(check)

    def candidates(self, cell: int) -> list[int]:
        """Lists the digits that no peer holds, and that break no rule together with the filled cells."""
        taken = {self.cells[peer] for peer in self.peers[cell]}
        free = [digit for digit in self.digits if digit not in taken]
        return [digit for digit in free if self._fits_rules(cell, digit)] if cell in self.checks else free

    def _fits_rules(self, cell: int, digit: int) -> bool:
        return all(
            fits([digit if other == cell else self.cells[other] for other in cells])
            for cells, fits in self.checks[cell]
        )

    def is_full(self) -> bool:
        return 0 not in self.cells

    def place(self, cell: int, digit: int) -> Move:
        self.cells[cell] = digit
        return "place", cell, digit

    def undo(self, cell: int) -> Move:
        digit, self.cells[cell] = self.cells[cell], 0
        return "undo", cell, digit
