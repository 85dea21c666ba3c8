"""Shuffling in pure Python, for when the extension is missing.

It must make the same random draws as csrc/symmetry/shuffle.c, in the same order.
"""

from __future__ import annotations

from fastsudoku.status import NO_GRID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.backends.protocol import Block

_UINT64 = 2**64 - 1


def _mix(x: int) -> int:
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & _UINT64
    x = (x ^ x >> 27) * 0x94D049BB133111EB & _UINT64
    return x ^ x >> 31


class _Random:
    """The random number generator of csrc/random.h."""

    def __init__(self, seed: int, item: int) -> None:
        self.state = seed
        self.state = _mix(self.next() + item & _UINT64)

    def next(self) -> int:
        self.state = self.state + 0x9E3779B97F4A7C15 & _UINT64
        return _mix(self.state)

    def below(self, bound: int) -> int:
        while True:
            number, fraction = divmod((self.next() >> 32) * bound, 2**32)
            if fraction >= 2**32 % bound:
                return number

    def order(self, first: int, count: int) -> list[int]:
        order = list(range(first, first + count))
        for i in range(1, count):
            place = self.below(i + 1)
            order[i], order[place] = order[place], order[i]
        return order

    def lines(self, groups: int, size: int) -> list[int]:
        return [line for group in self.order(0, groups) for line in self.order(group * size, size)]


def _shuffle(box_rows: int, box_columns: int, cells: bytes, random: _Random) -> bytes:
    side = box_rows * box_columns
    if max(cells) > side:
        return bytes([NO_GRID]) * len(cells)
    digits = [0, *random.order(1, side)]
    rows = random.lines(box_columns, box_rows)
    columns = random.lines(box_rows, box_columns)
    if box_rows == box_columns and random.below(2):
        return bytes(digits[cells[column * side + row]] for row in rows for column in columns)
    return bytes(digits[cells[row * side + column]] for row in rows for column in columns)


def shuffle_block(
    box_rows: int, box_columns: int, block: Block, moved: bytearray | memoryview, seed: int, start: int
) -> None:
    size = (box_rows * box_columns) ** 2
    for item, at in enumerate(range(0, len(block), size), start):
        moved[at : at + size] = _shuffle(
            box_rows, box_columns, bytes(block[at : at + size]), _Random(seed, item)
        )
