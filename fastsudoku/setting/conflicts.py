"""Finds the clues that leave a puzzle with no solution: a minimal unsatisfiable subset of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastsudoku.backends import get_backend
from fastsudoku.notation.values import read_value
from fastsudoku.options import timeout_seconds
from fastsudoku.rules.digits import bit
from fastsudoku.rules.rule import Grid
from fastsudoku.setting.clues import Clues
from fastsudoku.solving.culprits import find_culprit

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
    """Finds a conflict, one needed clue at a time. `needed` and `suspects` together never have a solution.

    Each step depends only on which sets of clues have a solution, and never on which solution is found.
    """
    geometry, givens = clues.puzzle.geometry, clues.puzzle.cells
    # A negative constraint brings its dots, so it comes after them, or it would be blamed for their conflict.
    rules = sorted(clues.rules, key=lambda clue: bool(clues.rules[clue].depends_on))
    if clash := geometry.find_clash(givens):
        suspects = list(clash[:2])
    elif culprit := find_culprit(geometry, givens):
        blamed = _with_dependencies(clues, [geometry.cell_count + geometry.rules.index(culprit[0])])
        suspects = [*(clue for clue in rules if clue in blamed), *clues.cells]
    elif _solve(clues, suspects := [*rules, *clues.cells]):
        return None
    needed: list[int] = []
    while length := _shortest_broken_prefix(clues, needed, suspects):
        needed.append(suspects[length - 1])
        suspects = suspects[: length - 1]
    return clues.as_puzzle(_with_dependencies(clues, needed))


def _shortest_broken_prefix(clues: Clues, needed: list[int], suspects: list[int]) -> int:
    """Returns how many of the first suspects it takes to leave `needed` with no solution.

    This drops 1, 2, 4... suspects from the end, and then bisects. So a conflict of nearly all the clues
    takes about one search for each, and a small one takes few searches in all.
    """
    low, high, step = 0, len(suspects), 1
    while low < high:
        length = max(high - step, (low + high) // 2)
        if solutions := _solve(clues, needed + suspects[:length]):
            grid, low = Grid(clues.puzzle.geometry, solutions[0]), length + 1
            while low < high and _obeys(clues, grid, suspects[low - 1]):  # so it solves longer prefixes too
                low += 1
        else:
            high, step = length, 2 * step
    return high


def _with_dependencies(clues: Clues, chosen: list[int]) -> set[int]:
    """Adds the dots of each negative constraint. Without this, fewer clues could have fewer solutions."""
    kinds = tuple(kind for clue in chosen if clue in clues.rules for kind in clues.rules[clue].depends_on)
    return {*chosen, *(clue for clue, rule in clues.rules.items() if isinstance(rule, kinds))}


def _solve(clues: Clues, chosen: list[int]) -> list[bytes]:
    kept = _with_dependencies(clues, chosen)
    return clues.solutions(clues.geometry(kept), clues.candidates(kept), 1)


def _obeys(clues: Clues, grid: Grid, clue: int) -> bool:
    if clue not in clues.rules:
        return bool(clues.marks[clue] & bit(grid.digits[clue]))
    rules = [clues.rules[part] for part in _with_dependencies(clues, [clue])]
    return all(rule.holds(grid.read(rule.cells), grid) for rule in rules)
