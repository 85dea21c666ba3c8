from numpy import int64
from numpy.typing import NDArray

from fastsudoku.backends.protocol import Block

def shuffle_block(
    box_rows: int, box_columns: int, block: Block, moved: bytearray | memoryview, seed: int, start: int
) -> None:
    """Applies to grid i the symmetry that (seed, start + i) selects. A malformed grid becomes NO_GRID."""

def minlex_block(block: Block, forms: bytearray | memoryview, stop: bytearray | None = None) -> None:
    """Writes the minlex form of each 9×9 grid. A malformed grid becomes NO_GRID."""

def count_automorphisms(grid: Block) -> int:
    """Counts the automorphisms of one 9×9 grid. Returns 0 if it is malformed."""

class GridSet:
    """An exact set of 9×9 grids, numbered from 0 as they arrive."""

    def __len__(self) -> int: ...
    def add_block(self, block: Block, numbers: NDArray[int64]) -> None:
        """Adds each grid, and writes its number to `numbers`, or -1 if it is malformed."""
