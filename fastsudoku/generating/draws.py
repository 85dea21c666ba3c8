"""Seeded random choices that are the same in every version of Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")


class Draws:
    """A stream of random choices for one attempt at one item.

    It uses only `Random.random`, the one method whose sequence Python promises not to change.
    """

    def __init__(self, seed: int, item: int, attempt: int = 0) -> None:
        self._random = Random(attempt << 128 | item << 64 | seed).random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self._random())

    def seed(self) -> int:
        return self.below(1 << 53)
