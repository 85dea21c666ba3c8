"""An exact test of equivalence for grids of any size, by colour refinement and individualization.

The *colour* of a row or column is a hash of properties that no symmetry changes. Colours only guide the
search, so a collision cannot give a wrong answer: two grids count as equivalent only if they are equal once
their lines are sorted by colour and their digits are relabelled.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from fastsudoku.backends.protocol import Block
from fastsudoku.geometry import Geometry

Colours = tuple[list[int], list[int]]  # of the rows, and of the columns
Profile = list[tuple[bool, int, list[int]]]


class ClassSet:
    """Numbers the classes of equivalent grids from 0 as they arrive. GridSet does the same for 9×9."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry, self._count = geometry, 0
        self._alike: dict[int, list[tuple[bytes, int]]] = defaultdict(list)

    def __len__(self) -> int:
        return self._count

    def add_block(self, block: Block, numbers: Any) -> None:
        """Writes the number of each grid's class to `numbers`, or -1 for a malformed grid."""
        size = self._geometry.cell_count
        for index in range(len(numbers)):
            cells = bytes(block[index * size : (index + 1) * size])
            numbers[index] = self._add(cells) if max(cells) <= self._geometry.side else -1

    def _add(self, cells: bytes) -> int:
        geometry, grid = self._geometry, _Grid(self._geometry, cells)
        alike = self._alike[hash(frozenset(map(_bag, grid.colours)))]
        for known, number in alike:
            if known == cells or grid.is_equivalent(_Grid(geometry, known)):
                return number
        alike.append((cells, self._count))
        self._count += 1
        return self._count - 1


def invariant(geometry: Geometry, cells: bytes) -> bytes:
    """Returns a fingerprint that equivalent grids share. Unlike a canonical form, others may share it too.

    Stored splits depend on it, so it must never change.
    """
    profiles = map(_line_profiles, _lines(geometry.side, cells), geometry.box)
    return repr(sorted(map(_sorted_bands, profiles, geometry.box))).encode()


def _lines(side: int, cells: bytes) -> tuple[list[bytes], list[bytes]]:
    rows = [cells[start : start + side] for start in range(0, len(cells), side)]
    return rows, [cells[start::side] for start in range(side)]


def _sorted_bands(lines: list[Any], per_band: int) -> list[list[Any]]:
    """Groups the lines' descriptions by band and sorts them, so that no symmetry changes the result."""
    return sorted(sorted(lines[top : top + per_band]) for top in range(0, len(lines), per_band))


def _line_profiles(lines: Sequence[bytes], per_band: int) -> list[Profile]:
    """Describes each line by its number of blanks, and by its relation to each parallel line.

    A relation is whether the two share a band, how many digits they share, and the sizes of their `_chains`.
    """
    relations: list[Profile] = [[] for _ in lines]
    for first, second in combinations(range(len(lines)), 2):
        is_same_band = first // per_band == second // per_band
        shared = len({*lines[first]} & {*lines[second]} - {0})
        relation = is_same_band, shared, _chains(lines[first], lines[second])
        relations[first].append(relation)
        relations[second].append(relation)
    return [[(False, -1, [line.count(0)]), *sorted(own)] for line, own in zip(lines, relations, strict=True)]


def _chains(upper: bytes, lower: bytes) -> list[int]:
    """Links each digit of `upper` to the one below it, and returns the sizes of the paths and cycles."""
    chain_of: dict[int, list[int]] = {}
    for above, below in zip(upper, lower, strict=True):
        if above and below:
            chain, other = chain_of.setdefault(above, [above]), chain_of.setdefault(below, [below])
            if chain is not other:
                chain += other
                chain_of.update(dict.fromkeys(other, chain))
    return sorted(len(chain) for digit, chain in chain_of.items() if chain[0] == digit)


def _bag(colours: Iterable[object]) -> int:
    """Hashes the colours as a multiset, so that their order does not matter."""
    return hash(tuple(sorted(map(hash, colours))))


class _Grid:
    def __init__(self, geometry: Geometry, cells: bytes) -> None:
        self.geometry = geometry
        self.rows, self.columns = _lines(geometry.side, cells)
        rows, columns = map(_line_profiles, (self.rows, self.columns), geometry.box)
        self.colours = self.refined(([hash(repr(p)) for p in rows], [hash(repr(p)) for p in columns]))

    def is_equivalent(self, other: _Grid) -> bool:
        if self._matches(self.colours, other, other.colours):
            return True
        height, width = self.geometry.box
        turned = _Grid(self.geometry, b"".join(other.columns)) if height == width else None
        return turned is not None and self._matches(self.colours, turned, turned.colours)

    def refined(self, colours: Colours) -> Colours:
        """Recolours each line by its band and by the lines that it crosses, until no colour splits."""
        (rows, columns), (height, width) = colours, self.geometry.box
        while True:
            places = defaultdict(list)
            for row, line in zip(rows, self.rows, strict=True):
                for column, digit in zip(columns, line, strict=True):
                    places[digit].append(row + column)  # a sum, which transposing leaves as it is
            digits = {digit: _bag(own) if digit else 0 for digit, own in places.items()}
            before = len({*rows}), len({*columns})
            rows, columns = (
                _recoloured(self.rows, rows, height, columns, digits),
                _recoloured(self.columns, columns, width, rows, digits),
            )
            if len({*rows}) <= before[0] and len({*columns}) <= before[1]:
                return rows, columns

    def _matches(self, own: Colours, other: _Grid, theirs: Colours) -> bool:
        """Whether a symmetry that keeps the colours maps this grid onto `other`.

        Where several lines share a colour, this gives one of ours a new colour, and tries it against each of
        theirs.
        """
        if list(map(sorted, own)) != list(map(sorted, theirs)):
            return False
        # Take the axis with fewer colours first. In a full grid, singling out only rows splits nothing.
        for axis in sorted((0, 1), key=lambda axis: len({*own[axis]})):
            lines = (self.rows, self.columns)[axis]
            for line, colour in enumerate(own[axis]):
                if any(lines[line]) and own[axis].count(colour) > 1:  # empty lines may stand in any order
                    marked = self.refined(_singled_out(own, axis, line))
                    return any(
                        self._matches(marked, other, other.refined(_singled_out(theirs, axis, rival)))
                        for rival, same in enumerate(theirs[axis])
                        if same == colour
                    )
        return self._normal_form(own) == other._normal_form(theirs)

    def _normal_form(self, colours: Colours) -> list[int]:
        """Returns the cells with the lines sorted by colour, and digits numbered as they first appear."""
        rows, columns = map(_in_order, colours, self.geometry.box)
        names = {0: 0}
        return [names.setdefault(self.rows[row][column], len(names)) for row in rows for column in columns]


def _recoloured(
    lines: Sequence[bytes], own: list[int], per_band: int, across: list[int], digits: dict[int, int]
) -> list[int]:
    bands = [_bag(own[top : top + per_band]) for top in range(0, len(own), per_band)]
    return [
        hash((own[at], bands[at // per_band], _bag(zip(across, map(digits.get, line), strict=True))))
        for at, line in enumerate(lines)
    ]


def _singled_out(colours: Colours, axis: int, line: int) -> Colours:
    marked = [*colours[0]], [*colours[1]]
    marked[axis][line] = hash((marked[axis][line], len({*marked[axis]})))
    return marked


def _in_order(colours: list[int], per_band: int) -> list[int]:
    lines = [(colour, line) for line, colour in enumerate(colours)]
    return [line for band in _sorted_bands(lines, per_band) for _, line in band]
