"""How hard a puzzle is: the score of the hardest step that it needs."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.logic.classic.techniques import technique_name
from fastsudoku.logic.measuring import measure_many, solve_block
from fastsudoku.logic.scale import UNRATED, level_of
from fastsudoku.logic.solver import (
    NO_LIMITS,
    Limits,
    classic_logic,
    limits_of,
    read_for,
    refusal,
    solver_for,
    variant_logic,
)
from fastsudoku.logic.variants.techniques import VariantTechnique, variant_technique_name
from fastsudoku.status import Status
from fastsudoku.threads import StopFlag

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Block
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.rules.parsing import RulesLike


@dataclass(frozen=True, init=False)
class Rating:
    """A puzzle's difficulty on the scale of Sudoku Explainer 1.2.1, or beyond classic 9×9 on our own.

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

    def to_dict(self) -> dict[str, Any]:
        """Returns the JSON form."""
        return asdict(self) | {"pearl": self.pearl, "diamond": self.diamond}

    def __str__(self) -> str:
        if not self.is_lower_bound:
            return f"{self.score} ({self.level}: {self.technique or 'already full'})"
        return f"at least {self.score} ({': '.join(filter(None, [self.level, self.technique]))})"


class PackedRating(NamedTuple):
    """A rating as the engine gives it, a byte a field. Scores are in tenths, and any field may be UNRATED."""

    score: int
    technique: int
    is_lower_bound: int
    pearl: int
    diamond: int

    def rating(self) -> Rating:
        name_of = variant_technique_name if self.technique >= VariantTechnique.FULL_HOUSE else technique_name
        name = None if self.technique == UNRATED else name_of(self.technique, self.score)
        level, is_lower_bound = level_of(self.score), bool(self.is_lower_bound)
        return Rating(self.score / 10, level, name, is_lower_bound, self.pearl / 10, self.diamond / 10)


RATING_SIZE = len(PackedRating._fields)
_RATED = (Status.UNIQUE, Status.TIMEOUT)  # see solver_for


@lru_cache(maxsize=4096)
def _rating_of(record: bytes) -> Rating:
    """Building one takes as long as rating an easy puzzle."""
    return PackedRating(*record).rating()


def rate(
    puzzle: PuzzleLike,
    *,
    up_to: float | None = None,
    timeout: float | None = None,
    box: Box | None = None,
    symbols: str | None = None,
    rules: RulesLike = None,
) -> Rating:
    """The difficulty of a puzzle up to 16×16. Raises unless it has exactly one solution.

    The result is a lower bound if the puzzle scores more than `up_to`, or takes more than `timeout` seconds.
    """
    limits = limits_of(up_to, timeout)
    return _rating_of(solver_for(read_for("rating", puzzle, box, symbols, rules), limits=limits).finish())


def rate_block(
    geometry: Geometry, block: Block, stop: StopFlag | None, limits: Limits = NO_LIMITS
) -> tuple[bytearray, bytearray]:
    """The status and the `PackedRating` of each puzzle."""
    if geometry is CLASSIC:
        classic = classic_logic(stop, limits)
        status, solutions = solve_block(CLASSIC, block, stop)
        return status, classic.rate_all(block, solutions)
    solver = variant_logic(geometry, stop, limits)
    status, _ = solve_block(geometry, block, stop, limits.timeout)
    return status, solver.rate_all(block, bytes(kind in _RATED for kind in status))


def rate_many(
    puzzles: Iterable[Any],
    *,
    threads: int | None = None,
    up_to: float | None = None,
    timeout: float | None = None,
    box: Box | None = None,
    symbols: str | None = None,
    rules: RulesLike = None,
) -> NDArray[np.float64]:
    """The score of each puzzle, or NaN without exactly one solution.

    A score is a lower bound if it is over `up_to`, or if its puzzle took more than `timeout` seconds.
    `rules` are added to every puzzle.
    """
    import numpy as np

    from fastsudoku.notation.batches import read_many

    limits = limits_of(up_to, timeout)
    scores = measure_many(
        read_many(puzzles, box, symbols, variants=True, rules=rules),
        lambda geometry: refusal("rating", geometry),
        threads,
        of_block=lambda geometry, block, stop: rate_block(geometry, block, stop, limits)[1][::RATING_SIZE],
        of_puzzle=lambda puzzle, stop: PackedRating(*solver_for(puzzle, stop, limits).finish()).score,
    )
    return np.where(scores == UNRATED, np.nan, scores / 10)
