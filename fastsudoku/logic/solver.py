"""Checks a user's puzzle and keywords, and loads the puzzle into the logic engine that fits it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from math import floor, inf
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from fastsudoku import _native
from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError, OptionError, SudokuError
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.logic.scale import NO_CEILING, UNRATED
from fastsudoku.logic.variants.techniques import MAX_SIDE
from fastsudoku.notation.values import read_value
from fastsudoku.options import one_of, real_number, timeout_seconds
from fastsudoku.solving.outcomes import failure
from fastsudoku.solving.single import several_solutions
from fastsudoku.status import Status

if TYPE_CHECKING:
    from fastsudoku._native.classic_logic import ClassicLogic
    from fastsudoku._native.variant_logic import VariantLogic
    from fastsudoku.logic.steps import Step
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.puzzle import Puzzle
    from fastsudoku.rules.parsing import RulesLike


class Limits(NamedTuple):
    """When to stop work on one puzzle: before a step that scores over `ceiling`, or after `timeout`."""

    ceiling: int = NO_CEILING  # in tenths
    timeout: float = inf  # in seconds


NO_LIMITS = Limits()
TECHNIQUE_SETS = ("explainer", "all")
# A larger `up_to` is cut to this. It is over every score but under NO_CEILING, so that `rate --up-to` always
# writes its `is_lower_bound` column.
_HIGHEST_UP_TO = 25


def limits_of(up_to: float | None, timeout: float | None) -> Limits:
    """Checks a user's `up_to` and `timeout`, and converts them."""
    if up_to is None:
        return Limits(NO_CEILING, timeout_seconds(timeout))
    if not (score := real_number("up_to", up_to, "a score, such as 7.5")) >= 0:
        raise OptionError(f"up_to must be a score of 0 or more, not {up_to!r}")
    slack = 1e-4  # 2.3 as a float32 is slightly less than 2.3, and must still give 23
    ceiling = floor(10 * min(score, _HIGHEST_UP_TO) + slack)
    return Limits(ceiling, timeout_seconds(timeout))


def wants_patterns(techniques: str) -> bool:
    """Checks a user's `techniques`, and returns whether it adds the players' patterns to Explainer's."""
    one_of("techniques", techniques, TECHNIQUE_SETS)
    return techniques == "all"


def refusal(purpose: str, geometry: Geometry, classic_only: bool = False) -> MalformedPuzzleError | None:
    """Returns the error for a size that `purpose`, such as "rating", does not support. Otherwise None."""
    size = f"{geometry.side}×{geometry.side}"
    if classic_only and geometry is not CLASSIC:
        return MalformedPuzzleError(f"{purpose} works only on 9×9 puzzles, not {size}")
    if geometry.side > MAX_SIDE:
        return MalformedPuzzleError(f"{purpose} works up to {MAX_SIDE}×{MAX_SIDE}, not {size}")
    return None


def read_for(
    purpose: str,
    puzzle: PuzzleLike,
    box: Box | None = None,
    symbols: str | None = None,
    rules: RulesLike = None,
    *,
    classic_only: bool = False,
) -> Puzzle:
    """Reads a user's puzzle, and raises if `purpose` does not support its size or its rules."""
    read, _ = read_value(puzzle, box, symbols, variants=not classic_only, rules=rules)
    if error := refusal(purpose, read.geometry, classic_only):
        raise error
    return read


def timeout_error(timeout: float) -> SudokuError:
    return failure(Status.TIMEOUT, CLASSIC, b"", timeout)


def only_solution(puzzle: Puzzle, timeout: float, stop: bytearray | None = None) -> bytes | None:
    """Returns the solution, or None if the time runs out. Raises if there is none, or more than one."""
    solve = get_backend("cython").solve_one
    status, solution = solve(puzzle.geometry, puzzle.allowed(), "only", timeout, stop)
    if status == Status.MULTIPLE and stop is None:  # a batch has a stop flag, and wants only the status
        raise several_solutions(get_backend("cython"), puzzle, timeout)
    if solution is None and status != Status.TIMEOUT:
        raise failure(status, puzzle.geometry, puzzle.cells, None)
    return solution


def classic_logic(stop: bytearray | None = None, limits: Limits = NO_LIMITS) -> ClassicLogic:
    """Makes the engine for classic 9×9 puzzles, with no puzzle loaded."""
    _native.require("classic_logic", "rating and explaining")
    from fastsudoku._native.classic_logic import ClassicLogic

    return ClassicLogic(stop, *limits)


def variant_logic(
    geometry: Geometry, stop: bytearray | None = None, limits: Limits = NO_LIMITS
) -> VariantLogic:
    """Makes the engine for one geometry of any size and rules, with no puzzle loaded."""
    _native.require("variant_logic", "rating and explaining")
    from fastsudoku._native.variant_logic import VariantLogic

    return VariantLogic(geometry, stop, *limits)


class LogicSolver:
    """A position of a puzzle, loaded into the engine that fits it.

    `solution` is None if the search for it timed out. The variant techniques do not assume a unique solution,
    so they still go ahead, but the classic ones do not start. `patterns` adds the players' patterns, which
    only the classic engine has. `is_partial` is for a puzzle without a unique solution, and has the variant
    techniques take even a classic one.
    """

    engine: ClassicLogic | VariantLogic

    def __init__(
        self,
        puzzle: Puzzle,
        cells: bytes,
        candidates: Sequence[int] | None,
        solution: bytes | None,
        stop: bytearray | None = None,
        limits: Limits = NO_LIMITS,
        patterns: bool = False,
        is_partial: bool = False,
    ) -> None:
        self.puzzle, self.limits, self.is_unique = puzzle, limits, solution is not None
        self.is_partial = is_partial
        if puzzle.geometry is not CLASSIC or solution is None:
            # A ceiling of 0 allows no step, and so gives the lowest bound, which is true on either scale.
            allowed = Limits(ceiling=0) if puzzle.geometry is CLASSIC and not is_partial else limits
            self.engine = variant_logic(puzzle.geometry, stop, allowed)
            self.engine.load(cells, candidates, solution)
            return
        self.engine = classic_logic(stop, limits)
        self.engine.load(cells, candidates, solution)
        if patterns:
            self.engine.use_patterns(puzzle.marks is None or _is_unique(cells, stop))

    def finish(self) -> bytes:
        """Solves the rest of the puzzle, and returns the bytes of its `PackedRating`."""
        return self.engine.finish()

    def trial_depth(self) -> int:
        """Returns a classic puzzle's trial depth, or UNRATED if time ran out."""
        return cast("ClassicLogic", self.engine).trial_depth() if self.is_unique else UNRATED

    def steps(self) -> Iterator[Step]:
        """Takes and yields the easiest step, again and again, until the grid is full or a limit is met."""
        build = _step_builder(self.puzzle.geometry is CLASSIC and self.is_unique)
        while True:
            position, fields = self.engine.position(), self.engine.take_step()
            if fields is None:
                return
            yield build(self.puzzle, fields, *position)

    def hint(self) -> Step | None:
        """Returns the next step, or None if the grid is full. Raises SolveTimeoutError if time ran out."""
        step = next(self.steps(), None) if self.is_unique else None
        if step is None and 0 in self.engine.position()[0]:
            raise timeout_error(self.limits.timeout)
        return step


def solver_for(
    puzzle: Puzzle, stop: bytearray | None = None, limits: Limits = NO_LIMITS, patterns: bool = False
) -> LogicSolver:
    """Makes a solver at the start of a puzzle. Raises if the puzzle has no solution, or more than one."""
    solution = only_solution(puzzle, limits.timeout, stop)
    return LogicSolver(puzzle, puzzle.cells, puzzle.marks, solution, stop, limits, patterns)


@cache
def _step_builder(is_classic: bool) -> Callable[[Puzzle, dict[str, Any], bytes, tuple[int, ...]], Step]:
    """Imports the function that turns an engine's result into a `Step`. Rating alone never needs it."""
    if is_classic:
        from fastsudoku.logic.classic.steps import classic_step

        return classic_step
    from fastsudoku.logic.variants.steps import variant_step

    return variant_step


def _is_unique(cells: bytes, stop: bytearray | None) -> bool:
    """Returns whether the placed digits of a classic grid have one solution, whatever its candidates."""
    _, solution = get_backend("cython").solve_one(CLASSIC, CLASSIC.marks_of(cells), "only", inf, stop)
    return solution is not None
