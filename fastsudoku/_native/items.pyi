from typing import Any

def read_plain(items: list[Any], block: memoryview, kinds: memoryview) -> None:
    """Fills in each item's cells and kind. One that is not plain gets NO_GRID, and the kind 0."""

def read_plain_column(stream: object, items: list[Any], block: memoryview, kinds: memoryview) -> bool:
    """`read_plain` for the capsule of an Arrow stream, or False unless that has a string for each item.

    The strings that are not plain are put in `items`.
    """

def write_plain(items: list[Any], block: memoryview, kinds: memoryview) -> list[Any]:
    """Each row of the block as its item's kind, or None."""
