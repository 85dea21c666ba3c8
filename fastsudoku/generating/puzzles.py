"""New puzzles. Puzzle i depends only on the seed, i and the options."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypedDict, TypeVar, overload

from fastsudoku import _native
from fastsudoku.generating.order import Clues, Order, check_range, make_order
from fastsudoku.generating.patterns import PatternLike
from fastsudoku.generating.request import Difficulty
from fastsudoku.generating.symmetries import Symmetry
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.notation import default_notation
from fastsudoku.options import Seed, thread_count
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.threads import StopFlag, run_slices

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Puzzles = TypeVar("Puzzles")


@dataclass(frozen=True, eq=False)
class Generated(Generic[Puzzles]):
    """Puzzles and their solutions, as (N, cells) uint8 arrays with 0 for a blank. Variants are a list."""

    puzzles: Puzzles
    solutions: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.solutions)


if TYPE_CHECKING:

    class _Options(TypedDict, total=False):
        clues: Clues | None
        symmetry: Symmetry | None
        technique: str | None
        pattern: PatternLike | None
        box: tuple[int, int] | None
        seed: Seed | None
        timeout: float | None

    class _ManyOptions(_Options, total=False):
        start: int
        threads: int | None
        ramp: bool

    _Levels = Difficulty | Sequence[Difficulty] | None


@overload
def generate(difficulty: _Levels = None, *, variant: None = None, **options: Unpack[_Options]) -> str: ...
@overload
def generate(
    difficulty: _Levels = None, *, variant: str | Iterable[str], **options: Unpack[_Options]
) -> Puzzle: ...
def generate(
    difficulty: Difficulty | Sequence[Difficulty] | None = None,
    *,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    technique: str | None = None,
    pattern: PatternLike | None = None,
    variant: str | Iterable[str] | None = None,
    box: tuple[int, int] | None = None,
    seed: Seed | None = None,
    timeout: float | None = None,
) -> str | Puzzle:
    """A puzzle with exactly one solution: one line, or with `variant` a Puzzle.

    `difficulty` is "easy", "medium", "hard", "expert", a score, or an inclusive (low, high) range of scores.
    `clues` is a count or such a range; without it, every clue is needed for uniqueness or the difficulty.
    `technique` is to be the hardest step. `pattern` draws the clues' cells, with x for a clue and . for none.
    `seed` is a whole number, or text, which is mixed with the options.
    """
    order = make_order(
        difficulty,
        clues=clues,
        symmetry=symmetry,
        technique=technique,
        pattern=pattern,
        variant=variant,
        box=box,
        seed=seed,
        timeout=timeout,
    )
    cells, solution = bytearray(order.geometry.cell_count), bytearray(order.geometry.cell_count)
    [geometry] = fill(order, 0, memoryview(cells), memoryview(solution), None)
    puzzle = as_puzzle(geometry, cells)
    return puzzle.write_line() if variant is None else puzzle


@overload
def generate_many(
    n: int, difficulty: _Levels = None, *, variant: None = None, **options: Unpack[_ManyOptions]
) -> Generated[NDArray[np.uint8]]: ...
@overload
def generate_many(
    n: int, difficulty: _Levels = None, *, variant: str | Iterable[str], **options: Unpack[_ManyOptions]
) -> Generated[list[Puzzle]]: ...
def generate_many(
    n: int,
    difficulty: Difficulty | Sequence[Difficulty] | None = None,
    *,
    start: int = 0,
    threads: int | None = None,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    technique: str | None = None,
    pattern: PatternLike | None = None,
    variant: str | Iterable[str] | None = None,
    ramp: bool = False,
    box: tuple[int, int] | None = None,
    seed: Seed | None = None,
    timeout: float | None = None,
) -> Generated[Any]:
    """Puzzles `start` to `start + n - 1` of the series that `generate` begins.

    A list of difficulties gives them in turn. With `ramp`, they come one after the other instead, and the
    clues of easy puzzles, or of a range of `clues`, fall evenly from the first puzzle to the last.
    """
    import numpy as np

    (start, n), workers = check_range(start, n), thread_count(threads)
    order = make_order(
        difficulty,
        clues=clues,
        symmetry=symmetry,
        technique=technique,
        pattern=pattern,
        variant=variant,
        box=box,
        ramp=start + n if ramp else 0,
        seed=seed,
        timeout=timeout,
    )
    _native.require("digging", "generating")
    puzzles, solutions = (np.empty((n, order.geometry.cell_count), np.uint8) for _ in range(2))
    variants: list[Puzzle | None] = [None] * (0 if variant is None else n)

    def fill_slice(first: int, end: int, stop: StopFlag) -> None:
        blocks = puzzles[first:end].ravel().data, solutions[first:end].ravel().data
        geometries = fill(order, start + first, *blocks, stop)
        if variant is not None:
            variants[first:end] = map(as_puzzle, geometries, puzzles[first:end])

    # A 9×9 slice should fill the kernel's lanes, unless that leaves a thread idle.
    least = max(1, min(256, n // workers)) if order.geometry is CLASSIC and variant is None else 1
    run_slices(n, workers, fill_slice, least=least)
    return Generated(puzzles if variant is None else variants, solutions)


def as_puzzle(geometry: Geometry, cells: Any) -> Puzzle:
    return new_puzzle(geometry, bytes(cells), default_notation(geometry))


def fill(
    order: Order, start: int, puzzles: memoryview, solutions: memoryview, stop: StopFlag | None
) -> list[Geometry]:
    """`series.fill_blocks`, which cannot be imported without the compiled core."""
    _native.require("digging", "generating")
    from fastsudoku.generating.series import fill_blocks

    return fill_blocks(order, start, puzzles, solutions, stop)
