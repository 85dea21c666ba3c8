from typing import Any

def read_plain(items: list[Any], block: memoryview, kinds: memoryview) -> None:
    """Fills in each item's cells and kind. An item that is not plain gets NO_GRID, and the kind 0."""

def read_plain_column(stream: object, items: list[Any], block: memoryview, kinds: memoryview) -> bool:
    """Reads an Arrow stream as `read_plain` reads a list, and puts the strings that are not plain in `items`.

    Returns False if the stream is not a column of strings with one row for each item.
    """

def write_plain(items: list[Any], block: memoryview, kinds: memoryview) -> list[Any]:
    """Returns each row of the block as a value of its item's kind, or None if the row has no grid."""
