"""Rates puzzles. A puzzle's score is that of the hardest step that it needs."""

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
    """A puzzle's difficulty, as `rate` gives it.

    A classic 9×9 puzzle is on the scale of Sudoku Explainer 1.2.1. Other sizes and variants have a shorter
    scale of their own. Ratings are equal if their first four attributes are equal.

    Attributes:
        score: The score of the hardest step, such as 4.2. A full grid scores 0.0.
        level: "easy", "medium", "hard" or "expert".
        technique: The name of the hardest technique. None for a full grid, or if rating stopped before it
            found the next step.
        is_lower_bound: True if rating stopped early or had to guess, so the true scores may be higher.
        pearl: The score of the hardest step up to and including the first placement.
        diamond: The score of the first step.

    Example:
        >>> import fastsudoku
        >>> puzzle = ".8..54..7...........28...4.6.9..75.4.4.9....3.....569..34..92..9.8........5......"
        >>> rating = fastsudoku.rate(puzzle)
        >>> print(rating)
        4.2 (hard: XY-wing)
        >>> rating.level, rating.pearl
        ('hard', 1.2)
    """

    score: float
    level: str
    technique: str | None
    is_lower_bound: bool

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

    # These two are not fields, so that `==`, `repr` and `dataclasses.astuple` keep to the four above.
    @property
    def pearl(self) -> float | None:
        """The score of the hardest step up to and including the first placement."""
        return vars(self).get("pearl")

    @property
    def diamond(self) -> float | None:
        """The score of the first step."""
        return vars(self).get("diamond")

    def to_dict(self) -> dict[str, Any]:
        """Converts the rating to a dict for JSON.

        Returns:
            The six attributes, by name.

        Example:
            >>> import fastsudoku
            >>> puzzle = ".8..54..7...........28...4.6.9..75.4.4.9....3.....569..34..92..9.8........5......"
            >>> form = fastsudoku.rate(puzzle).to_dict()
            >>> form["score"], form["technique"], form["diamond"]
            (4.2, 'XY-wing', 1.2)
        """
        return asdict(self) | {"pearl": self.pearl, "diamond": self.diamond}

    def __str__(self) -> str:
        if not self.is_lower_bound:
            return f"{self.score} ({self.level}: {self.technique or 'already full'})"
        return f"at least {self.score} ({': '.join(filter(None, [self.level, self.technique]))})"


class PackedRating(NamedTuple):
    """A rating as the engines write it, one byte a field. Scores are in tenths. Any field may be UNRATED."""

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
_RATED = (Status.UNIQUE, Status.TIMEOUT)  # the variant techniques still run if the search timed out


@lru_cache(maxsize=4096)
def _rating_of(packed: bytes) -> Rating:
    """Unpacks a rating. It is cached because building a `Rating` takes as long as rating an easy puzzle."""
    return PackedRating(*packed).rating()


def rate(
    puzzle: PuzzleLike,
    *,
    up_to: float | None = None,
    timeout: float | None = None,
    box: Box | None = None,
    symbols: str | None = None,
    rules: RulesLike = None,
) -> Rating:
    """Rates a puzzle by the hardest step that a person needs to solve it.

    Args:
        puzzle: A puzzle of up to 16×16, in any form that `solve` takes.
        up_to: Stop at the first step that would score more than this.
        timeout: Stop after this many seconds. None sets no limit.
        box: The `(rows, columns)` of a box, as in `solve`.
        symbols: The characters that stand for the digits, as in `solve`.
        rules: Rules to add to the puzzle's own, as in `solve`.

    Returns:
        The rating. If `up_to` or `timeout` stopped the work, its `is_lower_bound` is True.

    Raises:
        MalformedPuzzleError: If the puzzle cannot be read, or is larger than 16×16.
        NoSolutionError: If the puzzle has no solution.
        MultipleSolutionsError: If the puzzle has more than one solution.

    Example:
        >>> import fastsudoku
        >>> puzzle = ".8..54..7...........28...4.6.9..75.4.4.9....3.....569..34..92..9.8........5......"
        >>> fastsudoku.rate(puzzle)
        Rating(score=4.2, level='hard', technique='XY-wing', is_lower_bound=False)
        >>> print(fastsudoku.rate(puzzle, up_to=2.4))
        at least 2.5 (hard)
    """
    limits = limits_of(up_to, timeout)
    return _rating_of(solver_for(read_for("rating", puzzle, box, symbols, rules), limits=limits).finish())


def rate_block(
    geometry: Geometry, block: Block, stop: StopFlag | None, limits: Limits = NO_LIMITS
) -> tuple[bytearray, bytearray]:
    """Rates puzzles of one geometry. Returns their statuses, and their `PackedRating`s end to end."""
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
    """Rates many puzzles, on threads.

    Args:
        puzzles: Puzzles of up to 16×16, in any form that `solve_many` takes.
        threads: How many threads to use. None uses every CPU.
        up_to: Stop each puzzle at the first step that would score more than this. A score over `up_to` is
            then a lower bound.
        timeout: Stop each puzzle after this many seconds. Its score is then a lower bound, and nothing marks
            it as one.
        box: The `(rows, columns)` of a box, as in `solve`.
        symbols: The characters that stand for the digits, as in `solve`.
        rules: Rules to add to every puzzle, as in `solve`.

    Returns:
        An array of the scores. A puzzle that does not have exactly one solution gets NaN.

    Raises:
        MalformedPuzzleError: If every puzzle is larger than 16×16.

    Example:
        >>> import fastsudoku
        >>> puzzle = ".8..54..7...........28...4.6.9..75.4.4.9....3.....569..34..92..9.8........5......"
        >>> fastsudoku.rate_many([puzzle, "." * 81]).tolist()
        [4.2, nan]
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
