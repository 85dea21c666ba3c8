"""Choosing how results are written."""

from __future__ import annotations

import os

from fastsudoku.formats.archives import EXTENSIONS as PACKED_EXTENSIONS
from fastsudoku.formats.bulk import Bytes
from fastsudoku.formats.chunk import Layout
from fastsudoku.formats.results import Rows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMATS = ("line", "grid", "pretty", "csv", "jsonl", "npy", "parquet")
_BY_EXTENSION = {
    **{f".{name}": name for name in ("csv", "tsv", "json", "jsonl", "npy", "parquet")},
    **{".ndjson": "jsonl", ".pq": "parquet", ".sdm": "line", ".sdk": "grid"},
}
_BINARY = ("npy", "parquet")
_NOT_WRITTEN = (
    ".7z",
    ".arrow",
    ".feather",
    ".npz",
    ".ods",
    ".pdf",
    ".pkl",
    ".tar",
    ".tgz",
    ".xls",
    ".xlsx",
    ".zst",
)


class Writer:
    """Turns rows into a payload, on any thread. It pickles."""

    extension = ".txt"
    carries_columns = False  # of the input, beside the puzzle's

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


def split_extensions(path: str | None) -> tuple[str, str | None]:
    """The extension that names a format, and the compression that the last one names."""
    stem, extension = os.path.splitext((path or "").lower())
    if extension in PACKED_EXTENSIONS:
        return os.path.splitext(stem)[1], PACKED_EXTENSIONS[extension]
    return extension, None


def check_format(to: str | None) -> None:
    if to is not None and to not in FORMATS:
        raise ValueError(f"to must be one of {', '.join(FORMATS)}, not {to!r}")


def choose_writer(
    layout: Layout,
    to: str | None = None,
    path: str | None = None,
    *,
    is_text: bool = False,
    terminal: Any = None,
) -> Writer:
    """By `to`, or else the output's extension, or else the input's layout.

    `is_text` says that the target cannot take binary formats; `terminal` is the target, if it is one.
    """
    check_format(to)
    extension = split_extensions(path)[0]
    if extension in _NOT_WRITTEN:
        raise ValueError(
            f"{path}: {extension} files are not written: use .txt, .csv, .jsonl, .npy or .parquet, "
            "and .gz, .bz2, .xz or .zip to compress"
        )
    named = _BY_EXTENSION.get(extension)
    chosen = to or named or layout.format
    if chosen in _BINARY and (is_text or terminal or (extension == ".txt" and not to)):
        if to:
            raise ValueError(f"{to} is a binary format: name a file for it with -o")
        chosen = "csv" if layout.is_table else "line"
    is_as_read = to is None and chosen == layout.format
    if chosen in ("csv", "tsv"):
        from fastsudoku.formats.write_csv import CsvWriter

        own = getattr(layout, "delimiter", ",")
        delimiter = "\t" if named == "tsv" else own if is_as_read and not (named and own == "\t") else ","
        return CsvWriter(delimiter, has_header=bool(to or named) or getattr(layout, "has_header", True))
    if chosen in ("json", "jsonl"):
        from fastsudoku.formats.write_json import JsonWriter

        return JsonWriter(is_array=chosen == "json")
    if chosen == "npy":
        from fastsudoku.formats.write_npy import NpyWriter

        return NpyWriter()
    if chosen == "parquet":
        from fastsudoku.formats.write_parquet import ParquetWriter

        return ParquetWriter()
    from fastsudoku.formats.write_plain import PlainWriter, TerminalWriter

    if terminal and to is None:
        return TerminalWriter(chosen, layout.separator, is_as_read, terminal)
    return PlainWriter(chosen, layout.separator if is_as_read and not named else "", is_as_read)
