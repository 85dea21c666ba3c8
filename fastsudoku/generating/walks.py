"""Vicinity search: 9×9 puzzles beyond the reach of digging, found by changing a clue or two at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heappop, heappush, nlargest

from fastsudoku._native.vicinity import Vicinity
from fastsudoku.generating.draws import Draws
from fastsudoku.generating.effort import Effort
from fastsudoku.logic.solver import Limits, new_solver

_RECENT = 8  # a walk goes on from one of its last few finds: it gets further than by breadth
_STALLED = 200  # rounds of mutants with no fewer solutions
_MOST_SOLUTIONS = 1 << 12
_LAST_PATTERN_SCORE = 54
_RATED = 3  # of each puzzle's neighbours


def clue_count(puzzle: bytes) -> int:
    return len(puzzle) - puzzle.count(0)


def _without_each_clue(puzzle: bytes) -> list[bytes]:
    return [puzzle[:cell] + b"\0" + puzzle[cell + 1 :] for cell, digit in enumerate(puzzle) if digit]


def _take_recent(pool: list[bytes], draws: Draws) -> bytes:
    return pool.pop(-1 - draws.below(min(len(pool), _RECENT)))


def fewer_clues(starts: list[bytes], floor: int, draws: Draws, effort: Effort) -> Iterator[bytes]:
    """Puzzles with ever fewer clues, down to `floor`. A move trades a clue for another, {-1+1}, and
    then drops any that became spare."""
    vicinity, seen = Vicinity(effort.stop), set()
    pools: list[list[bytes]] = [[] for _ in range(82)]  # by count of clues
    found = starts
    while True:
        while found := [puzzle for puzzle in dict.fromkeys(found) if puzzle not in seen]:
            seen.update(found)
            yield from found
            for puzzle in found:
                pools[clue_count(puzzle)].append(puzzle)
            thinner = [each for p in found if clue_count(p) > floor for each in _without_each_clue(p)]
            found = [puzzle for puzzle, _ in vicinity.unique(thinner)]
        pool = next(filter(None, pools), None)
        if pool is None:
            return
        effort.spend()
        found = vicinity.completions(_without_each_clue(_take_recent(pool, draws)))


def harder(starts: list[bytes], score: Callable[[bytes], int], effort: Effort) -> Iterator[bytes]:
    """Puzzles in the vicinity, {-1+1}, of the hardest so far.

    Rating is slow up here, so only those are rated that keep most candidates when the patterns run out.
    """
    vicinity, solver, seen = (
        Vicinity(effort.stop),
        new_solver(effort.stop, Limits(_LAST_PATTERN_SCORE)),
        set(),
    )
    heap: list[tuple[int, int, bytes]] = []

    def candidates_left(puzzle: bytes, solution: bytes) -> int:
        solver.probe(puzzle, solution)
        return sum(mark.bit_count() for digit, mark in zip(*solver.position(), strict=True) if not digit)

    found = starts
    while True:
        new = vicinity.unique([puzzle for puzzle in found if puzzle not in seen])
        seen.update(found)
        for left, puzzle in nlargest(_RATED, ((candidates_left(*pair), pair[0]) for pair in new)):
            yield puzzle
            heappush(heap, (-score(puzzle), -left, puzzle))
        if not heap:
            return
        effort.spend()
        parts = _without_each_clue(heappop(heap)[-1])
        found = [puzzle for puzzle, _ in vicinity.unique(parts)] or vicinity.completions(parts)


def on_pattern(
    start: bytes, draws: Draws, effort: Effort, canonical: Callable[[bytes], bytes], seen: set[bytes]
) -> Iterator[bytes]:
    """Puzzles with clues where `start` has them, whose canonical forms are not yet in `seen`.

    The count of solutions is first brought down to one. The walk ends if it stalls.
    """
    vicinity = Vicinity(effort.stop)
    pool, solutions, stalled = [start], _MOST_SOLUTIONS, 0
    while stalled < _STALLED:
        effort.spend()
        origin = pool[-1 - draws.below(min(len(pool), _RECENT + stalled))]
        # Counting costs in proportion to the count, so far from the goal few mutants are tried at a time.
        mutants = vicinity.mutants(origin, max(8, 256 // solutions), solutions, draws.seed())
        stalled += 1
        fewest = min((found for found, _ in mutants), default=solutions)
        if fewest < solutions:
            pool, solutions, stalled = [], fewest, 0
        for mutant in [mutant for found, mutant in mutants if found == fewest]:
            if solutions > 1:
                pool.append(mutant)
            elif (form := canonical(mutant)) not in seen:
                seen.add(form)
                pool.append(mutant)
                stalled = 0
                yield mutant
        if not pool:
            return
