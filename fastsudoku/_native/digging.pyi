from collections.abc import Sequence
from enum import IntEnum

from fastsudoku.geometry import Geometry

class Outcome(IntEnum):
    DONE = 0
    GAVE_UP = 1
    HALTED = 2

class Digger:
    rounds: int  # of `attempts`, for an item that needs them all

    def __init__(
        self,
        geometry: Geometry,
        orbits: Sequence[Sequence[int]],
        clues: int | None = None,
        score_range: tuple[int, int] | None = None,
        refill: bool = False,
    ) -> None: ...
    def generate(
        self,
        seed: int,
        start: int,
        puzzles: memoryview,
        solutions: memoryview,
        attempts: int,
        timeout: float,
        stop: bytearray | None,
    ) -> Outcome:
        """Fills the two blocks with the items from `start` on, in at most `attempts` tries a round."""
    def thin(self, cells: bytes, solution: bytes, seed: int) -> bytes:
        """One dig of a puzzle whose only solution is `solution`, and whose clues are the orbits."""
