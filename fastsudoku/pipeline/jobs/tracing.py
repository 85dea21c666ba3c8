"""The job of `trace`, when it writes a table."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fastsudoku.errors import FrontierLimitError, NoSolutionError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.results import Result, Values
from fastsudoku.pipeline.job import Job
from fastsudoku.pipeline.jobs.states import State, state_columns
from fastsudoku.puzzle import Puzzle
from fastsudoku.tracing import Event, sentence_of, trace_puzzle
from fastsudoku.tracing.board import Board

NO_PENCILMARKS = "pencilmarks cannot be traced"
_ROWS_AT_ONCE = 512


class _Row(NamedTuple):
    record: int
    step: int | None = None
    kind: str | None = None
    cell: str | None = None
    digit: int | None = None
    explanation: str | None = None
    state: State | None = None


class TraceJob(Job):
    """A row for each event. One puzzle may have millions, so they are made as they are written."""

    rows_per_record = 100
    largest_slice = 1 << 15

    def __init__(self, method: str, max_steps: int | None, max_frontier: int) -> None:
        self.method, self.max_steps, self.max_frontier = method, max_steps, max_frontier

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        causes: dict[int, str] = {}
        rows = (row for record in range(batch.count) for row in self._rows(batch, record, causes))
        result = Result(pieces=map(_piece, iter(lambda: list(islice(rows, _ROWS_AT_ONCE)), [])))
        result.reasons = causes  # which fills as the pieces are made
        return result

    def _rows(self, batch: FileBatch, record: int, causes: dict[int, str]) -> Iterator[_Row]:
        puzzle, row = batch.puzzle(record), None
        if puzzle and puzzle.marks:
            causes[record] = NO_PENCILMARKS
        elif puzzle:
            try:
                events = islice(trace_puzzle(puzzle, self.method, self.max_frontier, bytes), self.max_steps)
                for row in _with_states(record, puzzle, events):
                    yield row
            except (NoSolutionError, FrontierLimitError) as error:
                causes[record] = str(error).replace("max_frontier", "--max-frontier")
        if row is None:
            yield _Row(record)  # a puzzle without steps keeps its place


def _with_states(record: int, puzzle: Puzzle, events: Iterator[Event]) -> Iterator[_Row]:
    geometry, notation, board = puzzle.geometry, puzzle.notation, Board(puzzle)
    cells = board.cells
    for step, event in enumerate(events, 1):
        if event.grid is not None:
            cells[:] = event.grid
            event = event._replace(grid=notation.write_line(cells))
        cell, placed = None, 0
        if event.row is not None and event.column is not None and event.digit is not None:
            cell, placed = event.row * geometry.side + event.column, event.digit * (event.kind == "place")
            cells[cell] = event.digit - placed  # breadth-first tries the next digit without an undo
        state = notation.write_line(cells), _candidates(board), notation
        name = None if cell is None else geometry.cell_name(cell)
        yield _Row(record, step, event.kind, name, event.digit, sentence_of(event, notation), state)
        if cell is not None:
            cells[cell] = placed


def _candidates(board: Board) -> list[int]:
    """A filled cell's digit, and for a blank those that the search would try."""
    cells = enumerate(board.cells)
    return [sum(1 << digit - 1 for digit in ([held] if held else board.candidates(at))) for at, held in cells]


def _piece(rows: list[_Row]) -> Result:
    kinds = {"step": int, "kind": str, "cell": str, "digit": int, "explanation": str}
    columns = [Values(name, [getattr(row, name) for row in rows], kind) for name, kind in kinds.items()]
    return Result([*columns, *state_columns([row.state for row in rows])], rows=[row.record for row in rows])
