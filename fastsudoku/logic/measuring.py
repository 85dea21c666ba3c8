"""Rates many puzzles, or finds their trial depths, on threads."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING

from fastsudoku.backends import get_backend
from fastsudoku.errors import MultipleSolutionsError, NoSolutionError
from fastsudoku.logic.scale import UNRATED
from fastsudoku.logic.solver import classic_logic
from fastsudoku.options import thread_count
from fastsudoku.threads import StopFlag

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Block
    from fastsudoku.block import PuzzleBlock
    from fastsudoku.geometry import Geometry
    from fastsudoku.puzzle import Puzzle

_LARGEST_SLICE = 1024


def solve_block(
    geometry: Geometry, block: Block, stop: StopFlag | None, timeout: float = inf
) -> tuple[bytearray, bytearray]:
    """Returns each puzzle's status, and its solution if it has exactly one."""
    solutions, status = bytearray(len(block)), bytearray(len(block) // geometry.cell_count)
    solve = get_backend("cython").solve_block
    solve(geometry, block, memoryview(solutions), memoryview(status), "only", timeout, stop)
    return status, solutions


def measure_many(
    rows: PuzzleBlock,
    refusal: Callable[[Geometry], Exception | None],
    threads: int | None,
    *,
    of_block: Callable[[Geometry, Block, StopFlag], bytearray],
    of_puzzle: Callable[[Puzzle, StopFlag], int],
) -> NDArray[np.uint8]:
    """Measures each puzzle as one byte, which is UNRATED if it has no unique solution or is refused.

    `refusal` gives the error for a geometry that cannot be measured. That error is raised only if it applies
    to every puzzle. `of_block` measures a run of puzzles of one geometry, and `of_puzzle` any other puzzle.
    """
    import numpy as np

    classic_logic()  # a missing extension is an error even with nothing to measure
    workers, error = thread_count(threads), refusal(rows.geometry)
    if error and all(map(refusal, rows.geometries())):
        raise error
    measures = np.full(rows.count, UNRATED, np.uint8)

    def on_rows(start: int, end: int, stop: StopFlag) -> None:
        if not error:
            measures[start:end] = of_block(rows.geometry, rows.part(start, end), stop)

    def on_puzzle(index: int, puzzle: Puzzle, stop: StopFlag) -> None:
        if not refusal(puzzle.geometry):
            with suppress(NoSolutionError, MultipleSolutionsError):
                measures[index] = of_puzzle(puzzle, stop)

    rows.for_each(on_rows, on_puzzle, workers, most=_LARGEST_SLICE)
    return measures
