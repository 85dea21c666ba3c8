"""A propagator for each kind of primitive, for the "python" back end.

A propagator takes the candidates of the primitive's cells, and returns masks of the digits that may stay.
If every cell has one digit, the propagator must reject a digit unless they satisfy the primitive.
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
    """Pairs each primitive's cells with its propagator. The search applies `allowed` and `distinct`."""
    return [
        *(((first, second), partial(_pair, supports)) for first, second, supports in primitives.pairs),
        *((cells, partial(_cage, digit_sets)) for cells, digit_sets, _ in primitives.cages),
        *((cells, partial(_sum, weights, total)) for cells, weights, total in primitives.sums),
        *((cells, partial(_automaton, automaton)) for cells, automaton in primitives.automata),
    ]


def _pair(supports: Sequence[int], candidates: list[int]) -> list[int]:
    firsts = [digit for digit in digits_of(candidates[0]) if supports[digit - 1] & candidates[1]]
    return [sum(map(bit, firsts)), reduce(or_, (supports[digit - 1] for digit in firsts), 0)]


def _cage(digit_sets: Sequence[int], candidates: list[int]) -> list[int]:
    """Keeps each digit set that has a candidate of every cell, and whose digits all have a place."""
    present = reduce(or_, candidates)
    possible = (
        digits for digits in digit_sets if not digits & ~present and all(digits & m for m in candidates)
    )
    return [reduce(or_, possible, 0)] * len(candidates)


def _sum(weights: Sequence[int], total: int, candidates: list[int]) -> list[int]:
    """Keeps a digit if the total is then between the least and the most that the cells can make."""
    terms = [
        [weight * digit for digit in digits_of(m)] for weight, m in zip(weights, candidates, strict=True)
    ]
    slack, surplus = total - sum(map(min, terms)), sum(map(max, terms)) - total
    return [
        sum(bit(value // weight) for value in values if max(values) - surplus <= value <= min(values) + slack)
        for weight, values in zip(weights, terms, strict=True)
    ]


def _automaton(automaton: Automaton, candidates: list[int]) -> list[int]:
    """Keeps a digit if one of its edges lies on a path from the first state to the last."""
    reached, states = [], {0}
    for edges, digits in zip(automaton.layers, candidates, strict=True):
        reached.append([edge for edge in edges if edge[0] in states and edge[2] & digits])
        states = {target for _, target, _ in reached[-1]}
    kept = []
    for reached_edges in reversed(reached):
        useful = [edge for edge in reached_edges if edge[1] in states]
        states = {source for source, _, _ in useful}
        kept.append(reduce(or_, (digits for _, _, digits in useful), 0))
    return kept[::-1]
