"""Defines `Puzzle`. Every command imports this module, so its methods import what they need when called."""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, NoReturn

    from fastsudoku.geometry import Geometry
    from fastsudoku.notation import Notation
    from fastsudoku.rules import Rule
    from fastsudoku.rules.parsing import RulesLike

# What a link says about its puzzle. All but the title are "" if absent. `prose` is the setter's wording of
# the rules, `stamp` identifies the rules that it was written for, and `solution` has a symbol for each cell.
About = namedtuple("About", "title author prose stamp solution", defaults=("", "", "", ""))


class Puzzle:
    """A grid's givens, and the rules that its solution obeys.

    A puzzle is immutable and hashable. Two that differ only in title or symbols are equal. One that was
    read from a link keeps its author, prose and solution for `to_link`, and equality ignores those too.

    Args:
        givens: Anything that `solve` takes, or None for an empty grid.
        rules: Rules as for `solve`, which add to any that `givens` has.
        size: The number of rows. It is 9 unless another argument shows it. With a size, `givens` may also
            be pencilmarks on one line, with `size` characters for each cell.
        regions: A label for each cell, for a jigsaw whose regions replace the boxes.
        box: The (rows, columns) of a box, where it is not the default for the size.
        symbols: The characters that stand for the digits, in order, where they are not the usual ones.
        title: A name, which pictures and booklets print.

    Raises:
        MalformedPuzzleError: If the givens, rules or regions cannot be read, or do not fit together.

    Example:
        >>> import fastsudoku
        >>> puzzle = fastsudoku.Puzzle("1" + "." * 15, "diagonal", title="Small X")
        >>> puzzle.size, puzzle.givens, puzzle.title
        (4, '1...............', 'Small X')
        >>> fastsudoku.solve(puzzle)
        '1234341243212143'
    """

    __slots__ = ("about", "cells", "geometry", "marks", "notation")

    geometry: Geometry
    cells: bytes  # the givens, a byte a cell, 0 for a blank
    notation: Notation  # how its digits are written
    marks: tuple[int, ...] | None  # for pencilmarks, each cell's candidates; `cells` then has the singles
    about: About | str | None  # usually just the title, so that most puzzles need no further object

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
        """Reads a puzzle from its JSON form, or from a record that a command wrote with `--to jsonl`.

        Results such as "score" and notes such as "author" are ignored. Any unknown key is refused, since it
        might hold a rule: put your own data under "metadata".

        Args:
            form: A dict as `to_dict` returns it, or a decoded line of JSON Lines output.

        Returns:
            The puzzle.

        Raises:
            MalformedPuzzleError: If a key or a type of rule is unknown, or a value is wrong.

        Example:
            >>> import fastsudoku
            >>> fastsudoku.Puzzle.from_dict({"size": 4, "rules": [{"type": "anti-knight"}]}).rules
            (AntiKnight(),)
            >>> fastsudoku.Puzzle.from_dict({"puzzle": "1..4.4.2..43.3.1", "count": 1})
            Puzzle('1..4.4.2..43.3.1')
        """
        from fastsudoku.notation.dicts import read_dict

        return read_dict(form)

    @staticmethod
    def parse(text: str) -> Puzzle:
        """Reads a puzzle from text: a grid, JSON, a link, or a killer or jigsaw string.

        Args:
            text: Text that holds exactly one puzzle.

        Returns:
            The puzzle, with any rules that the text states.

        Raises:
            MalformedPuzzleError: If the text holds no puzzle, or several.

        Example:
            >>> import fastsudoku
            >>> fastsudoku.Puzzle.parse("1..4 .4.2 ..43 .3.1")
            Puzzle('1..4.4.2..43.3.1')
        """
        from fastsudoku.notation.values import read_puzzle

        return read_puzzle(text, variants=True)

    def to_link(self) -> str:
        """Makes a link that opens the puzzle in f-puzzles.

        Returns:
            The web address, which `Puzzle.parse` and `solve` read too.

        Raises:
            SudokuError: If f-puzzles has no way to state one of the rules.

        Example:
            >>> import fastsudoku
            >>> puzzle = fastsudoku.Puzzle("1..4.4.2..43.3.1")
            >>> fastsudoku.Puzzle.parse(puzzle.to_link()) == puzzle
            True
        """
        from fastsudoku.notation.forms.fpuzzles import write_link

        return write_link(self)

    def _repr_svg_(self) -> str:
        from fastsudoku import to_svg

        return to_svg(self)

    def to_dict(self) -> dict[str, Any]:
        """Converts the puzzle to its JSON form, which every later version reads.

        Returns:
            A dict for `json.dumps`. Pencilmarks become rules of the type "candidates".

        Example:
            >>> import fastsudoku
            >>> fastsudoku.Puzzle("1..4.4.2..43.3.1").to_dict()
            {'size': 4, 'givens': '1..4.4.2..43.3.1', 'rules': []}
        """
        from fastsudoku.notation.dicts import write_dict

        return write_dict(self)

    @property
    def title(self) -> str | None:
        """The puzzle's name, or None."""
        return self.about.title if isinstance(self.about, About) else self.about

    @property
    def size(self) -> int:
        """The number of rows, and of digits."""
        return self.geometry.side

    @property
    def givens(self) -> str:
        """The givens as one line, with dots for blanks."""
        return self.notation.write_line(self.cells)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules beyond rows, columns and regions."""
        return self.geometry.rules

    @property
    def regions(self) -> str | None:
        """A label for each cell, or None if the regions are the usual boxes."""
        return self.geometry.labels

    def allowed(self) -> Sequence[int]:
        """Returns a bit mask for each cell, of the digits that its given or its pencilmarks allow."""
        return self.geometry.marks_of(self.cells) if self.marks is None else self.marks

    def write_line(self) -> str:
        """Writes the givens as one line. Pencilmarks take a character for each digit of each cell."""
        if self.marks is None:
            return self.notation.write_line(self.cells)
        from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS

        digits = list(enumerate(DIGITS_THEN_LETTERS[: self.size]))
        return "".join(digit if mark >> bit & 1 else "." for mark in self.marks for bit, digit in digits)

    def __repr__(self) -> str:
        form = new_puzzle(self.geometry, self.cells, self.notation).to_dict()
        size = None if self.marks is None or self.size == 9 else self.size  # 4×4 pencilmarks look like an 8×8
        given = {"rules": list(self.rules) or None, "size": size, "title": self.title}
        given |= {key: form.get(key) for key in ("regions", "box", "symbols")}
        arguments = "".join(f", {key}={value!r}" for key, value in given.items() if value is not None)
        return f"Puzzle({form['givens'] if self.marks is None else self.write_line()!r}{arguments})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return new_puzzle, (self.geometry, self.cells, self.notation, self.marks, self.about)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a Puzzle is immutable: make a new one to change its {name}")

    __delattr__ = __setattr__

    def _key(self) -> tuple[object, ...]:
        return self.cells, self.marks, self.geometry


class _Draft:
    """Has a Puzzle's slots, but is mutable. Filling one in and changing its class halves the time."""

    __slots__ = Puzzle.__slots__


def new_puzzle(
    geometry: Geometry,
    cells: bytes,
    notation: Notation,
    marks: tuple[int, ...] | None = None,
    about: About | str | None = None,
) -> Puzzle:
    """Makes a puzzle from parts that the caller has checked."""
    draft: Any = _Draft()
    draft.geometry, draft.cells, draft.notation = geometry, cells, notation
    draft.marks, draft.about = marks, about
    draft.__class__ = Puzzle
    return draft  # type: ignore[no-any-return]
