from collections.abc import Sequence

from fastsudoku.geometry import Geometry

def guesses_to_prove(geometry: Geometry, candidates: Sequence[int], simd: str) -> int: ...
