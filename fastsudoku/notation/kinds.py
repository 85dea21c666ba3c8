"""The kinds of value that hold puzzles, for annotations. This imports NumPy, so light modules defer it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from typing import Any, TypeAlias, TypedDict, TypeVar

from numpy.typing import NDArray

from fastsudoku.puzzle import Puzzle

LineLike: TypeAlias = str | Puzzle | Mapping[str, Any]  # the grid of these comes back as a str
PuzzleLike: TypeAlias = LineLike | bytes | bytearray | Sequence[Any] | NDArray[Any]
# The kinds whose grid comes back as the very same type.
Kind = TypeVar("Kind", bytes, bytearray, list[int], list[str], list[list[int]], list[list[str]], NDArray[Any])
BatchLike: TypeAlias = Iterable[Any] | Sized  # an Arrow table is not iterable
Box: TypeAlias = tuple[int, int]
Restore: TypeAlias = Callable[[bytes], Any]  # from cells to a grid of the kind that a puzzle came as


class ShapeKeywords(TypedDict, total=False):
    box: Box | None
    symbols: str | None
