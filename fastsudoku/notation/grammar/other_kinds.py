"""Recognises text that looks like classic grids but holds another kind of puzzle, so that it is refused."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.notation.symbols import BLANKS
from fastsudoku.notation.tokens import split_labels

_SAMURAI = "this is a samurai, which is five grids that overlap, and only single grids can be solved"
_SAMURAI_WIDTHS = [18] * 6 + [21] * 3 + [9] * 3 + [21] * 3 + [18] * 6  # of its rows, without the holes
_SAMURAI_TITLES = r"(?is)(?=.*(top|upper).?left)(?=.*(bottom|lower).?right)(?=.*(cent(er|re)|middle))"
_CLUES = r"([^\W\d][^\d:]{0,30}:)?((?:[\s,;|│║.\[\]_-]|\d\d?(?!\d))+)"


def refuse_other_kinds(texts: Sequence[str], grid_count: int) -> None:
    """Raises if these first lines of a text show a samurai, or a block of regions or cages."""
    titles = "\n".join([text for text in texts if len(text) < 40 and "/" not in text])
    if grid_count >= 5 and (
        re.match(_SAMURAI_TITLES, titles) or (grid_count == 5 and "samurai" in titles.lower())
    ):
        raise MalformedPuzzleError(_SAMURAI)
    found = {number: split_labels(text) for number, text in enumerate(texts, 1) if len(text) < 150}
    numbers = [number for number, cells in found.items() if len(cells) > 3]
    rows = [found[number] for number in numbers]
    for top, row in enumerate(rows):
        if len(row) in (18, 21) and _is_samurai(rows[top : top + 21]):
            raise MalformedPuzzleError(_SAMURAI)
        if top >= len(row) and _is_region_map(rows[top : top + len(row)]):
            raise MalformedPuzzleError(
                f"the block at line {numbers[top]} gives the regions or cages of the grid above it: "
                "say which with --from jigsaw or --from killer"
            )


def _is_samurai(rows: list[list[str]]) -> bool:
    """Whether 21 rows have the holes of a samurai, either left out or filled with blanks."""
    widths = list(map(len, rows))
    if widths != [21] * 21:
        return widths == _SAMURAI_WIDTHS
    holes = [(a, b) for a in (*range(6), *range(15, 21)) for b in range(9, 12)]
    return len({rows[a][b] for a, b in holes} | {rows[b][a] for a, b in holes}) == 1


def _is_region_map(rows: list[list[str]]) -> bool:
    """Whether a square block labels regions or cages. Equal labels then touch, as equal digits never do."""
    side, sizes = len(rows[0]), Counter(chain(*rows))
    if list(map(len, rows)) != [side] * side or max(sizes.values()) > side or "." in sizes:
        return False
    across, down = (
        sum(a == b and a not in BLANKS.replace("0", "") for line in lines for a, b in pairwise(line))
        for lines in (rows, zip(*rows, strict=True))
    )
    # A connected region has at least one touching pair for each cell after its first.
    return min(across, down) > 1 and across + down >= side * side - len(sizes)


def is_line_of_clues(text: str, side: int) -> bool:
    """Whether a line that is no row has clues for a grid's columns or rows, such as sandwich sums."""
    if len(text) > 200 or (text[:1].isalpha() and ":" not in text):
        return False
    match = re.fullmatch(_CLUES, text)
    numbers = list(map(int, re.findall(r"\d+", match[2]))) if match else []
    if not match or len(numbers) < 2 or {b - a for a, b in pairwise(numbers)} == {1}:
        return False
    if side <= len(split_labels(match[2])) <= side + 2:
        return True
    return "  " in match[2].strip() and max(numbers) > side > len(numbers)  # spaced to stand over columns


def are_margin_clues(margins: Sequence[str]) -> bool:
    """Whether the texts on one side of a grid's rows are clues: numbers that do not count the rows."""
    texts = [margin.strip(" \t,;:)|│║") for margin in margins]
    if not any(texts) or (all(texts) and "".join(texts) in "0123456789"):
        return False  # the usual cases: no labels, or the rows' numbers
    numbers = {row: int(text) for row, text in enumerate(texts) if text.isdecimal() and len(text) < 3}
    steps = {(numbers[lower] - numbers[upper]) / (lower - upper) for upper, lower in pairwise(numbers)}
    # A number beside only the first row is the grid's own.
    return any(numbers) and steps not in ({1}, {-1}, {len(margins)})
