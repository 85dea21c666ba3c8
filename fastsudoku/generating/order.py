"""A series of puzzles as the caller orders it, and what that asks of each one of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from fastsudoku.errors import GenerationError, OptionError
from fastsudoku.generating.draws import Draws
from fastsudoku.generating.patterns import PatternLike, read_pattern
from fastsudoku.generating.request import Difficulty, Request, make_request, score_range_of
from fastsudoku.generating.symmetries import SYMMETRIES
from fastsudoku.generating.variants import read_variants
from fastsudoku.geometry import CLASSIC, SIDE_BY_SIZE, Geometry, geometry_for, geometry_of_box
from fastsudoku.logic.scale import LEVELS
from fastsudoku.options import Seed, seed_value, timeout_seconds, whole_number

Clues: TypeAlias = int | tuple[int, int] | list[int] | range

_ITEMS = 2**64
_EASY_RAMP = (0.38, 0.57)  # the share of the cells that are clues at its two ends


class Order(NamedTuple):
    """Everything that puzzle i depends on, i apart; and the timeout."""

    turns: tuple[tuple[Request, ...], ...]  # each has one request, or several of which a puzzle draws one
    ramp: int  # the number of puzzles over which the turns are spread, or 0 if they go round
    seed: int
    stated_seed: Seed | None
    timeout: float

    @property
    def is_pinned(self) -> bool:
        """By an integer seed, whose puzzles stay what digging has always made of it."""
        return self.stated_seed is not None and not isinstance(self.stated_seed, str)

    @property
    def is_uniform(self) -> bool:
        """Whether it asks the same of every puzzle."""
        return len(self.turns) == len(self.turns[0]) == 1

    @property
    def geometry(self) -> Geometry:
        """Without the rules of any variant."""
        return self.turns[0][0].geometry

    @property
    def has_variants(self) -> bool:
        return bool(self.turns[0][0].variants)

    def describe(self) -> dict[str, object]:
        """As a cluster's folder records it: what one request has always said, and whatever else is asked."""
        request = self.turns[0][0]
        described: dict[str, object] = {
            "seed": self.seed if self.is_pinned else self.stated_seed,
            "difficulty": request.score_range and [score / 10 for score in request.score_range],
            "clues": request.clues and request.clues[0],
            "symmetry": request.symmetry,
        }
        plain = Request(
            self.geometry, request.score_range, request.clues and request.clues[:1] * 2, request.symmetry
        )
        if self.turns != ((plain,),):
            described["requests"] = [[request.key for request in turn] for turn in self.turns]
            described["ramp"] = self.ramp
        return described

    def request(self, item: int) -> Request:
        count = len(self.turns)
        turn = self.turns[item * count // self.ramp if self.ramp else item % count]
        return turn[0] if len(turn) == 1 else Draws(self.seed, item, -1).choice(turn)


def check_range(start: int, n: int) -> tuple[int, int]:
    start, n = whole_number("start", start, 0), whole_number("n", n, 0)
    if start + n > _ITEMS:
        raise OptionError("start + n must be at most 2**64")
    return start, n


def make_order(
    difficulty: Difficulty | Sequence[Difficulty] | None = None,
    *,
    clues: Clues | None = None,
    symmetry: str | None = None,
    technique: str | None = None,
    pattern: PatternLike | None = None,
    variant: str | Iterable[str] | None = None,
    box: tuple[int, int] | None = None,
    ramp: int = 0,
    seed: Seed | None = None,
    timeout: float | None = None,
) -> Order:
    mask = None if pattern is None else read_pattern(pattern)
    geometry = geometry_of_box(box) if box is not None else CLASSIC
    if mask is not None:
        geometry = geometry_for(SIDE_BY_SIZE[len(mask)], box)
    variants, symmetries = read_variants(variant), _symmetries(symmetry)
    levels = [None if level is None else score_range_of(level) for level in _levels(difficulty)]
    counts = _clue_range(clues, geometry.cell_count)
    if ramp and len(levels) == 1 and not (counts or (levels[0] == LEVELS["easy"] and not mask)):
        raise OptionError(
            "a ramp needs something to climb: easy puzzles, several levels, or a range of clues"
        )

    def turn(level: tuple[int, int] | None, counts: tuple[int, int] | None) -> tuple[Request, ...]:
        requests, refusals = [], []
        for each in symmetries:
            try:
                requests.append(make_request(geometry, level, counts, each, technique, mask, variants))
            except GenerationError as error:
                refusals.append(error)
        if not requests:
            raise refusals[0]
        return tuple(requests)

    turns = [turn(level, counts) for level in levels]
    if ramp and mask is None:
        steps = [_ramp_steps(requests[0]) for requests in turns]
        longest = max(map(len, steps))
        turns = [
            turn(level, own[step * len(own) // longest])
            for level, own in zip(levels, steps, strict=True)
            for step in range(longest)
        ]
    # Text is mixed with every option, so that no two orders dig the same grids.
    options = "".join(request.key for requests in turns for request in requests)
    return Order(tuple(turns), ramp, seed_value(seed, options), seed, timeout_seconds(timeout))


def _levels(difficulty: Any) -> Sequence[Any]:
    """Two numbers are one range of scores. Any other list is of difficulties to take in turn."""
    if not isinstance(difficulty, list | tuple) or not difficulty:
        return [difficulty]
    is_range = len(difficulty) == 2 and not any(isinstance(end, str | list | tuple) for end in difficulty)
    return [difficulty] if is_range else difficulty


def _symmetries(symmetry: Any) -> list[str | None]:
    if symmetry is not None and symmetry not in (*SYMMETRIES, "random"):
        names = ", ".join(map(repr, (*SYMMETRIES, "random")))
        raise OptionError(f"symmetry must be one of {names}, not {symmetry!r}")
    return [*SYMMETRIES] if symmetry == "random" else [symmetry]


def _clue_range(clues: Any, size: int) -> tuple[int, int] | None:
    if clues is None:
        return None
    if isinstance(clues, range) and clues and clues.step == 1:
        clues = clues[0], clues[-1]
    ends = clues if isinstance(clues, list | tuple) and len(clues) == 2 else (clues, clues)
    fewest, most = (whole_number("clues", end, 0, size) for end in ends)
    if fewest > most:
        raise OptionError(f"the range of clues {fewest} to {most} runs backwards")
    return fewest, most


def _ramp_steps(request: Request) -> Sequence[tuple[int, int] | None]:
    """The counts of clues of one level, most first."""
    if request.clues is None and request.score_range == LEVELS["easy"]:
        fewest, most = (round(share * request.geometry.cell_count) for share in _EASY_RAMP)
        request = request._replace(clues=(fewest, most))
    return [(count, count) for count in reversed(request.counts)] or [None]
