"""The kinds of value that hold puzzles, for annotations. This imports NumPy, so light modules defer it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from typing import Any, Protocol, TypeAlias, TypedDict, TypeVar

from numpy.typing import NDArray

from fastsudoku.puzzle import Puzzle


class GameLike(Protocol):
    """A `Game`, whose own module is in a higher layer."""

    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def entries(self) -> str: ...


LineLike: TypeAlias = str | Puzzle | GameLike | Mapping[str, Any]  # their solutions come back as a str
PuzzleLike: TypeAlias = LineLike | bytes | bytearray | Sequence[Any] | NDArray[Any]
# The types whose solutions come back as the same type.
Kind = TypeVar("Kind", bytes, bytearray, list[int], list[str], list[list[int]], list[list[str]], NDArray[Any])
BatchLike: TypeAlias = Iterable[Any] | Sized  # an Arrow table is not iterable
Box: TypeAlias = tuple[int, int]
Restore: TypeAlias = Callable[[bytes], Any]  # turns cells into a value like the caller's puzzle


class ShapeKeywords(TypedDict, total=False):
    box: Box | None
    symbols: str | None
