"""How hard a puzzle is: the score of the hardest step that it needs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from fastsudoku.logic.batches import measure_many, solve_block
from fastsudoku.logic.scale import UNRATED, level_of, technique_name
from fastsudoku.logic.solver import (
    limits_of,
    new_solver,
    read_classic,
    solver_for,
)
from fastsudoku.threads import StopFlag

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Block
    from fastsudoku.notation.kinds import PuzzleLike


@dataclass(frozen=True, init=False)
class Rating:
    """A puzzle's difficulty on the scale of Sudoku Explainer 1.2.1.

    `pearl` and `diamond` are not among the four fields, so they play no part in comparing or unpacking.
    """

    score: float
    level: str  # "easy", "medium", "hard" or "expert"
    technique: str | None  # the hardest one needed; None for a full grid, or if rating stopped short of it
    is_lower_bound: bool  # rating stopped early, so the true scores are at least these

    def __init__(
        self,
        score: float,
        level: str,
        technique: str | None,
        is_lower_bound: bool,
        pearl: float | None = None,
        diamond: float | None = None,
    ) -> None:
        vars(self).update(score=score, level=level, technique=technique, is_lower_bound=is_lower_bound)
        vars(self).update(pearl=pearl, diamond=diamond)

    @property
    def pearl(self) -> float | None:
        """The score of the hardest step up to and including the first placement."""
        return vars(self).get("pearl")

    @property
    def diamond(self) -> float | None:
        """The score of the first step."""
        return vars(self).get("diamond")

    def __str__(self) -> str:
        if not self.is_lower_bound:
            return f"{self.score} ({self.level}: {self.technique or 'already full'})"
        return f"at least {self.score} ({': '.join(filter(None, [self.level, self.technique]))})"


class Record(NamedTuple):
    """A rating as the engine gives it, a byte a field. Scores are in tenths, and any field may be UNRATED."""

    score: int
    technique: int
    is_lower_bound: int
    pearl: int
    diamond: int

    def rating(self) -> Rating:
        name = None if self.technique == UNRATED else technique_name(self.technique, self.score)
        level, is_lower_bound = level_of(self.score), bool(self.is_lower_bound)
        return Rating(self.score / 10, level, name, is_lower_bound, self.pearl / 10, self.diamond / 10)


RECORD_SIZE = len(Record._fields)


def rate(puzzle: PuzzleLike, *, up_to: float | None = None, timeout: float | None = None) -> Rating:
    """The difficulty of a 9×9 puzzle. Raises unless it has exactly one solution.

    The result is a lower bound if the puzzle scores more than `up_to`, or takes more than `timeout` seconds.
    """
    limits = limits_of(up_to, timeout)
    return Record(*solver_for(read_classic(puzzle, "rating"), limits=limits).finish()).rating()


def rate_block(block: Block, stop: StopFlag | None) -> tuple[bytearray, bytearray, bytearray]:
    status, solutions = solve_block(block, stop)
    records = new_solver(stop).rate_all(block, solutions)
    return status, records[::RECORD_SIZE], records[1::RECORD_SIZE]


def rating_of(score: int, technique: int) -> Rating:
    return Record(score, technique, 0, 0, 0).rating()


def rate_many(
    puzzles: Iterable[Any],
    *,
    threads: int | None = None,
    up_to: float | None = None,
    timeout: float | None = None,
) -> NDArray[np.float64]:
    """The score of each 9×9 puzzle, or NaN without exactly one solution.

    A score is a lower bound if it is over `up_to`, or if its puzzle took more than `timeout` seconds.
    """
    import numpy as np

    scores = measure_many(
        puzzles,
        "rating",
        threads,
        limits_of(up_to, timeout),
        of_block=lambda solver, block, solutions: solver.rate_all(block, solutions)[::RECORD_SIZE],
        of_loaded=lambda solver: Record(*solver.finish()).score,
    )
    return np.where(scores == UNRATED, np.nan, scores / 10)
