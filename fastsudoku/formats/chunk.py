"""What every format is read into."""

from __future__ import annotations

from collections.abc import Sequence

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.bulk import Bytes, Texts, loops
from fastsudoku.formats.columns import find_column
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.values import PLACEHOLDERS, Shape
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.status import NO_GRID, Status


class Record:
    """One place in a file: a puzzle, or the reason why there is none."""

    __slots__ = ("cause", "grid", "line", "status", "text", "written")

    def __init__(self, line: int, grid: Puzzle | None, cause: str = "", text: str = "") -> None:
        self.line = line  # from 0, within its piece
        self.grid = grid
        self.cause = cause
        self.status = Status.MALFORMED  # if there is no grid
        self.text = text  # what stood where the puzzle should be, if it is damaged
        self.written = ""  # the whole record, as it stands in a text file


def read_record(shape: Shape, value: object, line: int) -> Record:
    text = value.strip() if isinstance(value, str) else ""
    if len(text) <= 10 and text.lower() in PLACEHOLDERS:
        record = Record(line, None, f"no puzzle, only the word {text!r}", text.lower())
        record.status = PLACEHOLDERS[text.lower()]
        return record
    try:
        return Record(line, shape.read(value))
    except MalformedPuzzleError as error:
        return Record(line, None, str(error), text)


class Layout:
    """What was detected about a file: all that is needed to parse any piece of it. It pickles."""

    format = "line"  # what results are written as, unless the user says
    separator = ""  # between cells, in that format
    is_table = False
    may_be_empty = False
    has_square_rows = False  # in an array
    names: Sequence[str] = ("puzzle",)  # of the columns that a table of results carries over
    column = 0  # the puzzle's
    solutions: int | None = None  # the column of stored solutions
    stated_count: int | None = None  # how many puzzles the file says that it has

    def __init__(self, name: str, shape: Shape) -> None:
        self.name = name
        self.shape = shape
        self.geometry = shape.geometry
        self.notation = shape.notation

    def parse(self, piece: object) -> Chunk:
        """A Reader that has to parse as it goes hands over finished chunks."""
        assert isinstance(piece, Chunk)
        return piece

    def find_column(self, wanted: str | int, option: str = "--column") -> int:
        """A column's index, from its name in any case or its number from 1."""
        return find_column(self.name, self.names, wanted, option)

    def place(self, line: int) -> str:
        """FILE:LINE, for a line or row counted from 0."""
        return f"{self.name}:{line + 1}"


class Chunk:
    """Consecutive records of a file.

    `block` has a row of cells for each. The row is NO_GRID for a record in `faults`, which holds no puzzle,
    and for one in `others`: pencilmarks, or a puzzle of another size or notation than the file's.
    """

    def __init__(self, layout: Layout, block: Bytes, lines: Sequence[int], line_count: int) -> None:
        self.layout = layout
        self.geometry = layout.geometry
        self.block = block
        self.count = len(lines)
        self.lines = lines  # where each record starts, within the piece
        self.line_count = line_count  # of the piece
        self.others: dict[int, Puzzle] = {}
        self.faults: dict[int, Record] = {}
        self.written: Texts | None = None  # each record as it stands in a text file
        # The pipeline sets these before a job sees the chunk:
        self.start = 0  # records before this chunk
        self.first_line = 0  # lines before it
        self.is_whole_file = False

    def cells(self, index: int) -> bytes:
        size = self.geometry.size
        return bytes(self.block[index * size : (index + 1) * size])

    def grid(self, index: int) -> Puzzle | None:
        """The puzzle of any record, or None if it has none."""
        if index in self.faults:
            return None
        return self.others.get(index) or new_puzzle(self.geometry, self.cells(index), self.layout.notation)

    def place(self, index: int) -> str:
        return self.layout.place(self.first_line + self.lines[index])

    def values(self, column: int) -> list[object]:
        """One of `layout.names`, as Python values."""
        grids = map(self.grid, range(self.count))
        return [grid.write_line() if grid else self.faults[i].text for i, grid in enumerate(grids)]

    def texts(self, column: int) -> Texts:
        """The same column, with "" for whatever is not a string."""
        return Texts.of(value if isinstance(value, str) else "" for value in self.values(column))

    def read_column(self, column: int) -> Chunk:
        """Another column read as grids, such as stored solutions. Garbage there is a fault."""
        chunk = Chunk(self.layout, b"", self.lines, self.line_count)
        chunk.start, chunk.first_line = self.start, self.first_line
        chunk.read_grids(self, column)
        return chunk

    def read_grids(self, source: Chunk, column: int) -> None:
        """Fills the block from a column."""
        shape, size = self.layout.shape, self.geometry.size
        texts = source.texts(column)
        self.block = block = loops.read_cells(texts.data, texts.starts, texts.ends, shape.table, size)
        odd = loops.rows_without_grid(block, size)
        for index, value in zip(odd, source.some_values(column, odd), strict=True):
            block[index * size : (index + 1) * size] = self.file(index, read_record(shape, value, 0))

    def some_values(self, column: int, rows: list[int]) -> list[object]:
        values = self.values(column) if rows else []
        return [values[row] for row in rows]

    def file(self, index: int, record: Record) -> bytes:
        """Files a record under `faults` or `others` if it belongs there, and returns its row of the block."""
        grid = record.grid
        if grid is None:
            self.faults[index] = record
        elif grid.marks is None and grid.geometry is self.geometry and grid.notation is self.layout.notation:
            return grid.cells
        else:
            self.others[index] = grid
        return bytes([NO_GRID]) * self.geometry.size

    def fill(self, records: Sequence[Record]) -> None:
        self.block = b"".join([self.file(index, record) for index, record in enumerate(records)])
        self.lines = [record.line for record in records]
        self.count = len(records)


class Reader:
    """Cuts an input into pieces for `layout.parse`. One thread at a time calls it."""

    first_line = 0  # lines before the first piece
    first_record = 0
    at_end = False  # whether the last piece is known to have been read
    stream: Stream | None = None

    def __init__(self, layout: Layout) -> None:
        self.layout = layout

    def read(self, wanted: int) -> object | None:
        """The next piece, of about `wanted` bytes as text, or None at the end."""
        raise NotImplementedError

    def fraction_read(self) -> float | None:
        return self.stream.fraction_read() if self.stream else None

    def need_only_puzzles(self) -> None:
        """A promise that no other column will be asked for."""

    def close(self) -> None:
        if self.stream:
            self.stream.close()

    def __enter__(self) -> Reader:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
