"""What became of a puzzle."""

from enum import IntEnum


class Status(IntEnum):
    """The outcome of one puzzle of a batch or file."""

    UNSOLVABLE = 0
    UNIQUE = 1
    MULTIPLE = 2
    SOLVED = 3  # uniqueness not checked
    MALFORMED = 4
    TIMEOUT = 5


NO_GRID = 255  # fills the row of a puzzle that has no grid; every function reads it as malformed
COUNT_MALFORMED = -1
COUNT_TIMEOUT = -2
