"""What a format provides: a function `sniff(head)`, and the Dialect that it returns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.frozen import Frozen
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.table import FORMATS, Format

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fastsudoku.geometry import Geometry
    from fastsudoku.notation import Notation
    from fastsudoku.rules import Rule

BlockSize = Callable[[], int]  # about how many bytes of text the next block should have


class Dialect(Frozen):
    """All that it takes to split an input and to parse any block of it. It is frozen, and it pickles.

    A subclass declares its facts as class attributes, with defaults, and is given them as keywords.
    """

    name: str  # of the input, for messages
    field_reader: FieldReader
    format = "line"  # what results are written as, unless the user says
    separator = ""  # between cells, in that format
    names: Sequence[str] = ("puzzle",)  # of the columns that a table of results carries over
    column = 0  # the puzzle's
    solutions: int | None = None  # the column of stored solutions
    is_table = False
    own_types: Mapping[int, type] = {}  # of those columns of a CSV that are our numbers and booleans
    has_square_rows = False  # in an array
    may_gain_columns = False  # if so, a file is searched for a `late_column` before a table is written
    stated_count: int | None = None  # how many puzzles the input says that it has
    rules: Sequence[Rule] = ()  # that the user gave to every puzzle
    data_keys: Sequence[str] = ()  # that the user named as data, so they hold no rule of a variant
    preamble = 0  # lines before the first block, which the reader skips

    def __init__(self, name: str, field_reader: FieldReader, **facts: object) -> None:
        super().__init__(**facts)
        vars(self).update(name=name, field_reader=field_reader)

    @property
    def traits(self) -> Format:
        return FORMATS[self.format]

    @property
    def is_line_per_puzzle(self) -> bool:
        return self.format == Dialect.format

    @property
    def geometry(self) -> Geometry:
        return self.field_reader.geometry

    @property
    def notation(self) -> Notation:
        return self.field_reader.notation

    def only_puzzles(self) -> Dialect:
        """A dialect that need not read the other columns."""
        return self

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Any]:
        """Blocks of whole records, in order. It yields what is complete before it waits on a pipe."""
        raise NotImplementedError

    def parse(self, block: Any) -> FileBatch:
        """Called on any thread or machine, in any order."""
        raise NotImplementedError

    @property
    def has_rule_columns(self) -> bool:
        return any(name.strip().lower() in ("rules", "regions") for name in self.names)

    def read(self, block: Any) -> FileBatch:
        """A block's batch, with the rules that stand apart from its puzzles."""
        batch = self.parse(block)
        if self.rules or self.has_rule_columns:
            from fastsudoku.formats import rule_fields

            if self.has_rule_columns and not self.traits.has_objects:
                rule_fields.read_rule_columns(batch)
            if self.rules:
                rule_fields.add_shared_rules(batch)
        return batch


class TextDialect(Dialect):
    """Its blocks are whole lines of UTF-8. As it stands, no record is longer than a line."""

    can_be_sliced = True  # for a cluster, at the lines that `is_boundary` accepts

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Any]:
        while block := stream.read_lines(size())[0]:
            yield block

    def is_boundary(self, line: bytes) -> bool:
        """Whether what follows this line can be parsed without knowing what came before."""
        return True
