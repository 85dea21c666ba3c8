"""Cuts the parser's held rows into grids.

Consecutive rows with no line between them are a *run*. A run that includes rows with no givens is a *sheet*,
as a spreadsheet exports it, and sheets.py cuts it. rows.py cuts the other runs, by the gaps between them.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, groupby

from fastsudoku.notation.grammar.layout import TextLayout
from fastsudoku.notation.grammar.line_kinds import BLANKS_ONLY, TITLE
from fastsudoku.notation.grammar.rows import (
    EDGE,
    INTERRUPTED,
    UNCOUNTED,
    Cutter,
    Group,
    RowLines,
    is_heading,
    split_at,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.notation.grammar.sheets import Sheet

_BORROWED = "this grid lacks a row, or else lacks an empty row that the other grids have beside them"


def has_empty_row(rows: RowLines) -> bool:
    return any(row.kind == BLANKS_ONLY for row in rows)


class RunCutter:
    """Sends each run of rows to the cutter that suits it."""

    def __init__(self, layout: TextLayout) -> None:
        self.layout, self.side = layout, layout.side
        self._by_gaps = Cutter(layout.side, layout.is_valid)

    def is_sheet(self, run: RowLines) -> bool:
        return len(run) >= self.side and has_empty_row(run)

    def cut(self, rows: RowLines, below: str) -> Iterator[Group]:
        """Yields the grids in the rows. `below` is the gap under the last row."""
        if not has_empty_row(rows):
            yield from self._by_gaps.cut(rows, below)
            return
        done = 0
        for is_plain, parts in groupby(
            self._sheets(split_at(rows, bool), below), lambda part: part[1] is None
        ):
            runs, sheets = zip(*parts, strict=True)
            done += sum(map(len, runs))
            if is_plain:
                yield from self._by_gaps.cut(
                    list(chain(*runs)), rows[done].gap if done < len(rows) else below
                )
            else:
                yield from chain(*sheets)

    def _sheets(self, runs: list[RowLines], below: str) -> Iterator[tuple[RowLines, list[Group] | None]]:
        """Yields each run of rows with the grids in it, or with None if the run is not a spreadsheet's.

        If a line of text has split one grid of a spreadsheet, the runs above and below are cut together.
        """
        gaps = [*(run[0].gap for run in runs), below]
        cuts = [
            self._cut_sheet(run, gap) if self.is_sheet(run) else None
            for run, gap in zip(runs, gaps[1:], strict=True)
        ]
        joins = [
            self._join(runs[k], runs[k + 1], cuts[k], cuts[k + 1])
            if self._may_be_stray(*gaps[k : k + 3])
            else []
            for k in range(len(runs) - 1)
        ] + [[]]
        for k, (run, joined) in enumerate(zip(runs, joins, strict=True)):
            if joins[k - 1]:  # its rows are among the grids above
                yield run, []
            elif joined and joins[k + 1]:
                yield run, [(run, UNCOUNTED)]
            else:
                yield run, joined or cuts[k]

    def _may_be_stray(self, above: str, gap: str, below: str) -> bool:
        """Tells whether the lines between two runs may be text inside a grid, and not the next title.

        That is so if they differ from the previous title, and neither neighbouring gap is a border.
        """
        has_border = "|" in (above[:1], below[:1]) and not self.layout.has_empty_borders
        return gap.startswith(TITLE) and gap != above and not has_border

    def _join(
        self, upper: RowLines, lower: RowLines, above: list[Group] | None, below: list[Group] | None
    ) -> list[Group]:
        """Cuts two runs as one, if the text between them may be inside a grid. Otherwise returns nothing."""
        rows = upper + lower
        are_broken = [
            bool(len(run) % self.side if cut is None else cut and cut[edge][1])
            for run, cut, edge in ((upper, above, -1), (lower, below, 0))
        ]
        counts = [1 if cut is None else len(cut) for cut in (above, below)]
        has_several = max(counts) > 1
        if not ((any(are_broken) or has_several) and has_empty_row(rows)):
            return []
        # Each half of a grid may pass for a whole one, with the empty rows beside it.
        most = len(rows) if any(are_broken) and has_several else sum(counts) - 1
        if groups := self._sheet(rows).cut_around(len(upper), most):
            return groups
        if not all(are_broken) or any(all(row.kind == BLANKS_ONLY for row in run) for run in (upper, lower)):
            return []
        if has_several:
            return [(rows, UNCOUNTED)]
        return [(rows, INTERRUPTED)] if len(rows) <= self.layout.run_length else []

    def _sheet(self, rows: RowLines) -> Sheet:
        from fastsudoku.notation.grammar.sheets import Sheet  # late, to keep start-up quick

        return Sheet(rows, self.side, self.layout.is_valid, self.layout.has_empty_borders)

    def _cut_sheet(self, run: RowLines, below: str) -> list[Group]:
        layout, side = self.layout, self.side
        if headed := self._by_gaps.under_headings(run):
            return [(grid, "") for grid in headed]
        if len(run) == side and not layout.has_empty_borders:
            groups = [(run, "")]
        else:
            is_headed = is_heading(run[0], side) and not (
                len(run) % side == 0 and layout.is_valid(run[:side])
            )
            groups = self._sheet(run[is_headed:]).cut(layout.rows_above)
        if len(groups) == 1 and len(run) < layout.run_length:
            grid = groups[0][0]
            is_trimmed = (
                below == EDGE and grid[-1] is run[-1] and run.index(grid[0]) == (layout.rows_above or 0)
            )
            if has_empty_row([grid[0], grid[-1]]) and not is_trimmed:
                return [(grid, groups[0][1] or _BORROWED)]
        return groups
