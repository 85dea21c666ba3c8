"""Many puzzles in one buffer: the form in which arrays, lists and files reach the engines.

This module does not import NumPy, because solving a file of lines must not pay for that import.
"""

from __future__ import annotations

from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.status import NO_GRID
from fastsudoku.threads import StopFlag, run_slices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Sequence

    from fastsudoku.backends.protocol import Block
    from fastsudoku.geometry import Geometry
    from fastsudoku.notation import Notation


class PuzzleBlock:
    """A sequence of puzzles, of which most or all share one geometry and notation.

    Attributes:
        geometry: The shared size, boxes and rules.
        cells: A row for each puzzle, a byte for each cell. A row with a byte above the side, such as a
            row of NO_GRID, holds no grid: its puzzle is malformed, or is in `others`.
        notation: The shared way to write digits.
        others: The puzzles that a row cannot hold, by index: pencilmarks, and puzzles with a geometry or
            notation of their own.
    """

    def __init__(
        self, geometry: Geometry, cells: Block, notation: Notation, others: dict[int, Puzzle] | None = None
    ) -> None:
        self.geometry = geometry
        self.cells = cells
        self.notation = notation
        self.others = others or {}

    @property
    def count(self) -> int:
        """The number of puzzles, malformed ones included."""
        return len(self.cells) // self.geometry.cell_count

    def part(self, start: int, end: int) -> memoryview:
        """Returns the rows from `start` up to `end`, without copying them."""
        size = self.geometry.cell_count
        return memoryview(self.cells)[start * size : end * size]

    def grid(self, index: int) -> Puzzle:
        """Returns one puzzle, which the caller knows is not malformed."""
        size = self.geometry.cell_count
        return self.others.get(index) or new_puzzle(
            self.geometry, bytes(self.cells[index * size : (index + 1) * size]), self.notation
        )

    def geometry_at(self, index: int) -> Geometry:
        return self.others.get(index, self).geometry

    def notation_at(self, index: int) -> Notation:
        return self.others.get(index, self).notation

    def geometries(self) -> list[Geometry]:
        """Returns each geometry once, starting with that of the rows."""
        return list(dict.fromkeys([self.geometry, *(puzzle.geometry for puzzle in self.others.values())]))

    def with_cells(self, cells: Block, others: dict[int, Puzzle] | None = None) -> PuzzleBlock:
        """Returns a block of different grids, such as solutions, in this geometry and notation."""
        return PuzzleBlock(self.geometry, cells, self.notation, others)

    def take(self, indices: Sequence[int]) -> PuzzleBlock:
        """Returns a block of the puzzles at `indices`, which may repeat."""
        size, cells, others = self.geometry.cell_count, bytes(self.cells), self.others
        taken = {new: others[old] for new, old in enumerate(indices) if old in others} if others else None
        return self.with_cells(b"".join([cells[at * size : (at + 1) * size] for at in indices]), taken)

    def repeat(self, times: int) -> PuzzleBlock:
        """Returns a block in which each puzzle stands `times` times in a row."""
        size, cells = self.geometry.cell_count, bytes(self.cells)
        others = {i * times + copy: puzzle for i, puzzle in self.others.items() for copy in range(times)}
        rows = [cells[at : at + size] * times for at in range(0, len(cells), size)]
        return self.with_cells(b"".join(rows), others)

    def without(self, indices: Collection[int]) -> PuzzleBlock:
        """Returns a copy that has no grid at `indices`."""
        size, cells = self.geometry.cell_count, bytearray(self.cells)
        for index in indices:
            cells[index * size : (index + 1) * size] = bytes([NO_GRID]) * size
        return self.with_cells(cells, {i: puzzle for i, puzzle in self.others.items() if i not in indices})

    def flatten(self) -> tuple[Block, dict[int, Puzzle]]:
        """Returns the givens of every puzzle as rows of an array, whatever their rules and notations.

        Also returns, by index, the puzzles that have no row: pencilmarks, and grids of another size.
        """
        if not self.others:
            return self.cells, {}
        size, cells, misfits = self.geometry.cell_count, bytearray(self.cells), {}
        for index, puzzle in self.others.items():
            if puzzle.marks is None and len(puzzle.cells) == size:
                cells[index * size : (index + 1) * size] = puzzle.cells
            else:
                misfits[index] = puzzle
        return cells, misfits

    def map_grids(self, change: Callable[[Geometry, Block, int], Block]) -> PuzzleBlock:
        """Returns a block of the rows that `change(geometry, rows, first_index)` makes of these.

        Pencilmarks have no rows to change, so the result has no grid in their place.
        """
        others = {
            index: new_puzzle(old.geometry, bytes(change(old.geometry, old.cells, index)), old.notation)
            for index, old in self.others.items()
            if old.marks is None
        }
        return self.with_cells(change(self.geometry, self.cells, 0), others)

    def for_each(
        self,
        on_rows: Callable[[int, int, StopFlag], object],
        on_puzzle: Callable[[int, Puzzle, StopFlag], object],
        threads: int = 1,
        stop: StopFlag | None = None,
        **slice_sizes: int,
    ) -> None:
        """Visits every puzzle: first the rows in bulk, and then each of `others` by itself.

        Args:
            on_rows: Called with `(start, end, stop)` for slices that cover all the rows.
            on_puzzle: Called with `(index, puzzle, stop)`, to overwrite the result for that empty row.
            threads: How many threads share the work.
            stop: The flag of a caller that is itself a worker thread. The work then stays on that thread.
            slice_sizes: `least` and `most`, as for `run_slices`.
        """
        others = list(self.others.items())

        def on_others(start: int, end: int, stop: StopFlag) -> None:
            for index, puzzle in others[start:end]:
                on_puzzle(index, puzzle, stop)

        if stop is not None:
            on_rows(0, self.count, stop)
            on_others(0, len(others), stop)
            return
        run_slices(self.count, threads, on_rows, **slice_sizes)
        if others:
            run_slices(len(others), threads, on_others)
