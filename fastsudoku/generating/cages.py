"""Growing the cages of a killer.

Each cell starts as a cage of its own. Neighbouring cages merge if the puzzle stays *sound*: it has one
solution, and is no harder than was asked.
"""

from __future__ import annotations

from collections.abc import Callable

from fastsudoku.generating.adjacency import neighbours
from fastsudoku.generating.draws import Draws
from fastsudoku.rules import Cage, Rule

_Cells = tuple[int, ...]


def grow_cages(
    side: int, solution: bytes, draws: Draws, largest: int, is_sound: Callable[[list[Rule]], bool]
) -> list[Rule] | None:
    """Covers the grid with connected cages of up to `largest` cells. None if too many have only one cell."""
    cage_of: list[_Cells] = [(cell,) for cell in range(side * side)]
    cages = {cells: _cage(cells, side, solution) for cells in cage_of}

    def try_merge(cells: _Cells) -> None:
        """Merges the cage with its smallest neighbour that leaves the puzzle sound, if there is one."""
        others = draws.shuffled(
            sorted({cage_of[near] for cell in cells for near in neighbours(side)[cell]} - {cells})
        )
        for other in sorted(others, key=len):
            both = tuple(sorted(cells + other))
            if len(both) > largest or len({solution[cell] for cell in both}) < len(both):
                continue
            merged = {key: cage for key, cage in cages.items() if key not in (cells, other)}
            merged[both] = _cage(both, side, solution)
            if is_sound(list(merged.values())):
                cages.clear()
                cages.update(merged)
                for cell in both:
                    cage_of[cell] = both
                return

    for cell in draws.shuffled(range(side * side)):
        if len(cage_of[cell]) == 1:
            try_merge(cage_of[cell])
    # Many small cages always make an easy puzzle, so merge some more, smallest first.
    enough = 2 * side * side // (largest + 1)
    for cells in sorted(draws.shuffled(cages), key=len):
        if cells in cages and len(cages) > enough:
            try_merge(cells)
    if sum(len(cells) == 1 for cells in cages) > side // 3:
        return None
    return [cages[cells] for cells in sorted(cages)]


def _cage(cells: _Cells, side: int, solution: bytes) -> Rule:
    return Cage([divmod(cell, side) for cell in cells], sum(solution[cell] for cell in cells))
