"""The reading side of a format: what the user states about an input, and the Dialect that parses it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

from fastsudoku.errors import OptionError, WrongTypeError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.fields import FieldReader
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.table import FORMATS, Format, Frozen, input_names
from fastsudoku.notation.symbols import stated_side, warn_of_digit_symbols
from fastsudoku.notation.unread import UnreadTally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from fastsudoku.geometry import Geometry
    from fastsudoku.notation import Notation
    from fastsudoku.rules import Rule
    from fastsudoku.rules.parsing import RulesLike

BlockSize = Callable[[], int]  # about how many bytes of text the next block should have
# These options describe one file, so a command clears them before it opens a second file.
INPUT_ONLY = dict.fromkeys(("from_format", "sheet", "delimiter", "encoding"))


class ReadOptions(Frozen):
    """Each field has the name of its keyword in the file functions. None leaves it to the sniffers."""

    column: str | int | None = None  # the puzzles' column, by name or by number from 1
    box: tuple[int, int] | None = None
    symbols: str | None = None
    rules: RulesLike = None  # added to every puzzle
    ignore_rules: bool = False  # pass over the keys and columns that state rules
    from_format: str | None = None  # a name in the table of formats
    sheet: str | int | None = None  # of a workbook, by name or by number from 1
    delimiter: str | None = None
    encoding: str | None = None

    @classmethod
    def among(cls, arguments: Mapping[str, object]) -> ReadOptions:
        """Picks the reading options out of a function's arguments, which have the same names."""
        return cls(**{name: arguments[name] for name in cls.__annotations__ if name in arguments})

    def check(self) -> None:
        """Raises an error for a value that could fit no input."""
        stated_side(self.box, self.symbols)
        for name, value in ("column", self.column), ("sheet", self.sheet):
            if isinstance(value, bool) or not isinstance(value, str | int | None):
                raise WrongTypeError(f"{name} must be a name or a number from 1, not {value!r}")
        for name in "from_format", "delimiter", "encoding":
            if not isinstance(value := getattr(self, name), str | None):
                raise WrongTypeError(f"{name} must be text, not {value!r}")
        if self.from_format not in (None, *input_names()):
            why = "can be written, but not read" if self.from_format in FORMATS else "is not a format"
            raise OptionError(f"--from {self.from_format!r} {why}: choose from {', '.join(input_names())}")
        if self.delimiter not in (None, "tab", "\\t", *"\t !#$%&'()*+,/:;<=>?@[\\]^`{|}~\x01\x1f"):
            raise OptionError(f"--delimiter must be tab, a space or a mark such as |, not {self.delimiter!r}")
        try:
            "".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, ValueError):
            raise OptionError(f"--encoding {self.encoding!r} is not a known text encoding") from None


class Dialect(Frozen):
    """Everything needed to split one input and to parse any block of it. It pickles, for a cluster.

    A sniffer makes the dialect. A subclass declares further fields as class attributes with defaults.
    """

    name: str  # of the input, for messages
    field_reader: FieldReader
    format = "line"  # the format of the output, unless the user chooses another
    separator = ""  # what that format writes between cells
    names: Sequence[str] = ("puzzle",)  # of the columns that a table of results carries over
    column = 0  # the column of the puzzles
    solutions: int | None = None  # the column of stored solutions
    is_table = False
    own_types: Mapping[int, type] = {}  # by column, for the numbers and booleans that we wrote to a CSV
    has_square_rows = False  # an array has the shape (N, 9, 9), not (N, 81)
    may_gain_columns = False  # if so, the file is searched for a `late_column` before a table is written
    stated_count: int | None = None  # how many puzzles the input says that it has
    rules: Sequence[Rule] = ()  # the rules that the user gave for every puzzle
    rule_columns: Sequence[int] = ()  # the columns that may state rules
    ignore_rules = False  # as in ReadOptions
    data_keys: Sequence[str] = ()  # keys that the user named as data, so they cannot be unknown rules
    encoding: str | None = None  # as the user stated it
    is_early = False  # it was found from the first records of a pipe that paused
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
        """Returns a dialect that may skip every column but the puzzles', where that is faster."""
        return self

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Any]:
        """Yields blocks of whole records in order, and all that have arrived before it waits on a pipe."""
        raise NotImplementedError

    def parse(self, block: Any) -> FileBatch:
        """Parses one block. Blocks may be parsed on any thread or machine, in any order."""
        raise NotImplementedError

    def read(self, block: Any) -> FileBatch:
        """Parses one block, and adds the rules that are in other columns or were given for every puzzle."""
        with UnreadTally() as unread:
            batch = self.parse(block)
            if self.rule_columns or self.traits.has_objects:
                from fastsudoku.formats.rule_fields import read_rule_fields

                read_rule_fields(batch)
        batch.unread |= unread.messages
        if self.rules:
            from fastsudoku.formats.rule_fields import add_shared_rules

            add_shared_rules(batch)
        for geometry in batch.geometries() if self.field_reader.symbols else ():
            warn_of_digit_symbols(self.field_reader.symbols, geometry.rules)
        return batch


class TextDialect(Dialect):
    """A dialect whose blocks are whole lines of UTF-8. By default each record is one line."""

    can_be_sliced = True  # for a cluster, at the lines that `is_boundary` accepts

    def split(self, stream: Stream, size: BlockSize) -> Iterator[Any]:
        while block := stream.read_lines(size())[0]:
            yield block

    def is_boundary(self, line: bytes) -> bool:
        """True if the text after this line can be parsed without the text before it.

        A cluster cuts its slices at these lines, so the answer is part of the format of a cluster's folder.
        """
        return True
