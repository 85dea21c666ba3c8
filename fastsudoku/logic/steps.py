"""A solution told step by step."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fastsudoku.logic.links import Link

if TYPE_CHECKING:
    from fastsudoku.puzzle import Puzzle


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
