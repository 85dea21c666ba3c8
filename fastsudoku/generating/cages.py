"""The cages of a killer: each cell starts as its own, and neighbours merge while the puzzle stays sound."""

from __future__ import annotations

from collections.abc import Callable

from fastsudoku.generating.draws import Draws
from fastsudoku.generating.shapes import neighbours
from fastsudoku.rules import Cage, Rule

_Cells = tuple[int, ...]


def grow_cages(
    side: int, solution: bytes, draws: Draws, largest: int, is_sound: Callable[[list[Rule]], bool]
) -> list[Rule] | None:
    """Connected cages of up to `largest` cells that cover the grid. None if too many cells stay alone."""
    home: list[_Cells] = [(cell,) for cell in range(side * side)]
    cages = {cells: _cage(cells, side, solution) for cells in home}

    def try_merge(cells: _Cells, most: int) -> None:
        others = draws.shuffled(
            sorted({home[near] for cell in cells for near in neighbours(side)[cell]} - {cells})
        )
        for other in sorted(others, key=len):
            both = tuple(sorted(cells + other))
            if len(both) > most or len({solution[cell] for cell in both}) < len(both):
                continue
            merged = {key: cage for key, cage in cages.items() if key not in (cells, other)}
            merged[both] = _cage(both, side, solution)
            if is_sound(list(merged.values())):
                cages.clear()
                cages.update(merged)
                for cell in both:
                    home[cell] = both
                return

    for cell in draws.shuffled(range(side * side)):
        if len(home[cell]) == 1:
            try_merge(home[cell], largest)
    # A fine mesh is always easy. Fewer and larger cages make a puzzle harder.
    enough = 2 * side * side // (largest + 1)
    for cells in sorted(draws.shuffled(cages), key=len):
        if cells in cages and len(cages) > enough:
            try_merge(cells, largest)
    if sum(len(cells) == 1 for cells in cages) > side // 3:
        return None
    return [cages[cells] for cells in sorted(cages)]


def _cage(cells: _Cells, side: int, solution: bytes) -> Rule:
    return Cage([divmod(cell, side) for cell in cells], sum(solution[cell] for cell in cells))
