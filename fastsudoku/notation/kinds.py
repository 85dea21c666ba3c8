"""The kinds of value that hold puzzles, for annotations. Import this under TYPE_CHECKING alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

from fastsudoku.puzzle import Puzzle

LineLike: TypeAlias = str | Puzzle | Mapping[str, Any]  # the grid of these comes back as a str
PuzzleLike: TypeAlias = LineLike | bytes | bytearray | Sequence[Any] | NDArray[Any]
Box: TypeAlias = tuple[int, int]
Restore: TypeAlias = Callable[[bytes], Any]  # from cells to a grid of the kind that a puzzle came as
