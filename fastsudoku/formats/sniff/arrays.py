"""Guesses how the arrays of a .npy or .npz file hold puzzles."""

from __future__ import annotations

import math
from contextlib import closing
from typing import Any

import numpy as np

from fastsudoku.formats.columns import SAMPLE_ROWS
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.limits import MAX_LINE
from fastsudoku.formats.npy_reader import Npy, open_array, read_items
from fastsudoku.formats.npz import Member, Npz, array_values
from fastsudoku.formats.sniff import Head
from fastsudoku.formats.sniff.columns import sniff_columns, usual_reader
from fastsudoku.geometry import SIDE_BY_SIZE, SIDES
from fastsudoku.notation.symbols import stated_side


def sniff_npy(head: Head) -> Npy:
    stream, box, symbols = head.stream, head.options.box, head.options.symbols
    axes, dtype = open_array(stream)
    side = stated_side(box, symbols)
    count, width = _count_and_width(axes, dtype, side)
    if width * dtype.itemsize not in range(1, MAX_LINE):
        raise stream.refuse(
            f"an array of {dtype} with shape {axes} holds no puzzles: expected (N, 81) or (N, 9, 9)"
        )
    first = read_items(stream, dtype, min(count, SAMPLE_ROWS if width == 1 else 1) * width)
    stream.unread(first.tobytes())
    if axes == (16, 16) and side is None and dtype.kind in "iuf" and 0 < first.max() <= 4:
        raise stream.refuse(
            "the array could be one 16×16 puzzle or sixteen 4×4 ones: say which with --box 4x4 or --box 2x2"
        )
    if width > 1:
        field_reader = FieldReader(SIDE_BY_SIZE.get(width, 9), box, symbols)
    else:
        field_reader = usual_reader(map(head.read_alone, array_values(first)), head.options)
    is_square = len(axes) == 3 or (len(axes) == 2 and axes[1] < width)
    return Npy(head.name, field_reader, dtype=dtype, count=count, width=width, has_square_rows=is_square)


def _count_and_width(axes: tuple[int, ...], dtype: np.dtype[Any], side: int | None) -> tuple[int, int]:
    """Returns the number of puzzles and the items in each, which is 0 if the shape cannot hold puzzles."""
    is_square = len(axes) in (2, 3) and axes[-1] == axes[-2] and axes[-1] in SIDES
    if dtype.kind == "b":
        return math.prod(axes[:-3]), 729 * (axes[-3:] == (9, 9, 9) and len(axes) <= 4)
    if dtype.kind in "US" and dtype.itemsize >= 16 and math.prod(axes[1:]) == 1:
        return math.prod(axes), 1
    if is_square and not (axes == (16, 16) and side == 4):
        return math.prod(axes[:-2]), axes[-1] ** 2
    return math.prod(axes[:-1]), axes[-1] if len(axes) in (1, 2) and axes[-1] in SIDE_BY_SIZE else 0


_COLUMN_NAMES = {"puzzles": "puzzle", "solutions": "solution"}

_TYPES = {"b": bool, "i": int, "u": int, "f": float}


def sniff_npz(head: Head) -> Npz:
    found = {}
    for name in head.stream.members:
        member = Member(head.stream, name)
        with closing(member.stream):
            if member.axes and member.axes[0] and 0 < member.row_bytes < MAX_LINE:
                found[name] = member.axes[0], member.read(min(member.axes[0], SAMPLE_ROWS))

    def facts(members: list[str], known: str | None = None) -> dict[str, Any]:
        stems = [name.removesuffix(".npy") for name in members]
        names = [stem if (name := _COLUMN_NAMES.get(stem, stem)) in stems else name for stem in stems]
        return sniff_columns(head, names, [array_values(found[name][1]) for name in members], known)

    table = facts(list(found))
    count, sample = list(found.values())[table["column"]]
    members = [name for name in found if found[name][0] == count]
    table = facts(members, table["names"][table["column"]])
    if sample.dtype.kind in "iuf":  # numbers have no notation of their own
        side = table["field_reader"].geometry.side
        table["field_reader"] = FieldReader(side, head.options.box, head.options.symbols)
    arrays = [found[name][1] for name in members]
    types = [_TYPES.get(array.dtype.kind, str) if array.ndim == 1 else str for array in arrays]
    return Npz(**table, members=members, types=types, count=count)
