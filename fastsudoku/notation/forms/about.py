"""Keeps a link's author, prose and solution with its puzzle, and warns of what a reader left unread."""

from __future__ import annotations

import json
import re
import warnings
import zlib
from collections.abc import Iterable, Sequence

from fastsudoku.errors import UnreadRulesWarning
from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS
from fastsudoku.puzzle import About, Puzzle, new_puzzle
from fastsudoku.rules.display import rule_sentences

_USUAL_RULES = re.compile(r"\W*((normal|standard|classic) sudoku rules( apply)?)?\W*", re.IGNORECASE)


def with_about(puzzle: Puzzle, author: str = "", prose: str = "", solution: Sequence[object] = ()) -> Puzzle:
    """Returns the puzzle with what its link says about it. Call this once the puzzle has all its rules.

    `solution` has a number or a symbol for each cell. It is left out unless it fills the grid with digits.
    """
    symbols = DIGITS_THEN_LETTERS[: puzzle.size]
    symbol_of = {name: symbol for digit, symbol in enumerate(symbols, 1) for name in (str(digit), symbol)}
    line = "".join(symbol_of.get(str(digit).upper(), ".") for digit in solution)
    line = line if len(line) == len(puzzle.cells) and "." not in line else ""
    prose = prose if _adds_to_rules(prose, puzzle) else ""
    if not (author or prose or line):
        return puzzle
    about = About(puzzle.title, author, prose, _stamp(puzzle, len(puzzle.rules)) if prose else "", line)
    return new_puzzle(puzzle.geometry, puzzle.cells, puzzle.notation, puzzle.marks, about)


def warn_unread(puzzle: Puzzle, drawings: Iterable[str] = ()) -> None:
    """Warns of `drawings`, which are phrases such as "3 drawn lines", and of the prose from `with_about`."""
    parts = list(drawings)
    if isinstance(puzzle.about, About) and puzzle.about.prose:
        parts.append("its prose")
    if parts:
        name = repr(puzzle.title[:40]) if puzzle.title else "the puzzle"
        message = f"{name} may have rules that were not read, in {', '.join(parts)}"
        warnings.warn(message, UnreadRulesWarning, stacklevel=3)


def _adds_to_rules(prose: str, puzzle: Puzzle) -> bool:
    """Returns whether prose says more than that the usual rules apply, and than `to_link` would write."""
    lines = {line.strip() for line in prose.splitlines()}
    lines = {line for line in lines if len(line) >= 100 or not _USUAL_RULES.fullmatch(line)}
    return bool(lines and lines - set(rule_sentences(puzzle.rules, puzzle.size, in_colour=True)))


def _stamp(puzzle: Puzzle, count: int) -> str:
    """Identifies the regions and the first `count` rules, as the count and a checksum."""
    rules = [rule.cells if rule.type == "custom" else rule.to_dict() for rule in puzzle.rules[:count]]
    text = json.dumps([puzzle.size, puzzle.regions, rules], sort_keys=True)
    return f"{count}:{zlib.crc32(text.encode()):08x}"
