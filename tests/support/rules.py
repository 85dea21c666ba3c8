"""Random rules of every type, in the JSON form, and the solutions of a puzzle by brute force."""

from fastsudoku.rules.rule import RULE_TYPES

TYPES = sorted(RULE_TYPES)
_ALTERNATIVES = ["cage", "sum", "thermo", "arrow", "odd", "all-different", "regex", "x-sum", "same-digits"]


def name(row, column):
    return f"r{row + 1}c{column + 1}"


def line_of(rng, side, length):
    """A king's walk, which may come back to a cell."""
    walk = [(rng.randrange(side), rng.randrange(side))]
    while len(walk) < length:
        row, column = (place + rng.randint(-1, 1) for place in walk[-1])
        if 0 <= row < side and 0 <= column < side and (row, column) != walk[-1]:
            walk.append((row, column))
    return [name(*cell) for cell in walk]


def scattered(rng, side, count):
    return [name(*divmod(cell, side)) for cell in rng.sample(range(side * side), count)]


def random_rule(kind, rng, side):
    """Its numbers are plausible, but it may well have no solution."""
    length, digit, place = rng.randint(2, min(side + 1, 6)), rng.randint(1, side), rng.randrange(side)
    row, column = rng.randrange(side - 1), rng.randrange(side - 1)
    cells = scattered(rng, side, length)
    line = rng.choice([cells, line_of(rng, side, length)])
    square = [name(row + down, column + across) for down in (0, 1) for across in (0, 1)]
    edge = rng.sample([square[0], rng.choice(square[1:3])], 2)
    whole = rng.choice([[name(place, i) for i in range(side)], [name(i, place) for i in range(side)]])
    whole = whole[:: rng.choice([1, -1])]
    slant = [name(place - i, i) for i in range(place + 1)]

    def digits(count):
        return rng.choices(range(1, side + 1), k=count)

    def some_total(most):
        return sum(rng.sample(range(1, side + 1), rng.randint(0, min(most, side))))

    if kind == "any-of":
        kinds = [rng.sample(_ALTERNATIVES, rng.randint(1, 2)) for _ in range(rng.randint(1, 3))]
        return {
            "type": kind,
            "alternatives": [[random_rule(one, rng, side) for one in some] for some in kinds],
        }
    if kind == "regex":
        return {
            "type": kind,
            "cells": line,
            "pattern": rng.choice([f".*{min(digit, 9)}.+", "([13]|[24].)*", "[^1]+2?"]),
        }
    if kind == "state-machine":
        step = sorted([rng.randrange(3), digit, rng.randrange(3)] for digit in digits(4 * side))
        step = [row for at, row in enumerate(step) if row not in step[:at]]
        return {"type": kind, "cells": line, "start": [0, 1], "step": step, "accept": [2]}

    fields = {
        "diagonal": {"direction": rng.choice(["main", "anti"])},
        "kropki-negative": {"colors": rng.choice([["white"], ["black"], ["white", "black"]])},
        "cage": {"cells": cells}
        | rng.choice([{}, {"sum": sum(digits(length))}, {"sum": sum(digits(length))}]),
        "sum": {"cells": cells, "sum": sum(digits(length))},
        "little-killer": {"cells": slant, "sum": sum(digits(len(slant)))},
        "equal-sums": {"groups": [scattered(rng, side, rng.randint(1, 3)) for _ in range(length + 1)]},
        "same-digits": {"groups": [scattered(rng, side, length - 1) for _ in range(rng.randint(2, 3))]},
        "clone": {"cells": cells[:2], "copy": scattered(rng, side, 2)},
        "quadruple": {"cells": square, "digits": digits(rng.randint(1, 4))},
        "candidates": {"cells": cells[:2], "digits": digits(side)},
        "lunchbox": {"cells": cells[rng.randrange(2) :], "sum": some_total(length - 2)},
        "kropki-white": {"cells": edge, "difference": rng.choice([1, 1, 2])},
        "kropki-black": {"cells": edge, "ratio": rng.choice([2, 2, 3])},
        "arrow": {"cells": line, "circle": scattered(rng, side, 1 + (length > 3))},
        "whisper": {"cells": line, "difference": rng.randint(2, side // 2)},
        "lockout": {"cells": line[:4], "difference": rng.randint(0, side // 2)},
        "modular": {"cells": line, "modulus": rng.randint(2, 5)},
        "sandwich": {"cells": whole, "sum": some_total(side - 2)},
        "x-sum": {"cells": whole, "sum": some_total(side)},
        "skyscraper": {"cells": whole, "count": digit},
        "custom": {"cells": cells[:3], "allows": [digits(len(cells[:3])) for _ in range(side * side)]},
    }
    for kinds, shared in {
        "windoku disjoint-groups anti-knight anti-king non-consecutive xv-negative global-entropy": {},
        "all-different counting-circles": {"cells": cells},
        "odd even column-index row-index": {"cells": cells[:2]},
        "x v greater-than": {"cells": edge},
        "hidden-skyscraper numbered-room": {"cells": whole, "digit": digit},
        "thermo slow-thermo renban nabner palindrome between": {"cells": line},
        "double-arrow region-sum zipper entropic": {"cells": line},
    }.items():
        fields |= dict.fromkeys(kinds.split(), shared)
    return {"type": kind, **fields[kind]}


def rule_met_by(grid, kind, rng, make, tries=200):
    """A random rule that a finished grid obeys, or None. `make(rules)` gives the geometry."""
    side = int(len(grid) ** 0.5)
    rules = (random_rule(kind, rng, side) for _ in range(tries))
    return next((rule for rule in rules if make([rule]).broken_rule(grid) is None), None)
