from collections.abc import Sequence
from typing import Any

from fastsudoku.backends.protocol import Block
from fastsudoku.geometry import Geometry

class VariantLogic:
    """The logic engine for one geometry of up to 16×16. Methods that `ClassicLogic` has too work as there."""

    def __init__(
        self, geometry: Geometry, stop: bytearray | None = None, ceiling: int = ..., timeout: float = ...
    ) -> None: ...
    def load(
        self, cells: bytes, candidates: Sequence[int] | None = None, solution: bytes | None = None
    ) -> None:
        """Starts on a position. Without `solution` to guess from, steps end where the techniques stall."""
    def finish(self) -> bytes: ...
    def score(self, cells: bytes, ceiling: int = ...) -> int:
        """Rates a grid in tenths, for the generator. Gives a lower bound if over `ceiling`, and 50 if expert.

        The grid must have a solution. A score under 50 and within the ceiling proves that it is unique.
        """
    def rate_all(self, block: Block, wanted: bytes) -> bytearray:
        """Returns each puzzle's `PackedRating`, which is all UNRATED if its byte in `wanted` is 0."""
    def position(self) -> tuple[bytes, tuple[int, ...]]: ...
    def take_step(self) -> dict[str, Any] | None:
        """Applies the easiest step, and returns its `Deduction`'s fields. None if there is no step."""
