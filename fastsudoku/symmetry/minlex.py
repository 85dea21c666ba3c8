"""Canonical (minlex) forms of 9×9 grids, and counts of their automorphisms."""

from __future__ import annotations

from fastsudoku._native import require
from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.notation.values import read_grid, read_value
from fastsudoku.options import one_of, thread_count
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
    """Returns the canonical form of a 9×9 grid, which all equivalent grids share and no others do.

    This is the *minlex* form: the smallest equivalent grid in reading order, with blanks lowest.

    Args:
        puzzle: A classic 9×9 grid, full or not. It need not have a solution.

    Returns:
        The form, as the kind of value that was passed. A `Puzzle` or a dict gives one line of text.

    Raises:
        MalformedPuzzleError: The grid cannot be read, or is not a classic 9×9.
        BackendUnavailableError: The compiled extension is missing.

    Example:
        >>> import fastsudoku
        >>> puzzle = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"
        >>> fastsudoku.canonical(puzzle)
        '........1.....2.3...4.5.6.....6..7....678.....3...9.....8...5...9...7.1.12.....9.'
        >>> fastsudoku.canonical(fastsudoku.shuffle(puzzle)) == fastsudoku.canonical(puzzle)
        True
    """
    grid, restore = read_value(puzzle, pencilmarks=False)
    check_classic(grid.geometry)
    return restore(minlex(grid.cells))


def canonical_many(puzzles: Iterable[Any], *, threads: int | None = None) -> Any:
    """Returns the canonical form of each of many 9×9 grids, as `canonical` does for one.

    Args:
        puzzles: Classic 9×9 grids, as an array or any iterable.
        threads: The number of threads. The default is one for each CPU.

    Returns:
        For an array, a uint8 array of the same shape, with a row of 255 for a malformed grid. For anything
            else, a list, with None for a malformed grid.

    Raises:
        MalformedPuzzleError: The grids are not 9×9, or one is a variant.
        BackendUnavailableError: The compiled extension is missing.

    Example:
        >>> import fastsudoku
        >>> puzzle = fastsudoku.generate(seed="spring")
        >>> first, second, third = fastsudoku.canonical_many([puzzle, fastsudoku.shuffle(puzzle), "123"])
        >>> first == second, third
        (True, None)
    """
    from fastsudoku.notation.batches import read_many

    threads, rows = thread_count(threads), read_many(puzzles)
    check_classic(rows.geometry)  # one grid of another size among 9×9s only counts as malformed
    return rows.restore(rows.with_cells(forms_of(CLASSIC, rows.cells, threads)))


def automorphisms(grid: PuzzleLike) -> int:
    """Counts the symmetries that map a 9×9 grid onto itself.

    There are 3,359,232 ways to rearrange the rows and columns, with or without transposing. One of them
    counts if the result is the same grid with its digits relabelled.

    Args:
        grid: A classic 9×9 grid, full or not.

    Returns:
        The count, which includes leaving every cell in place. For nearly every grid it is 1.

    Raises:
        MalformedPuzzleError: The grid cannot be read, or is not a classic 9×9.
        BackendUnavailableError: The compiled extension is missing.

    Example:
        >>> import fastsudoku
        >>> grid = "123456789456789123789123456231564897564897231897231564312645978645978312978312645"
        >>> fastsudoku.automorphisms(grid)
        648
    """
    puzzle = read_grid(grid)
    check_classic(puzzle.geometry)
    from fastsudoku._native.symmetry import count_automorphisms

    return count_automorphisms(puzzle.cells)


def check_classic(geometry: Geometry, place: str = "") -> None:
    """Raises unless the grid is 9×9 and the compiled extension is there."""
    if geometry is not CLASSIC:
        raise MalformedPuzzleError(
            f"{place}canonical forms are for 9×9 grids only, not {geometry.side}×{geometry.side}"
        )
    require("symmetry", PURPOSE)


def minlex(cells: bytes) -> bytes:
    from fastsudoku._native.symmetry import minlex_block

    form = bytearray(len(cells))
    minlex_block(cells, form)
    return bytes(form)


def forms_of(geometry: Geometry, block: Block, threads: int, by_solution: bool = False) -> memoryview:
    """Returns `compared_forms` of the block, computed on several threads."""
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
    one_of("by", by, ("puzzle", "solution"))
    return by == "solution"


def compared_forms(
    geometry: Geometry, block: Block, by_solution: bool, stop: bytearray, forms: memoryview | None = None
) -> memoryview:
    """Returns the grids to compare in a search for duplicates: canonical forms at 9×9, or else plain grids.

    With `by_solution`, a puzzle's only solution takes its place. A puzzle with several solutions is kept as
    it is, because two equivalent puzzles need not have equivalent smallest solutions.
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
