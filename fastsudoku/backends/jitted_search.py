"""The jitted half of the "numba" back end: bitmask backtracking with singles, in slices that can resume.

Everything jitted is in this one file, since Numba's cache misses edits in others.

A *position* is the marks of every cell, and a guess copies it onto a stack. A *group* is a set of choices
of which a solution makes exactly one: the digits of a cell, or the places of a digit in a unit. A group
that runs out of choices gains *weight*, and guesses go where there is most weight per choice (dom/wdeg).
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from fastsudoku.status import COUNT_MALFORMED

Table: TypeAlias = NDArray[np.uint16]
Words: TypeAlias = NDArray[np.uint32]
Numbers: TypeAlias = NDArray[np.int64]
Bytes: TypeAlias = NDArray[np.uint8]
Function = TypeVar("Function", bound=Callable[..., Any])

# What `progress` holds between slices.
DEPTH, COUNT, DEAD_ENDS, NEXT_RESTART, NODES = range(5)
PROGRESS_SIZE = 5
FIRST_RESTART = 1000  # dead ends
NO_FAILURE = -1

_TABLE, _STACK, _NUMBERS, _GRIDS = "uint16[:, ::1]", "uint32[:, ::1]", "int64[::1]", "uint8[:, ::1]"
_INPUT = "Array(uint8, 2, 'C', readonly=True)"
_SEARCH = f"{_TABLE}, {_TABLE}, {_STACK}, {_NUMBERS}, {_NUMBERS}"  # units, peers, stack, weights, progress

# Numba turns a mix of unsigned and signed 64-bit integers into a float, so marks are read as signed.
_signed = cast(Callable[[Any], int], np.int64)


def _helper(function: Function) -> Function:
    return cast(Function, numba.njit(error_model="numpy")(function))


def _entry(signature: str) -> Callable[[Function], Function]:
    """Compiles at import, so that compiling is never charged to a puzzle's timeout."""

    def compile_now(function: Function) -> Function:
        try:
            jitted = numba.njit(signature, nogil=True, error_model="numpy", cache=True)(function)
        except (RuntimeError, OSError):  # no cache folder is writable
            jitted = numba.njit(signature, nogil=True, error_model="numpy")(function)
        return cast(Function, jitted)

    return compile_now


@_helper
def _is_open(digits: int) -> bool:
    return digits & (digits - 1) != 0


@_helper
def _count_bits(digits: int) -> int:
    digits -= digits >> 1 & 0x55555555
    digits = (digits & 0x33333333) + (digits >> 2 & 0x33333333)
    return ((digits + (digits >> 4) & 0x0F0F0F0F) * 0x01010101) >> 24 & 0xFF


@_helper
def _lowest_digit(digits: int) -> int:
    """Counting from 0."""
    return _count_bits((digits & -digits) - 1)


@_helper
def _propagate(units: Table, peers: Table, position: Words, singles: Table, count: int) -> int:
    """Follows up `count` cells of `singles`, and all that they lead to. Returns the group that fails."""
    size, side = len(position), len(units[0])
    unit = quiet_units = 0
    while quiet_units < len(units):
        while count:
            quiet_units = 0
            count -= 1
            cell = singles[count]
            digit = position[cell]
            for i in range(peers.shape[1]):
                peer = peers[cell, i]
                if position[peer] & digit:
                    position[peer] ^= digit
                    if not position[peer]:
                        return int(peer)
                    singles[count] = peer
                    count += not _is_open(_signed(position[peer]))

        once = twice = unplaced = 0
        for i in range(side):
            digits = _signed(position[units[unit, i]])
            twice |= once & digits
            once |= digits
            unplaced |= digits if _is_open(digits) else 0
        if once != (1 << side) - 1:
            return size + unit * side + _lowest_digit(~once)
        if unplaced & ~twice:
            for i in range(side):
                cell = units[unit, i]
                hidden = _signed(position[cell]) & unplaced & ~twice
                if _is_open(hidden):
                    return size + unit * side + _lowest_digit(hidden)
                if hidden:
                    position[cell] = hidden
                    singles[count] = cell
                    count += 1
        else:
            quiet_units += 1
        unit = unit + 1 if unit + 1 < len(units) else 0
    return NO_FAILURE


@_helper
def _choose(units: Table, position: Words, weights: Numbers) -> tuple[int, int]:
    """The cell and the digit bit to guess. The bit is 0 when the grid is full."""
    size, side = len(position), len(units[0])
    best_cell = best_digit = best_weight = 0
    best_choices = 1
    for cell in range(size):
        digits = _signed(position[cell])
        choices = _count_bits(digits)
        if choices > 1 and weights[cell] * best_choices > best_weight * choices:
            best_cell, best_digit, best_weight, best_choices = cell, digits & -digits, weights[cell], choices
    for unit in range(len(units) if best_digit else 0):
        for digit in range(side):
            weight = weights[size + unit * side + digit]
            if weight * best_choices > best_weight * 2:
                choices = cell = 0
                for i in range(side):
                    if position[units[unit, i]] >> digit & 1:
                        choices += 1
                        cell = units[unit, i]
                if choices > 1 and weight * best_choices > best_weight * choices:
                    best_cell, best_digit, best_weight, best_choices = cell, 1 << digit, weight, choices
    return best_cell, best_digit


@_entry(f"void({_NUMBERS}, {_NUMBERS})")
def begin(weights: Numbers, progress: Numbers) -> None:
    """Readies a search of the marks in the stack's first row."""
    weights.fill(1)
    progress.fill(0)
    progress[NEXT_RESTART] = FIRST_RESTART


@_entry(f"boolean({_SEARCH}, {_GRIDS}, int64, int64)")
def advance(
    units: Table,
    peers: Table,
    stack: Words,
    weights: Numbers,
    progress: Numbers,
    found: Bytes,
    limit: int,
    nodes: int,
) -> bool:
    """Searches on until progress[NODES] reaches `nodes`. True when the search is over."""
    size = len(peers)
    singles = np.empty(size + 1, np.uint16)
    while progress[NODES] < nodes:
        progress[NODES] += 1
        count = 0
        if progress[DEPTH] == 0:  # the first row is kept as it came, for restarts
            progress[DEPTH] = 1
            for cell in range(size):
                stack[1, cell] = stack[0, cell]
                if not stack[0, cell]:
                    return True
                singles[count] = cell
                count += not _is_open(_signed(stack[0, cell]))
        else:
            singles[0] = stack[progress[DEPTH], size]  # each row ends with the cell last narrowed
            count += not _is_open(_signed(stack[progress[DEPTH], singles[0]]))
        depth = progress[DEPTH]
        position = stack[depth, :size]
        failed = _propagate(units, peers, position, singles, count)
        if failed == NO_FAILURE:
            cell, digit = _choose(units, position, weights)
            if digit:
                for i in range(size):
                    stack[depth + 1, i] = position[i]
                stack[depth + 1, cell] = digit
                position[cell] ^= digit
                stack[depth, size] = stack[depth + 1, size] = cell
                progress[DEPTH] += 1
                continue
            if progress[COUNT] < len(found):
                for i in range(size):
                    found[progress[COUNT], i] = _lowest_digit(_signed(position[i])) + 1
            progress[COUNT] += 1
        else:
            weights[failed] += 1
            progress[DEAD_ENDS] += 1
        if depth == 1 or progress[COUNT] == limit:
            return True
        progress[DEPTH] -= 1
        if progress[COUNT] == 0 and progress[DEAD_ENDS] >= progress[NEXT_RESTART]:
            progress[DEPTH] = 0
            progress[NEXT_RESTART] += progress[NEXT_RESTART] // 2
    return False


@_entry(f"int64({_SEARCH}, {_INPUT}, {_GRIDS}, {_NUMBERS}, int64, int64)")
def count_rows(
    units: Table,
    peers: Table,
    stack: Words,
    weights: Numbers,
    progress: Numbers,
    puzzles: Bytes,
    solutions: Bytes,
    counts: Numbers,
    limit: int,
    nodes: int,
) -> int:
    """Counts for as many puzzles as `nodes` allows, and returns how many. The next one is left begun.

    `solutions` gets the first solution of each, unless it is empty.
    """
    side = units.shape[1]
    for row in range(len(puzzles)):
        highest = 0
        for cell in range(len(peers)):
            digit = min(_signed(puzzles[row, cell]), side + 1)
            highest = max(highest, digit)
            stack[0, cell] = 1 << digit - 1 if digit else (1 << side) - 1
        if highest > side:
            counts[row] = COUNT_MALFORMED
            continue
        begin(weights, progress)
        if not advance(units, peers, stack, weights, progress, solutions[row : row + 1], limit, nodes):
            return row
        counts[row] = progress[COUNT]
        nodes -= progress[NODES]
    return len(puzzles)
