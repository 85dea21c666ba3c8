"""Transform each puzzle by a random symmetry. A table's solution column gets the same transformation."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from fastsudoku.commands.common import conclude, run_job
from fastsudoku.commands.options import Arguments, Option, seed_option
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.bulk import Texts
from fastsudoku.formats.columns import find_column
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Grids, Result
from fastsudoku.notation.boxes import refuse_other_boxes
from fastsudoku.notation.words import PLACEHOLDERS
from fastsudoku.options import Seed, seed_value, whole_number
from fastsudoku.pipeline.job import Job, no_rules
from fastsudoku.symmetry.shuffling import MAX_START, shuffle_puzzles

MAX_COPIES = 100_000
OMITS = ("--rules", "--timeout")
OPTIONS = [
    Option("--copies K", "how many shuffles of each puzzle (default: 1)", int, default=1),
    seed_option("the same seed gives the same transformations"),
    Option(
        "--start N",
        "for a file that is shuffled in pieces: how many rows the earlier pieces wrote",
        int,
        default=0,
    ),
    Option(
        "--solutions COLUMN",
        "another column of grids to transform with the puzzles; may be repeated",
        action="append",
        default=[],
    ),
]


def run(arguments: Arguments) -> int:
    job = ShuffleJob(arguments.seed, arguments.copies, arguments.start, arguments.solutions)
    return conclude(run_job(job, arguments))


def check_boxes(batch: FileBatch) -> None:
    """Raises if the first batch seems to need --box, because the wrong boxes give the wrong symmetries."""
    if batch.start == 0 and batch.dialect.field_reader.box is None and not batch.geometry.is_variant:
        grids = filter(None, map(batch.puzzle, range(batch.count)))
        refuse_other_boxes(batch.geometry, (grid.cells for grid in grids if grid.geometry is batch.geometry))


class ShuffleJob(Job):
    """Gives row i of the output, both puzzle and solutions, the seed's transformation number `start + i`."""

    def __init__(self, seed: Seed | None, copies: int, start: int, solutions: Sequence[str] = ()) -> None:
        self.seed = seed_value(seed)
        self.copies = self.rows_per_record = whole_number("copies", copies, 1, MAX_COPIES)
        self.start = whole_number("start", start, 0, MAX_START)
        self._wanted = solutions

    def prepare(self, dialect: Dialect) -> None:
        named = [find_column(dialect.name, dialect.names, name, "--solutions") for name in self._wanted]
        found = [] if dialect.solutions is None else [dialect.solutions]
        self.solution_columns = sorted({*named, *found} - {dialect.column})
        self.reads_other_columns = bool(self.solution_columns)

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        dialect, copies = batch.dialect, self.copies
        check_boxes(batch)
        reasons = {i: "pencilmarks cannot be shuffled" for i, grid in batch.others.items() if grid.marks}
        reasons |= dict.fromkeys(batch.variants, no_rules("shuffling"))
        unmoved = {*batch.faults, *reasons}
        puzzles = self._moved(batch, unmoved)
        replaced = {dialect.column: _WithZeros(puzzles, batch, copies) if dialect.is_table else puzzles}
        for column in self.solution_columns:
            solutions = batch.read_column(column)
            stuck = _unlike_their_puzzles(batch, solutions) - unmoved
            replaced[column] = self._moved(solutions, unmoved | stuck)
            for index, value in zip(sorted(stuck), batch.some_values(column, sorted(stuck)), strict=True):
                if str(value or "").strip().lower() not in ("", *PLACEHOLDERS):
                    reasons[index] = (
                        f"{dialect.names[column]!r:.40} is not a grid of the puzzle's size: left unchanged"
                    )
        rows = None if copies == 1 else [index for index in range(batch.count) for _ in range(copies)]
        return Result(rows=rows, replaced=replaced, reasons=reasons)

    def _moved(self, batch: FileBatch, unmoved: set[int]) -> Grids:
        first, block = self.start + batch.start * self.copies, batch.without(unmoved)
        if self.copies > 1:
            block = block.repeat(self.copies)
        return Grids("puzzle", shuffle_puzzles(block, self.seed, first))


def _unlike_their_puzzles(puzzles: FileBatch, solutions: FileBatch) -> set[int]:
    """Returns the records whose solution is not a grid of the puzzle's geometry."""
    unlike = set(solutions.faults)
    for index in {*puzzles.others, *solutions.others}:
        puzzle, solution = puzzles.puzzle(index), solutions.puzzle(index)
        if puzzle and solution and (solution.marks or solution.geometry is not puzzle.geometry):
            unlike.add(index)
    return unlike


class _WithZeros(Grids):
    """Writes 0 for a blank where the input did, because data loaders often call int() on each cell."""

    def __init__(self, grids: Grids, source: FileBatch, copies: int) -> None:
        super().__init__(grids.name, grids)
        self._source, self._copies = source, copies

    def texts(self, missing: Mapping[int, str] | None = None) -> Texts:
        texts = super().texts(missing)
        if self.notation.table is None or self.notation.blank != "." or "0" in self.notation.symbols:
            return texts
        originals = self._source.values(self._source.dialect.column)
        has_zeros = [isinstance(text, str) and "0" in text and "." not in text for text in originals]
        for row in self.odd_rows():
            has_zeros[row // self._copies] = False
        if all(has_zeros):
            return Texts(bytes(texts.data).replace(b".", b"0"), texts.starts, texts.ends)
        rows = (row for row in range(len(texts)) if has_zeros[row // self._copies])
        return texts.replace({row: texts.string(row).replace(".", "0") for row in rows})
