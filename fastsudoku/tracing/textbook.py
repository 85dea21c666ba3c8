"""Four textbook searches, written to be read, and the board that they write on.

Each search is a generator that yields its moves, and returns whether it solved the board.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator
from typing import TypeAlias

from fastsudoku.errors import FrontierLimitError
from fastsudoku.puzzle import Puzzle
from fastsudoku.solving.partial_grids import Check, checks_of, peers_of

Move: TypeAlias = tuple[str, int | None, int | None]  # the kind of event, the cell and the digit
Search: TypeAlias = Generator[Move, None, bool]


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


def first_empty(board: Board) -> int:
    return board.cells.index(0)


def fewest_candidates(board: Board) -> int:
    empty = (cell for cell, digit in enumerate(board.cells) if not digit)
    return min(empty, key=lambda cell: len(board.candidates(cell)))


def forced_or_first_empty(board: Board) -> int:
    cell = fewest_candidates(board)
    return cell if len(board.candidates(cell)) <= 1 else first_empty(board)


def backtrack(board: Board, choose: Callable[[Board], int] = first_empty) -> Search:
    """Tries each candidate of a cell in turn, and takes it back if the rest of the grid cannot be filled."""
    if board.is_full():
        return True
    cell = choose(board)
    for digit in board.candidates(cell):
        yield board.place(cell, digit)
        if (yield from backtrack(board, choose)):
            return True
        yield board.undo(cell)
    return False


def propagate(board: Board, *, in_order: bool = False) -> Search:
    """Backtracks, always taking the cell with the fewest candidates.

    That choice alone does three things. It gives up on a branch as soon as a cell has no candidate, it places
    every naked single, and only then does it guess. With `in_order`, the guesses are made in reading order
    instead, so that the smallest of several solutions is found first.
    """
    return backtrack(board, forced_or_first_empty if in_order else fewest_candidates)


def breadth_first(board: Board, max_frontier: int) -> Search:
    """Keeps a queue of every way to fill the first cells, and extends the oldest by one cell."""
    frontier = deque([bytes(board.cells)])
    while frontier:
        board.cells[:] = frontier.popleft()
        if board.is_full():
            return True
        yield "visit", None, None
        cell = first_empty(board)
        for digit in board.candidates(cell):
            if len(frontier) == max_frontier:
                raise FrontierLimitError(
                    f"breadth-first search stopped at its limit of {max_frontier:,} grids in the frontier: "
                    "use a depth-first method, or raise max_frontier"
                )
            yield board.place(cell, digit)
            frontier.append(bytes(board.cells))
    return False


def iterative_deepening(board: Board) -> Search:
    """Backtracks to a depth of one cell, then two, and so on: breadth-first order, in little memory."""
    blanks = board.cells.count(0)
    for depth in range(1, blanks + 1):
        if depth > 1:
            yield "deepen", None, None
        if not (yield from _reaches(board, depth)):
            return False
    return True


def _reaches(board: Board, depth: int) -> Search:
    """Tries every way to fill `depth` more cells, and returns whether any works. Stops at a full board."""
    if depth == 0:
        return True
    reached = False
    cell = first_empty(board)
    for digit in board.candidates(cell):
        yield board.place(cell, digit)
        reached |= yield from _reaches(board, depth - 1)
        if board.is_full():
            break
        yield board.undo(cell)
    return reached
