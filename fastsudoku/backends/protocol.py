"""The functions that every back end has.

*Cells* are bytes, one a cell in reading order, 0 for a blank. A *block* is the cells of any number of
puzzles, end to end, in a flat buffer. *Candidates* are one int a cell, with bit d-1 set if it may hold d.

`timeout` is in seconds per puzzle and may be infinite. Every method notices Ctrl-C within 0.1 s, and
raises `Stopped` within 0.1 s of the first byte of `stop` being set. Any number of threads may call at once.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, Protocol, TypeAlias

from fastsudoku.errors import Stopped
from fastsudoku.geometry import Geometry

Pick: TypeAlias = Literal["smallest", "only", "any"]
Block: TypeAlias = bytes | bytearray | memoryview


def raise_if_stopped(stop: bytearray | None) -> None:
    if stop is not None and stop[0]:
        raise Stopped


class Backend(Protocol):
    """Each back end is a module with these functions."""

    def find(
        self,
        geometry: Geometry,
        candidates: Sequence[int],
        limit: int,
        keep: int,
        timeout: float,
        stop: bytearray | None,
    ) -> tuple[int, list[bytes]]:
        """Counts solutions up to `limit` (1 to 2**63 - 1), and returns the first `keep` met, in any order.

        If time ran out, the count is a TimedOutCount, which equals COUNT_TIMEOUT.
        """

    def solve_one(
        self,
        geometry: Geometry,
        candidates: Sequence[int],
        pick: Pick,
        timeout: float,
        stop: bytearray | None,
    ) -> tuple[int, bytes | None]:
        """Solves one puzzle. Returns its status, and the grid that `pick` asks for or None.

        If there are several solutions, "smallest" gives MULTIPLE and a grid, and "only" gives MULTIPLE
        and None. "any" does not look for a second solution, so it gives SOLVED in place of UNIQUE.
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
        """Solves each puzzle of a block into `solutions` and `status`, as `solve_one` would.

        A puzzle with a byte above the side is MALFORMED. A puzzle that gets no grid gets a row of NO_GRID.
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
        """Counts solutions into the int64 `counts`, or writes COUNT_MALFORMED or COUNT_TIMEOUT."""

    def verify_block(
        self, geometry: Geometry, block: Block, answers: Block, verdicts: memoryview, stop: bytearray | None
    ) -> None:
        """Sets a byte of `verdicts` to 1 where the answer obeys the rules and the givens, else to 0."""
