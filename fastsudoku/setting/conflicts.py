"""Finds the clues that leave a puzzle with no solution: a minimal unsatisfiable subset of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastsudoku.backends import get_backend
from fastsudoku.notation.values import read_value
from fastsudoku.options import timeout_seconds
from fastsudoku.rules.rule import Grid
from fastsudoku.setting.clues import Clues

if TYPE_CHECKING:
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.options import BackendName
    from fastsudoku.puzzle import Puzzle
    from fastsudoku.rules.parsing import RulesLike


def find_conflict(
    puzzle: PuzzleLike,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> Puzzle | None:
    """Finds givens and rules that have no solution together, and from which none can be left out.

    A cell's pencilmarks count as one clue. The rows, columns and regions always stay. So do all the dots
    or letters of a negative constraint that is in the conflict, since a missing dot would be a new clue.
    A puzzle may have several conflicts. The one returned is always the same, but need not be the smallest.

    Args:
        puzzle: The puzzle, in any form that `solve` takes.
        rules: Rules to add to the puzzle's own, such as "diagonal".
        box: The (rows, columns) of a box, where it is not the default for the size.
        symbols: The characters that stand for the digits, in order, where they are not the usual ones.
        backend: "cython", "numba" or "python". By default, the fastest that is installed.
        timeout: The most seconds to spend in all. By default there is no limit.

    Returns:
        A puzzle of the conflicting clues alone, or None if `puzzle` has a solution.

    Raises:
        MalformedPuzzleError: If `puzzle` cannot be read as a puzzle.
        SolveTimeoutError: If the work outlasts `timeout`.

    Example:
        >>> import fastsudoku
        >>> fastsudoku.find_conflict("1..4.4.2..43.3.1") is None
        True
        >>> fastsudoku.find_conflict("1..........4.3..", rules=fastsudoku.rules.Cage("r1c3 r1c4", 3))
        Puzzle('1...............', rules=[Cage(cells=['r1c3', 'r1c4'], sum=3)])
    """
    read, _ = read_value(puzzle, box, symbols, variants=True, rules=rules)
    return conflict_among(Clues(read, get_backend(backend), timeout_seconds(timeout), None))


def conflict_among(clues: Clues) -> Puzzle | None:
    search = _Search(clues)
    suspects = [*clues.rules, *clues.cells]
    if search.solve(suspects) is not None:
        return None
    needed: list[int] = []
    while length := search.shortest_broken_prefix(needed, suspects):
        needed.append(suspects[length - 1])
        suspects = suspects[: length - 1]
    return clues.as_puzzle(search.with_dependencies(needed))


class _Search:
    def __init__(self, clues: Clues) -> None:
        self.clues = clues

    def with_dependencies(self, chosen: list[int]) -> set[int]:
        rules = self.clues.rules
        kinds = tuple(kind for clue in chosen if clue in rules for kind in rules[clue].depends_on)
        return {*chosen, *(clue for clue, rule in rules.items() if isinstance(rule, kinds))}

    def solve(self, chosen: list[int]) -> bytes | None:
        clues, kept = self.clues, self.with_dependencies(chosen)
        return next(iter(clues.solutions(clues.geometry(kept), clues.candidates(kept), 1)), None)

    def obeys(self, grid: Grid, clue: int) -> bool:
        if (rule := self.clues.rules.get(clue)) is None:
            return bool(self.clues.marks[clue] >> grid.digits[clue] - 1 & 1)
        parts = [rule, *(other for other in self.clues.rules.values() if isinstance(other, rule.depends_on))]
        return all(part.holds(grid.read(part.cells), grid) for part in parts)

    def shortest_broken_prefix(self, needed: list[int], suspects: list[int]) -> int:
        """Returns how many of the first suspects it takes to leave `needed` with no solution."""
        low, high, step = 0, len(suspects), 1
        while low < high:
            length = max(high - step, (low + high) // 2)
            if (solution := self.solve(needed + suspects[:length])) is None:
                high, step = length, 2 * step
            else:
                grid, low = Grid(self.clues.puzzle.geometry, solution), length + 1
                while low < high and self.obeys(grid, suspects[low - 1]):
                    low += 1
        return high
