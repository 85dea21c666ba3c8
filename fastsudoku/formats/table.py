"""The table of file formats. Other code asks it for a format's traits, and never compares format names.

To add a format, write a module with a sniffer, a `Dialect` and a `Writer`, and add a row to `FORMATS`.
A format's modules are imported only when a file needs them.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, TypeAlias, TypeVar

    from fastsudoku.formats.sniff import Head

    FormatName: TypeAlias = Literal[
        "line", "grid", "pretty", "link", "iss", "svg", "csv", "jsonl", "npy", "npz", "xlsx", "parquet"
    ]
    Self = TypeVar("Self", bound="Frozen")


class Frozen:
    """An immutable record. A subclass declares fields as class attributes, and takes them as keywords.

    Importing dataclasses would take longer than solving a small file.
    """

    def __init__(self, **fields: Any) -> None:
        assert all(hasattr(self, field) for field in fields), fields
        vars(self).update(fields)

    def __setattr__(self, field: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen: use replace({field}=...)")

    def replace(self: Self, **fields: object) -> Self:
        """Returns a copy with other values in some fields."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **fields)
        return copy


class Format(Frozen):
    """A row of the table. `sniffer` and `writer` are "module:name", relative to this package if dotted."""

    name = ""  # as --to and --from spell it
    extensions: tuple[str, ...] = ()  # of output files; an input's name is never looked at
    sniffer = ""  # a function from a Head to a Dialect, or to None if the input is something else
    may_fit: Callable[[Head], object] | None = None  # a quick test that saves importing the sniffer
    writer = ""  # a subclass of Writer
    can_be_read = True  # with no `sniffer`, it is read as free text
    is_binary = False
    is_table = False  # it keeps the input's columns beside the puzzle
    has_types = False  # a number differs from its text
    has_objects = False  # each record has its own keys, and so can state its own rules
    has_row_groups = False  # a cluster can read these apart
    is_drawn = False  # a grid takes several lines, and the grids read back only if they are of one size
    is_array = False  # it holds NumPy arrays
    holds_only_numbers = False  # one column of grids, counts or scores, and no text
    is_streamed = True  # rows are written as they come, not gathered until the end

    def __reduce__(self) -> tuple[Any, ...]:
        return find_format, (self.name,)

    def load(self, reference: str) -> Any:
        """Imports and returns `sniffer` or `writer`."""
        module, name = reference.split(":")
        return getattr(import_module(module, __package__), name)


_JSON_START = (
    rb'\s*(?:null\s+)*(?:\{\s*["}]|\[\s*(?:[\["{\]]|null|NaN|-?\d+\s*[,.]|\d{16}))'
    rb'|\s*(?:(?:#|//|```).*\n\s*)+\[?\s*\{\s*"'  # objects, under a comment or in a Markdown fence
)
_SIGNS_OF_CSV = (b",", b";", b"\t", b"puzzle", b"quiz", b"question")

# An input is offered to the binary formats and then to the text formats, each from the last row to the first.
# So a new row is tried early, and free text takes whatever is left.
_ROWS = (
    Format(name="line", extensions=(".sdm",), sniffer=".sniff.text:sniff", writer=".text_writer:PlainWriter"),
    Format(name="grid", extensions=(".sdk",), writer=".text_writer:PlainWriter", is_drawn=True),
    Format(name="pretty", writer=".text_writer:PlainWriter", is_drawn=True),
    Format(
        name="link", may_fit=lambda head: re.search(rb"://|N4Ig", head.data), writer=".text_writer:LinkWriter"
    ),
    Format(
        name="iss",
        extensions=(".iss",),
        sniffer=".sniff.iss:sniff",
        may_fit=lambda head: b"~" in head.data or re.match(rb"\s*\.[A-Z][a-z]", head.data),
        writer=".text_writer:IssWriter",
    ),
    Format(name="svg", extensions=(".svg",), writer=".svg:SvgWriter", is_streamed=False, can_be_read=False),
    *(
        Format(name=kind, sniffer=".sniff.two_blocks:sniff", may_fit=lambda head: False)  # only if stated
        for kind in ("jigsaw", "killer")
    ),
    Format(
        name="csv",
        extensions=(".csv", ".tsv"),
        sniffer=".sniff.delimited:sniff",
        may_fit=lambda head: (
            head.options.column is not None or any(map(head.data.lower().count, _SIGNS_OF_CSV))
        ),
        writer=".delimited:CsvWriter",
        is_table=True,
    ),
    Format(
        name="jsonl",
        extensions=(".jsonl", ".ndjson", ".json"),
        sniffer=".sniff.json:sniff",
        may_fit=lambda head: (b"[" in head.data or b"{" in head.data) and re.match(_JSON_START, head.data),
        writer=".json.writer:JsonWriter",
        is_table=True,
        has_types=True,
        has_objects=True,
    ),
    Format(
        name="opensudoku",
        sniffer=".sniff.xml:sniff",
        may_fit=lambda head: b"<" in head.data and re.match(rb"\s*<[?!A-Za-z]", head.data),
    ),
    Format(
        name="npy",
        extensions=(".npy",),
        sniffer=".sniff.arrays:sniff_npy",
        may_fit=lambda head: head.data.startswith(b"\x93NUMPY"),
        writer=".npy_writer:NpyWriter",
        is_binary=True,
        is_array=True,
        holds_only_numbers=True,
        is_streamed=False,
    ),
    Format(
        name="npz",
        extensions=(".npz",),
        sniffer=".sniff.arrays:sniff_npz",
        may_fit=lambda head: {name[-4:] for name in head.stream.members} == {".npy"},
        writer=".npz:NpzWriter",
        is_binary=True,
        is_table=True,
        has_types=True,
        is_array=True,
        is_streamed=False,
    ),
    Format(
        name="xlsx",
        extensions=(".xlsx",),
        sniffer=".sniff.workbook:sniff",
        may_fit=lambda head: {"[Content_Types].xml", "content.xml"}.intersection(head.stream.members),
        writer=".workbook:WorkbookWriter",
        is_binary=True,
        is_table=True,
        is_streamed=False,
    ),
    Format(
        name="parquet",
        extensions=(".parquet", ".pq"),
        sniffer=".sniff.parquet:sniff",
        may_fit=lambda head: head.stream.is_folder or (head.data[:4] == b"PAR1" and head.data[4:5] < b" "),
        writer=".parquet_writer:ParquetWriter",
        is_binary=True,
        is_table=True,
        has_types=True,
        has_row_groups=True,
    ),
)
FORMATS = {row.name: row for row in _ROWS}


def find_format(name: str) -> Format:
    return FORMATS[name]


def input_names() -> tuple[str, ...]:
    """Returns the names of the formats that can be read."""
    return tuple(name for name, row in FORMATS.items() if row.can_be_read)


def output_names() -> tuple[str, ...]:
    """Returns the names of the formats that can be written."""
    return tuple(name for name, row in FORMATS.items() if row.writer)
