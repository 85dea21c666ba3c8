"""An invariant: a fingerprint that equivalent grids of any size share.

Unlike a canonical form, it can also be shared by grids that are not equivalent.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from fastsudoku.geometry import Geometry

Profile = list[tuple[bool, int, list[int]]]


def invariant(geometry: Geometry, cells: bytes) -> bytes:
    """Returns the fingerprint of a classic grid. Stored splits depend on it, so it must never change."""
    side, (height, width) = geometry.side, geometry.box
    rows = _describe([cells[start : start + side] for start in range(0, geometry.cell_count, side)], height)
    columns = _describe([cells[start::side] for start in range(side)], width)
    return repr(sorted([rows, columns])).encode()


def _describe(lines: Sequence[bytes], per_band: int) -> list[list[Profile]]:
    """Returns the lines' profiles, grouped by band and sorted, so that no symmetry changes the result."""
    profiles = line_profiles(lines, per_band)
    return sorted(sorted(profiles[top : top + per_band]) for top in range(0, len(lines), per_band))


def line_profiles(lines: Sequence[bytes], per_band: int) -> list[Profile]:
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
