"""The writing side of a format: a Writer renders rows on any thread, and a Sink writes them in order."""

from __future__ import annotations

from fastsudoku.errors import OptionError
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Grids, Rows
from fastsudoku.formats.table import FORMATS, Format, output_names
from fastsudoku.formats.target import split_extensions
from fastsudoku.puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


_NOT_WRITTEN = (
    ".7z .arrow .avro .bmp .db .doc .docx .feather .gif .h5 .htm .html .jpeg .jpg .lz4 .ods .odt "
    ".opensudoku .orc .pdf .pickle .pkl .png .pt .rar .rtf .sqlite .tar .tgz .tif .tiff .webp .xls "
    ".xlsb .xlsm .xml .yaml .yml"
)


class Output:
    """The format chosen for an output, and how it was chosen. A writer takes its settings from this."""

    def __init__(
        self, dialect: Dialect, format: Format, extension: str, is_stated: bool, terminal: Any
    ) -> None:
        self.dialect = dialect  # of the input
        self.format = format
        self.extension = extension  # of the output's name, if it names a format
        self.is_stated = is_stated  # with --to
        self.is_as_read = not is_stated and format is dialect.traits  # if so, it copies the input's layout
        self.terminal = terminal  # the target, if that is a terminal


class Writer:
    """Turns rows into a payload for its sink, on any thread. It pickles, for a cluster."""

    extension = ".txt"  # of the parts in a cluster's folder
    carries_columns = has_types = False
    sink: Callable[[Any], Sink] | None = None  # made from the file; None if the payloads are TextPayloads

    def __init__(self, output: Output | None = None) -> None:
        self.format = row = output.format if output else Format()
        self.carries_columns, self.has_types = row.is_table, row.has_types
        if row.is_binary:
            self.extension = row.extensions[0]

    def render(self, rows: Rows) -> Any:
        raise NotImplementedError

    def open(self, file: Any, is_first_part: bool = True) -> Sink:
        """Returns the sink for a file. Of a cluster's parts, only the first gets a text format's header."""
        return self.sink(file) if self.sink else TextSink(file, is_first_part)


class Sink:
    """Writes the payloads to a file in order. A run ends with `finish`, or with `abandon` after an error."""

    def write(self, payload: Any) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass

    def abandon(self) -> None:
        pass


class TextPayload:
    """The text of some rows. `head` starts the file, `tail` ends it, and `between` separates payloads."""

    def __init__(self, body: Bytes, head: bytes = b"", between: bytes = b"", tail: bytes = b"") -> None:
        self.body, self.head, self.between, self.tail = body, head, between, tail


class TextSink(Sink):
    def __init__(self, file: Any, is_first_part: bool) -> None:
        self._file = file
        self._needs_head = is_first_part
        self._has_body = not is_first_part
        self._tail = b""

    def write(self, payload: TextPayload) -> None:
        if self._needs_head and payload.head:
            self._file.write(payload.head)
        self._needs_head, self._tail = False, payload.tail
        if len(payload.body):
            if self._has_body and payload.between:
                self._file.write(payload.between)
            self._file.write(payload.body)
            self._has_body = True

    def finish(self) -> None:
        if self._tail:
            self._file.write(self._tail)


def as_text(value: object) -> str:
    """Converts a value from a typed format to a string, for a format that holds only text."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, bool | list | dict):
        import json

        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def refuse_what_would_be_lost(rows: Rows) -> None:
    """Raises if a table has no column for something: shared rules, or a column that its first rows lacked."""
    if rows.dialect.rules:
        rows.refuse_variants("a table")
    if late := rows.batch.late_column():
        index, name = late
        kind, cure = "column", "read from a file instead of a pipe"
        if rows.dialect.is_table:
            kind, cure = "key", "write --to jsonl, or add the key to the first record"
        raise OptionError(
            f"{rows.batch.place(index)}: the {kind} {name!r:.40} is in none of the first records, "
            f"so the table has no column for it: {cure}"
        )


def check_format(to: str | None) -> None:
    if to is not None and to not in output_names():
        raise OptionError(f"to must be one of {', '.join(output_names())}, not {to!r}")


def named_format(path: str | None) -> str | None:
    """Returns the name of the format that a path's extension stands for, if any."""
    extension = split_extensions(path)[0]
    return next((name for name, row in FORMATS.items() if extension in row.extensions), None)


def choose_writer(
    dialect: Dialect,
    to: str | None = None,
    path: str | None = None,
    *,
    is_text: bool = False,
    terminal: Any = None,
) -> Writer:
    """Returns the writer for `to`, or else for the extension of `path`, or else for the input's format.

    `is_text` says that the target cannot take a binary format. `terminal` is the target, if it is a terminal.
    """
    check_format(to)
    extension, named = split_extensions(path)[0], named_format(path)
    if not named and extension in _NOT_WRITTEN.split():
        raise OptionError(
            f"{path}: {extension} files cannot be written: use .txt, .csv, .jsonl, .xlsx, .npy, .npz or "
            ".parquet, and .gz, .bz2, .xz, .zst or .zip to compress"
        )
    row = FORMATS[to or named or dialect.format]
    if row.is_binary and (is_text or terminal or (extension == ".txt" and not to)):
        if to:
            raise OptionError(f"{to} is a binary format: name a file for it with -o")
        row = FORMATS["csv" if dialect.is_table else "line"]
    writer: Writer = row.load(row.writer)(
        Output(dialect, row, extension if named else "", to is not None, terminal)
    )
    return writer


def shown_grids(rows: Rows, holder: str) -> list[Puzzle | None]:
    """Returns the grid of each row, or None where it has none. `holder` names the format in the error."""
    column = rows.shown()[0]
    if not isinstance(column, Grids):
        raise OptionError(f"{holder} holds grids, and {column.name} is not a grid: choose another format")
    missing = set(column.missing_rows())
    return [None if row in missing else column.grid(row) for row in range(rows.count)]
