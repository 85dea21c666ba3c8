"""Finite automata, unrolled along a list of cells: multi-valued decision diagrams."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

MAX_EDGES = 1 << 20

State = TypeVar("State", bound=Hashable)
Edge = tuple[int, int, int]  # the state before a cell, the state after it, and a mask of digits


class Automaton(NamedTuple):
    """A layer of edges for each cell. It accepts the digits along any path through all the layers.

    States are numbered from 0 in each layer. There is one state before the first cell and one after the last,
    and every edge is on a path between those two. The edges from one state may share digits.
    """

    layers: tuple[tuple[Edge, ...], ...]
    size: int  # the number of edges: 0 if it accepts nothing


class Machine(NamedTuple):
    """A nondeterministic automaton for any number of digits, whose states are numbers from 0."""

    starts: tuple[int, ...]
    moves: dict[int, list[tuple[int, int]]]  # for each state, masks of digits and the states they lead to
    accepting: set[int]

    def accepts(self, digits: list[int]) -> bool:
        states = set(self.starts)
        for digit in digits:
            moves = (move for state in states for move in self.moves.get(state, ()))
            states = {target for mask, target in moves if mask >> digit - 1 & 1}
        return not states.isdisjoint(self.accepting)

    def unrolled(self, length: int, side: int) -> Automaton:
        def moves(state: int) -> list[tuple[int, int]]:
            sources = self.starts if state < 0 else [state]
            return [(mask % (1 << side), to) for one in sources for mask, to in self.moves.get(one, ())]

        return unroll(length, -1, moves, self.accepting.__contains__)


def unroll(
    length: int,
    start: State,
    moves: Callable[[State], Iterable[tuple[int, State]]],
    accepts: Callable[[State], bool],
) -> Automaton:
    """Builds the automaton for `length` cells. `moves(state)` yields (mask of digits, next state)."""
    known: dict[State, list[tuple[int, State]]] = {}
    reached: list[list[State]] = [[start]]  # the states before each cell
    size = edges = 0
    # A long line soon has the same states at every cell. Both passes then reuse the previous layer.
    for _ in range(length):
        states = following = reached[-1]
        if len(reached) == 1 or states != reached[-2]:
            edges = 0
            for state in states:
                if state not in known:
                    known[state] = [move for move in moves(state) if move[0]]
                edges += len(known[state])
                if size + edges > MAX_EDGES:
                    break
            else:
                following = list({target: None for state in states for _, target in known[state]})
        size += edges
        if size > MAX_EDGES:
            raise OverflowError(f"its table is too large: over {MAX_EDGES:,} entries")
        reached.append(following)

    # Go backwards, dropping the states that lead nowhere and merging those that accept the same digits.
    numbers = {state: 0 for state in reached.pop() if accepts(state)}
    layers: list[tuple[Edge, ...]] = []
    later_states, targets = None, None
    for states in reversed(reached):
        if states is later_states and numbers == targets:
            layers.append(layers[-1])
            continue
        futures: dict[frozenset[tuple[int, int]], int] = {}
        later_states, targets, numbers = states, numbers, {}
        for state in states:
            future: dict[int, int] = {}
            for digits, target in known[state]:
                if (number := targets.get(target)) is not None:
                    future[number] = future.get(number, 0) | digits
            if future:
                numbers[state] = futures.setdefault(frozenset(future.items()), len(futures))
        layers.append(tuple([(source, *edge) for out, source in futures.items() for edge in sorted(out)]))
    return Automaton(tuple(reversed(layers)), sum(map(len, layers)))
