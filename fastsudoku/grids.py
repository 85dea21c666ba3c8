"""Former names of what is now in `notation.values`, kept until their callers have moved."""

from __future__ import annotations

from types import SimpleNamespace

from fastsudoku import puzzle
from fastsudoku.notation.values import check_shape_options as check_shape_options
from fastsudoku.notation.values import read_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fastsudoku.notation.kinds import PuzzleLike as PuzzleLike


class Puzzle(puzzle.Puzzle if TYPE_CHECKING else object):  # type: ignore[misc]
    cells: bytes
    allowed = puzzle.Puzzle.allowed

    def __init__(self, geometry: Any, cells: bytes, restore: Any, marks: Any = None) -> None:
        self.geometry, self.cells, self.restore, self.marks = geometry, cells, restore, marks
        self.notation = SimpleNamespace(write_line=restore)


def marks_of(geometry: Any, cells: bytes) -> Any:
    return Puzzle(geometry, cells, bytes).allowed()


def read_puzzle(value: Any, box: Any = None, symbols: Any = None, pencilmarks: bool = True) -> Puzzle:
    read, restore = read_value(value, box, symbols, pencilmarks=pencilmarks)
    return Puzzle(read.geometry, read.cells, restore, read.marks)


def read_grid(value: Any, box: Any = None, symbols: Any = None) -> Puzzle:
    return read_puzzle(value, box, symbols, pencilmarks=False)
