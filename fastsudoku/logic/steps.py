"""A solution told step by step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fastsudoku.logic.chain_words import chain_reason
from fastsudoku.logic.findings import Finding, finding_of, outcome
from fastsudoku.logic.general import PuzzleSolver
from fastsudoku.logic.links import Link, links_of, located
from fastsudoku.logic.pattern_words import REASONS
from fastsudoku.logic.player_words import PLAYER_REASONS
from fastsudoku.logic.scale import technique_name

if TYPE_CHECKING:
    from fastsudoku._native.techniques import Solver
    from fastsudoku.puzzle import Puzzle

_REASONS = REASONS | PLAYER_REASONS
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
    text: str = field(repr=False)
    links: tuple[Link, ...] = field(default=(), repr=False)  # of a chain
    _puzzle: Puzzle | None = field(default=None, repr=False, compare=False)  # unless classic: for its picture

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {
            "technique": self.technique,
            "score": self.score,
            "text": self.text,
            "placements": list(map(list, self.placements)),
            "eliminations": list(map(list, self.eliminations)),
            "cells": list(map(list, self.cells)),
            "links": [
                {"source": list(a), "target": list(b), "strong": strong} for a, b, strong in self.links
            ],
            "grid": self.grid,
            "candidates": list(self.candidates),
        }

    def _repr_svg_(self) -> str:
        import fastsudoku  # drawing ranks above this module, so it is reached as a user reaches it

        return fastsudoku.to_svg(self._puzzle or self.grid, step=self)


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
        yield classic_step(finding_of(fields), cells, marks)


def classic_step(found: Finding, cells: bytes, marks: tuple[int, ...]) -> Step:
    name = technique_name(found.technique, found.score)
    reason = _REASONS[found.technique](found, marks) if found.technique in _REASONS else chain_reason(found)
    return Step(
        technique=name,
        score=found.score / 10,
        placements=() if found.placement is None else (located(found.placement),),
        eliminations=tuple(map(located, found.eliminations)),
        cells=tuple(divmod(cell, 9) for cell in (*found.cells, *found.helpers)),
        grid=cells.translate(_CHARACTER_OF_CELL).decode(),
        candidates=marks,
        links=links_of(found),
        text=f"{name[0].upper()}{name[1:]}: {reason}, so {outcome(found)}.",
    )
