"""Vicinity search: 9×9 puzzles beyond the reach of digging, found by changing a clue or two at a time."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush

from fastsudoku._native.symmetry import minlex_block
from fastsudoku._native.vicinity import Vicinity
from fastsudoku.generating.digs import random_grid
from fastsudoku.generating.draws import Draws
from fastsudoku.generating.effort import Effort
from fastsudoku.generating.patterns import clue_count, masked
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.solver import Limits, classic_logic

_RECENT = 8  # a walk goes on from one of its last few finds: it gets further than by breadth
_STALLED = 200  # rounds of mutants with no fewer solutions
_MOST_SOLUTIONS = 1 << 12
_SOLUTIONS_PER_PUZZLE = 8  # met on the way down, for each puzzle that a walk may give
_LAST_SUBSET_SCORE = 40
_TRIAL_ROUNDS = 4
_CLIMB = 300  # steps, by when it has mostly reached its peak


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


def harder(starts: list[bytes], draws: Draws, effort: Effort) -> Iterator[tuple[int, bytes]]:
    """A best-first climb among the puzzles on one pattern. Gives each, after a measure of how hard it is.

    Rating is slow up here. The measure is how many false candidates outlast subsets, fish and trials.
    """
    vicinity, solver = Vicinity(effort.stop), classic_logic(effort.stop, Limits(_LAST_SUBSET_SCORE))
    heap: list[tuple[int, bytes]] = []
    found, seen = set(starts), set[bytes]()
    for _ in range(_CLIMB):
        effort.spend()
        for puzzle, solution in vicinity.unique(list(found - seen)):
            solver.probe(puzzle, solution)
            heappush(heap, (-solver.trial_survivors(_TRIAL_ROUNDS), puzzle))
        seen |= found
        if not heap:
            return
        rank, puzzle = heappop(heap)
        yield -rank, puzzle
        found = {mutant for _ in range(2) for _, mutant in vicinity.mutants(puzzle, 256, 1, draws.seed())}


def _canonical(puzzle: bytes) -> bytes:
    form = bytearray(len(puzzle))
    minlex_block(puzzle, form)
    return bytes(form)


def on_pattern(pattern: bytes, draws: Draws, effort: Effort, seen: set[bytes]) -> Iterator[bytes]:
    """Puzzles with clues in the pattern's cells, whose canonical forms are not yet in `seen`.

    From a masked grid, the count of solutions is first brought down to one. The walk ends if it stalls.
    Neighbours share most of their clues, so it also ends once it has repaid that descent.
    """
    vicinity, grid = Vicinity(effort.stop), random_grid(CLASSIC, draws.seed())
    pool, solutions, stalled = [masked(grid, pattern)], _MOST_SOLUTIONS, 0
    descent = given = 0
    while stalled < _STALLED:
        effort.spend()
        origin = pool[-1 - draws.below(min(len(pool), _RECENT + stalled))]
        # Counting costs in proportion to the count, so far from the goal few mutants are tried at a time.
        mutants = vicinity.mutants(origin, max(8, 256 // solutions), solutions, draws.seed())
        stalled += 1
        fewest = min((found for found, _ in mutants), default=solutions)
        descent += fewest - 1
        if fewest < solutions:
            pool, solutions, stalled = [], fewest, 0
        for mutant in [mutant for found, mutant in mutants if found == fewest]:
            if solutions > 1:
                pool.append(mutant)
            elif (form := _canonical(mutant)) not in seen:
                seen.add(form)
                pool.append(mutant)
                stalled, given = 0, given + 1
                yield mutant
                if given > descent // _SOLUTIONS_PER_PUZZLE:
                    return
        if not pool:
            return
