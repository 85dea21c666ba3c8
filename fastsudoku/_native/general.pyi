from collections.abc import Sequence
from typing import Any

from fastsudoku.backends.protocol import Block
from fastsudoku.geometry import Geometry

class GeneralSolver:
    """As `techniques.Solver`, for any geometry up to 16×16."""

    def __init__(
        self, geometry: Geometry, stop: bytearray | None = None, ceiling: int = ..., timeout: float = ...
    ) -> None: ...
    def load(self, cells: bytes, marks: Sequence[int] | None = None, solution: bytes | None = None) -> None:
        """Without a solution, steps end where the techniques stall."""
    def finish(self) -> bytes: ...
    def score(self, cells: bytes, ceiling: int = ...) -> int:
        """In tenths, or a lower bound that is over `ceiling`, or 50 if the techniques stall.

        The cells have a solution. A score under 50 and within the ceiling proves that it is the only one.
        """
    def rate_all(self, block: Block, wanted: bytes) -> bytearray:
        """The record of each puzzle whose byte in `wanted` is set."""
    def position(self) -> tuple[bytes, tuple[int, ...]]: ...
    def take_step(self) -> dict[str, Any] | None:
        """Applies the easiest step, and returns the fields of its `Deduction`. None if the work has ended."""
