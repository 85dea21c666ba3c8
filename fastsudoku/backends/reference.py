"""The "python" back end: the specification, which the others must agree with.

It applies singles, and then backtracks on the cell or digit with the fewest choices left. It shares no
solving code with the other back ends.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from time import monotonic

from fastsudoku.backends.propagators import constraints_of
from fastsudoku.backends.protocol import Block, Pick, raise_if_stopped
from fastsudoku.geometry import Geometry, peers_in
from fastsudoku.rules.variant import Variant
from fastsudoku.status import COUNT_MALFORMED, NO_GRID, Status, TimedOutCount

Candidates = list[int]
House = tuple[int, ...]
Placement = tuple[int, int]  # a cell, and the bit of its digit


class _OutOfTime(Exception):
    pass


def _bits(digits: int) -> Iterator[int]:
    while digits:
        yield digits & -digits
        digits &= digits - 1


class _ClassicSearch:
    """Searches one classic puzzle."""

    def __init__(self, geometry: Geometry, timeout: float, stop: bytearray | None) -> None:
        self.geometry = geometry
        self.houses, self.peers = geometry.houses, geometry.peers
        self.deadline = monotonic() + timeout
        self.stop = stop
        self.found = 0  # by `first`, so far
        # How often a cell has run out of digits, or a house out of places for a digit. Guessing there
        # first keeps the search from meeting the same contradiction for ever.
        self.cell_failures = [0] * geometry.cell_count
        self.place_failures: Counter[tuple[House, int]] = Counter()

    def place(self, candidates: Candidates, placements: list[Placement]) -> bool:
        """Makes the placements, and the naked singles that follow. False on a contradiction."""
        for cell, digit in placements:
            if not candidates[cell] & digit:
                self.cell_failures[cell] += 1
                return False
            candidates[cell] = digit
            for peer in self.peers[cell]:
                if candidates[peer] & digit:
                    candidates[peer] ^= digit
                    if not candidates[peer]:
                        self.cell_failures[peer] += 1
                        return False
                    if candidates[peer].bit_count() == 1:
                        placements.append((peer, candidates[peer]))
        return True

    def hidden_singles(self, candidates: Candidates) -> list[Placement] | None:
        """Finds the digits with one place left in a house. Returns None if a digit has no place."""
        singles = []
        for house in self.houses:
            once = twice = 0
            for cell in house:
                twice |= once & candidates[cell]
                once |= candidates[cell]
            if missing := ~once & ((1 << len(house)) - 1):
                self.place_failures.update((house, digit) for digit in _bits(missing))
                return None
            for cell in house:
                if (lone := candidates[cell] & ~twice) and candidates[cell].bit_count() > 1:
                    singles.append((cell, lone & -lone))
        return singles

    def check_clock(self) -> None:
        raise_if_stopped(self.stop)
        if monotonic() > self.deadline:
            raise _OutOfTime

    def propagate(self, candidates: Candidates, placements: list[Placement]) -> bool:
        """Makes the placements, and all the singles that follow. False on a contradiction."""
        self.check_clock()
        while self.place(candidates, placements) and (singles := self.hidden_singles(candidates)) is not None:
            if not singles:
                return True
            placements = singles
        return False

    def choices(self, candidates: Candidates) -> list[Placement]:
        """Returns placements to branch on, of which every solution makes one. A full grid has none."""
        best: list[Placement] = []
        urgency = 0.0  # failures per choice
        for cell, digits in enumerate(candidates):
            if digits.bit_count() > 1 and (1 + self.cell_failures[cell]) / digits.bit_count() > urgency:
                best = [(cell, digit) for digit in _bits(digits)]
                urgency = (1 + self.cell_failures[cell]) / len(best)
        for (house, digit), failures in self.place_failures.items():
            if (1 + failures) / 2 > urgency:
                places = [(cell, digit) for cell in house if candidates[cell] & digit]
                if len(places) > 1 and (1 + failures) / len(places) > urgency:
                    best, urgency = places, (1 + failures) / len(places)
        return best

    def solutions(self, start: Sequence[int]) -> Iterator[bytes]:
        givens = [(cell, digits) for cell, digits in enumerate(start) if digits.bit_count() <= 1]
        untried = [(list(start), givens)]
        while untried:
            before, placements = untried.pop()
            candidates = before.copy()
            if self.propagate(candidates, placements):
                choices = self.choices(candidates)
                untried += [(candidates, [choice]) for choice in reversed(choices)]
                if not choices:
                    yield bytes(digit.bit_length() for digit in candidates)

    def first(self, candidates: Sequence[int], limit: int, keep: int) -> tuple[int, list[bytes]]:
        count, kept = 0, []
        for count, solution in enumerate(self.solutions(candidates), 1):
            self.found = count
            if count <= keep:
                kept.append(solution)
            if count == limit:
                break
        return count, kept

    def smallest(self, start: Sequence[int], solution: bytes) -> bytes:
        """Gives each cell in turn the smallest digit that still leaves a solution."""
        candidates = list(start)
        for cell in range(len(candidates)):
            for digit in _bits(candidates[cell] & ((1 << solution[cell] - 1) - 1)):
                if smaller := next(
                    self.solutions([*candidates[:cell], digit, *candidates[cell + 1 :]]), None
                ):
                    solution = smaller
                    break
            self.place(candidates, [(cell, 1 << solution[cell] - 1)])
        return solution


class _VariantSearch(_ClassicSearch):
    """Searches a variant: it has more peers, and propagates the other primitives in turn with singles."""

    def __init__(self, variant: Variant, timeout: float, stop: bytearray | None) -> None:
        super().__init__(variant, timeout, stop)
        primitives = variant.primitives
        self.allowed = primitives.allowed
        self.houses = tuple(tuple(cells) for cells in primitives.distinct if len(cells) == variant.side)
        self.peers = peers_in(
            variant.cell_count, primitives.distinct + [cage[0] for cage in primitives.cages]
        )
        self.constraints = constraints_of(primitives)
        self.stable: list[Candidates] = [[] for _ in self.constraints]  # each one's last fixed point

    def propagate_constraints(self, candidates: Candidates) -> bool:
        """Runs each constraint once. False on a contradiction."""
        for number, (cells, propagator) in enumerate(self.constraints):
            if (before := [candidates[cell] for cell in cells]) != self.stable[number]:
                self.check_clock()
                for cell, digits in zip(cells, propagator(before), strict=True):
                    candidates[cell] &= digits
                if not all(after := [candidates[cell] for cell in cells]):
                    for cell in cells:
                        self.cell_failures[cell] += 1
                    return False
                if after == before:
                    self.stable[number] = after
        return True

    def propagate(self, candidates: Candidates, placements: list[Placement]) -> bool:
        while super().propagate(candidates, placements):
            before = candidates.copy()
            if not self.propagate_constraints(candidates):
                return False
            if candidates == before:
                return True
            placements = [(i, m) for i, m in enumerate(candidates) if m != before[i] and m.bit_count() == 1]
        return False

    def solutions(self, start: Sequence[int]) -> Iterator[bytes]:
        return super().solutions(
            [digits & allowed for digits, allowed in zip(start, self.allowed, strict=True)]
        )


def _search(geometry: Geometry, timeout: float, stop: bytearray | None) -> _ClassicSearch:
    if isinstance(geometry, Variant):
        return _VariantSearch(geometry, timeout, stop)
    return _ClassicSearch(geometry, timeout, stop)


def find(
    geometry: Geometry,
    candidates: Sequence[int],
    limit: int,
    keep: int,
    timeout: float,
    stop: bytearray | None,
) -> tuple[int, list[bytes]]:
    search = _search(geometry, timeout, stop)
    try:
        return search.first(candidates, limit, keep)
    except _OutOfTime:
        return TimedOutCount(search.found), []


def solve_one(
    geometry: Geometry, candidates: Sequence[int], pick: Pick, timeout: float, stop: bytearray | None
) -> tuple[int, bytes | None]:
    search = _search(geometry, timeout, stop)
    try:
        count, found = search.first(candidates, limit=1 if pick == "any" else 2, keep=2)
        if count == 0:
            return Status.UNSOLVABLE, None
        if count == 1:
            return Status.SOLVED if pick == "any" else Status.UNIQUE, found[0]
        return Status.MULTIPLE, search.smallest(candidates, min(found)) if pick == "smallest" else None
    except _OutOfTime:
        return Status.TIMEOUT, None


def _rows(geometry: Geometry, block: Block, stop: bytearray | None) -> Iterator[bytes]:
    for start in range(0, len(block), geometry.cell_count):
        raise_if_stopped(stop)
        yield bytes(block[start : start + geometry.cell_count])


def solve_block(
    geometry: Geometry,
    block: Block,
    solutions: memoryview,
    status: memoryview,
    pick: Pick,
    timeout: float,
    stop: bytearray | None,
) -> None:
    cell_count = geometry.cell_count
    for i, cells in enumerate(_rows(geometry, block, stop)):
        if max(cells) > geometry.side:
            status[i], grid = Status.MALFORMED, None
        else:
            status[i], grid = solve_one(geometry, geometry.marks_of(cells), pick, timeout, stop)
        solutions[i * cell_count : (i + 1) * cell_count] = grid or bytes([NO_GRID]) * cell_count


def count_block(
    geometry: Geometry, block: Block, counts: memoryview, limit: int, timeout: float, stop: bytearray | None
) -> None:
    for i, cells in enumerate(_rows(geometry, block, stop)):
        if max(cells) > geometry.side:
            counts[i] = COUNT_MALFORMED
        else:
            counts[i], _ = find(geometry, geometry.marks_of(cells), limit, 0, timeout, stop)


def verify_block(
    geometry: Geometry, block: Block, answers: Block, verdicts: memoryview, stop: bytearray | None
) -> None:
    pairs = zip(_rows(geometry, block, stop), _rows(geometry, answers, stop), strict=True)
    for i, (cells, answer) in enumerate(pairs):
        keeps_givens = all(given in (0, digit) for given, digit in zip(cells, answer, strict=True))
        verdicts[i] = keeps_givens and geometry.is_solution(answer)
