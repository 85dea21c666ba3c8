"""Rules that the user writes as a regular expression or a state machine, over any number of cells."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from fastsudoku.geometry import Geometry
from fastsudoku.rules.automaton import Machine
from fastsudoku.rules.digits import bit
from fastsudoku.rules.primitives import Primitives
from fastsudoku.rules.rule import MAX_SIDE, Cells, CellsRule, Grid, Rule, shown

MAX_PATTERN = 20_000  # characters
MAX_STEPS = 1 << 18  # rows in the table of a state machine


class _MachineRule(CellsRule):
    repeats = True

    def _machine(self) -> Machine:
        raise NotImplementedError

    def holds(self, digits: list[int], grid: Grid) -> bool:
        return self._machine().accepts(digits)

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        out.add_automaton(cells, self._machine().unrolled(len(cells), out.side))


class Regex(_MachineRule, type="regex"):
    """A list of cells whose digits, written in order, match the whole of a regular expression.

    Args:
        cells: The cells, in order.
        pattern: An expression in Python's syntax, with A to G for 10 to 16. It may have classes, groups,
            `|` and repeats, but no anchors, lookarounds or backreferences.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> solve(Puzzle(rules=rules.Regex("r1c1 r1c2 r1c3 r1c4", "[2468]+9")))[:4]
        '2469'
    """

    sentence = "The digits in the cells that are named match the pattern {pattern}."
    noun = "pattern"
    meaning = "The digits match {pattern}."
    caption = "Pattern {pattern} at {cells}"
    pattern: str

    def __init__(self, cells: Cells, pattern: str) -> None:
        super().__init__(cells)
        if not isinstance(pattern, str) or len(pattern) > MAX_PATTERN:
            self._refuse(f"pattern must be text of at most {MAX_PATTERN:,} characters, not {shown(pattern)}")
        if not re.sub("[\t\n\r]", "", pattern).isprintable():  # pictures and explanations quote it
            self._refuse(f"the pattern {shown(pattern)} has a character that cannot be printed")
        self.__dict__["pattern"] = pattern
        try:
            self._machine()
        except RecursionError:
            self._refuse("its pattern is nested too deeply")
        except (re.error, ValueError, OverflowError) as error:
            self._refuse(f"cannot use the pattern {shown(pattern)}: {error}")

    def _machine(self) -> Machine:
        from fastsudoku.rules.patterns import machine_for

        return machine_for(self.pattern)


class StateMachine(_MachineRule, type="state-machine"):
    """A list of cells whose digits, read in order, lead a machine from `start` to a state that it accepts.

    A puzzle calls the functions for each state that the cells can reach, and keeps only a table.

    Args:
        cells: The cells, in order.
        start: The first state, or a list of possible ones. A state is any hashable value, or in a table a
            number from 0.
        step: A function of a state and a digit, which returns the next state, a list of possible ones, or
            None to forbid the digit. Or a table, with rows of a state, a digit and a next state.
        accept: A function that returns whether the last state is allowed. With a table, a list of states.

    Example:
        >>> from fastsudoku import Puzzle, rules, solve
        >>> product = rules.StateMachine("r1c1 r1c2 r1c3", 1, lambda p, d: p * d, lambda p: p == 70)
        >>> solve(Puzzle(rules=product))[:3]
        '257'
    """

    sentence = "The digits in the cells that are named pass a test of the setter's own, in order."
    meaning = ""
    caption = "State machine at {cells}"
    start: tuple[Any, ...]
    step: Any
    accept: Any

    def __init__(
        self,
        cells: Cells,
        start: Any,
        step: Callable[[Any, int], Any] | Iterable[Sequence[int]],
        accept: Callable[[Any], object] | Iterable[int],
    ) -> None:
        super().__init__(cells)
        starts = tuple(start) if isinstance(start, list) else (start,)
        if callable(step) != callable(accept):
            self._refuse("step and accept must both be functions, or both be lists")
        if not callable(step):
            starts, accept = self._states("start", starts), self._states("accept", accept)
            step = tuple(sorted({self._row(row) for row in self._list("step", step, MAX_STEPS)}))
        self.__dict__.update(start=starts, step=step, accept=accept)

    def _states(self, field: str, states: Any) -> tuple[int, ...]:
        return tuple(sorted({self._number(field, one, 0) for one in self._list(field, states, MAX_STEPS)}))

    def _row(self, row: Any) -> tuple[int, ...]:
        read = self._numbers("the rows of step", row)
        if len(read) != 3 or min(read) < 0 or not 1 <= read[1] <= MAX_SIDE:
            self._refuse(f"each row of step must be a state, a digit and a state, not {shown(row)}")
        return read

    def for_side(self, side: int) -> Rule:
        """Returns the rule with its functions replaced by a table, with states numbered as they are met."""
        if not callable(self.step):
            return self
        numbers: dict[Any, int] = {}

        def number(state: Any) -> int:
            try:
                return numbers.setdefault(state, len(numbers))
            except TypeError:
                self._refuse(f"a state must be hashable, as a number or a tuple is, not {shown(state)}")

        starts, rows, done = list(map(number, self.start)), [], 0
        for _ in self.cells:
            fresh, done = list(numbers.items())[done:], len(numbers)
            for state, source in fresh:
                for digit in range(1, side + 1):
                    found = self.step(state, digit)
                    targets = found if isinstance(found, list) else [] if found is None else [found]
                    rows += [[source, digit, number(target)] for target in targets]
                if len(rows) > MAX_STEPS:
                    self._refuse(f"it has over {MAX_STEPS:,} steps: return None from states that cannot pass")
        return StateMachine(self.cells, starts, rows, [numbers[one] for one in numbers if self.accept(one)])

    def to_dict(self) -> dict[str, Any]:
        if callable(self.step):
            self._refuse("its table depends on the size of the grid: use the to_dict of its puzzle")
        return super().to_dict()

    def _machine(self) -> Machine:
        moves: dict[int, list[tuple[int, int]]] = {}
        for state, digit, target in self.step:
            moves.setdefault(state, []).append((bit(digit), target))
        return Machine(self.start, moves, set(self.accept))
