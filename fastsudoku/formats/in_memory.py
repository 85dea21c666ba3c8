"""Puzzles in memory as an input, so that they are written by the same code as the puzzles of a file."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from fastsudoku.errors import MalformedPuzzleError, OptionError, WrongTypeError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.dialect import BlockSize, Dialect
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.reader import Reader
from fastsudoku.formats.streams import Stream
from fastsudoku.geometry import SIDES, geometry_for
from fastsudoku.notation import default_notation
from fastsudoku.notation.values import read_puzzle
from fastsudoku.puzzle import Puzzle, new_puzzle

_NAME = "<puzzles>"


class InMemory(Dialect):
    """A block is a list of puzzles."""

    puzzles: Iterable[Puzzle] = ()

    def split(self, stream: Stream, size: BlockSize) -> Iterator[list[Puzzle]]:
        while block := list(islice(self.puzzles, 1 + size() // self.geometry.cell_count)):
            yield block

    def parse(self, block: list[Puzzle]) -> FileBatch:
        if self.traits.is_drawn and any(
            p.size != self.geometry.side for p in block if not self._needs_form(p)
        ):
            raise OptionError("grids drawn as rows must all be of one size: write lines or JSON Lines")
        if not self.traits.has_objects:  # only the JSON form can say which symbols a puzzle uses
            block = list(map(_with_usual_symbols, block))
        batch = FileBatch(self, b"", range(len(block)), len(block)).fill(block)
        forms = {index: puzzle for index, puzzle in enumerate(block) if self._needs_form(puzzle)}
        batch.others.update(forms)
        batch.variants.update(forms)
        return batch

    def _needs_form(self, puzzle: Puzzle) -> bool:
        """True if bare cells would read back as a different puzzle, or lose a title that JSON can hold."""
        geometry = puzzle.geometry
        if geometry.is_variant or geometry is not geometry_for(geometry.side, None):
            return True
        return self.traits.has_objects and bool(
            puzzle.about or puzzle.notation.symbols != default_notation(geometry, None).symbols
        )


def _with_usual_symbols(puzzle: Puzzle) -> Puzzle:
    notation = default_notation(puzzle.geometry, None)
    return new_puzzle(puzzle.geometry, puzzle.cells, notation, puzzle.marks, puzzle.about)


def open_puzzles(values: Iterable[object], format: str) -> Reader:
    """Returns a reader of Python values, which are to be written in `format`."""
    puzzles = _read_each(values)
    first = next(puzzles, None)
    if first is None:
        raise OptionError("there are no puzzles to write")
    field_reader = FieldReader(first.size if first.size in SIDES else 9)
    return Reader(
        Stream(io.BytesIO()), InMemory(_NAME, field_reader, format=format, puzzles=chain([first], puzzles))
    )


def _read_each(values: Iterable[object]) -> Iterator[Puzzle]:
    for number, value in enumerate(values, 1):
        try:
            puzzle = value if isinstance(value, Puzzle) else read_puzzle(value, variants=True)
            # Only 9×9 pencilmarks can be read from a line: those of a 4×4 would come back as an 8×8.
            yield Puzzle.from_dict(puzzle.to_dict()) if puzzle.marks and puzzle.size != 9 else puzzle
        except (MalformedPuzzleError, WrongTypeError) as error:
            raise type(error)(f"{_NAME}:{number}: {error}") from None
