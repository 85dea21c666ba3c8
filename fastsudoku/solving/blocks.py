"""Solves and counts a `PuzzleBlock`, for `solve_many` and `count_many` and for the commands on files.

The caller supplies the buffers for the results, so this module needs no NumPy. `threads` and `stop` are
as for `PuzzleBlock.for_each`.
"""

from __future__ import annotations

from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.solving.outcomes import choose_pick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.backends.protocol import Backend
    from fastsudoku.block import PuzzleBlock
    from fastsudoku.threads import StopFlag


def solve_puzzles(
    engine: Backend,
    block: PuzzleBlock,
    cells: memoryview,
    status: memoryview,
    pick: str | None,
    timeout: float,
    threads: int = 1,
    stop: StopFlag | None = None,
) -> PuzzleBlock:
    """Fills `status` with a Status for each puzzle, and returns the solutions as a block over `cells`."""
    solutions, rows_pick = block.with_cells(cells), choose_pick(pick, block.geometry)

    def on_rows(start: int, end: int, stop: StopFlag) -> None:
        puzzles, found = block.part(start, end), solutions.part(start, end)
        engine.solve_block(block.geometry, puzzles, found, status[start:end], rows_pick, timeout, stop)

    def on_puzzle(index: int, puzzle: Puzzle, stop: StopFlag) -> None:
        own_pick = choose_pick(pick, puzzle.geometry)
        status[index], grid = engine.solve_one(puzzle.geometry, puzzle.allowed(), own_pick, timeout, stop)
        if grid is not None:
            solutions.others[index] = new_puzzle(puzzle.geometry, grid, puzzle.notation, None, puzzle.title)

    block.for_each(on_rows, on_puzzle, threads, stop, least=_smallest_slice(block, threads))
    return solutions


def count_puzzles(
    engine: Backend,
    block: PuzzleBlock,
    counts: memoryview,
    limit: int,
    timeout: float,
    threads: int = 1,
    stop: StopFlag | None = None,
) -> None:
    """Fills the int64 `counts` with each puzzle's number of solutions, up to `limit`."""

    def on_rows(start: int, end: int, stop: StopFlag) -> None:
        engine.count_block(block.geometry, block.part(start, end), counts[start:end], limit, timeout, stop)

    def on_puzzle(index: int, puzzle: Puzzle, stop: StopFlag) -> None:
        counts[index], _ = engine.find(puzzle.geometry, puzzle.allowed(), limit, 0, timeout, stop)

    least = _smallest_slice(block, threads) if limit <= 2 else 1
    block.for_each(on_rows, on_puzzle, threads, stop, least=least)


def _smallest_slice(block: PuzzleBlock, threads: int) -> int:
    """Returns the fewest puzzles to give a thread at once.

    The 9×9 kernel works on many puzzles side by side, so it needs long slices, unless a thread would be idle.
    """
    return max(1, min(128, block.count // threads)) if block.geometry.side <= 9 else 1
