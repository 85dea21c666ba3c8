"""Canonical forms."""

from __future__ import annotations

from fastsudoku._native import require
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.notation.values import read_grid, read_value
from fastsudoku.options import thread_count
from fastsudoku.status import NO_GRID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, overload

    from fastsudoku.backends.protocol import Block
    from fastsudoku.notation.kinds import Kind, LineLike, PuzzleLike

PURPOSE = "finding canonical forms"


if TYPE_CHECKING:

    @overload
    def canonical(puzzle: LineLike) -> str: ...
    @overload
    def canonical(puzzle: Kind) -> Kind: ...
    @overload
    def canonical(puzzle: PuzzleLike) -> Any: ...


def canonical(puzzle: PuzzleLike) -> Any:
    """The minlex form of a 9×9 grid: the smallest equivalent one in reading order, with blanks lowest.

    Two grids are equivalent exactly when their forms are equal. The grid need not have a solution.
    """
    grid, restore = read_value(puzzle, pencilmarks=False)
    check_classic(grid.geometry)
    require("symmetry", PURPOSE)
    from fastsudoku._native.symmetry import minlex_block

    form = bytearray(CLASSIC.cell_count)
    minlex_block(grid.cells, form)
    return restore(bytes(form))


def canonical_many(puzzles: Iterable[Any], *, threads: int | None = None) -> Any:
    """`canonical` of each. A malformed puzzle gives a row of 255, or in a list None."""
    from fastsudoku.notation.batches import read_many

    threads, rows = thread_count(threads), read_many(puzzles)
    check_classic(rows.geometry)  # a stray grid of another size is only a malformed row
    require("symmetry", PURPOSE)
    return rows.restore(rows.with_cells(forms_of(CLASSIC, rows.cells, threads)))


def automorphisms(grid: PuzzleLike) -> int:
    """How many of the 3,359,232 ways to move a 9×9 grid's cells do no more than relabel its digits.

    Leaving them in place is one, and nearly every grid has no other. The grid may have blanks.
    """
    puzzle = read_grid(grid)
    check_classic(puzzle.geometry)
    require("symmetry", PURPOSE)
    from fastsudoku._native.symmetry import count_automorphisms

    return count_automorphisms(puzzle.cells)


def check_classic(geometry: Geometry, place: str = "") -> None:
    if geometry is not CLASSIC:
        raise MalformedPuzzleError(
            f"{place}canonical forms are for 9×9 grids only, not {geometry.side}×{geometry.side}"
        )


def forms_of(geometry: Geometry, block: Block, threads: int, by_solution: bool = False) -> memoryview:
    import numpy as np

    from fastsudoku.threads import run_slices

    size = geometry.cell_count
    cells, forms = memoryview(block), np.empty(len(block), np.uint8).data

    def work(start: int, end: int, stop: bytearray) -> None:
        span = slice(start * size, end * size)
        compared_forms(geometry, cells[span], by_solution, stop, forms[span])

    run_slices(len(block) // size, threads, work, least=64)
    return forms


def is_by_solution(by: str) -> bool:
    if by not in ("puzzle", "solution"):
        raise OptionError(f"by must be 'puzzle' or 'solution', not {by!r}")
    return by == "solution"


def compared_forms(
    geometry: Geometry, block: Block, by_solution: bool, stop: bytearray, forms: memoryview | None = None
) -> memoryview:
    """The form of each puzzle, or of its solution if it has just one. At other sizes, the grid itself.

    Of several solutions none would do, since a symmetry changes which is the smallest.
    """
    if by_solution:
        from fastsudoku.backends import get_backend

        size = geometry.cell_count
        solutions, status = memoryview(bytearray(len(block))), memoryview(bytearray(len(block) // size))
        get_backend().solve_block(geometry, block, solutions, status, "only", float("inf"), stop)
        for start in range(0, len(block), size):
            if solutions[start] == NO_GRID:
                solutions[start : start + size] = block[start : start + size]
        block = solutions
    forms = memoryview(bytearray(len(block))) if forms is None else forms
    if geometry is CLASSIC:
        require("symmetry", PURPOSE)
        from fastsudoku._native.symmetry import minlex_block

        minlex_block(block, forms, stop)
    else:
        forms[:] = block
    return forms
