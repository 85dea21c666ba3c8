"""The rules that a part-filled grid visibly breaks."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from typing import Any

from fastsudoku.geometry import Geometry, peers_in
from fastsudoku.rules.rule import Grid
from fastsudoku.rules.variant import Variant


@lru_cache(maxsize=16)
def peers_of(geometry: Geometry) -> tuple[tuple[int, ...], ...]:
    """For each cell, those that cannot hold its digit, by any house, cage or move."""
    if not isinstance(geometry, Variant):
        return geometry.peers
    parts = geometry.primitives
    pairs = [(a, b) for a, b, table in parts.pairs if not any(m >> bit & 1 for bit, m in enumerate(table))]
    return peers_in(geometry.size, [*parts.distinct, *(cage[0] for cage in parts.cages), *pairs])


class _Blank(Exception):
    """A rule's check needs a cell that is not filled yet."""


class _Filled(bytes):
    def __getitem__(self, cell: Any) -> Any:
        if digit := super().__getitem__(cell):
            return digit
        raise _Blank


def conflicts_in(geometry: Geometry, cells: bytes) -> list[tuple[int, int]]:
    found = {
        cell
        for cell, peers in enumerate(peers_of(geometry))
        if cells[cell] and any(cells[peer] == cells[cell] for peer in peers)
    }
    if isinstance(geometry, Variant):
        for a, b, table in geometry.primitives.pairs:
            if cells[a] and cells[b] and not table[cells[a] - 1] >> cells[b] - 1 & 1:
                found |= {a, b}
        grid = Grid(geometry, _Filled(cells))
        for rule in geometry.rules:
            with suppress(_Blank):
                if rule.cells and not rule.holds(grid.read(rule.cells), grid):
                    found.update(rule.indices(rule.cells, geometry))
    return [divmod(cell, geometry.side) for cell in sorted(found)]
