"""What a back end must do.

*Cells* are bytes, one a cell in reading order, 0 for a blank. A *block* is the cells of any number of
puzzles, end to end, in a flat buffer. *Marks* are one int a cell: bit d-1 is set where digit d is allowed.

`timeout` is in seconds per puzzle and may be infinite. Every method notices Ctrl-C within 0.1 s, and
raises `Stopped` as soon after the first byte of `stop` is set. Any number of threads may call at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias

from fastsudoku.geometry import Geometry

Pick: TypeAlias = Literal["smallest", "only", "any"]
Block: TypeAlias = bytes | bytearray | memoryview


class Backend(Protocol):
    """Each back end is a module with these functions."""

    def find(
        self,
        geometry: Geometry,
        marks: Sequence[int],
        limit: int,
        keep: int,
        timeout: float,
        stop: bytearray | None,
    ) -> tuple[int, list[bytes]]:
        """Counts solutions up to `limit` (1 to 2**63 - 1), and returns the first `keep` met, in any order.

        The count is COUNT_TIMEOUT if time ran out.
        """

    def solve_marks(
        self, geometry: Geometry, marks: Sequence[int], pick: Pick, timeout: float, stop: bytearray | None
    ) -> tuple[int, bytes | None]:
        """The status, and the grid that `pick` asks for, if there is one.

        "smallest" gives UNIQUE or MULTIPLE with a grid, "only" gives MULTIPLE without one, and "any"
        gives SOLVED.
        """

    def solve_block(
        self,
        geometry: Geometry,
        block: Block,
        solutions: memoryview,
        status: memoryview,
        pick: Pick,
        timeout: float,
        stop: bytearray | None,
    ) -> None:
        """`solve_marks` for each puzzle. One with a byte above the side is MALFORMED.

        The row of a puzzle without a grid is filled with NO_GRID.
        """

    def count_block(
        self,
        geometry: Geometry,
        block: Block,
        counts: memoryview,
        limit: int,
        timeout: float,
        stop: bytearray | None,
    ) -> None:
        """Fills the int64 `counts`, with COUNT_MALFORMED or COUNT_TIMEOUT where there is no count."""

    def verify_block(
        self, geometry: Geometry, block: Block, answers: Block, verdicts: memoryview, stop: bytearray | None
    ) -> None:
        """Sets a byte of `verdicts` to 1 where the answer obeys the rules and the givens, else to 0."""
