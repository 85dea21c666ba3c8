"""What each primitive rules out, for the "python" back end.

Each function takes the marks of the primitive's cells, and returns masks of the digits that may stay.
Once every cell has one digit, it keeps them all only if they meet the primitive.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import or_

from fastsudoku.rules.automaton import Automaton
from fastsudoku.rules.digits import bit, digits_of
from fastsudoku.rules.primitives import Primitives

Constraint = tuple[Sequence[int], Callable[[list[int]], list[int]]]


def constraints_of(primitives: Primitives) -> list[Constraint]:
    """All but `allowed` and `distinct`, which the search itself applies."""
    return [
        *(((first, second), partial(_pair, supports)) for first, second, supports in primitives.pairs),
        *((cells, partial(_cage, digit_sets)) for cells, digit_sets, _ in primitives.cages),
        *((cells, partial(_sum, weights, total)) for cells, weights, total in primitives.sums),
        *((cells, partial(_automaton, automaton)) for cells, automaton in primitives.automata),
    ]


def _pair(supports: Sequence[int], marks: list[int]) -> list[int]:
    firsts = [digit for digit in digits_of(marks[0]) if supports[digit - 1] & marks[1]]
    return [sum(map(bit, firsts)), reduce(or_, (supports[digit - 1] for digit in firsts), 0)]


def _cage(digit_sets: Sequence[int], marks: list[int]) -> list[int]:
    """A set of digits is possible if every cell can hold one of them, and each has a cell."""
    present = reduce(or_, marks)
    possible = (digits for digits in digit_sets if not digits & ~present and all(digits & m for m in marks))
    return [reduce(or_, possible, 0)] * len(marks)


def _sum(weights: Sequence[int], total: int, marks: list[int]) -> list[int]:
    """A digit stays if the least and the most that the other cells can add leave room for it."""
    terms = [[weight * digit for digit in digits_of(m)] for weight, m in zip(weights, marks, strict=True)]
    slack, surplus = total - sum(map(min, terms)), sum(map(max, terms)) - total
    return [
        sum(bit(value // weight) for value in values if max(values) - surplus <= value <= min(values) + slack)
        for weight, values in zip(weights, terms, strict=True)
    ]


def _automaton(automaton: Automaton, marks: list[int]) -> list[int]:
    """A digit stays if it is on an edge that the start leads to, and that leads to the end."""
    reached, states = [], {0}
    for edges, digits in zip(automaton.layers, marks, strict=True):
        reached.append([edge for edge in edges if edge[0] in states and edge[2] & digits])
        states = {target for _, target, _ in reached[-1]}
    kept = []
    for reached_edges in reversed(reached):
        useful = [edge for edge in reached_edges if edge[1] in states]
        states = {source for source, _, _ in useful}
        kept.append(reduce(or_, (digits for _, _, digits in useful), 0))
    return kept[::-1]
