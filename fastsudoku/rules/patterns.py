"""Converts a regular expression to a nondeterministic automaton.

Python's own parser reads the pattern. The automaton is never made deterministic, since that can take
exponential time, and the back ends do not need it.
"""

from __future__ import annotations

import re
import sys
from functools import lru_cache
from importlib import import_module
from typing import Any

from fastsudoku.rules.automaton import MAX_EDGES, Machine
from fastsudoku.rules.digits import mask_of

MAX_PARTS = 20_000  # in a pattern, with its counted repeats written out

_CHARACTERS = "123456789ABCDEFG"
_MODULES = ("re._parser", "re._compiler") if sys.version_info >= (3, 11) else ("sre_parse", "sre_compile")
_parser, _compiler = map(import_module, _MODULES)


@lru_cache(maxsize=256)
def machine_for(pattern: str) -> Machine:
    """Builds the automaton by Thompson's construction. Raises ValueError or re.error for a bad pattern."""
    # A node has a mask of digits to read, or None if it reads nothing, and the nodes that follow it.
    nodes: list[tuple[int | None, list[int]]] = [(0, [0])]  # node 0 ends a match

    def add(digits: int | None, *following: int) -> int:
        if len(nodes) > MAX_PARTS:
            raise ValueError(f"it has over {MAX_PARTS:,} parts, with its repeats written out")
        nodes.append((digits, list(following)))
        return len(nodes) - 1

    def prepend(items: Any, node: int) -> int:
        """Adds nodes that match the parsed items and then go on to `node`. Returns the first of them."""
        for code, value in reversed(list(items)):
            if code.name in ("LITERAL", "NOT_LITERAL", "ANY", "IN"):
                node = add(_digits(code, tuple(value) if code.name == "IN" else value), node)
            elif code.name == "SUBPATTERN":
                node = add(None, prepend(value[-1], node))
            elif code.name == "BRANCH":
                node = add(None, *[prepend(branch, add(None, node)) for branch in value[1]])
            elif code.name in ("MAX_REPEAT", "MIN_REPEAT"):
                (least, most, body), end = value, node
                if most == _parser.MAXREPEAT:
                    node, most = add(None, end), least
                    nodes[node][1].append(prepend(body, node))
                for count in range(most, 0, -1):
                    node = add(None, prepend(body, node), *[end] * (count > least))
            else:
                raise ValueError("anchors, lookarounds, backreferences and atomic groups are not supported")
        return node

    start = prepend(_parser.parse(pattern), 0)
    moves: dict[int, list[tuple[int, int]]] = {}
    accepting, work = set(), 0
    for state in {start, *(following[0] for digits, following in nodes if digits)}:
        reached, stack = {state}, [state]  # the nodes that follow without reading a digit
        while stack:
            digits, following = nodes[stack.pop()]
            if digits is None:
                stack += set(following) - reached
                reached.update(following)
        if (work := work + len(reached)) > MAX_EDGES // 4:
            raise ValueError("it has too many optional parts")
        moves[state] = [(mask, nodes[node][1][0]) for node in sorted(reached) if (mask := nodes[node][0])]
        accepting |= {state} if 0 in reached else set()
    return Machine((start,), moves, accepting)


@lru_cache(maxsize=1024)
def _digits(code: Any, value: Any) -> int:
    """Returns the mask of the digits that match a parsed character or class."""
    one = _compiler.compile(_parser.SubPattern(_parser.State(), [(code, value)]), re.IGNORECASE)
    digits = mask_of(digit for digit, character in enumerate(_CHARACTERS, 1) if one.match(character))
    if code.name == "LITERAL" and not digits:
        raise ValueError(f"{chr(value)!r} is not a digit: write 1 to 9, and A to G for 10 to 16")
    return digits
