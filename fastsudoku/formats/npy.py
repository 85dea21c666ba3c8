"""NumPy's .npy files, a few rows at a time. Arrays of objects are pickles, and are never loaded."""

from __future__ import annotations

import io
import math
import struct
import warnings

import numpy as np
from numpy.lib import format as npy_format

from fastsudoku.formats.chunk import Chunk, Layout, Reader, Record, read_record
from fastsudoku.formats.columns import SAMPLE_ROWS, Box
from fastsudoku.formats.limits import MAX_LINE
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.values import Shape, read_alone, usual_shape
from fastsudoku.geometry import SIDE_BY_SIZE, SIDES
from fastsudoku.notation.text import marked_grid, stated_side
from fastsudoku.status import NO_GRID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import NDArray


class NpyLayout(Layout):
    """A piece is an array with a row for each puzzle."""

    format = "npy"

    def parse(self, piece: object) -> Chunk:
        assert isinstance(piece, np.ndarray)
        chunk = Chunk(self, b"", range(len(piece)), len(piece))
        if piece.dtype.kind in "US":
            values = piece[:, 0].tolist() if piece.shape[1] == 1 else piece.tolist()
            chunk.fill([read_record(self.shape, value, row) for row, value in enumerate(values)])
        elif piece.dtype.kind == "b":
            marks = (piece.reshape(-1, 81, 9) != 0) @ (1 << np.arange(9))
            chunk.fill([Record(row, marked_grid(cells)) for row, cells in enumerate(marks.tolist())])
        else:
            self._read_numbers(piece, chunk)
        return chunk

    def _read_numbers(self, rows: NDArray[Any], chunk: Chunk) -> None:
        side = self.geometry.side
        with np.errstate(invalid="ignore"):
            cells = rows.astype(np.uint8)
            wrong = (cells != rows) | (cells > side)
        for row in np.flatnonzero(wrong.any(axis=1)).tolist() if wrong.any() else ():
            cell = int(wrong[row].argmax())
            cause = f"{self.geometry.cell_name(cell)}: {rows[row, cell]} is not a digit 1-{side} or 0"
            is_placeholder = (rows[row] == NO_GRID).all()
            chunk.faults[row] = Record(
                row, None, "no puzzle, only a row of 255s" if is_placeholder else cause
            )
            cells[row] = NO_GRID
        chunk.block = cells.reshape(-1).data


class NpyReader(Reader):
    stream: Stream

    def __init__(self, stream: Stream, box: Box, symbols: str | None) -> None:
        self.stream = stream
        shape, is_fortran, self._dtype = self._read_header()
        if is_fortran and len(shape) > 1:
            data = stream.read_document("an array in Fortran order")
            whole = self._as_array(data, math.prod(shape)).reshape(shape, order="F")
            stream.ahead = whole.tobytes()
        self._left, self._width = self._count_and_width(shape, stated_side(box, symbols))
        if self._width * self._dtype.itemsize not in range(1, MAX_LINE):
            raise stream.refuse(f"an array of {self._dtype} does not hold puzzles")
        if self._width > 1:
            found = Shape(SIDE_BY_SIZE.get(self._width, 9), box, symbols)
        else:
            count = min(self._left, SAMPLE_ROWS)
            head = self._as_array(self._peek(count * self._dtype.itemsize), count).tolist()
            texts = (text.decode(errors="replace") if isinstance(text, bytes) else text for text in head)
            found = usual_shape((read_alone(text, box, symbols) for text in texts), box, symbols)
        self.layout = NpyLayout(stream.name, found)
        self.layout.has_square_rows = len(shape) == 3 or (len(shape) == 2 and shape[1] < self._width)

    def _read_header(self) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
        start = self.stream.read_exactly(10)
        is_first_version = start[6:7] == b"\1"
        try:
            size = start[8:] if is_first_version else start[8:] + self.stream.read_exactly(2)
            (length,) = struct.unpack("<H" if is_first_version else "<I", size)
            read = npy_format.read_array_header_1_0 if is_first_version else npy_format.read_array_header_2_0
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                shape, is_fortran, dtype = read(
                    io.BytesIO(size + self.stream.read_exactly(min(length, 10_000)))
                )
        except Exception as error:  # a header is Python source, and fails in as many ways
            raise self.stream.refuse("the .npy file's header is damaged") from error
        if dtype.hasobject:
            raise self.stream.refuse("the array holds pickled objects, which are never loaded: save integers")
        if dtype.kind not in "iufbUS" or min(shape, default=0) < 0:
            raise self.stream.refuse(f"an array of {dtype} does not hold puzzles")
        return shape, is_fortran, dtype

    def _count_and_width(self, shape: tuple[int, ...], side: int | None) -> tuple[int, int]:
        is_square = len(shape) >= 2 and shape[-1] == shape[-2] and shape[-1] in SIDES
        if self._dtype.kind == "b":
            if shape[-3:] == (9, 9, 9) and len(shape) <= 4:
                return math.prod(shape[:-3]), 729
        elif self._dtype.kind in "US" and self._dtype.itemsize >= 16 and math.prod(shape[1:]) == 1:
            return math.prod(shape), 1
        elif is_square and len(shape) <= 3 and not (len(shape) == 2 and side == 4 and shape[0] == 16):
            if shape == (16, 16) and side is None and self._dtype.kind in "iuf":
                self._refuse_if_in_doubt()
            return math.prod(shape[:-2]), shape[-1] ** 2
        elif len(shape) in (1, 2) and shape[-1] in SIDE_BY_SIZE:
            return math.prod(shape[:-1]), shape[-1]
        raise self.stream.refuse(
            f"an array of {self._dtype} with shape {shape} holds no puzzles: expected (N, 81) or (N, 9, 9)"
        )

    def _refuse_if_in_doubt(self) -> None:
        if 0 < self._as_array(self._peek(256 * self._dtype.itemsize), 256).max() <= 4:
            raise self.stream.refuse(
                "the array could be one 16×16 puzzle or sixteen 4×4 ones: "
                "say which with --box 4x4 or --box 2x2"
            )

    def _peek(self, length: int) -> bytes:
        data = self.stream.read_exactly(length)
        self.stream.ahead = data + self.stream.ahead
        return data

    def _as_array(self, data: bytes, count: int) -> NDArray[Any]:
        if len(data) < count * self._dtype.itemsize or not self._dtype.itemsize:
            raise self.stream.refuse("the .npy file is truncated: it ends too soon")
        if self._dtype.kind == "U":
            points = np.frombuffer(data, self._dtype.byteorder + "u4", count * self._dtype.itemsize // 4)
            if (points > 0x10FFFF).any():
                raise self.stream.refuse("the .npy file is damaged: its strings are not Unicode")
        return np.frombuffer(data, self._dtype, count)

    def read(self, wanted: int) -> object | None:
        row_bytes = self._width * self._dtype.itemsize
        count = min(self._left, 1 + wanted // self.layout.geometry.size, 1 + (8 << 20) // row_bytes)
        if not count:
            self.stream.read(1)  # so that an archive's checksum is checked
            return None
        self._left -= count
        self.at_end = not self._left
        return self._as_array(self.stream.read_exactly(count * row_bytes), count * self._width).reshape(
            count, -1
        )
