"""A rule that the user writes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from operator import itemgetter
from typing import Any

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Automaton, unroll
from fastsudoku.rules.digits import bit
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import MAX_SIDE, Cells, CellsRule, Grid, Rule, shown

MAX_TABLE = 1 << 20  # ways to fill the cells: six cells of a 9×9 grid, or five of a 16×16

_Table = tuple[bytes, ...]  # sorted rows, with a digit for each cell


class Custom(CellsRule, type="custom"):
    """A rule of your own: the digits satisfy a function, or match a row of a table.

    A puzzle calls the function once for each way to fill the cells, and keeps only the table.

    Args:
        cells: The cells, in the order of the function's arguments.
        allows: A function that takes a digit for each cell and returns whether they are allowed,
            or a list of the allowed rows of digits.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Custom("r1c1 r1c2 r1c3", lambda a, b, c: a * b == c)))[:3]
        '236'
    """

    allows: Callable[..., object] | _Table

    def __init__(self, cells: Cells, allows: Callable[..., object] | Iterable[Sequence[int]]) -> None:
        super().__init__(cells)
        if not callable(allows):
            allows = tuple(sorted({self._row(row) for row in self._list("allows", allows, MAX_TABLE)}))
        self.__dict__["allows"] = allows

    def _row(self, row: Any) -> bytes:
        digits = self._numbers("the rows of allows", list(row) if isinstance(row, bytes) else row, 1)
        if len(digits) != len(self.cells) or max(digits) > MAX_SIDE:
            self._refuse(f"each row of allows must be {len(self.cells)} digits, not {shown(row)}")
        return bytes(digits)

    def for_side(self, side: int) -> Rule:
        """Returns the rule with its function replaced by a table."""
        if not callable(self.allows):
            return self
        if side ** len(self.cells) > MAX_TABLE:
            self._refuse(f"{len(self.cells)} cells can be filled in over {MAX_TABLE:,} ways: too many to try")
        rows = product(range(1, side + 1), repeat=len(self.cells))
        tabulated = object.__new__(Custom)
        vars(tabulated).update(
            cells=self.cells, allows=tuple(bytes(row) for row in rows if self.allows(*row))
        )
        return tabulated

    def to_dict(self) -> dict[str, Any]:
        if callable(self.allows):
            self._refuse("its table depends on the size of the grid: use the to_dict of its puzzle")
        return super().to_dict()

    def holds(self, digits: list[int], grid: Grid) -> bool:
        assert not callable(self.allows)
        place = bisect_left(self.allows, bytes(digits))
        return self.allows[place : place + 1] == (bytes(digits),)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_automaton(cells, _listing(out.side, len(cells), self.allows))


@lru_cache(maxsize=32)
def _listing(side: int, length: int, table: _Table) -> Automaton:
    """Builds the automaton for a table. A state is what remains of the rows that match so far."""

    def moves(rests: _Table) -> Iterator[tuple[int, _Table]]:
        for digit, rows in groupby(rests, itemgetter(0)):
            if digit <= side:
                yield bit(digit), tuple([row[1:] for row in rows])

    return unroll(length, table, moves, bool)
