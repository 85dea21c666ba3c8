"""Relations between the digits of two cells, for `digits.supports`."""

from __future__ import annotations

from collections.abc import Callable


def equal(a: int, b: int) -> bool:
    return a == b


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
