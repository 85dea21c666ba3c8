"""Sets of digits as masks, with bit d-1 for digit d, and the tables of them that rules share."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache


def bit(digit: int) -> int:
    return 1 << digit - 1


def mask_of(digits: Iterable[int]) -> int:
    return sum(map(bit, set(digits)))


def span(low: int, high: int) -> int:
    """Returns the mask of the digits from `low` to `high`, both included."""
    return (1 << high) - bit(low) if low <= high else 0


def digits_of(mask: int) -> list[int]:
    return [digit for digit in range(1, mask.bit_length() + 1) if mask & bit(digit)]


@lru_cache(maxsize=1 << 15)
def combinations(highest: int, count: int, total: int) -> tuple[int, ...]:
    """Returns the sets of `count` different digits up to `highest` that add up to `total`."""
    least = count * (count + 1) // 2
    if count > highest or not least <= total <= least + count * (highest - count):
        return ()
    if count == 0:
        return (0,)
    rests = combinations(highest - 1, count - 1, total - highest)
    return combinations(highest - 1, count, total) + tuple(rest | bit(highest) for rest in rests)


@lru_cache(maxsize=1 << 12)
def supports(side: int, related: Callable[..., bool], *parameters: object) -> tuple[int, ...]:
    """Tabulates a relation: for each digit a, the mask of digits b with `related(a, b, *parameters)`."""
    digits = range(1, side + 1)
    return tuple(mask_of(b for b in digits if related(a, b, *parameters)) for a in digits)


def third_of(digit: int, side: int) -> int:
    """Returns 0 for a low digit, 1 for a middle one and 2 for a high one. Low and high are equally many."""
    outer = (side + 1) // 3
    return (digit > outer) + (digit > side - outer)


# The relations between two digits that `supports` tabulates.


def rises(a: int, b: int, least: int) -> bool:
    return b - a >= least


def apart(a: int, b: int, least: int) -> bool:
    return abs(a - b) >= least


def differ_by(a: int, b: int, difference: int) -> bool:
    return abs(a - b) == difference


def in_ratio(a: int, b: int, ratio: int) -> bool:
    return a == b * ratio or b == a * ratio


def add_up_to(a: int, b: int, total: int) -> bool:
    return a + b == total


def none_of(a: int, b: int, *relations: tuple[Callable[[int, int, int], bool], int]) -> bool:
    return not any(related(a, b, parameter) for related, parameter in relations)


def both_or_neither(a: int, b: int, first: int, second: int) -> bool:
    return (a == first) == (b == second)


def same_class(a: int, b: int, classes: tuple[int, ...], same: bool) -> bool:
    return (classes[a - 1] == classes[b - 1]) == same
