"""Explanations, hints, and the uses of one technique, for a puzzle or a game."""

from __future__ import annotations

from difflib import get_close_matches
from typing import TYPE_CHECKING

from fastsudoku.errors import NoSolutionError, OptionError, WrongTypeError
from fastsudoku.logic.findings import finding_of
from fastsudoku.logic.game import Game, solver_of_game
from fastsudoku.logic.general import PuzzleSolver
from fastsudoku.logic.scale import Technique, technique_name, techniques_by_name
from fastsudoku.logic.solver import NO_LIMITS, Limits, limits_of, read_for, solver_for, wants_patterns
from fastsudoku.logic.steps import Step, classic_step, steps_of

if TYPE_CHECKING:
    from fastsudoku._native.techniques import Solver
    from fastsudoku.notation.kinds import Box, PuzzleLike

# These reach one outcome in very many ways.
_BY_OUTCOME = {
    *range(Technique.X_CYCLE, Technique.CHAIN + 1),
    *(Technique.REMOTE_PAIR, Technique.XY_CHAIN, Technique.ALS_XZ, Technique.ALS_XY_WING),
}


def explain(
    puzzle: PuzzleLike | Game,
    *,
    techniques: str = "explainer",
    up_to: float | None = None,
    timeout: float | None = None,
    box: Box | None = None,
    symbols: str | None = None,
) -> list[Step]:
    """Every step from a puzzle to its one solution, each by the easiest technique that applies.

    `techniques="all"` tries the patterns that players learn before any general chain.
    The list ends early before a step that would score more than `up_to`, or after `timeout` seconds.
    """
    limits = limits_of(up_to, timeout)
    return list(steps_of(_solver("explaining", puzzle, wants_patterns(techniques), box, symbols, limits)))


def hint(
    puzzle: PuzzleLike | Game,
    *,
    techniques: str = "explainer",
    box: Box | None = None,
    symbols: str | None = None,
) -> Step | None:
    """The easiest next step on a grid, its pencilmarks or a game, or None if it is full.

    Raises NoSolutionError if the player has gone wrong.
    """
    if isinstance(puzzle, Game):
        return puzzle.hint(techniques=techniques)
    try:
        solver = _solver("giving hints", puzzle, wants_patterns(techniques), box, symbols)
    except NoSolutionError as error:
        raise NoSolutionError(f"something in the grid is wrong: {error}") from None
    return next(steps_of(solver), None)


def find_steps(puzzle: PuzzleLike | Game, technique: str) -> list[Step]:
    """Every use of a technique in a classic position, easiest first, whether or not an easier one applies."""
    name, number = _technique_named(technique)
    start = read_for(
        "listing steps", puzzle.puzzle if isinstance(puzzle, Game) else puzzle, classic_only=True
    )
    solver = _solver("listing steps", puzzle if isinstance(puzzle, Game) else start, patterns=True)
    assert not isinstance(solver, PuzzleSolver)
    uses = solver.list_steps(number, number in _BY_OUTCOME)
    if uses is None:
        raise OptionError(
            f"{name!r} applies almost anywhere, and is not listed: hint() gives one where needed"
        )
    findings = [found for found in map(finding_of, uses) if technique_name(number, found.score) == name]
    findings.sort(key=lambda found: (found.score, len(found.cells)))
    cells, marks = solver.position()
    return [classic_step(found, cells, marks) for found in findings]


def _technique_named(text: str) -> tuple[str, int]:
    if not isinstance(text, str):
        raise WrongTypeError(f"a technique is a name such as 'X-wing', not {text!r}")
    known = {name.lower(): (name, number) for name, number in techniques_by_name().items()}
    if text.lower() not in known:
        close = [f": did you mean {known[key][0]!r}?" for key in get_close_matches(text.lower(), known, 1)]
        raise OptionError(f"{text!r} is not a technique{''.join(close)}")
    return known[text.lower()]


def _solver(
    purpose: str,
    puzzle: PuzzleLike | Game,
    patterns: bool,
    box: Box | None = None,
    symbols: str | None = None,
    limits: Limits = NO_LIMITS,
) -> Solver | PuzzleSolver:
    if isinstance(puzzle, Game):
        return solver_of_game(puzzle, patterns, limits)
    return solver_for(read_for(purpose, puzzle, box, symbols), None, limits, patterns)
