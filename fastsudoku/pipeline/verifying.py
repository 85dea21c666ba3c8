"""The job of `verify`."""

from __future__ import annotations

from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.chunk import Chunk, Layout
from fastsudoku.formats.results import Result, Values
from fastsudoku.formats.values import resembles_puzzle
from fastsudoku.pipeline.job import Job
from fastsudoku.puzzle import Puzzle


class VerifyJob(Job):
    """Adds the columns `correct` and `verdict`. `shown` is the one for formats that hold only one."""

    reads_other_columns = True

    def __init__(self, answers: str | None, shown: str) -> None:
        self._wanted, self._shown = answers, shown

    def prepare(self, layout: Layout) -> None:
        if not layout.is_table:
            raise MalformedPuzzleError(
                f"{layout.name}: verify needs a table (CSV, JSON or Parquet) with a column of answers"
            )
        column = layout.solutions if self._wanted is None else layout.find_column(self._wanted, "--answers")
        if column is None:
            raise MalformedPuzzleError(f"{layout.name}: say which column holds the answers, with --answers")
        if column == layout.column:
            raise MalformedPuzzleError(
                f"{layout.name}: {layout.names[column]!r:.40} cannot be both the puzzles and the answers: "
                "name them with --column and --answers"
            )
        self.column, self.column_name = column, layout.names[column]

    def run(self, chunk: Chunk, stop: bytearray) -> Result:
        answers, passed = chunk.read_column(self.column), bytearray(chunk.count)
        get_backend().verify_block(chunk.geometry, chunk.block, answers.block, memoryview(passed), stop)
        correct, verdicts, causes = list(map(bool, passed)), ["right"] * chunk.count, {}
        index = -1
        while (index := passed.find(0, index + 1)) >= 0:
            puzzle, answer = chunk.grid(index), answers.grid(index)
            if puzzle is None:
                verdicts[index] = "malformed"
            elif mistake := find_mistake(puzzle, answer) if answer else _why_no_grid(answers, index):
                verdicts[index] = causes[index] = f"wrong: {mistake}"
            else:
                correct[index] = True  # one of the chunk's `others`
        columns = [Values("correct", correct, bool), Values("verdict", verdicts, str)]
        return Result(columns, shown=[self._shown], causes=causes, tally={"right": sum(correct)})


def _why_no_grid(answers: Chunk, index: int) -> str:
    fault = answers.faults[index]
    if fault.text and not resembles_puzzle(fault.text, answers.layout.shape.symbols):
        return f"{fault.text[:30] + '...' * (len(fault.text) > 30)!r} is not a grid"
    return fault.cause.replace("the puzzle", "the answer").replace("not a puzzle", "not a grid")


def find_mistake(puzzle: Puzzle, answer: Puzzle) -> str | None:
    """The first thing that is wrong with an answer."""
    geometry, cells = puzzle.geometry, answer.cells
    name, symbol = geometry.cell_name, answer.notation.texts
    if answer.geometry is not geometry:
        return f"{len(cells)} cells, expected {geometry.size}"
    if answer.marks is not None:
        return "the answer is pencilmarks, not a grid"
    if blanks := cells.count(0):
        return f"{name(cells.index(0))} is blank" + (f", and so are {blanks - 1} more" if blanks > 2 else "")
    for cell, given in enumerate(puzzle.cells):
        if given and given != cells[cell]:
            return f"{name(cell)} is {symbol[cells[cell]]}, but the given is {puzzle.notation.texts[given]}"
    for cell, mark in enumerate(puzzle.marks or ()):
        if not mark >> cells[cell] - 1 & 1:
            return f"{name(cell)} is {symbol[cells[cell]]}, which is not among its pencilmarks"
    if clash := geometry.find_clash(cells):
        first, second, unit = clash
        return (
            f"{name(first)} and {name(second)} are both {symbol[cells[first]]}, in {geometry.unit_name(unit)}"
        )
    return None
