from collections.abc import Sequence
from typing import Any

from fastsudoku.backends.protocol import Block

class ClassicLogic:
    """The logic engine for classic 9×9 puzzles. The caller must check that each has exactly one solution."""

    def __init__(self, stop: bytearray | None = None, ceiling: int = ..., timeout: float = ...) -> None:
        """Work on a puzzle ends early at a step that would score over `ceiling`, or after `timeout`."""
    def load(self, cells: bytes, candidates: Sequence[int] | None, solution: bytes) -> None: ...
    def use_patterns(self, marks_are_deduced: bool) -> None:
        """Makes the engine try the players' patterns before any chain. logic.h explains the argument."""
    def finish(self) -> bytes:
        """Solves the rest of the loaded puzzle, and returns the bytes of its `PackedRating`."""
    def rate_all(self, block: Block, solutions: Block) -> bytearray:
        """Returns each puzzle's `PackedRating`, which is all UNRATED if its solution does not fit it."""
    def trial_depth(self) -> int:
        """Returns the loaded puzzle's trial depth, or UNRATED on a timeout. The position does not change."""
    def trial_depths(self, block: Block, solutions: Block) -> bytearray:
        """Returns each puzzle's trial depth, or UNRATED on a timeout or if its solution does not fit it."""
    def trial_survivors(self, rounds: int) -> int:
        """Estimates quickly how hard the position is. See `fs_trial_survivors` in logic.h."""
    def probe(self, cells: bytes, solution: bytes) -> tuple[bool, int | None, int]:
        """Solves up to the ceiling. Returns whether the grid is full, and the hardest technique and score."""
    def position(self) -> tuple[bytes, tuple[int, ...]]:
        """Returns the cells, and each cell's candidates as a bit mask."""
    def take_step(self) -> dict[str, Any] | None:
        """Applies the easiest step and returns its `Finding`'s fields. None on a full grid or at a limit."""
    def list_steps(self, technique: int, by_outcome: bool) -> list[dict[str, Any]] | None:
        """Returns the fields of each use of a technique, or None if it has too many. Applies none of them.

        Two uses count as one if they have the same result and the same cells. With `by_outcome`, the same
        result is enough.
        """
