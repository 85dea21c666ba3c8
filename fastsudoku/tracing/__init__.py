"""Runs a textbook search, and reports each thing that it does as an event."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from fastsudoku.backends import get_backend
from fastsudoku.notation.values import read_value
from fastsudoku.options import one_of, timeout_seconds, whole_number
from fastsudoku.puzzle import Puzzle
from fastsudoku.solving.outcomes import failure
from fastsudoku.status import Status
from fastsudoku.tracing import textbook
from fastsudoku.tracing.textbook import Board, Search

if TYPE_CHECKING:
    from fastsudoku.notation import Notation
    from fastsudoku.notation.kinds import PuzzleLike, Restore
    from fastsudoku.rules.parsing import RulesLike

METHODS = ("backtrack", "propagate", "bfs", "iddfs")
MAX_FRONTIER = 100_000


class Event(NamedTuple):
    """One thing that a traced search did. A field that its kind does not use is None.

    Attributes:
        kind: "place" writes a digit, and "undo" takes it back. "visit" takes a grid from the queue of
            breadth-first search. "deepen" restarts iterative deepening. "solved" is the last event.
        row: For "place" and "undo", the cell's row, counted from 0.
        column: For "place" and "undo", the cell's column, counted from 0.
        digit: For "place" and "undo", the digit.
        grid: For "visit" and "solved", the grid, as the same kind of value as the puzzle.

    Example:
        >>> import fastsudoku
        >>> event = next(fastsudoku.trace("1..4.4.22.4....."))
        >>> event
        Event(kind='place', row=0, column=1, digit=2, grid=None)
        >>> print(event)
        place 2 at r1c2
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
    """Words an event, writing its digit with the puzzle's own symbol."""
    if event.digit is None:
        return str(event)
    return str(event).replace(f" {event.digit} ", f" {notation.texts[event.digit]} ")


def trace(
    puzzle: PuzzleLike,
    method: Literal["backtrack", "propagate", "bfs", "iddfs"] = "backtrack",
    *,
    max_frontier: int = MAX_FRONTIER,
    timeout: float | None = None,
    rules: RulesLike = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> Iterator[Event]:
    """Solves a puzzle by a slow textbook search, and reports each move as it is made.

    Args:
        puzzle: A puzzle in any form that `solve` takes, except pencilmarks.
        method: "backtrack" fills the cells in reading order. "propagate" takes the cell with the fewest
            candidates. "bfs" is breadth-first search, and "iddfs" is iterative deepening.
        max_frontier: The most grids that "bfs" may hold in its queue.
        timeout: The most seconds to search for, not counting your own time between events. None sets no
            limit.
        rules: Rules to add to the puzzle's own, as in `solve`.
        box: The `(rows, columns)` of a box, as in `solve`.
        symbols: The characters that stand for the digits, as in `solve`.

    Returns:
        A lazy iterator with an `Event` for each step. The last is "solved".

    Raises:
        MalformedPuzzleError: If the puzzle cannot be read.
        OptionError: If the method is unknown.
        NoSolutionError: At once if the givens break a rule, or else when the search runs out of moves.
        FrontierLimitError: If "bfs" needs to queue more than `max_frontier` grids.
        SolveTimeoutError: If the time runs out.

    Example:
        >>> import fastsudoku
        >>> *moves, last = fastsudoku.trace("1..4.4.22.4.....", "propagate")
        >>> print(moves[0])
        place 3 at r1c3
        >>> last.kind, last.grid == fastsudoku.solve("1..4.4.22.4.....")
        ('solved', True)
    """
    one_of("method", method, METHODS)
    max_frontier = whole_number("max_frontier", max_frontier, 1)
    grid, restore = read_value(puzzle, box, symbols, pencilmarks=False, variants=True, rules=rules)
    return trace_puzzle(grid, method, max_frontier, restore, timeout_seconds(timeout))


def trace_puzzle(
    puzzle: Puzzle, method: str, max_frontier: int, restore: Restore | None = None, timeout: float = inf
) -> Iterator[Event]:
    """Traces a `Puzzle`. `restore` converts the events' grids, which are lines by default."""
    started, board = monotonic(), Board(puzzle)
    if any(given and given not in board.candidates(cell) for cell, given in enumerate(puzzle.cells)):
        raise failure(Status.UNSOLVABLE, puzzle.geometry, puzzle.cells, None)
    if method == "backtrack":
        search = textbook.backtrack(board)
    elif method == "propagate":
        search = textbook.propagate(board, in_order=_must_find_smallest(puzzle, timeout))
    elif method == "bfs":
        search = textbook.breadth_first(board, max_frontier)
    else:
        search = textbook.iterative_deepening(board)
    events = _events(puzzle, board, search, restore or puzzle.notation.write_line)
    return events if timeout == inf else _timed(events, puzzle, timeout, monotonic() - started)


def _timed(events: Iterator[Event], puzzle: Puzzle, timeout: float, spent: float) -> Iterator[Event]:
    """Passes the events on, until the time spent in making them reaches the timeout."""
    resumed = monotonic()
    for event in events:
        spent += monotonic() - resumed
        if spent >= timeout:
            raise failure(Status.TIMEOUT, puzzle.geometry, puzzle.cells, timeout)
        yield event
        resumed = monotonic()


def _must_find_smallest(puzzle: Puzzle, timeout: float) -> bool:
    """Returns whether the puzzle has several solutions, and is a size at which `solve` gives the smallest."""
    return (
        puzzle.geometry.side <= 9
        and get_backend().find(puzzle.geometry, puzzle.allowed(), 2, 0, timeout, None)[0] > 1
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
