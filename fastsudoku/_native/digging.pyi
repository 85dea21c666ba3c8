from array import array
from collections.abc import Sequence
from enum import IntEnum

from fastsudoku.geometry import Geometry

class Outcome(IntEnum):
    DONE = 0
    GAVE_UP = 1
    HALTED = 2

class Digger:
    rounds: int  # how many rounds of `attempts` an item gets before `generate` gives up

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
        """Fills the two blocks with the puzzles and solutions of `items`, an array of uint64."""
    def minimize(
        self, cells: bytes, solution: bytes, seed: int, timeout: float, stop: bytearray | None
    ) -> bytes | None:
        """Removes what orbits it can from a puzzle that has one solution. Returns None on a timeout."""
