"""A puzzle from the arguments of `Puzzle`, and to and from its JSON form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from math import isqrt
from typing import Any

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import MAX_SIDE, SIDES, Geometry, geometry_for, geometry_of_box
from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS, Notation, default_notation
from fastsudoku.notation.tokens import split_cells
from fastsudoku.puzzle import Puzzle, new_puzzle
from fastsudoku.rules.digits import digits_of
from fastsudoku.rules.reading import RulesLike, did_you_mean
from fastsudoku.rules.rule import shown
from fastsudoku.rules.sets import Candidates
from fastsudoku.rules.variant import make_geometry

_FIELDS = ("size", "givens", "regions", "rules", "box", "symbols", "name", "title")
# Keys that cannot hold a rule. Any other might, so it is refused.
_ABOUT = (
    "source", "url", "solution", "author", "id", "date", "license", "difficulty", "rating", "tags",
    "comment", "status", "iss_ms", "iss_guesses", "metadata",
)  # fmt: skip
_KEYS = frozenset(_FIELDS + _ABOUT)


def read_dict(form: Mapping[str, Any]) -> Puzzle:
    if type(form) is not dict and not isinstance(form, Mapping):
        raise MalformedPuzzleError(f"a puzzle's JSON form is an object, not {shown(form)}")
    if not _KEYS.issuperset(form):
        key = next(key for key in form if key not in _KEYS)
        hint = did_you_mean(key, _KEYS) or " (rules go in 'rules', and anything else in 'metadata')"
        raise MalformedPuzzleError(f"unknown key {shown(key)}{hint}")
    get = form.get
    if get("givens") is None and get("size") is None and not get("rules") and get("regions") is None:
        raise MalformedPuzzleError("a puzzle's JSON form needs 'size', 'givens', 'rules' or 'regions'")
    title = get("name", get("title"))
    if isinstance(title, int | float):
        title = str(title)
    return assemble(
        get("givens"), get("rules"), get("size"), get("regions"), get("box"), get("symbols"), title
    )


def write_dict(puzzle: Puzzle) -> dict[str, Any]:
    geometry, notation, side = puzzle.geometry, puzzle.notation, puzzle.size
    form: dict[str, Any] = {} if puzzle.title is None else {"name": puzzle.title}
    form["size"] = side
    if side in SIDES and geometry.box != geometry_for(side).box:
        form["box"] = list(geometry.box)
    if notation.separator:
        notation = default_notation(geometry)
    elif notation is not default_notation(geometry):
        form["symbols"] = "".join(notation.symbols)
    form["givens"] = notation.write_line(puzzle.cells)
    if geometry.labels is not None:
        form["regions"] = geometry.labels
    marked = [
        Candidates([divmod(cell, side)], digits_of(marks))
        for cell, marks in enumerate(puzzle.marks or ())
        if marks.bit_count() not in (1, side)
    ]
    form["rules"] = [rule.to_dict() for rule in (*puzzle.rules, *marked)]
    return form


def assemble(
    givens: Any, rules: RulesLike, side: Any, regions: Any, box: Any, symbols: Any, title: Any
) -> Puzzle:
    """The puzzle that the arguments of `Puzzle` describe."""
    if title is not None and not isinstance(title, str):
        raise MalformedPuzzleError(f"the title must be text, not {shown(title)}")
    if side is not None and type(side) is not int:
        if isinstance(side, bool) or not hasattr(side, "__index__"):
            raise MalformedPuzzleError(f"size must be a whole number, not {shown(side)}")
        side = int(side)
    if box is not None or symbols is not None:
        side = _stated_side(side, box, symbols)
    if givens is None:
        geometry = make_geometry(_side_of(regions) if side is None else side, rules, regions, box)
        return new_puzzle(geometry, bytes(geometry.size), default_notation(geometry, symbols), None, title)
    cells, notation, marks = _read_givens(givens, side, box, symbols)
    geometry = make_geometry(len(notation.symbols), rules, regions, box)
    return new_puzzle(geometry, cells, notation, marks, title)


def _stated_side(side: int | None, box: Any, symbols: Any) -> int:
    try:
        implied = len(symbols) if box is None else geometry_of_box(box).side
        if symbols is not None:
            default_notation(Geometry(1, implied), symbols)
    except (TypeError, ValueError) as error:
        raise MalformedPuzzleError(str(error)) from None
    if side not in (None, implied):
        raise MalformedPuzzleError(
            f"size is {shown(side)}, but {'box' if box else 'symbols'} makes it {implied}"
        )
    return implied


def _side_of(regions: Any) -> int:
    return 9 if regions is None else isqrt(len(_flattened(regions)))


@cache
def _standard(side: int) -> tuple[bytes, Notation]:
    """A table from the characters of the JSON form to cells, with 255 for any other."""
    notation = default_notation(Geometry(1, side))
    known = "." + DIGITS_THEN_LETTERS[:side]
    return bytes(known.find("." if byte == ord("0") else chr(byte)) % 256 for byte in range(256)), notation


def _read_givens(
    givens: Any, side: int | None, box: Any, symbols: str | None
) -> tuple[bytes, Notation, tuple[int, ...] | None]:
    if type(givens) is str and symbols is None and givens.isascii():
        # The JSON form's own notation comes first: a variant has too few givens to tell any other by.
        found = isqrt(len(givens))
        may_be_hex = found == 16 and "0" in givens and "." in givens
        if (
            found * found == len(givens)
            and side in (None, found)
            and 0 < found <= MAX_SIDE
            and not may_be_hex
        ):
            table, notation = _standard(found)
            if 255 not in (cells := givens.encode().translate(table)):
                return cells, notation, None

    tokens = _flattened(givens)
    found = isqrt(len(tokens)) if side is None else side
    is_square = found * found == len(tokens)
    is_prime = found in (5, 7, 11, 13) and (is_square or side is not None)
    if is_prime or (is_square and symbols is None and 9 < found <= MAX_SIDE and _is_standard(tokens, found)):
        return *_read_cells(tokens, Geometry(1, found), symbols), None

    from fastsudoku.notation.values import read_puzzle

    grid = read_puzzle(givens, box or (geometry_for(side).box if side else None), symbols)
    return grid.cells, grid.notation, grid.marks


def _is_standard(tokens: list[Any], side: int) -> bool:
    texts = _standard(side)[1].texts
    return all(isinstance(token, str) and token in texts for token in tokens)


def _read_cells(tokens: list[Any], geometry: Geometry, symbols: str | None) -> tuple[bytes, Notation]:
    """For what the usual readers cannot tell: a prime side, and that a lone A is 10."""
    if len(tokens) != geometry.size:
        raise MalformedPuzzleError(f"{len(tokens)} cells, expected {geometry.size}")
    notation = default_notation(geometry, symbols)
    digits: dict[object, int] = {
        key: digit for digit in range(geometry.side + 1) for key in (digit, str(digit))
    }
    digits.update([(None, 0), *notation.digits.items()])
    for cell, token in enumerate(tokens):
        if isinstance(token, bool) or not isinstance(token, str | int | float | None) or token not in digits:
            raise MalformedPuzzleError(
                f"{geometry.cell_name(cell)}: {shown(token)} is not {notation.describe()}"
            )
    return bytes(map(digits.__getitem__, tokens)), notation


def _flattened(grid: Any) -> list[Any]:
    """The cells of text, of a list or of its rows, unchecked."""
    grid = grid.tolist() if hasattr(grid, "tolist") else grid
    if isinstance(grid, str):
        return [cell for line in grid[: 1 << 16].splitlines() for cell in split_cells(line.strip()) if cell]
    if not isinstance(grid, Sequence):
        return []
    return [cell for item in grid for cell in (item if _is_row(item) else [item])]


def _is_row(item: object) -> bool:
    return isinstance(item, list | tuple) or (isinstance(item, str) and len(item) > 2)
