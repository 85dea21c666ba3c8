"""Finds the clues that a puzzle with one solution can do without."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastsudoku.backends import get_backend
from fastsudoku.notation.values import read_value
from fastsudoku.options import timeout_seconds
from fastsudoku.setting.clues import Clues
from fastsudoku.solving.outcomes import failure
from fastsudoku.solving.single import several_solutions
from fastsudoku.status import Status

if TYPE_CHECKING:
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.options import BackendName
    from fastsudoku.rules import Rule
    from fastsudoku.rules.parsing import RulesLike


def redundant_clues(
    puzzle: PuzzleLike,
    *,
    rules: RulesLike = None,
    box: Box | None = None,
    symbols: str | None = None,
    backend: BackendName | None = None,
    timeout: float | None = None,
) -> list[tuple[int, int] | Rule]:
    """Lists each given and each rule that could go by itself, and leave the same single solution.

    Two of them may not be able to go together, so ask again after removing one. A cell's pencilmarks count
    as one clue. A dot that a negative constraint calls for is never redundant.

    Args:
        puzzle: The puzzle, in any form that `solve` takes.
        rules: Rules to add to the puzzle's own, such as "diagonal".
        box: The (rows, columns) of a box, where it is not the default for the size.
        symbols: The characters that stand for the digits, in order, where they are not the usual ones.
        backend: "cython", "numba" or "python". By default, the fastest that is installed.
        timeout: The most seconds to spend in all. By default there is no limit.

    Returns:
        The cells in reading order, as (row, column) from 0, and then the rules in the puzzle's order.

    Raises:
        MalformedPuzzleError: If `puzzle` cannot be read as a puzzle.
        NoSolutionError: If the puzzle has no solution.
        MultipleSolutionsError: If it has several.
        SolveTimeoutError: If the work outlasts `timeout`.

    Example:
        >>> import fastsudoku
        >>> fastsudoku.redundant_clues("1......2..4..3..", rules=fastsudoku.rules.Even("r1c2"))
        [Even(cells=['r1c2'])]
    """
    read, _ = read_value(puzzle, box, symbols, variants=True, rules=rules)
    return redundant_among(Clues(read, get_backend(backend), timeout_seconds(timeout), None))


def redundant_among(clues: Clues) -> list[tuple[int, int] | Rule]:
    geometry, marks = clues.puzzle.geometry, list(clues.marks)
    solutions = clues.solutions(geometry, marks, 2)
    if len(solutions) > 1 and clues.stop is None:  # a batch has a stop flag, and wants only the status
        raise several_solutions(clues.engine, clues.puzzle, clues.seconds)
    if len(solutions) != 1:
        raise failure(Status.MULTIPLE if solutions else Status.UNSOLVABLE, geometry, clues.puzzle.cells, None)
    spare: list[tuple[int, int] | Rule] = []
    for cell in clues.cells:
        # A second solution would have to break this clue.
        opposite = [*marks[:cell], clues.every_digit ^ marks[cell], *marks[cell + 1 :]]
        if not clues.solutions(geometry, opposite, 1):
            spare.append(divmod(cell, geometry.side))
    for clue, rule in clues.rules.items():
        if clues.solutions(clues.geometry(clues.rules.keys() - {clue}), marks, 2) == solutions:
            spare.append(rule)
    return spare
