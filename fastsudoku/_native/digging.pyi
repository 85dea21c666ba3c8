from array import array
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
        clues: Sequence[int] = (),
        score_range: tuple[int, int] | None = None,
        refill: bool = False,
    ) -> None: ...
    def generate(
        self,
        seed: int,
        items: array[int],
        puzzles: memoryview,
        solutions: memoryview,
        attempts: int,
        timeout: float,
        stop: bytearray | None,
    ) -> Outcome:
        """Fills the two blocks with the items, an array of uint64, in at most `attempts` tries a round."""
    def minimize(
        self, cells: bytes, solution: bytes, seed: int, timeout: float, stop: bytearray | None
    ) -> bytes | None:
        """One dig of a puzzle with one solution, whose orbits are clues that may go. None on a timeout."""
