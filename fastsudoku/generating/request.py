"""What the caller asks of generated puzzles: checked once, and refused at once if no puzzle can meet it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import isnan
from typing import Any, NamedTuple, TypeAlias

from fastsudoku.errors import GenerationError
from fastsudoku.geometry import CLASSIC, Geometry, geometry_of_box
from fastsudoku.logic.scale import HIGHEST_SCORE, LEVELS, SCORES
from fastsudoku.options import seed_value, timeout_seconds, whole_number

Difficulty: TypeAlias = str | tuple[float, float]

MAX_GENERATED_SIDE = 16

# Where each symmetry sends a row and a column. `last` is the side less one.
SYMMETRIES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "rotational": lambda row, column, last: (last - row, last - column),
    "quarter": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "diagonal": lambda row, column, last: (column, row),
}

# The proven least numbers of clues. At any size, all digits but one must appear.
_FEWEST_CLUES = {4: 4, 6: 8, 9: 17}

# Attempts allowed for one puzzle, by side: each is some seconds of work.
_ATTEMPTS = {4: 100_000, 6: 200_000, 8: 50_000, 9: 200_000, 10: 10_000, 12: 2000, 14: 300, 15: 100, 16: 60}
_ATTEMPTS_IF_SLOW_TO_JUDGE = 20_000
_ATTEMPTS_IF_REFILLED = 5000
_MANY_CLUES = 34
_FIRST_CHAIN_SCORE = 65


class Request(NamedTuple):
    """Everything that puzzle i depends on, i apart; and the timeout."""

    geometry: Geometry
    score_range: tuple[int, int] | None  # the lowest and highest score, in tenths
    clues: int | None
    symmetry: str | None
    seed: int
    timeout: float

    @property
    def band(self) -> tuple[int, int] | None:
        return self.score_range

    @property
    def refills(self) -> bool:
        """A dig that stops at many clues is nearly always easy. It is better to dig on, and put some back."""
        return (
            self.score_range is not None
            and self.score_range[0] > LEVELS["easy"][1]
            and (self.clues or 0) >= _MANY_CLUES
        )

    @property
    def attempts(self) -> int:
        if self.refills:
            return _ATTEMPTS_IF_REFILLED
        if self.score_range is not None and (
            self.score_range[0] >= _FIRST_CHAIN_SCORE or self.score_range[1] <= LEVELS["easy"][1]
        ):
            return _ATTEMPTS_IF_SLOW_TO_JUDGE
        return _ATTEMPTS[self.geometry.side]

    def advice(self) -> str:
        """What to relax when no puzzle turns up."""
        changes = []
        if self.clues is not None:
            too_many = self.score_range is not None and self.clues > 30
            changes.append(f"ask for {'fewer' if too_many else 'more'} than {self.clues} clues")
        if self.score_range is not None:
            changes.append("widen the difficulty")
        if self.symmetry is not None:
            changes.append("drop the symmetry")
        return ", or ".join(changes)


def make_request(
    difficulty: Difficulty | None,
    clues: int | None,
    symmetry: str | None,
    box: tuple[int, int] | None,
    seed: int | None,
    timeout: float | None,
) -> Request:
    geometry = CLASSIC if box is None else geometry_of_box(box)
    size = f"{geometry.side}×{geometry.side}"
    if geometry.side > MAX_GENERATED_SIDE:
        raise GenerationError(f"generating works up to 16×16, not {size}")
    if difficulty is not None and geometry is not CLASSIC:
        raise GenerationError(f"difficulty is rated only for 9×9 puzzles, not {size}: use clues instead")
    if symmetry is not None and symmetry not in tuple(SYMMETRIES):
        raise ValueError(f"symmetry must be one of {', '.join(map(repr, SYMMETRIES))}, not {symmetry!r}")
    score_range = None if difficulty is None else _score_range_of(difficulty)
    if clues is not None:
        clues = whole_number("clues", clues, 0, geometry.size)
        _check_clues(geometry, clues, symmetry)
        _check_clues_allow_scores(geometry.size - clues, score_range)
    return Request(geometry, score_range, clues, symmetry, seed_value(seed), timeout_seconds(timeout))


@cache
def orbits_of(side: int, symmetry: str | None) -> tuple[tuple[int, ...], ...]:
    """The sets of cells that are clues, or blanks, together."""
    orbits = set()
    for cell in range(side * side):
        orbit = {cell}
        row, column = divmod(cell, side)
        for _ in range(3 if symmetry else 0):
            row, column = SYMMETRIES[symmetry or ""](row, column, side - 1)
            orbit.add(row * side + column)
        orbits.add(tuple(sorted(orbit)))
    return tuple(sorted(orbits))


def _score_range_of(difficulty: Any) -> tuple[int, int]:
    expected = f"difficulty must be one of {', '.join(map(repr, LEVELS))}, or a (low, high) range of scores"
    if isinstance(difficulty, str) and difficulty in LEVELS:
        return LEVELS[difficulty]
    try:
        low, high = difficulty
        if isinstance(difficulty, str | bytes) or isnan(low) or isnan(high):
            raise ValueError
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{expected}, not {difficulty!r}") from None
    if low > high:
        raise ValueError(f"the difficulty range {low} to {high} runs backwards")
    slack = 1e-6  # so that 0.1 * 23 means 2.3
    scores = [score for score in SCORES if low - slack <= score / 10 <= high + slack]
    if not scores:
        nearest = min(SCORES[1:], key=lambda score: abs(score / 10 - max(0, min(low, HIGHEST_SCORE))))
        raise GenerationError(f"no puzzle scores from {low} to {high}: the nearest score is {nearest / 10}")
    return scores[0], scores[-1]


def _check_clues(geometry: Geometry, clues: int, symmetry: str | None) -> None:
    side = geometry.side
    fewest = _FEWEST_CLUES.get(side, side - 1)
    if clues < fewest:
        raise GenerationError(
            f"no {side}×{side} puzzle with {clues} clues has one solution: that takes at least {fewest}"
        )
    sizes = [len(orbit) for orbit in orbits_of(side, symmetry)]
    largest, fixed_cells = max(sizes), sizes.count(1)
    if clues % largest > fixed_cells:
        below = clues - clues % largest + fixed_cells
        raise GenerationError(
            f"{symmetry} symmetry places clues {largest} at a time, so there cannot be {clues}: "
            f"ask for {below} or {clues - clues % largest + largest}"
        )


def _check_clues_allow_scores(blanks: int, score_range: tuple[int, int] | None) -> None:
    # With three blanks or fewer, one of them is always the last in its row or column.
    if score_range is None:
        return
    lowest, highest = (0, 0) if blanks == 0 else (10, 10) if blanks <= 3 else (10, HIGHEST_SCORE)
    if score_range[0] > highest or score_range[1] < lowest:
        score = f"{lowest / 10}" if lowest == highest else "at least 1.0"
        raise GenerationError(
            f"every puzzle with {81 - blanks} clues scores {score}: change clues or difficulty"
        )
