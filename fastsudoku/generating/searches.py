"""Classic 9×9 puzzles that digging alone would hardly ever make."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from math import inf

from fastsudoku._native.digging import Digger
from fastsudoku._native.vicinity import Vicinity
from fastsudoku.generating import walks
from fastsudoku.generating.digs import dig, random_grid
from fastsudoku.generating.draws import Draws
from fastsudoku.generating.effort import Effort
from fastsudoku.generating.patterns import clue_count, scattered_pattern, toggled
from fastsudoku.generating.planting import PLANTS
from fastsudoku.generating.request import RARE_SCORE, Request
from fastsudoku.generating.symmetries import clue_counts, orbits_of
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.classic.techniques import technique_name
from fastsudoku.logic.scale import HIGHEST_SCORE
from fastsudoku.logic.solver import Limits, classic_logic

_DIGS = 64  # at a time: enough to fill the kernel's lanes
_LAST_SINGLE_SCORE = 15
_LONGEST_CHAIN = 8  # tenths above its technique's lowest score: longer ones are rare, and slow to look for
_CLUES_TO_CLIMB = 24
# The measure of `walks.harder` that is worth a rating, for a score of 9.0, 9.1 and so on.
_PROMISING = (150, 180, 220, 280, 340, 450, 520)


class Search:
    """The search for one puzzle. Each way gives puzzles until the effort is spent."""

    def __init__(self, request: Request, draws: Draws, effort: Effort) -> None:
        self.request, self.draws, self.effort = request, draws, effort
        self.lowest, self.highest = request.score_range or (0, HIGHEST_SCORE)
        if request.technique is not None:
            # The top two techniques are only ever needed as long chains.
            self.highest = min(self.highest, self.lowest + _LONGEST_CHAIN * (1 + request.has_rare_score))
        # With no upper limit, it is enough to see the easier techniques stall.
        self.is_open_ended = self.highest == HIGHEST_SCORE and request.technique is None
        self.ceiling = max(0, self.lowest - 1) if self.is_open_ended else self.highest
        self.vicinity = Vicinity(effort.stop)

    def with_few_clues(self) -> Iterator[bytes]:
        """Trading clues keeps no symmetry, so with one, patterns that have it are tried instead."""
        assert self.request.clues is not None
        most = self.request.clues[1]
        while True:
            if self.request.symmetry is None:
                walk = walks.fewer_clues(
                    [puzzle for puzzle, _ in self._digs()], most, self.draws, self.effort
                )
            else:
                walk = walks.on_pattern(self._pattern(most), self.draws, self.effort, set())
            yield from filter(self.is_wanted, walk)

    def with_high_score(self) -> Iterator[bytes]:
        counts = self.request.counts or clue_counts(9, self.request.symmetry)
        clues = min(counts, key=lambda count: abs(count - _CLUES_TO_CLIMB))
        above = -1 if self.request.technique else min(self.lowest - RARE_SCORE, len(_PROMISING) - 1)
        while True:
            pattern = self.request.pattern or self._pattern(clues)
            starts = list(islice(walks.on_pattern(pattern, self.draws, self.effort, set()), 8))
            rated = set()  # puzzles of one measure are mostly alike
            for measure, puzzle in walks.harder(starts, self.draws, self.effort):
                if measure >= _PROMISING[above] and measure not in rated:
                    rated.add(measure)
                    if self.is_wanted(puzzle) and (
                        fitted := self._fit_clues(puzzle, self.solution_of(puzzle))
                    ):
                        yield fitted

    def on_pattern(self) -> Iterator[bytes]:
        pattern, seen = self.request.pattern, set[bytes]()
        assert pattern is not None
        while True:
            for puzzle in walks.on_pattern(pattern, self.draws, self.effort, seen):
                # Neighbours on a walk share most clues. Other digits keep them from looking alike.
                digits = bytes([0, *self.draws.shuffled(range(1, 10))]).ljust(256)
                if self.is_wanted(relabelled := puzzle.translate(digits)):
                    yield relabelled

    def with_technique(self) -> Iterator[bytes]:
        """Few puzzles have a rare technique for their hardest step, but many more use it and then stall.
        Such a puzzle is given clues that keep the technique in its path, until nothing harder is needed."""
        is_planted = self.request.technique in PLANTS and self.request.symmetry is None
        while True:
            for puzzle, solution in self._planted() if is_planted else self._digs():
                finished, used = self._progress(puzzle, solution)
                for orbit in self._orbits() if used and not finished else ():
                    if not finished and not puzzle[orbit[0]]:
                        easier = toggled(puzzle, solution, orbit)
                        finishes, still_used = self._progress(easier, solution)
                        if still_used:
                            puzzle, finished = easier, finishes
                if finished and used and (fitted := self._fit_clues(puzzle, solution)):
                    yield fitted

    def solution_of(self, puzzle: bytes) -> bytes:
        """Empty unless there is exactly one."""
        return b"".join(solution for _, solution in self.vicinity.unique([puzzle]))

    def is_wanted(self, puzzle: bytes) -> bool:
        """Of a puzzle that has one solution."""
        return self.request.allows_clues(clue_count(puzzle)) and self._is_rated_right(puzzle)

    def _is_rated_right(self, puzzle: bytes) -> bool:
        if self.request.score_range is None:
            return True
        finished, name, score = self._probe(puzzle, self.solution_of(puzzle))
        if self.is_open_ended:
            return not finished or self.lowest == 0
        return finished and score >= self.lowest and self.request.technique in (None, name)

    def _probe(self, puzzle: bytes, solution: bytes) -> tuple[bool, str | None, int]:
        """Whether it can be solved within the range, and the hardest step until then."""
        solver = classic_logic(self.effort.stop, Limits(self.ceiling, self.effort.spend()))
        finished, technique, score = solver.probe(puzzle, solution)
        self.effort.spend()  # a probe that ran out of time would pass for one that stalled
        return finished, None if technique is None else technique_name(technique, score), score

    def _progress(self, puzzle: bytes, solution: bytes) -> tuple[bool, bool]:
        finished, name, score = self._probe(puzzle, solution)
        return finished, name == self.request.technique and score >= self.lowest

    def _fit_clues(self, puzzle: bytes, solution: bytes) -> bytes | None:
        """Drops every clue that can go, and then adds any that the request is short of."""
        orbits, before = self._orbits(), b""
        fewest, most = self.request.clues or (0, 81)
        while puzzle != before:
            before = puzzle
            for orbit in orbits:
                if puzzle[orbit[0]] and clue_count(puzzle) - len(orbit) >= fewest:
                    trial = toggled(puzzle, solution, orbit)
                    puzzle = trial if self.solution_of(trial) and self._is_rated_right(trial) else puzzle
        for orbit in orbits:
            if not puzzle[orbit[0]] and clue_count(puzzle) < min(fewest, most + 1 - len(orbit)):
                trial = toggled(puzzle, solution, orbit)
                puzzle = trial if self._is_rated_right(trial) else puzzle
        return puzzle if fewest <= clue_count(puzzle) <= most else None

    def _digs(self) -> Iterator[tuple[bytes, bytes]]:
        """Puzzles to start from. Hardly any minimal one is as easy as the easiest singles."""
        self.effort.spend()
        scores = (
            self.request.score_range
            if self.highest <= _LAST_SINGLE_SCORE and not self.request.has_rare_clues
            else None
        )
        request = Request(CLASSIC, scores, symmetry=self.request.symmetry)
        return dig(request, self.draws.seed(), range(1 if scores else _DIGS), self.effort.stop)

    def _planted(self) -> Iterator[tuple[bytes, bytes]]:
        """Puzzles that were dug around the technique's pattern, in rows or in columns."""
        solution = random_grid(CLASSIC, self.draws.seed())
        blanks, clues = PLANTS[self.request.technique](solution, self.draws)
        puzzle = toggled(solution, solution, blanks)
        if self.solution_of(puzzle):
            digger = Digger(
                CLASSIC, [(cell,) for cell in range(81) if cell not in blanks and cell not in clues]
            )
            puzzle = digger.minimize(puzzle, solution, self.draws.seed(), inf, self.effort.stop) or puzzle
            yield (_transposed(puzzle), _transposed(solution)) if self.draws.below(2) else (puzzle, solution)

    def _pattern(self, clues: int) -> bytes:
        while not (pattern := scattered_pattern(self._orbits(), clues)):
            self.effort.spend()
        return pattern

    def _orbits(self) -> list[tuple[int, ...]]:
        return self.draws.shuffled(orbits_of(9, self.request.symmetry))


def _transposed(grid: bytes) -> bytes:
    return b"".join([grid[column::9] for column in range(9)])
