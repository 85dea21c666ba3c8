"""A puzzle in the middle of being solved by a person."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, Any

from fastsudoku.errors import MalformedPuzzleError, NoSolutionError, OptionError, WrongTypeError
from fastsudoku.geometry import CLASSIC
from fastsudoku.logic.notes import read_entries, read_marks
from fastsudoku.logic.solver import (
    Limits,
    LogicSolver,
    limits_of,
    only_solution,
    read_for,
    timeout_error,
    wants_patterns,
)
from fastsudoku.logic.steps import Step
from fastsudoku.logic.words import listed
from fastsudoku.options import timeout_seconds
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.rules.rule import shown
from fastsudoku.solving.partial_grids import conflicts_in, peers_of

if TYPE_CHECKING:
    from fastsudoku.notation.kinds import Box, PuzzleLike
    from fastsudoku.rules.parsing import RulesLike

FORMAT, _VERSION = "fastsudoku-game", 1
_KEYS = ("format", "version", "puzzle", "entries", "marks", "metadata")


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """A puzzle, and a player's entries and pencil marks. Immutable.

    `entries` is a grid, with or without the givens. `marks` is a bit mask for each cell, in which bit d-1
    is the digit d, or a boolean array by row, column and digit. A cell without marks may hold any digit.
    """

    puzzle: Puzzle
    _cells: bytes  # the givens and the entries
    marks: tuple[int, ...]  # 0 in a filled cell

    def __init__(
        self,
        puzzle: PuzzleLike,
        entries: PuzzleLike | None = None,
        marks: Any = None,
        *,
        box: Box | None = None,
        symbols: str | None = None,
        rules: RulesLike = None,
    ) -> None:
        start = read_for("a game", puzzle, box, symbols, rules)
        cells = start.cells if entries is None else read_entries(entries, start)
        self._fill(start, cells, [0] * len(cells) if marks is None else read_marks(marks, start))

    def _fill(self, puzzle: Puzzle, cells: bytes, marks: list[int]) -> None:
        kept = tuple([0 if digit else mask for digit, mask in zip(cells, marks, strict=True)])
        self.__dict__.update(puzzle=puzzle, _cells=cells, marks=kept)

    def __repr__(self) -> str:
        return f"Game({self.puzzle!r}, {self.entries!r}{f', {self.marks}' * any(self.marks)})"

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return Game, (self.puzzle, list(self._cells), self.marks)

    @property
    def grid(self) -> str:
        """The givens and the entries, as one line."""
        return self.puzzle.notation.write_line(self._cells)

    @property
    def entries(self) -> str:
        """The entries alone, as one line."""
        pairs = zip(self.puzzle.cells, self._cells, strict=True)
        return self.puzzle.notation.write_line(bytes(0 if given else digit for given, digit in pairs))

    @property
    def is_solved(self) -> bool:
        """Whether the grid is full and obeys the rules."""
        allowed = zip(self.puzzle.allowed(), self._cells, strict=True)
        return self.puzzle.geometry.is_solution(self._cells) and all(m >> d - 1 & 1 for m, d in allowed)

    def candidates(self) -> tuple[int, ...]:
        """A bit mask for each cell: its digit, or those of its marks that no cell which it sees holds."""
        free = list(self._allowed())
        for digit, peers in zip(self._cells, peers_of(self.puzzle.geometry), strict=True):
            for peer in peers if digit else ():
                free[peer] &= ~(1 << digit - 1)
        return tuple(1 << digit - 1 if digit else mask for digit, mask in zip(self._cells, free, strict=True))

    def conflicts(self) -> list[tuple[int, int]]:
        """The cells that visibly break a rule: a repeated digit, or a rule whose cells are all filled."""
        return [divmod(cell, self.puzzle.size) for cell in conflicts_in(self.puzzle.geometry, self._cells)]

    def mistakes(self, *, timeout: float | None = None) -> list[tuple[int, int]]:
        """The wrong entries, and the cells whose marks lack the true digit. Needs a unique solution."""
        seconds = timeout_seconds(timeout)
        if (solution := _solution_of(self.puzzle, seconds)) is None:
            raise timeout_error(seconds)
        return [divmod(cell, self.puzzle.size) for cell in self._wrong_cells(solution)]

    def hint(self, *, techniques: str = "explainer", timeout: float | None = None) -> Step | None:
        """The naked single in a cell with one mark, or else the easiest step. None once solved.

        Raises NoSolutionError, naming each mistake.
        """
        solver = solver_of_game(self, limits_of(None, timeout), wants_patterns(techniques))
        for cell, mask in enumerate(self.marks):
            if mask.bit_count() == 1 and solver.is_unique:
                return self._naked_single(cell, *solver.engine.position())
        return solver.hint()

    def apply(self, step: Step) -> Game:
        """The game after a step. An unmarked cell that loses a candidate is marked with the rest."""
        if not isinstance(step, Step):
            raise WrongTypeError(f"apply takes a Step, not {shown(step)}")
        side, givens = self.puzzle.size, self.puzzle.cells
        if len(step.candidates) != len(givens) or any(
            given and not mask >> given - 1 & 1 for given, mask in zip(givens, step.candidates, strict=True)
        ):
            raise OptionError("the step is from another puzzle")
        cells, marks = bytearray(self._cells), list(self.marks)
        for row, column, digit in step.eliminations:
            cell = row * side + column
            marks[cell] = (marks[cell] or step.candidates[cell]) & ~(1 << digit - 1)
        for row, column, digit in step.placements:
            cells[row * side + column] = digit
            for peer in peers_of(self.puzzle.geometry)[row * side + column]:
                marks[peer] &= ~(1 << digit - 1)
        game = object.__new__(Game)
        game._fill(self.puzzle, bytes(cells), marks)
        return game

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, which every later version reads."""
        puzzle = self.puzzle
        is_pencilmarks = puzzle.marks is not None and puzzle.geometry is CLASSIC  # a dict would be a variant
        entries = new_puzzle(puzzle.geometry, self._cells, puzzle.notation).to_dict()["givens"]
        return {
            "format": FORMAT,
            "version": _VERSION,
            "puzzle": puzzle.write_line() if is_pencilmarks else puzzle.to_dict(),
            "entries": entries,
            "marks": list(self.marks),
        }

    @staticmethod
    def from_dict(form: Mapping[str, Any]) -> Game:
        if not isinstance(form, Mapping) or "puzzle" not in form or form.get("format", FORMAT) != FORMAT:
            raise MalformedPuzzleError(f"a game's JSON form is an object with a 'puzzle', not {shown(form)}")
        if (version := form.get("version", _VERSION)) != _VERSION:
            remedy = ": upgrade fastsudoku" if isinstance(version, int) and version > _VERSION else ""
            raise MalformedPuzzleError(f"the game has version {shown(version)}, not {_VERSION}{remedy}")
        for key in form:
            if key not in _KEYS:
                raise MalformedPuzzleError(f"unknown key {shown(key)} in a game (extras go in 'metadata')")
        return Game(form["puzzle"], form.get("entries"), form.get("marks"))

    def _allowed(self) -> list[int]:
        every_digit = (1 << self.puzzle.size) - 1
        marks = [mask or every_digit for mask in self.marks]
        return marks if self.puzzle.marks is None else list(map(int.__and__, marks, self.puzzle.marks))

    def _wrong_cells(self, solution: bytes) -> list[int]:
        return [
            cell
            for cell, (digit, mask, correct) in enumerate(zip(self._cells, self.marks, solution, strict=True))
            if (digit != correct if digit else mask and not mask >> correct - 1 & 1)
        ]

    def _naked_single(self, cell: int, cells: bytes, candidates: tuple[int, ...]) -> Step:
        puzzle, digit = self.puzzle, self.marks[cell].bit_length()
        row, column = divmod(cell, puzzle.size)
        name, symbol = puzzle.geometry.cell_name(cell), puzzle.notation.symbols[digit - 1]
        return Step(
            technique="naked single",
            score=2.3,
            placements=((row, column, digit),),
            eliminations=(),
            cells=((row, column),),
            grid=puzzle.notation.write_line(cells),
            candidates=candidates,
            text=f"Naked single: {name} has one mark left, so {name} is {symbol}.",
            _puzzle=puzzle,
        )

    def _fault(self, cell: int) -> str:
        name, digit = self.puzzle.geometry.cell_name(cell), self._cells[cell]
        if digit:
            return f"{name} is not {self.puzzle.notation.symbols[digit - 1]}"
        return f"the marks of {name} lack its digit"


def solver_of_game(game: Game, limits: Limits, patterns: bool) -> LogicSolver:
    """Makes a solver at the game's position. Raises NoSolutionError if the player has made a mistake."""
    solution = _solution_of(game.puzzle, limits.timeout)
    if solution and (wrong := game._wrong_cells(solution)):
        raise NoSolutionError(f"something in the grid is wrong: {listed(map(game._fault, wrong))}")
    return LogicSolver(game.puzzle, game._cells, game._allowed(), solution, None, limits, patterns)


def _solution_of(puzzle: Puzzle, timeout: float) -> bytes | None:
    """Returns the puzzle's only solution, or None on a timeout. As in `solver_for`, classic has none."""
    known = _cached_solution(puzzle)
    if not known and (solution := only_solution(puzzle, inf if puzzle.geometry is CLASSIC else timeout)):
        known.append(solution)
    return known[0] if known else None


@lru_cache(maxsize=256)
def _cached_solution(puzzle: Puzzle) -> list[bytes]:
    """Returns the list in which to keep a puzzle's solution, whatever the timeout that it was found under.

    A killer can take long to solve, and an app makes a new `Game` for each move.
    """
    return []
