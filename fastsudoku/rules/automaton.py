"""Finite automata, unrolled along a list of cells: multi-valued decision diagrams."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

MAX_EDGES = 1 << 20

State = TypeVar("State", bound=Hashable)
Edge = tuple[int, int, int]  # from a state before a cell, to one after it, on any digit of a mask


class Automaton(NamedTuple):
    """The edges of each cell. It accepts the digits along any path from the first layer through the last.

    States are numbered from 0 in each layer. There is one before the first cell and one after the last,
    and every edge is on a path between them. The edges of one state may share digits.
    """

    layers: tuple[tuple[Edge, ...], ...]
    size: int  # the number of edges: 0 if it accepts nothing


def unroll(
    length: int,
    start: State,
    moves: Callable[[State], Iterable[tuple[int, State]]],
    accepts: Callable[[State], bool],
) -> Automaton:
    """The automaton on `length` cells. `moves(state)` gives masks of digits, each with its next state."""
    known: dict[State, list[tuple[int, State]]] = {}
    reached: list[dict[State, None]] = [{start: None}]
    size = 0
    for _ in range(length):
        for state in reached[-1]:
            if state not in known:
                known[state] = [move for move in moves(state) if move[0]]
            size += len(known[state])
            if size > MAX_EDGES:
                raise OverflowError(f"its table is too large: over {MAX_EDGES:,} entries")
        reached.append({target: None for state in reached[-1] for _, target in known[state]})

    # Backwards, dropping the states that lead nowhere and merging those that have the same future.
    numbers = {state: 0 for state in reached.pop() if accepts(state)}
    layers = []
    for states in reversed(reached):
        futures: dict[frozenset[tuple[int, int]], int] = {}
        targets, numbers = numbers, {}
        for state in states:
            future: dict[int, int] = {}
            for digits, target in known[state]:
                if (number := targets.get(target)) is not None:
                    future[number] = future.get(number, 0) | digits
            if future:
                numbers[state] = futures.setdefault(frozenset(future.items()), len(futures))
        layers.append(tuple((source, *edge) for edges, source in futures.items() for edge in sorted(edges)))
    return Automaton(tuple(reversed(layers)), sum(map(len, layers)))
