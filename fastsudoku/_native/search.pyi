"""The searches themselves are C functions: see search.pxd."""

from fastsudoku.geometry import Geometry

class Shape:
    @property
    def side(self) -> int: ...
    @property
    def size(self) -> int: ...

def shape_of(geometry: Geometry) -> Shape: ...
