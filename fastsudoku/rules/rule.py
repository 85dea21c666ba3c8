"""What every rule has: fields that are checked once, a plain check of a finished grid, and its primitives."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from operator import index
from reprlib import repr as short_repr
from typing import Any, ClassVar, NoReturn, TypeAlias

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import MIN_SIDE, Geometry
from fastsudoku.rules.primitives import Primitives

MAX_SIDE = 16
MAX_CELLS = 1024  # in one list of a rule

Cell: TypeAlias = tuple[int, int]  # the row and the column, from 0
Cells: TypeAlias = Iterable[str | Sequence[int]]  # as users give them

RULE_TYPES: dict[str, type[Rule]] = {}

_NAMES = {(row, column): f"r{row + 1}c{column + 1}" for row in range(MAX_SIDE) for column in range(MAX_SIDE)}
_CELLS: dict[object, Cell] = {
    key: cell for cell, name in _NAMES.items() for key in (cell, name, name.upper())
}
_CELL_FIELDS = ("cells", "circle", "copy", "groups")
_cell_named = _CELLS.__getitem__
_INDICES = {
    side: {divmod(cell, side): cell for cell in range(side * side)}.__getitem__
    for side in range(MIN_SIDE, MAX_SIDE + 1)
}


class Grid:
    """A finished grid, as the plain checks see it."""

    def __init__(self, geometry: Geometry, digits: bytes | bytearray) -> None:
        self.geometry, self.side, self.digits = geometry, geometry.side, digits

    def __getitem__(self, cell: Cell) -> int:
        return self.digits[cell[0] * self.side + cell[1]]

    def read(self, cells: Iterable[Cell]) -> list[int]:
        return [self[cell] for cell in cells]


class Rule:
    """An immutable value. Its fields are its instance attributes, which `__init__` puts in `__dict__`."""

    type: ClassVar[str]  # its name in the JSON form
    defaults: ClassVar[Mapping[str, object]] = {}  # fields that the JSON form leaves out
    cells: tuple[Cell, ...] = ()

    def __init_subclass__(cls, type: str | None = None) -> None:
        if type is not None:
            cls.type, RULE_TYPES[type] = type, cls

    def holds(self, digits: list[int], grid: Grid) -> bool:
        """The plain check, which knows nothing of the primitives. `digits` are those of `self.cells`."""
        raise NotImplementedError

    def compile(self, cells: bytes, geometry: Geometry, out: Primitives) -> None:
        """Adds the primitives, or refuses a grid that it does not fit. `cells` is `self.cells` as indices."""
        raise NotImplementedError

    def for_side(self, side: int) -> Rule:
        """The rule as a puzzle of this side keeps it."""
        return self

    def to_dict(self) -> dict[str, Any]:
        """The JSON form."""
        return {"type": self.type} | self._stated_fields()

    def describe(self) -> str:
        """Its type and its place, for messages."""
        return f"{self.type} at {_NAMES[self.cells[0]]}" if self.cells else self.type

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._stated_fields().items())
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.type, *vars(self).values()))

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a rule is immutable: make a new one to change its {name}")

    __delattr__ = __setattr__

    def _stated_fields(self) -> dict[str, Any]:
        fields = vars(self).items()
        return {name: _plain(name, value) for name, value in fields if value != self.defaults.get(name)}

    def _refuse(self, cause: str) -> NoReturn:
        raise MalformedPuzzleError(f"{self.describe()}: {cause}") from None

    def indices(self, cells: Iterable[Cell], geometry: Geometry) -> bytes:
        """Where some of its cells are in a grid, in reading order."""
        try:
            return bytes(map(_INDICES[geometry.side], cells))
        except KeyError as error:
            self._refuse(f"{_NAMES[error.args[0]]} is outside the {geometry.side}×{geometry.side} grid")

    def _list(self, field: str, items: Any, most: int = MAX_CELLS) -> list[Any]:
        if isinstance(items, str | bytes | Mapping | Set) or not isinstance(items, Iterable):
            self._refuse(f"{field} must be a list, not {shown(items)}")
        listed = list(islice(items, most + 1))
        if len(listed) > most:
            self._refuse(f"{field} has more than {most:,} entries")
        return listed

    def _cells(self, field: str, cells: Any, repeats: bool = False) -> tuple[Cell, ...]:
        """One cell or more. A string is their names, with spaces or commas between."""
        if type(cells) is not list or len(cells) > MAX_CELLS:
            cells = self._list(field, cells.replace(",", " ").split() if isinstance(cells, str) else cells)
        try:
            read = tuple(map(_cell_named, cells))
        except (KeyError, TypeError):
            read = tuple(self._cell(cell) for cell in cells)
        if not read:
            self._refuse(f"{field} is empty")
        if not repeats and len(set(read)) < len(read):
            self._refuse(f"{field} has {_NAMES[max(read, key=read.count)]} twice")
        return read

    def _cell(self, cell: Any) -> Cell:
        try:
            return _CELLS[cell.lower() if isinstance(cell, str) else tuple(islice(map(index, cell), 3))]
        except (KeyError, TypeError):
            self._refuse(f"{shown(cell)} is not a cell: write r1c1 to r16c16, or (row, column) from 0")

    def _number(self, field: str, value: Any, least: int | None = None) -> int:
        if type(value) is not int:
            is_whole = value.is_integer() if isinstance(value, float) else hasattr(type(value), "__index__")
            if not is_whole or isinstance(value, bool) or getattr(value, "shape", ()) != ():
                self._refuse(f"{field} must be a whole number, not {shown(value)}")
            value = int(value)
        if least is not None and value < least:
            self._refuse(f"{field} must be at least {least}, not {shown(value)}")
        return value  # type: ignore[no-any-return]

    def _numbers(self, field: str, values: Any, least: int | None = None) -> tuple[int, ...]:
        if (
            least is None
            and type(values) is list
            and len(values) <= MAX_CELLS
            and {*map(type, values)} == {int}
        ):
            return tuple(values)
        return tuple([self._number(f"each of {field}", value, least) for value in self._list(field, values)])


class CellsRule(Rule):
    """A rule whose only field is `cells`, or whose other fields follow it."""

    repeats: ClassVar[bool] = False  # whether a cell may come twice

    def __init__(self, cells: Cells) -> None:
        self.__dict__["cells"] = self._cells("cells", cells, self.repeats)


class TotalRule(CellsRule):
    sum: int

    def __init__(self, cells: Cells, sum: int) -> None:
        self.__dict__["cells"] = self._cells("cells", cells)
        self.__dict__["sum"] = self._number("sum", sum)


class GroupsRule(Rule):
    groups: tuple[tuple[Cell, ...], ...]

    def __init__(self, groups: Iterable[Cells]) -> None:
        read = tuple(self._cells("a group", group) for group in self._list("groups", groups))
        self.__dict__["groups"] = read
        if not read:
            self._refuse("groups is empty")

    def describe(self) -> str:
        groups = vars(self).get("groups")
        return f"{self.type} at {_NAMES[groups[0][0]]}" if groups else self.type


def cell_name(cell: Cell) -> str:
    return _NAMES[cell]


def all_differ(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)


def shown(value: object) -> str:
    """A user's value, cut short for a message."""
    return "a huge number" if isinstance(value, int) and value.bit_length() > 128 else short_repr(value)


def _plain(field: str, value: Any) -> Any:
    """A field as JSON has it."""
    if not isinstance(value, tuple | bytes):
        return value
    if field in _CELL_FIELDS and isinstance(value[0], int):
        return _NAMES[value[0], value[1]]
    return [_plain(field, item) for item in value]
