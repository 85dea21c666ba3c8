"""Watching a textbook search, one event at a time."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from fastsudoku.backends import get_backend
from fastsudoku.errors import OptionError
from fastsudoku.notation.values import read_value
from fastsudoku.options import whole_number
from fastsudoku.puzzle import Puzzle
from fastsudoku.solving.outcomes import failure
from fastsudoku.status import Status
from fastsudoku.tracing.board import Board
from fastsudoku.tracing.textbook import (
    Search,
    backtrack,
    breadth_first,
    iterative_deepening,
    propagate,
)

if TYPE_CHECKING:
    from fastsudoku.notation import Notation
    from fastsudoku.notation.kinds import PuzzleLike, Restore
    from fastsudoku.rules.parsing import RulesLike

METHODS = ("backtrack", "propagate", "bfs", "iddfs")
MAX_FRONTIER = 100_000


class Event(NamedTuple):
    """One thing that a search did. Rows and columns count from 0.

    "place" and "undo" have a row, a column and a digit. "visit" (breadth-first turns to a queued grid) and
    "solved" have a grid. "deepen" (iterative deepening starts again) has neither.
    """

    kind: str
    row: int | None = None
    column: int | None = None
    digit: int | None = None
    grid: Any = None

    def __str__(self) -> str:
        if self.row is not None and self.column is not None:
            return f"{self.kind} {self.digit} at r{self.row + 1}c{self.column + 1}"
        return self.kind if self.grid is None else f"{self.kind} {self.grid}"


def sentence_of(event: Event, notation: Notation) -> str:
    """The event, with its digit as the puzzle writes it."""
    if event.digit is None:
        return str(event)
    return str(event).replace(f" {event.digit} ", f" {notation.texts[event.digit]} ")


def trace(
    puzzle: PuzzleLike,
    method: Literal["backtrack", "propagate", "bfs", "iddfs"] = "backtrack",
    *,
    max_frontier: int = MAX_FRONTIER,
    rules: RulesLike = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> Iterator[Event]:
    """The events of "backtrack", "propagate", "bfs" or "iddfs", lazily. The last is "solved".

    A search that runs out of moves raises NoSolutionError, and clashing givens raise it at once.
    "bfs" raises FrontierLimitError rather than queue more than `max_frontier` grids.
    """
    if method not in METHODS:
        raise OptionError(f"method must be 'backtrack', 'propagate', 'bfs' or 'iddfs', not {method!r}")
    max_frontier = whole_number("max_frontier", max_frontier, 1)
    grid, restore = read_value(puzzle, box, symbols, pencilmarks=False, variants=True, rules=rules)
    return trace_puzzle(grid, method, max_frontier, restore)


def trace_puzzle(
    puzzle: Puzzle, method: str, max_frontier: int, restore: Restore | None = None
) -> Iterator[Event]:
    """The events' grids are lines, unless `restore` makes them something else."""
    board = Board(puzzle)
    if any(given and given not in board.candidates(cell) for cell, given in enumerate(puzzle.cells)):
        raise failure(Status.UNSOLVABLE, puzzle.geometry, puzzle.cells, None)
    if method == "backtrack":
        search = backtrack(board)
    elif method == "propagate":
        search = propagate(board, in_order=_must_find_smallest(puzzle))
    elif method == "bfs":
        search = breadth_first(board, max_frontier)
    else:
        search = iterative_deepening(board)
    return _events(puzzle, board, search, restore or puzzle.notation.write_line)


def _must_find_smallest(puzzle: Puzzle) -> bool:
    """Whether `solve` has a choice of solutions and promises the smallest, as it does up to 9×9."""
    return (
        puzzle.geometry.side <= 9
        and get_backend().find(puzzle.geometry, puzzle.allowed(), 2, 0, inf, None)[0] > 1
    )


def _events(puzzle: Puzzle, board: Board, search: Search, restore: Restore) -> Iterator[Event]:
    for kind, cell, digit in search:
        if cell is not None:
            row, column = divmod(cell, puzzle.geometry.side)
            yield Event(kind, row, column, digit)
        else:
            yield Event(kind, grid=restore(bytes(board.cells)) if kind == "visit" else None)
    if not board.is_full():
        raise failure(Status.UNSOLVABLE, puzzle.geometry, puzzle.cells, None)
    yield Event("solved", grid=restore(bytes(board.cells)))
