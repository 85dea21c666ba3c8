"""Times the variant engine on single puzzles (read from a dict, and counted up to two) and on batches."""

import time
from random import Random

import numpy as np
import pytest

import fastsudoku
from benchmarks.variant_corpus import DIAGONALS, KINDS, made_puzzles
from fastsudoku.backends import get_backend
from fastsudoku.geometry import geometry_for
from tests.support.sizes import minimal_puzzle, shuffled

pytestmark = pytest.mark.benchmark(timer=time.process_time)


@pytest.mark.parametrize("kind", KINDS)
def test_from_the_dict(benchmark, kind):
    puzzles = made_puzzles(kind, 8)
    benchmark.group = f"variants: {kind} ({len(puzzles)})"
    counts = benchmark(lambda: [fastsudoku.count_solutions(puzzle, limit=2) for puzzle in puzzles])
    assert set(counts) == {1}


def test_batch_of_minimal_diagonal_puzzles(benchmark):
    puzzles = made_puzzles("diagonal", 100) * 10
    lines = [puzzle["givens"] for puzzle in puzzles]
    benchmark.group = f"variants: diagonal batch ({len(lines)})"
    batch = benchmark(fastsudoku.solve_many, lines, rules=DIAGONALS, threads=1)
    assert ["".join(map(str, grid)) for grid in batch.solutions] == [puzzle["solution"] for puzzle in puzzles]


@pytest.mark.parametrize(("side", "kinds", "copies"), [(4, 50, 200), (6, 50, 200), (16, 10, 10)])
def test_batch_of_another_size(benchmark, side, kinds, copies):
    geometry, random = geometry_for(side), Random(side)
    minimal = [minimal_puzzle(geometry, random, get_backend("cython")) for _ in range(kinds)]
    puzzles = np.array([list(shuffled(geometry, cells, random)) for cells in minimal * copies], np.uint8)
    benchmark.group = f"sizes: batch of minimal {side}x{side} ({len(puzzles)})"
    batch = benchmark(fastsudoku.solve_many, puzzles, threads=1)
    assert fastsudoku.verify_many(puzzles, batch.solutions).all()


@pytest.mark.parametrize(
    ("side", "rules", "count"),
    [
        (9, "anti-king,global-entropy,windoku", 0),
        (9, "non-consecutive,diagonal,windoku", 0),
        (16, "non-consecutive,disjoint-groups", 2),
        (16, "global-entropy,diagonal", 2),
    ],
)
def test_empty_grid_with_global_rules(benchmark, side, rules, count):
    puzzle = fastsudoku.Puzzle(size=side, rules=rules)
    benchmark.group = f"variants: empty {side}x{side}, {rules}"
    assert benchmark(fastsudoku.count_solutions, puzzle, limit=2) == count
