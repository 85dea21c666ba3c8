"""Rating and explaining at other sizes and in variants, by the techniques of csrc/logic/variants."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Any

from fastsudoku import _native
from fastsudoku.logic.general_scale import general_name
from fastsudoku.logic.scale import NO_CEILING

if TYPE_CHECKING:
    from fastsudoku._native.general import GeneralSolver
    from fastsudoku.geometry import Geometry
    from fastsudoku.puzzle import Puzzle


def general_solver(
    geometry: Geometry, stop: bytearray | None = None, ceiling: int = NO_CEILING, timeout: float = inf
) -> GeneralSolver:
    """Its `score(cells, ceiling)` judges many grids quickly."""
    _native.require("general", "rating and explaining")
    from fastsudoku._native.general import GeneralSolver

    return GeneralSolver(geometry, stop, ceiling, timeout)


class PuzzleSolver:
    """A general solver that knows its puzzle, whose rules and symbols the sentences need."""

    def __init__(self, puzzle: Puzzle, solver: GeneralSolver) -> None:
        self.puzzle, self._solver = puzzle, solver
        self.load, self.position, self.finish = solver.load, solver.position, solver.finish
        self.is_unique = True  # false if the search for a second solution ran out of time

    def next_step(self) -> dict[str, Any] | None:
        """Applies the easiest step, and returns the fields of its `Step`. None if the work has ended."""
        from fastsudoku.logic.general_words import Deduction, Telling

        cells, marks = self.position()
        fields = self._solver.take_step()
        if fields is None:
            return None
        found, side = Deduction(**fields), self.puzzle.geometry.side
        name, telling = general_name(found.technique, found.score), Telling(self.puzzle, found, cells, marks)
        placed = [] if found.placement is None else [(found.placement[0], 1 << found.placement[1])]
        return {
            "technique": name,
            "score": found.score / 10,
            "placements": _located(placed, side),
            "eliminations": _located(found.removals, side),
            "cells": tuple(divmod(cell, side) for cell in found.cells),
            "grid": self.puzzle.notation.write_line(cells),
            "candidates": marks,
            "text": f"{name.capitalize()}: {telling.reason()}, so {telling.outcome()}.",
            "_puzzle": self.puzzle,
        }


def _located(masks: Sequence[tuple[int, int]], side: int) -> tuple[tuple[int, int, int], ...]:
    return tuple(
        (*divmod(cell, side), bit + 1) for cell, mask in masks for bit in range(side) if mask >> bit & 1
    )
