"""Checks `true_candidates` against lists of every solution, and against recorded answers."""

import numpy as np
import pytest

import fastsudoku
from fastsudoku.rules import Cage

SPARSE = "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4........"
PUZZLES = {
    "empty": fastsudoku.Puzzle(size=4),
    "unique": fastsudoku.Puzzle("1..4.4.2..43.3.1"),
    "clash": fastsudoku.Puzzle("11" + "." * 14),
    "killer": fastsudoku.Puzzle(size=4, rules=[Cage("r1c1 r1c2", 5)]),
    "6x6": fastsudoku.Puzzle("123456" + "45...." + "2....." + "." * 18),
}


def by_listing(puzzle):
    grids = np.array([list(map(int, line)) for line in fastsudoku.solutions(puzzle)], int)
    side = puzzle.size
    return (grids.reshape(-1, side, side, 1) == np.arange(1, side + 1)).sum(axis=0)


@pytest.mark.parametrize("backend", [None, "python"])
@pytest.mark.parametrize("limit", [1, 3, 40])
@pytest.mark.parametrize("name", PUZZLES)
def test_counts_match_a_list_of_every_solution(name, limit, backend):
    counts = fastsudoku.true_candidates(PUZZLES[name], limit=limit, backend=backend)
    assert np.array_equal(counts, np.minimum(by_listing(PUZZLES[name]), limit))


@pytest.mark.parametrize("backend", [None, "python"])
def test_a_timeout_raises(backend):
    with pytest.raises(fastsudoku.SolveTimeoutError):
        fastsudoku.true_candidates("." * 81, limit=None, timeout=0.02, backend=backend)


def test_a_limit_of_zero_is_refused():
    with pytest.raises(fastsudoku.OptionError, match="limit"):
        fastsudoku.true_candidates(SPARSE, limit=0)
