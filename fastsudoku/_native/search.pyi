"""The searches themselves are C functions: see search.pxd."""

from collections.abc import Sequence

from fastsudoku.geometry import Geometry

class Shape:
    @property
    def side(self) -> int: ...
    @property
    def size(self) -> int: ...

def shape_of(geometry: Geometry) -> Shape: ...
def count_and_smallest(
    shape: Shape, marks: Sequence[int], limit: int, *, stubborn: bool
) -> tuple[int, bytes | None]: ...
