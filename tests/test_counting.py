"""Long counts of one grid."""

from math import inf

import pytest

import fastsudoku
from fastsudoku._native import core
from fastsudoku.geometry import CLASSIC
from fastsudoku.notation.values import read_puzzle

SPARSE = "..2...3...............13.5.71.2........1....72......8.9............859...63..4..."
SPARSE_SOLUTIONS = 163_818


@pytest.mark.parametrize("limit", [None, SPARSE_SOLUTIONS - 1, 4001])
def test_the_table_counts_what_a_plain_search_does(kernel, limit):
    assert fastsudoku.count_solutions(SPARSE, limit) == (limit or SPARSE_SOLUTIONS)


def test_a_long_count_still_keeps_the_solutions_asked_for():
    count, kept = core.find(CLASSIC, read_puzzle(SPARSE).allowed(), 50_000, 3000, inf, None)
    assert count == 50_000
    assert len(set(kept)) == 3000
    assert all(map(CLASSIC.is_solution, kept[::50]))


@pytest.mark.parametrize("limit", [None, SPARSE_SOLUTIONS + 1, SPARSE_SOLUTIONS - 1, 30_000, 5])
@pytest.mark.parametrize("threads", [2, 40])
def test_threads_count_what_one_does(threads, limit):
    expected = min(limit or SPARSE_SOLUTIONS, SPARSE_SOLUTIONS)
    assert fastsudoku.count_solutions(SPARSE, limit, threads=threads) == expected


def test_threads_honour_rules_and_the_timeout():
    puzzle, rules = "123" + "." * 33, [{"type": "thermo", "cells": ["r6c1", "r6c2"]}]
    alone = fastsudoku.count_solutions(puzzle, None, rules=rules)
    assert 20_000 < alone < fastsudoku.count_solutions(puzzle, None)
    assert fastsudoku.count_solutions(puzzle, None, rules=rules, threads=2) == alone
    with pytest.raises(TimeoutError):
        fastsudoku.count_solutions("." * 81, None, threads=2, timeout=0.05)
