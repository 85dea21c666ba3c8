"""The limits on an input. docs/files.md states the same figures."""

MAX_LINE = 1 << 20  # bytes; also limits a table's row whose quoted fields span several lines
MAX_PREAMBLE = 2000  # lines of text before the first puzzle, not counting empty ones and comments
MAX_RECORD = 16 << 20  # bytes of an item of a long JSON array, or of a row of Parquet
MAX_DOCUMENT = 256 << 20  # bytes of what is read whole: XML, a workbook, some JSON, Fortran order
MAX_PARSED = 768 << 20  # bytes of memory that such a document may come to
MAX_SPOOLED = 4 << 30  # bytes of a zip or Parquet file that must be copied to disk because it cannot seek
MAX_NESTING = 64  # levels of JSON or XML
MAX_LAYERS = 3  # of compression


def in_words(limit: int) -> str:
    return f"{limit >> 30} GiB" if limit >= 1 << 30 else f"{limit >> 20} MiB"
