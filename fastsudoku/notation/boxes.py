"""No notation says what shape a grid's boxes are, so givens that clash may only have other boxes."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import Geometry, boxes_for, geometry_for

_SAMPLE = 20  # grids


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


def refuse_other_boxes(geometry: Geometry, batch: Iterable[bytes | bytearray | memoryview]) -> None:
    """For work that would go wrong in silence under the default box. A batch is judged by its first grids."""
    if len(boxes_for(geometry.side)) == 1:
        return
    grids = [bytes(cells) for cells in islice(batch, _SAMPLE)]
    hints = [hint for grid in grids if max(grid) <= geometry.side and (hint := box_hint(geometry, grid))]
    if 2 * len(hints) > len(grids):
        rows, columns = geometry.box
        raise MalformedPuzzleError(f"the givens clash in boxes of {rows}×{columns}{hints[0]}")
