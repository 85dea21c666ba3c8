"""Whether an answer solves a puzzle, by the plain check of each rule and with no search."""

from __future__ import annotations

from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.notation.values import read_value
from fastsudoku.puzzle import Puzzle


def accepts(puzzle: Puzzle, answer: object, symbols: str | None) -> bool:
    geometry = puzzle.geometry
    try:
        cells = read_answer(puzzle, answer, symbols)
    except MalformedPuzzleError:
        return False
    if geometry.is_variant or puzzle.marks is not None:
        is_allowed = (mark << 1 >> digit & 1 for mark, digit in zip(puzzle.allowed(), cells, strict=True))
        return all(is_allowed) and geometry.is_solution(cells)
    verdict = bytearray(1)
    get_backend().verify_block(geometry, puzzle.cells, cells, memoryview(verdict), None)
    return verdict[0] == 1


def read_answer(puzzle: Puzzle, answer: object, symbols: str | None) -> bytes:
    """The cells of a grid as large as the puzzle."""
    geometry, notation = puzzle.geometry, puzzle.notation
    if isinstance(answer, str) and len(answer) == geometry.cell_count and set(answer) <= set(notation.texts):
        return bytes(map(notation.digits.__getitem__, answer))  # a Puzzle may have symbols of its own
    if 1 in geometry.box:  # a prime side, which no grid shows by itself
        grid = answer if isinstance(answer, Puzzle) else Puzzle(answer, size=geometry.side, symbols=symbols)
    else:
        grid, _ = read_value(answer, geometry.box, symbols, pencilmarks=False, variants=True)
    if grid.size != geometry.side:
        raise MalformedPuzzleError("the answer is not as large as the puzzle")
    return grid.cells
