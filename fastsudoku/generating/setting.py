"""Setting a variant, or a puzzle of another size by level: fill a grid, mark it, and dig out its givens.

Only counts of solutions and ratings steer the work, so a seed gives the same puzzle on every CPU.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import TypeVar

from fastsudoku._native.jigsaws import cut_regions
from fastsudoku.backends import get_backend
from fastsudoku.errors import GenerationError
from fastsudoku.generating.cages import grow_cages
from fastsudoku.generating.digs import random_grid
from fastsudoku.generating.draws import Draws
from fastsudoku.generating.effort import Effort
from fastsudoku.generating.markings import Markings
from fastsudoku.generating.patterns import clue_count, masked, toggled
from fastsudoku.generating.request import Request
from fastsudoku.generating.shapes import is_boxy
from fastsudoku.generating.symmetries import orbits_of
from fastsudoku.generating.variants import WHOLE_GRID
from fastsudoku.geometry import Geometry
from fastsudoku.logic.scale import LEVELS
from fastsudoku.logic.solver import variant_logic
from fastsudoku.rules import KropkiNegative, Rule, XVNegative
from fastsudoku.rules.variant import make_geometry, with_rules
from fastsudoku.status import COUNT_TIMEOUT

Part = TypeVar("Part")

_UNCHECKED = 0.23  # of the cells, and half as much for each strict rule
_STRICT = frozenset(["anti-knight", "non-consecutive"])
_LITTLE_KILLER_GIVENS = 0.12  # of the cells: with fewer, it is slow to check, and beyond any player
_LINE_SHARE = 0.55  # of the cells, that thermos and arrows cover
_LARGEST_CAGE: dict[object, int] = {LEVELS["easy"]: 3, LEVELS["medium"]: 4}  # and otherwise 5


def set_puzzle(request: Request, seed: int, item: int, effort: Effort) -> tuple[Geometry, bytes, bytes]:
    """The geometry with its rules, the givens, and the solution."""
    effort.restart()
    for attempt in count():
        effort.spend()
        setting = _Setting(request, Draws(seed, item, attempt), effort)
        # With every dot or outside clue shown, a puzzle may be too easy however few its givens.
        if setting.run(is_sparse=attempt % 2 == 1 and request.score_range is not None):
            return setting.geometry, setting.givens, setting.solution
    raise AssertionError


class _Setting:
    """One attempt."""

    def __init__(self, request: Request, draws: Draws, effort: Effort) -> None:
        self.request, self.draws, self.effort = request, draws, effort
        self.geometry = with_rules(
            request.geometry, [name for name in request.variants if name in WHOLE_GRID]
        )
        self.side, self.size = self.geometry.side, self.geometry.cell_count
        # Above 9×9, what only a search can prove takes long to make, and is beyond any player.
        self.lowest, highest = request.score_range or (0, LEVELS["hard"][1] if self.side > 9 else None)
        self.ceiling = None if request.score_range == LEVELS["expert"] else highest
        self.solution = self.givens = b""
        self.anchors: set[int] = set()  # the clues that settled the solution, where it was found so
        # A dig that stops at a count of givens is mostly easy. It is better to dig on, and put some back.
        self._refills = bool(self.lowest and request.clues and not request.pattern)
        self._rated: Geometry | None = None

    def run(self, is_sparse: bool) -> bool:
        variants = self.request.variants
        self.solution = self._fill()
        if "jigsaw" in variants and not self._cut_regions():
            return False
        fixed, clues = self._mark(is_sparse)
        if "killer" in variants:
            cages = self._grow_cages(fixed + clues)
            if cages is None:
                return False
            fixed += cages
        geometry = self._with(fixed + clues)
        self.givens = self._dig(geometry)
        if is_sparse and clues:
            geometry = self._drop_clues(fixed, clues)
        self.geometry = geometry
        if self._refills:
            self._put_back()
        return (
            self.request.allows_clues(clue_count(self.givens))
            and (self.request.pattern is None or self._is_sound(geometry, self.givens))
            and self._is_hard_enough(self.givens)
        )

    def _fill(self) -> bytes:
        """A random solution: random clues are added, as long as they leave one, until they leave no other."""
        if not self.geometry.is_variant:
            return random_grid(self.geometry, self.draws.seed())
        # The search is slowest on a nearly empty grid, so the first clues go in unchecked: fewer at each try.
        share = _UNCHECKED / 2 ** len(_STRICT.intersection(self.request.variants))
        for unchecked in range(int(share * self.size), -1, -1):
            marks, self.anchors = self.geometry.marks_of(bytes(self.size)), set()
            for cell in self.draws.shuffled(range(self.size)):
                self.anchors.add(cell)
                found, grids = self._add_clue(marks, cell, len(self.anchors) > unchecked)
                if found == 1:
                    return grids[0]
                if not found:
                    break
        rules = " and ".join(name for name in self.request.variants if name in WHOLE_GRID)
        raise GenerationError(
            f"no {self.side}×{self.side} grid is {rules}: drop a variant, or change the size"
        )

    def _add_clue(self, marks: list[int], cell: int, is_checked: bool) -> tuple[int, list[bytes]]:
        """Tries the cell's digits in random order, and returns the solutions that the first to fit leaves."""
        for digit in self.draws.shuffled([1 << bit for bit in range(self.side) if marks[cell] >> bit & 1]):
            marks[cell] = digit
            found, grids = self._find(self.geometry, marks) if is_checked else (2, [])
            if found:
                for peer in self.geometry.peers[cell]:
                    marks[peer] &= ~digit
                return found, grids
        return 0, []

    def _cut_regions(self) -> bool:
        """False if a player could lean on the old boxes."""
        plain, rules = self.request.geometry, self.geometry.rules
        labels, self.solution = cut_regions(plain, self.solution, self.draws.seed(), not rules)
        if is_boxy(plain, labels):
            return False
        self.geometry = make_geometry(self.side, rules, labels, plain.box)
        if rules:  # the walk knows nothing of them, so it left the digits as they were
            self.solution = self._fill()
        return any(len({self.solution[cell] for cell in box}) < self.side for box in plain.regions)

    def _mark(self, is_sparse: bool) -> tuple[list[Rule], list[Rule]]:
        """The rules that stay, and the clues of which a sparse puzzle may lose some."""
        variants, markings = self.request.variants, Markings(self.side, self.solution, self.draws)
        share = _LINE_SHARE / max(1, ("thermo" in variants) + ("arrow" in variants) + ("killer" in variants))
        fixed = markings.arrows(share) if "arrow" in variants else []
        fixed += markings.thermos(share) if "thermo" in variants else []
        clues: list[Rule] = []
        # A border has room for one mark, so beside the other kind not every dot or numeral is shown.
        shows_all = not is_sparse and not {"kropki", "xv"} <= set(variants)
        for name, make, negative in (
            ("xv", markings.numerals, XVNegative),
            ("kropki", markings.dots, KropkiNegative),
            ("sandwich", markings.sandwiches, None),
            ("little-killer", markings.little_killers, None),
        ):
            if name in variants:
                clues += make()
                fixed += [negative()] if negative and shows_all else []
        return fixed, clues

    def _grow_cages(self, rules: list[Rule]) -> list[Rule] | None:
        """A killer needs no givens, unless it is easy: singles alone hardly ever get one started."""
        ceiling, blank = self.ceiling and max(self.ceiling, LEVELS["medium"][1]), bytes(self.size)

        def is_sound(cages: list[Rule]) -> bool:
            geometry = self._with(rules + cages)
            return self._yields(geometry, blank, ceiling) if ceiling else self._is_sound(geometry, blank)

        largest = min(_LARGEST_CAGE.get(self.request.score_range, 5), self.side - 1)
        return grow_cages(self.side, self.solution, self.draws, largest, is_sound)

    def _dig(self, geometry: Geometry) -> bytes:
        if self.request.pattern is not None:
            return masked(self.solution, self.request.pattern)
        counts, is_by_search = self.request.counts, self.ceiling is None
        floor = self.draws.choice(counts) if counts and not self._refills else 0
        if "little-killer" in self.request.variants and is_by_search and (self._refills or not counts):
            floor = round(_LITTLE_KILLER_GIVENS * self.size) // len(self.request.variants) ** 2
            floor = min([floor, *counts[-1:]])

        givens = self.solution

        def try_removing(orbits: list[tuple[int, ...]]) -> bool:
            nonlocal givens
            cells = [cell for orbit in orbits for cell in orbit]
            fewer = toggled(givens, self.solution, cells)
            if clue_count(fewer) < floor:
                return False
            if is_by_search and len(cells) == 1:
                marks = geometry.marks_of(fewer)
                marks[cells[0]] ^= 1 << givens[cells[0]] - 1  # a second solution would have to differ here
                is_spare = self._find(geometry, marks, 1)[0] == 0
            else:
                is_spare = self._is_sound(geometry, fewer)
            givens = fewer if is_spare else givens
            return is_spare

        orbits = self._orbits()
        others = [orbit for orbit in orbits if self.anchors.isdisjoint(orbit)]
        orbits = others + [orbit for orbit in orbits if not self.anchors.isdisjoint(orbit)]
        _remove_in_turn(orbits, try_removing, len(others))
        return givens

    def _put_back(self) -> None:
        """Adds givens that leave it hard enough, up to one of the counts that will do."""
        target = self.draws.choice(self.request.counts)
        for orbit in self._orbits() if self._is_hard_enough(self.givens) else ():
            more = toggled(self.givens, self.solution, orbit)
            if more[orbit[0]] and clue_count(more) <= target and self._is_hard_enough(more):
                self.givens = more

    def _orbits(self) -> list[tuple[int, ...]]:
        return self.draws.shuffled(orbits_of(self.side, self.request.symmetry))

    def _drop_clues(self, fixed: list[Rule], clues: list[Rule]) -> Geometry:
        kept = dict(enumerate(clues))

        def try_removing(indices: list[int]) -> bool:
            nonlocal kept
            fewer = {index: clue for index, clue in kept.items() if index not in indices}
            is_spare = self._is_sound(self._with([*fixed, *fewer.values()]), self.givens)
            kept = fewer if is_spare else kept
            return is_spare

        _remove_in_turn(self.draws.shuffled(kept), try_removing)
        return self._with([*fixed, *kept.values()])

    def _with(self, rules: list[Rule]) -> Geometry:
        if not rules:
            return self.geometry
        return make_geometry(
            self.side, [*self.geometry.rules, *rules], self.geometry.labels, self.geometry.box
        )

    def _is_sound(self, geometry: Geometry, givens: bytes) -> bool:
        """Whether it has one solution, and is no harder than was asked."""
        if self.ceiling is not None:
            return self._yields(geometry, givens, self.ceiling)
        return self._find(geometry, geometry.marks_of(givens))[0] == 1

    def _is_hard_enough(self, givens: bytes) -> bool:
        return not (self.lowest and self._yields(self.geometry, givens, self.lowest - 1))

    def _yields(self, geometry: Geometry, givens: bytes, ceiling: int) -> bool:
        if geometry is not self._rated:
            self._rated, self._solver = geometry, variant_logic(geometry, self.effort.stop)
        self.effort.spend()
        return self._solver.score(givens, ceiling) <= ceiling

    def _find(self, geometry: Geometry, marks: Sequence[int], limit: int = 2) -> tuple[int, list[bytes]]:
        found, grids = get_backend("cython").find(
            geometry, marks, limit, 1, self.effort.spend(), self.effort.stop
        )
        return self.effort.give_up() if found == COUNT_TIMEOUT else (found, grids)


def _remove_in_turn(parts: list[Part], try_removing: Callable[[list[Part]], bool], stride: int = 1) -> None:
    """Early ones nearly all go, so `stride` are tried at once."""
    at, stride = 0, max(1, min(stride, len(parts) * 3 // 4))
    while at < len(parts):
        if try_removing(parts[at : at + stride]):
            at += stride
            stride = max(1, min(stride, (len(parts) - at) // 8))
        elif stride > 1:
            stride //= 2
        else:
            at += 1
