"""What a file may not exceed. docs/files.md states the same figures."""

MAX_LINE = 1 << 20  # bytes
MAX_ROW_LINES = 100_000  # in one row of a table, whose quoted fields may run over lines
MAX_PREAMBLE = 2000  # lines of text before the first puzzle, not counting empty ones and comments
MAX_DOCUMENT = 256 << 20  # bytes of JSON or XML, or of an array in Fortran order: these are read whole
MAX_SPOOLED = 4 << 30  # bytes of a zip or Parquet file that must be copied to disk because it cannot seek
MAX_NESTING = 64  # levels of JSON or XML
MAX_LAYERS = 3  # of compression


def in_words(limit: int) -> str:
    return f"{limit >> 30} GiB" if limit >= 1 << 30 else f"{limit >> 20} MiB"
