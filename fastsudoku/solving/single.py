"""One puzzle a call: every input kind, option and back end. `fastest` has short cuts to it."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic

from fastsudoku.backends import get_backend
from fastsudoku.notation.values import read_value
from fastsudoku.options import thread_count, timeout_seconds
from fastsudoku.solving.answers import accepts
from fastsudoku.solving.outcomes import REQUIRED, choose_pick, count_limit, failure
from fastsudoku.status import COUNT_TIMEOUT, Status

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, overload

    from typing_extensions import Unpack

    from fastsudoku.backends.protocol import Backend, Pick
    from fastsudoku.notation.kinds import Box, Kind, LineLike, PuzzleLike, ShapeKeywords
    from fastsudoku.options import BackendName
    from fastsudoku.puzzle import Puzzle
    from fastsudoku.rules.parsing import RulesLike

    class _Keywords(ShapeKeywords, total=False):
        rules: RulesLike
        backend: BackendName | None
        timeout: float | None


# `solutions` sorts a branch of the search that has fewer solutions than this, and splits a larger one.
_SORTED_AT_ONCE = 64


if TYPE_CHECKING:

    @overload
    def solve(puzzle: LineLike, *, pick: Pick | None = ..., **keywords: Unpack[_Keywords]) -> str: ...
    @overload
    def solve(puzzle: Kind, *, pick: Pick | None = ..., **keywords: Unpack[_Keywords]) -> Kind: ...
    @overload
    def solve(puzzle: PuzzleLike, *, pick: Pick | None = ..., **keywords: Unpack[_Keywords]) -> Any: ...


def solve(
    puzzle: PuzzleLike,
    *,
    pick: Pick | None = None,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> Any:
    """The solution, as the kind that went in: text, a list or an array. A Puzzle gives a line.

    `pick` is "smallest" (first in reading order; the default up to 9×9), "only", or "any" (fastest).
    `rules` adds rules to the puzzle's own: names, as in "diagonal,anti-knight", rules, or their dicts.
    Raises MalformedPuzzleError, NoSolutionError, MultipleSolutionsError or SolveTimeoutError.
    """
    engine, seconds = get_backend(backend), timeout_seconds(timeout)
    read, restore = read_value(puzzle, box, symbols, variants=True, rules=rules)
    status, grid = engine.solve_one(
        read.geometry, read.allowed(), choose_pick(pick, read.geometry), seconds, None
    )
    if grid is None:
        raise failure(status, read.geometry, read.cells, seconds)
    return restore(grid)


if TYPE_CHECKING:

    @overload
    def count_solutions(puzzle: PuzzleLike, limit: int, **keywords: Unpack[_Keywords]) -> int: ...
    @overload
    def count_solutions(puzzle: PuzzleLike, limit: None, **keywords: Unpack[_Keywords]) -> int: ...


def count_solutions(
    puzzle: PuzzleLike,
    limit: int | None = REQUIRED,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
    threads: int | None = 1,
) -> int:
    """The number of solutions, counted up to `limit`. None counts them all.

    A long count is shared among `threads`, or with None among every CPU.
    """
    engine, most, seconds = get_backend(backend), count_limit(limit), timeout_seconds(timeout)
    read, _ = read_value(puzzle, box, symbols, variants=True, rules=rules)
    if (workers := thread_count(threads)) == 1:
        count, _ = engine.find(read.geometry, read.allowed(), most, 0, seconds, None)
    else:
        from fastsudoku.solving.counting import count_on_threads

        count = count_on_threads(engine, read.geometry, read.allowed(), most, seconds, workers)
    if count == COUNT_TIMEOUT:
        raise failure(Status.TIMEOUT, read.geometry, read.cells, seconds)
    return count


def is_unique(
    puzzle: PuzzleLike,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> bool:
    """Whether the puzzle has exactly one solution."""
    return (
        count_solutions(puzzle, 2, rules=rules, box=box, symbols=symbols, backend=backend, timeout=timeout)
        == 1
    )


if TYPE_CHECKING:

    @overload
    def solutions(puzzle: LineLike, **keywords: Unpack[_Keywords]) -> Iterator[str]: ...
    @overload
    def solutions(puzzle: Kind, **keywords: Unpack[_Keywords]) -> Iterator[Kind]: ...
    @overload
    def solutions(puzzle: PuzzleLike, **keywords: Unpack[_Keywords]) -> Iterator[Any]: ...


def solutions(
    puzzle: PuzzleLike,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> Iterator[Any]:
    """Every solution, lazily and in ascending order. `timeout` counts only the time spent searching."""
    engine, seconds = get_backend(backend), timeout_seconds(timeout)
    read, restore = read_value(puzzle, box, symbols, variants=True, rules=rules)
    return map(restore, _ascending(engine, read, seconds))


def _ascending(engine: Backend, puzzle: Puzzle, timeout: float) -> Iterator[bytes]:
    branches = [list(puzzle.allowed())]
    time_left = timeout
    while branches:
        marks = branches.pop()
        started = monotonic()
        count, grids = engine.find(puzzle.geometry, marks, _SORTED_AT_ONCE, _SORTED_AT_ONCE, time_left, None)
        time_left -= monotonic() - started
        if count == COUNT_TIMEOUT or time_left <= 0:
            raise failure(Status.TIMEOUT, puzzle.geometry, puzzle.cells, timeout)
        if count < _SORTED_AT_ONCE:
            yield from sorted(grids)
            continue
        cell = next(cell for cell, mark in enumerate(marks) if mark & (mark - 1))
        free = marks[cell]
        for peer in puzzle.geometry.peers[cell]:
            if marks[peer].bit_count() == 1:
                free &= ~marks[peer]
        digits = [1 << shift for shift in reversed(range(puzzle.geometry.side)) if free >> shift & 1]
        branches += [[*marks[:cell], digit, *marks[cell + 1 :]] for digit in digits]


def verify(
    puzzle: PuzzleLike,
    answer: PuzzleLike,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
) -> bool:
    """Whether `answer` obeys the rules and the givens. An answer that is not a grid at all is wrong."""
    read, _ = read_value(puzzle, box, symbols, variants=True, rules=rules)
    return accepts(read, answer, symbols)
