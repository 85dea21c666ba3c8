"""The one type of puzzle."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fastsudoku.geometry import Geometry
    from fastsudoku.notation import Notation


class Puzzle:
    """A grid's givens, and the rules that its solution obeys."""

    __slots__ = ("cells", "geometry", "marks", "notation")

    geometry: Geometry
    cells: bytes  # the givens, a byte a cell, 0 for a blank
    notation: Notation  # how its digits are written
    marks: tuple[int, ...] | None  # only for pencilmarks, whose `cells` are the singles

    def allowed(self) -> Sequence[int]:
        """The digits that each cell may hold, as bit masks."""
        if self.marks is not None:
            return self.marks
        every_digit = (1 << self.geometry.side) - 1
        return [1 << (digit - 1) if digit else every_digit for digit in self.cells]

    def write_line(self) -> str:
        if self.marks is None:
            return self.notation.write_line(self.cells)
        return "".join(str(bit + 1) if mark >> bit & 1 else "." for mark in self.marks for bit in range(9))


def new_puzzle(
    geometry: Geometry, cells: bytes, notation: Notation, marks: tuple[int, ...] | None = None
) -> Puzzle:
    """A puzzle from parts that are checked already."""
    puzzle = object.__new__(Puzzle)
    puzzle.geometry, puzzle.cells, puzzle.notation, puzzle.marks = geometry, cells, notation, marks
    return puzzle
