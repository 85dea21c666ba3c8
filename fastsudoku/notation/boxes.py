"""No notation says what shape a grid's boxes are, so givens that clash may only have other boxes."""

from fastsudoku.geometry import Geometry, boxes_for, geometry_for


def box_hint(geometry: Geometry, cells: bytes | bytearray) -> str:
    """What to add to the message for givens that clash: nothing, unless another box would do."""
    fitting = [
        f"--box {rows}x{columns}"
        for rows, columns in boxes_for(geometry.side)
        if not geometry_for(geometry.side, (rows, columns)).find_clash(cells)
    ]
    return f" (if it has other boxes, say {' or '.join(fitting)}; box= in Python)" if fitting else ""
