"""Chooses the cages, lines, dots and outside clues of a variant, so that a given solution obeys them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from fastsudoku.generating.draws import Draws
from fastsudoku.rules import Arrow, Cage, KropkiBlack, KropkiWhite, LittleKiller, Rule, Sandwich, Thermo, V, X

Path = list[int]

_ORTHOGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))
_KING = _ORTHOGONAL + _DIAGONAL


@cache
def _neighbours(side: int, steps: tuple[tuple[int, int], ...] = _ORTHOGONAL) -> list[list[int]]:
    """Returns, for each cell, the cells that are one of `steps` away."""
    inside = range(side)
    return [
        [
            (row + down) * side + column + across
            for down, across in steps
            if row + down in inside and column + across in inside
        ]
        for row in inside
        for column in inside
    ]


@cache
def _borders(side: int) -> list[tuple[int, int]]:
    """Returns every pair of cells that share an edge."""
    return [
        (cell, other) for cell, others in enumerate(_neighbours(side)) for other in others if cell < other
    ]


class Markings:
    """Makes rules for one solution, and tracks their space, so that lines never meet or cross."""

    def __init__(self, side: int, solution: bytes, draws: Draws) -> None:
        self.side, self.solution, self.draws = side, solution, draws
        self.covered: set[int] = set()
        self.corners: set[tuple[int, int]] = set()  # the cell corners that a line runs through
        self.marked: set[tuple[int, int]] = set()  # the pairs of cells with an X or a V between them
        self.margin: set[tuple[int, int]] = set()  # the places outside the grid that have a clue

    def thermos(self, share: float) -> list[Rule]:
        """Returns thermometers that cover `share` of the cells, choosing the longest first."""
        paths = [
            path
            for cell in range(self.side**2)
            for path in self._paths([cell], _ORTHOGONAL, self._rises)
            if len(path) >= 3
        ]
        return [Thermo(self._places(path)) for path in self._pack(paths, share, longest=6)]

    def arrows(self, share: float) -> list[Rule]:
        paths = [
            path
            for cell in range(self.side**2)
            for path in self._paths([cell], _KING, self._extends_arrow)
            if len(path) >= 3 and self._total(path[1:]) == self.solution[cell]
        ]
        packed = self._pack(paths, share, longest=4)
        return [Arrow(self._places(shaft), self._places([circle])) for circle, *shaft in packed]

    def dots(self) -> list[Rule]:
        """Returns every Kropki dot whose edge has no X or V. A dot between 1 and 2 gets either colour."""
        dots: list[Rule] = []
        for pair in _borders(self.side):
            low, high = sorted(self.solution[cell] for cell in pair)
            colours = [KropkiWhite] * (high == low + 1) + [KropkiBlack] * (high == 2 * low)
            if colours and pair not in self.marked:
                dots.append(self.draws.choice(colours)(self._places(pair)))
        return dots

    def numerals(self) -> list[Rule]:
        """Returns every X and V."""
        numeral = {X.total: X, V.total: V}
        pairs = [pair for pair in _borders(self.side) if self._total(pair) in numeral]
        self.marked.update(pairs)
        return [numeral[self._total(pair)](self._places(pair)) for pair in pairs]

    def sandwiches(self) -> list[Rule]:
        """Returns a sandwich clue for each row and each column."""
        side = self.side
        clues: list[Rule] = []
        for index in range(side):
            self.margin |= {(index, -1), (-1, index)}
            for line in range(index * side, (index + 1) * side), range(index, side * side, side):
                first, last = (at for at, cell in enumerate(line) if self.solution[cell] in (1, side))
                clues.append(Sandwich(self._places(line), self._total(line[first + 1 : last])))
        return clues

    def little_killers(self) -> list[Rule]:
        """Returns clues for the most telling diagonals, whose totals are furthest from the average."""
        diagonals = self.draws.shuffled(self._diagonals())
        diagonals.sort(key=lambda diagonal: -self._surprise(diagonal[1]))
        clues: dict[frozenset[int], Rule] = {}
        for place, cells in diagonals:
            if len(clues) < 2 * self.side and place not in self.margin and frozenset(cells) not in clues:
                self.margin.add(place)
                clues[frozenset(cells)] = LittleKiller(self._places(cells), self._total(cells))
        return list(clues.values())

    def cages(self, largest: int, is_sound: Callable[[list[Rule]], bool]) -> list[Rule] | None:
        """Covers the grid with connected cages of up to `largest` cells. None if too many have only one cell.

        Each cell starts as a cage of its own. Neighbouring cages merge if the puzzle stays *sound*: it has
        one solution, and is no harder than was asked.
        """
        side, draws = self.side, self.draws
        cage_of: list[tuple[int, ...]] = [(cell,) for cell in range(side * side)]
        cages: dict[tuple[int, ...], Rule] = {cells: self._cage(cells) for cells in cage_of}

        def try_merge(cells: tuple[int, ...]) -> None:
            """Merges the cage with its smallest neighbour that leaves the puzzle sound, if there is one."""
            nonlocal cages
            others = {cage_of[near] for cell in cells for near in _neighbours(side)[cell]} - {cells}
            for other in sorted(draws.shuffled(sorted(others)), key=len):
                both = tuple(sorted(cells + other))
                if len(both) > largest or len({self.solution[cell] for cell in both}) < len(both):
                    continue
                merged = {key: cage for key, cage in cages.items() if key not in (cells, other)}
                merged[both] = self._cage(both)
                if is_sound(list(merged.values())):
                    cages = merged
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

    def _cage(self, cells: Sequence[int]) -> Rule:
        return Cage(self._places(cells), self._total(cells))

    def _diagonals(self) -> Iterator[tuple[tuple[int, int], Path]]:
        """Yields each diagonal in both directions, as the place of its clue and its cells."""
        inside = range(self.side)
        for row, column in self._places(range(self.side**2)):
            for down, across in _DIAGONAL:
                if row - down not in inside or column - across not in inside:
                    steps = [(row + i * down, column + i * across) for i in inside]
                    cells = [r * self.side + c for r, c in steps if r in inside and c in inside]
                    if len(cells) > 1:
                        yield (row - down, column - across), cells

    def _surprise(self, cells: Path) -> int:
        """Measures how far the cells' total is from the average, favouring short diagonals."""
        excess = 2 * self._total(cells) - len(cells) * (self.side + 1)
        return (10 + abs(excess)) ** 2 * 100 // len(cells) ** 2

    def _paths(
        self, path: Path, steps: tuple[tuple[int, int], ...], extends: Callable[[Path, int], bool]
    ) -> Iterator[Path]:
        """Yields `path`, and every longer path from it whose steps `extends` allows."""
        yield path
        for cell in _neighbours(self.side, steps)[path[-1]]:
            if cell not in path and extends(path, cell):
                yield from self._paths([*path, cell], steps, extends)

    def _rises(self, path: Path, cell: int) -> bool:
        return len(path) < 7 and self.solution[cell] > self.solution[path[-1]]

    def _extends_arrow(self, path: Path, cell: int) -> bool:
        """Whether the cell fits within the circle's sum, and the shaft would make no sharp turn to it."""
        if len(path) > 4 or self._total(path[1:]) + self.solution[cell] > self.solution[path[0]]:
            return False
        return set(path[:-1]).isdisjoint(_neighbours(self.side)[cell])

    def _pack(self, paths: list[Path], share: float, longest: int) -> list[Path]:
        """Chooses paths that do not meet or cross, longest first, until they cover `share` of the cells."""
        goal, packed = len(self.covered) + share * self.side**2, []
        for path in sorted(self.draws.shuffled(paths), key=lambda path: -min(len(path), longest)):
            corners = self._corners(path)
            if (
                len(self.covered) < goal
                and self.covered.isdisjoint(path)
                and self.corners.isdisjoint(corners)
            ):
                self.covered.update(path)
                self.corners.update(corners)
                packed.append(path)
        return sorted(packed)

    def _corners(self, path: Path) -> list[tuple[int, int]]:
        steps = pairwise(self._places(path))
        return [(max(a[0], b[0]), max(a[1], b[1])) for a, b in steps if a[0] != b[0] and a[1] != b[1]]

    def _total(self, cells: Sequence[int]) -> int:
        return sum([self.solution[cell] for cell in cells])

    def _places(self, cells: Sequence[int]) -> list[tuple[int, int]]:
        return [divmod(cell, self.side) for cell in cells]
