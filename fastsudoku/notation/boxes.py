"""No notation says what shape a grid's boxes are, so givens that clash may only have other boxes."""

from __future__ import annotations

from collections.abc import Iterable

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import Geometry, boxes_for, geometry_for

_BITS = bytes(1 << bit for bit in range(8))


def box_hint(geometry: Geometry, cells: bytes | bytearray) -> str:
    """What to add to the message for givens that clash: nothing, unless another box would do."""
    boxes = boxes_for(geometry.side)
    if len(boxes) == 1 or not geometry.find_clash(cells):
        return ""
    fitting = [
        f"--box {rows}x{columns}"
        for rows, columns in boxes
        if not geometry_for(geometry.side, (rows, columns)).find_clash(cells)
    ]
    return f" (if it has other boxes, say {' or '.join(fitting)}; box= in Python)" if fitting else ""


def refuse_other_boxes(geometry: Geometry, blocks: Iterable[bytes | bytearray | memoryview]) -> None:
    """For work that would go wrong in silence under the default box, on any grid of these blocks."""
    if len(boxes_for(geometry.side)) == 1:
        return
    block, size = b"".join(blocks), geometry.cell_count
    for row, clashes in enumerate(_box_clashes(geometry, block)):
        grid = block[row * size : (row + 1) * size] if clashes else None
        if grid and max(grid) <= geometry.side and (hint := box_hint(geometry, grid)):
            rows, columns = geometry.box
            raise MalformedPuzzleError(f"the givens clash in boxes of {rows}×{columns}{hint}")


def _box_clashes(geometry: Geometry, block: bytes) -> bytes:
    """A byte for each grid, which is 0 unless a box holds a digit twice.

    All grids go at once: a long integer holds one cell of each, as a bit for each of eight digits.
    """
    clashes = 0
    for lowest in range(1, geometry.side + 1, 8):
        bits = block.translate((bytes(lowest) + _BITS).ljust(256, b"\0"))
        for box in geometry.houses[2 * geometry.side :]:
            seen = 0
            for cell in box:
                digits = int.from_bytes(bits[cell :: geometry.cell_count], "little")
                clashes |= seen & digits
                seen |= digits
    return clashes.to_bytes(len(block) // geometry.cell_count, "little")
