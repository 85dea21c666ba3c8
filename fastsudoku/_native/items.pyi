from typing import Any

def read_plain(items: list[Any], block: memoryview, kinds: memoryview) -> None:
    """Fills in each item's cells and kind. An item that is not plain gets NO_GRID, and the kind 0."""

def read_plain_column(stream: object, items: list[Any], block: memoryview, kinds: memoryview) -> bool:
    """Is `read_plain` for an Arrow stream. Returns False unless that has a string for each item.

    The strings that are not plain are put in `items`.
    """

def write_plain(items: list[Any], block: memoryview, kinds: memoryview) -> list[Any]:
    """Returns each row of the block as a value of its item's kind, or None if the row has no grid."""
