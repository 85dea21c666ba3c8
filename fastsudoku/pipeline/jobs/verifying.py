"""The job of `verify`."""

from __future__ import annotations

from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.batch import Batch
from fastsudoku.formats.columns import find_column
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Result, Values
from fastsudoku.formats.values import resembles_puzzle
from fastsudoku.pipeline.job import Job
from fastsudoku.puzzle import Puzzle, new_puzzle


class VerifyJob(Job):
    """Adds the columns `correct` and `verdict`. `shown` is the one for formats that hold only one."""

    reads_other_columns = True

    def __init__(self, answers: str | None, shown: str) -> None:
        self._wanted, self._shown = answers, shown

    def prepare(self, dialect: Dialect) -> None:
        if not dialect.is_table:
            raise MalformedPuzzleError(
                f"{dialect.name}: verify needs a table (CSV, JSON or Parquet) with a column of answers"
            )
        column = (
            dialect.solutions
            if self._wanted is None
            else find_column(dialect.name, dialect.names, self._wanted, "--answers")
        )
        if column is None:
            raise MalformedPuzzleError(f"{dialect.name}: say which column holds the answers, with --answers")
        if column == dialect.column:
            raise MalformedPuzzleError(
                f"{dialect.name}: {dialect.names[column]!r:.40} cannot be both the puzzles and the answers: "
                "name them with --column and --answers"
            )
        self.column, self.column_name = column, dialect.names[column]

    def run(self, batch: Batch, stop: bytearray) -> Result:
        answers, passed = batch.read_column(self.column), bytearray(batch.count)
        get_backend().verify_block(batch.geometry, batch.cells, answers.cells, memoryview(passed), stop)
        for index in batch.variants:
            _read_at_own_size(batch, answers, index)
        correct, verdicts, causes = list(map(bool, passed)), ["right"] * batch.count, {}
        index = -1
        while (index := passed.find(0, index + 1)) >= 0:
            puzzle, answer = batch.puzzle(index), answers.puzzle(index)
            if puzzle is None:
                verdicts[index] = "malformed"
            elif mistake := find_mistake(puzzle, answer) if answer else _why_no_grid(answers, index):
                verdicts[index] = causes[index] = f"wrong: {mistake}"
            else:
                correct[index] = True  # one of the batch's `others`
        columns = [Values("correct", correct, bool), Values("verdict", verdicts, str)]
        return Result(columns, shown=[self._shown], causes=causes, tally={"right": sum(correct)})


def _read_at_own_size(puzzles: Batch, answers: Batch, index: int) -> None:
    """A variant may have a size or symbols that its answer alone would not show."""
    puzzle, fault = puzzles.others[index], answers.faults.get(index)
    if fault and len(fault.text) == puzzle.geometry.size and set(fault.text) <= puzzle.notation.digits.keys():
        cells = bytes(map(puzzle.notation.digits.__getitem__, fault.text))
        answers.replace(index, new_puzzle(puzzle.geometry, cells, puzzle.notation))


def _why_no_grid(answers: Batch, index: int) -> str:
    fault = answers.faults[index]
    if fault.text and not resembles_puzzle(fault.text, answers.dialect.shape.symbols):
        return f"{fault.text[:30] + '...' * (len(fault.text) > 30)!r} is not a grid"
    return fault.cause.replace("the puzzle", "the answer").replace("not a puzzle", "not a grid")


def find_mistake(puzzle: Puzzle, answer: Puzzle) -> str | None:
    """The first thing that is wrong with an answer."""
    geometry, cells = puzzle.geometry, answer.cells
    name, symbol = geometry.cell_name, answer.notation.texts
    if len(cells) != geometry.size:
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
    broken_rule = getattr(geometry, "broken_rule", None)
    return f"it breaks the {rule.describe()}" if broken_rule and (rule := broken_rule(cells)) else None
