"""A solution told step by step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fastsudoku.errors import NoSolutionError
from fastsudoku.logic.chain_words import chain_reason
from fastsudoku.logic.findings import Finding, finding_of, outcome
from fastsudoku.logic.general import PuzzleSolver
from fastsudoku.logic.pattern_words import REASONS
from fastsudoku.logic.scale import technique_name
from fastsudoku.logic.solver import limits_of, read_for, solver_for

if TYPE_CHECKING:
    from fastsudoku._native.techniques import Solver
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.puzzle import Puzzle

_CHARACTER_OF_CELL = b".123456789".ljust(256)


@dataclass(frozen=True)
class Step:
    """One deduction. `str(step)` tells it in a sentence. Rows and columns count from 0."""

    technique: str
    score: float
    placements: tuple[tuple[int, int, int], ...]  # (row, column, digit)
    eliminations: tuple[tuple[int, int, int], ...]
    cells: tuple[tuple[int, int], ...] = field(repr=False)  # the (row, column)s of the pattern
    grid: str = field(repr=False)  # before the step, as one line
    candidates: tuple[int, ...] = field(
        repr=False
    )  # before the step: bit d-1 of a cell's mask allows digit d
    _sentence: str = field(repr=False)
    _puzzle: Puzzle | None = field(default=None, repr=False, compare=False)  # unless classic: for its picture

    def __str__(self) -> str:
        return self._sentence

    def _repr_svg_(self) -> str:
        import fastsudoku  # drawing ranks above this module, so it is reached as a user reaches it

        return fastsudoku.to_svg(self._puzzle or self.grid, step=self)


def explain(
    puzzle: PuzzleLike,
    *,
    up_to: float | None = None,
    timeout: float | None = None,
    box: Box | None = None,
    symbols: str | None = None,
) -> list[Step]:
    """Every step from a puzzle to its one solution, each by the easiest technique that applies.

    The list ends early before a step that would score more than `up_to`, or after `timeout` seconds.
    """
    limits = limits_of(up_to, timeout)
    return list(steps_of(solver_for(read_for("explaining", puzzle, box, symbols), limits=limits)))


def hint(puzzle: PuzzleLike, *, box: Box | None = None, symbols: str | None = None) -> Step | None:
    """The easiest next step on a grid or its pencilmarks, or None if it is full.

    Raises NoSolutionError if the player has gone wrong.
    """
    try:
        solver = solver_for(read_for("giving hints", puzzle, box, symbols))
    except NoSolutionError as error:
        raise NoSolutionError(f"something in the grid is wrong: {error}") from None
    return next(steps_of(solver), None)


def steps_of(solver: Solver | PuzzleSolver) -> Iterator[Step]:
    if isinstance(solver, PuzzleSolver):
        return (Step(**fields) for fields in iter(solver.next_step, None))
    return _classic_steps(solver)


def _classic_steps(solver: Solver) -> Iterator[Step]:
    while True:
        cells, marks = solver.position()
        fields = solver.take_step()
        if fields is None:
            return
        yield _step(finding_of(fields), cells, marks)


def _located(candidate: int) -> tuple[int, int, int]:
    return candidate // 81, candidate // 9 % 9, candidate % 9 + 1


def _step(found: Finding, cells: bytes, marks: tuple[int, ...]) -> Step:
    name = technique_name(found.technique, found.score)
    reason = REASONS[found.technique](found, marks) if found.technique in REASONS else chain_reason(found)
    return Step(
        technique=name,
        score=found.score / 10,
        placements=() if found.placement is None else (_located(found.placement),),
        eliminations=tuple(map(_located, found.eliminations)),
        cells=tuple(divmod(cell, 9) for cell in (*found.cells, *found.helpers)),
        grid=cells.translate(_CHARACTER_OF_CELL).decode(),
        candidates=marks,
        _sentence=f"{name[0].upper()}{name[1:]}: {reason}, so {outcome(found)}.",
    )
