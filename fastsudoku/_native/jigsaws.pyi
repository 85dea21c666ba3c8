from fastsudoku.geometry import Geometry

def cut_regions(
    geometry: Geometry, solution: bytes, seed: int, may_change_digits: bool
) -> tuple[list[int], bytes]: ...
