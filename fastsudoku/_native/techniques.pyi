from collections.abc import Sequence
from typing import Any

from fastsudoku.backends.protocol import Block

class Solver:
    def load(self, cells: bytes, marks: Sequence[int] | None, solution: bytes) -> None: ...
    def rate(self, stop: bytearray | None) -> tuple[int, int]:
        """The score and hardest technique of the loaded puzzle."""
    def rate_block(
        self, block: Block, solutions: Block, stop: bytearray | None
    ) -> tuple[bytearray, bytearray]:
        """Each puzzle's score and hardest technique, or 255 twice if its solution does not fit."""
    def position(self) -> tuple[bytes, tuple[int, ...]]:
        """The cells and the marks."""
    def take_step(self) -> dict[str, Any] | None:
        """Applies the easiest step, and returns the fields of its `Finding`. None on a full grid."""
