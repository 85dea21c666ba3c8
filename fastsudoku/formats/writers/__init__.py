"""Choosing how results are written. A format's module is imported only when it is chosen."""

from __future__ import annotations

from importlib import import_module

from fastsudoku.errors import OptionError
from fastsudoku.formats.dialect import Dialect
from fastsudoku.formats.target import split_extensions
from fastsudoku.formats.writers.protocol import Request, Writer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal, TypeAlias

    Format: TypeAlias = Literal[
        "line", "grid", "pretty", "link", "svg", "csv", "jsonl", "npy", "npz", "xlsx", "parquet"
    ]

# Each format's module, which has `writer(request) -> Writer`, and its extensions.
_FORMATS = {
    "line": ("free_text", ".sdm"),
    "grid": ("free_text", ".sdk"),
    "pretty": ("free_text",),
    "link": ("links",),
    "svg": ("links", ".svg"),
    "csv": ("delimited", ".csv", ".tsv"),
    "jsonl": ("json_records", ".jsonl", ".ndjson", ".json"),
    "npy": ("npy", ".npy"),
    "npz": ("npz", ".npz"),
    "xlsx": ("workbook", ".xlsx"),
    "parquet": ("parquet", ".parquet", ".pq"),
}
FORMATS = tuple(_FORMATS)
_BINARY = ("npy", "npz", "xlsx", "parquet")
_NOT_WRITTEN = (
    ".7z .arrow .avro .bmp .db .doc .docx .feather .gif .h5 .htm .html .jpeg .jpg .lz4 .ods .odt "
    ".opensudoku .orc .pdf .pickle .pkl .png .pt .rar .rtf .sqlite .tar .tgz .tif .tiff .webp .xls "
    ".xlsb .xlsm .xml .yaml .yml"
)


def check_format(to: str | None) -> None:
    if to is not None and to not in FORMATS:
        raise OptionError(f"to must be one of {', '.join(FORMATS)}, not {to!r}")


def named_format(path: str | None) -> str | None:
    extension = split_extensions(path)[0]
    return next((name for name, (_, *extensions) in _FORMATS.items() if extension in extensions), None)


def choose_writer(
    dialect: Dialect,
    to: str | None = None,
    path: str | None = None,
    *,
    is_text: bool = False,
    terminal: Any = None,
) -> Writer:
    """By `to`, or else the output's extension, or else the input's dialect.

    `is_text` says that the target cannot take binary formats; `terminal` is the target, if it is one.
    """
    check_format(to)
    extension = split_extensions(path)[0]
    if extension in _NOT_WRITTEN.split():
        raise OptionError(
            f"{path}: {extension} files are not written: use .txt, .csv, .jsonl, .xlsx, .npy, .npz or "
            ".parquet, and .gz, .bz2, .xz, .zst or .zip to compress"
        )
    named = named_format(path)
    chosen = to or named or dialect.format
    if chosen in _BINARY and (is_text or terminal or (extension == ".txt" and not to)):
        if to:
            raise OptionError(f"{to} is a binary format: name a file for it with -o")
        chosen = "csv" if dialect.is_table else "line"
    request = Request(dialect, chosen, extension if named else "", to is not None, terminal)
    writer: Writer = import_module(f"{__name__}.{_FORMATS[chosen][0]}").writer(request)
    return writer
