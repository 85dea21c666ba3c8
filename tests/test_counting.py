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
