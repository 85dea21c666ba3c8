"""Detects puzzles that may have boxes of another shape than the default, which no notation states."""

from __future__ import annotations

from collections.abc import Iterable

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import Geometry, boxes_for, geometry_for

_BITS = bytes(1 << bit for bit in range(8))


def box_hint(geometry: Geometry, cells: bytes | bytearray) -> str:
    """Returns advice to add to the message for clashing givens, if another box shape would fit them."""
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
    """Raises if a grid clashes in the default boxes but fits others, so that no result is silently wrong."""
    if len(boxes_for(geometry.side)) == 1:
        return
    block, size = b"".join(blocks), geometry.cell_count
    for row, clashes in enumerate(_box_clashes(geometry, block)):
        grid = block[row * size : (row + 1) * size] if clashes else None
        if grid and max(grid) <= geometry.side and (hint := box_hint(geometry, grid)):
            rows, columns = geometry.box
            raise MalformedPuzzleError(f"the givens clash in boxes of {rows}×{columns}{hint}")


def _box_clashes(geometry: Geometry, block: bytes) -> bytes:
    """Returns a byte for each grid, which is 0 unless one of its boxes holds a digit twice.

    All grids are checked at once. One long integer holds the same cell of every grid, a byte each, with a
    bit for each of eight digits.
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
