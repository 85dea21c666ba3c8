"""Explanations, hints, and the uses of one technique, for a puzzle or a game."""

from __future__ import annotations

from difflib import get_close_matches
from time import monotonic
from typing import TYPE_CHECKING, cast

from fastsudoku.errors import NoSolutionError, OptionError, WrongTypeError
from fastsudoku.logic.classic.findings import finding_of
from fastsudoku.logic.classic.steps import classic_step
from fastsudoku.logic.classic.techniques import Technique, technique_name, techniques_by_name
from fastsudoku.logic.game import Game, solver_of_game
from fastsudoku.logic.solver import limits_of, read_for, solver_for, timeout_error, wants_patterns
from fastsudoku.logic.steps import Step

if TYPE_CHECKING:
    from fastsudoku._native.techniques import Solver
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.rules.parsing import RulesLike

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
    rules: RulesLike = None,
) -> list[Step]:
    """Every step from a puzzle to its one solution, each by the easiest technique that applies.

    `techniques="all"` tries the patterns that players learn before any general chain.
    The list ends early before a step that would score more than `up_to`, or after `timeout` seconds.
    """
    limits, patterns = limits_of(up_to, timeout), wants_patterns(techniques)
    if not isinstance(puzzle, Game):
        start = read_for("explaining", puzzle, box, symbols, rules)
        return list(solver_for(start, None, limits, patterns).steps())
    game = _with_rules(puzzle, rules)
    solver = solver_of_game(game, limits, patterns)
    # If the search timed out, the player's work is unchecked, and steps that build on it could be wrong.
    return list(solver.steps()) if solver.is_unique or game == Game(game.puzzle) else []


def hint(
    puzzle: PuzzleLike | Game,
    *,
    techniques: str = "explainer",
    timeout: float | None = None,
    box: Box | None = None,
    symbols: str | None = None,
    rules: RulesLike = None,
) -> Step | None:
    """The easiest next step on a grid, its pencilmarks or a game, or None if it is full.

    Raises NoSolutionError if the player has gone wrong.
    """
    if isinstance(puzzle, Game):
        return _with_rules(puzzle, rules).hint(techniques=techniques, timeout=timeout)
    limits, patterns = limits_of(None, timeout), wants_patterns(techniques)
    try:
        return solver_for(
            read_for("giving hints", puzzle, box, symbols, rules), None, limits, patterns
        ).hint()
    except NoSolutionError as error:
        raise NoSolutionError(f"something in the grid is wrong: {error}") from None


def find_steps(puzzle: PuzzleLike | Game, technique: str, *, timeout: float | None = None) -> list[Step]:
    """Every use of a technique in a classic position, easiest first, whether or not an easier one applies."""
    name, number = _technique_named(technique)
    limits, started = limits_of(None, timeout), monotonic()
    if isinstance(puzzle, Game):
        read_for("listing steps", puzzle.puzzle, classic_only=True)
        solver = solver_of_game(puzzle, limits, patterns=True)
    else:
        solver = solver_for(read_for("listing steps", puzzle, classic_only=True), None, limits, patterns=True)
    uses = cast("Solver", solver.engine).list_steps(number, number in _BY_OUTCOME)
    if monotonic() - started >= limits.timeout:  # the engine may have stopped with only some of the uses
        raise timeout_error(limits.timeout)
    if uses is None:
        raise OptionError(
            f"{name!r} applies almost anywhere, and is not listed: hint() gives one where needed"
        )
    findings = [found for found in map(finding_of, uses) if technique_name(number, found.score) == name]
    findings.sort(key=lambda found: (found.score, len(found.cells)))
    position = solver.engine.position()
    return [classic_step(found, *position) for found in findings]


def _technique_named(text: str) -> tuple[str, int]:
    if not isinstance(text, str):
        raise WrongTypeError(f"a technique is a name such as 'X-wing', not {text!r}")
    known = {name.lower(): (name, number) for name, number in techniques_by_name().items()}
    if text.lower() not in known:
        close = [f": did you mean {known[key][0]!r}?" for key in get_close_matches(text.lower(), known, 1)]
        raise OptionError(f"{text!r} is not a technique{''.join(close)}")
    return known[text.lower()]


def _with_rules(game: Game, rules: RulesLike) -> Game:
    return game if rules is None else Game(game.puzzle, game.grid, game.marks, rules=rules)
