"""What an output format provides: a Writer, which renders on any thread, and the Sink that it opens."""

from __future__ import annotations

from fastsudoku.errors import OptionError
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.results import Rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Request:
    """A format, and how it came to be chosen."""

    def __init__(self, dialect: Dialect, format: str, extension: str, is_stated: bool, terminal: Any) -> None:
        self.dialect = dialect  # of the input
        self.format = format
        self.extension = extension  # of the output, if it names a format
        self.is_stated = is_stated  # with --to
        self.is_as_read = not is_stated and format == dialect.format
        self.terminal = terminal  # the target, if it is one


class Writer:
    """Turns rows into a payload, on any thread. It pickles."""

    extension = ".txt"
    carries_columns = False  # of the input, beside the puzzle's
    has_types = False  # so that a number differs from its text

    def render(self, rows: Rows) -> Any:
        raise NotImplementedError

    def open(self, file: Any, is_first_part: bool = True) -> Sink:
        """Parts of a text file join up into the whole, so only the first has the header."""
        return TextSink(file, is_first_part)


class Sink:
    """Takes the payloads in order."""

    def write(self, payload: Any) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass

    def abandon(self) -> None:
        pass


class Text:
    """A payload of text. `head` opens the file; `between` stands between two payloads; `tail` closes it."""

    def __init__(self, body: Bytes, head: bytes = b"", between: bytes = b"", tail: bytes = b"") -> None:
        self.body, self.head, self.between, self.tail = body, head, between, tail


class TextSink(Sink):
    def __init__(self, file: Any, is_first_part: bool) -> None:
        self._file = file
        self._needs_head = is_first_part
        self._has_body = not is_first_part
        self._tail = b""

    def write(self, payload: Text) -> None:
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
    """A value of another format, for one that holds only text."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, bool | list | dict):
        import json

        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)


def refuse_what_would_be_lost(rows: Rows) -> None:
    """A table's columns are fixed by its first rows: it has none for a later one, nor for shared rules."""
    if rows.dialect.rules:
        rows.refuse_variants("a table")
    if late := rows.batch.late_column():
        index, name = late
        kind, cure = "column", "name a file as the input, which can be read twice"
        if rows.dialect.is_table:
            kind, cure = "key", "write --to jsonl, or add the key to the first record"
        raise OptionError(
            f"{rows.batch.place(index)}: the {kind} {name!r:.40} is in none of the first records, "
            f"so the table has no column for it: {cure}"
        )
