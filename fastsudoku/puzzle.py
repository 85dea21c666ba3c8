"""The one type of puzzle. Every file that is solved imports this, so the rest is imported on first use."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, NoReturn

    from fastsudoku.geometry import Geometry
    from fastsudoku.notation import Notation
    from fastsudoku.rules import Rule
    from fastsudoku.rules.parsing import RulesLike


class Puzzle:
    """A grid's givens, and the rules that its solution obeys.

    `givens` is whatever `solve` takes, or None for an empty grid. `rules` is as for `solve`, and adds to
    any that `givens` has. `regions` is a label for each cell, in place of the boxes. `size`, the number of
    rows, is 9 unless another argument shows it.
    Puzzles that differ only in title or symbols are equal.
    """

    __slots__ = ("cells", "geometry", "marks", "notation", "title")

    geometry: Geometry
    cells: bytes  # the givens, a byte a cell, 0 for a blank
    notation: Notation  # how its digits are written
    marks: tuple[int, ...] | None  # only for pencilmarks, whose `cells` are the singles
    title: str | None

    def __new__(
        cls,
        givens: Any = None,
        rules: RulesLike = (),
        *,
        size: int | None = None,
        regions: str | Sequence[Any] | None = None,
        box: tuple[int, int] | None = None,
        symbols: str | None = None,
        title: str | None = None,
    ) -> Puzzle:
        from fastsudoku.notation.dicts import assemble

        return assemble(givens, rules, size, regions, box, symbols, title)

    @staticmethod
    def from_dict(form: Mapping[str, Any]) -> Puzzle:
        """The puzzle of a JSON form. An unknown key or type of rule is refused."""
        from fastsudoku.notation.dicts import read_dict

        return read_dict(form)

    @staticmethod
    def parse(text: str) -> Puzzle:
        """The puzzle of any text that names one: a grid, JSON, a link, or a killer or jigsaw string."""
        from fastsudoku.notation.values import read_puzzle

        return read_puzzle(text, variants=True)

    def to_link(self) -> str:
        """A link that opens the puzzle in f-puzzles."""
        from fastsudoku.notation.forms.fpuzzles import write_link

        return write_link(self)

    def _repr_svg_(self) -> str:
        from fastsudoku import to_svg

        return to_svg(self)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        from fastsudoku.notation.dicts import write_dict

        return write_dict(self)

    @property
    def size(self) -> int:
        """The number of rows, and of digits."""
        return self.geometry.side

    @property
    def givens(self) -> str:
        return self.notation.write_line(self.cells)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self.geometry.rules

    @property
    def regions(self) -> str | None:
        """A label for each cell, if the regions are not the boxes."""
        return self.geometry.labels

    def allowed(self) -> Sequence[int]:
        """The digits that each cell may hold, as bit masks."""
        return self.geometry.marks_of(self.cells) if self.marks is None else self.marks

    def write_line(self) -> str:
        if self.marks is None:
            return self.notation.write_line(self.cells)
        return "".join(str(bit + 1) if mark >> bit & 1 else "." for mark in self.marks for bit in range(9))

    def __repr__(self) -> str:
        form = new_puzzle(self.geometry, self.cells, self.notation).to_dict()
        given = {"rules": list(self.rules) or None, "title": self.title}
        given |= {key: form.get(key) for key in ("regions", "box", "symbols")}
        arguments = "".join(f", {key}={value!r}" for key, value in given.items() if value is not None)
        return f"Puzzle({form['givens'] if self.marks is None else self.write_line()!r}{arguments})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return new_puzzle, (self.geometry, self.cells, self.notation, self.marks, self.title)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a Puzzle is immutable: make a new one to change its {name}")

    __delattr__ = __setattr__

    def _key(self) -> tuple[object, ...]:
        return self.cells, self.marks, self.geometry


class _Draft:
    """A Puzzle's layout without its guard: filling one in and changing its class is twice as quick."""

    __slots__ = Puzzle.__slots__


def new_puzzle(
    geometry: Geometry,
    cells: bytes,
    notation: Notation,
    marks: tuple[int, ...] | None = None,
    title: str | None = None,
) -> Puzzle:
    """A puzzle from parts that are checked already."""
    draft: Any = _Draft()
    draft.geometry, draft.cells, draft.notation, draft.marks, draft.title = (
        geometry,
        cells,
        notation,
        marks,
        title,
    )
    draft.__class__ = Puzzle
    return draft  # type: ignore[no-any-return]
