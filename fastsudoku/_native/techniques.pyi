from collections.abc import Sequence
from typing import Any

from fastsudoku.backends.protocol import Block

class Solver:
    """A *record* is a rating in five bytes: see `logic.rating.Record`."""

    def __init__(self, stop: bytearray | None = None, ceiling: int = ..., timeout: float = ...) -> None:
        """Work on a puzzle ends early at a step that would score over `ceiling`, or after `timeout`."""
    def load(self, cells: bytes, marks: Sequence[int] | None, solution: bytes) -> None: ...
    def use_patterns(self, marks_are_deduced: bool) -> None:
        """Tries the players' patterns before any chain. See `FsSolver` for the argument."""
    def finish(self) -> bytes:
        """Solves on, and returns the record of the loaded puzzle."""
    def rate_all(self, block: Block, solutions: Block) -> bytearray:
        """Each puzzle's record, which is all 255 if its solution does not fit."""
    def trial_depth(self) -> int:
        """Of the loaded puzzle, which stays as it is."""
    def trial_depths(self, block: Block, solutions: Block) -> bytearray:
        """Each puzzle's trial depth, or 255 if its solution does not fit."""
    def trial_survivors(self, rounds: int) -> int:
        """The false candidates of the position that trials with singles leave, summed over the rounds."""
    def probe(self, cells: bytes, solution: bytes) -> tuple[bool, int | None, int]:
        """Whether the puzzle was solved, and the technique and score of the hardest step taken."""
    def position(self) -> tuple[bytes, tuple[int, ...]]:
        """The cells and the marks."""
    def take_step(self) -> dict[str, Any] | None:
        """Applies the easiest step, and returns the fields of its `Finding`. None if the work has ended."""
    def list_steps(self, technique: int, by_outcome: bool) -> list[dict[str, Any]] | None:
        """The fields of each use of a technique, or None if they cannot be listed. The board stays as it is.

        Uses with the same outcome count as one if they have the same cells, or if `by_outcome`.
        """
