"""Times `true_candidates` on puzzles that are half set."""

import json
import time

import pytest

import fastsudoku
from tests.support import DATA, needs_data

pytestmark = pytest.mark.benchmark(timer=time.process_time, group="true candidates")


def test_empty_grid(benchmark):
    assert benchmark(fastsudoku.true_candidates, "." * 81).all()


@needs_data
def test_half_set_puzzles(benchmark):
    puzzles = list(map(json.loads, (DATA / "setting" / "half-set.jsonl").read_text().splitlines()))
    results = benchmark(lambda: [fastsudoku.true_candidates(puzzle) for puzzle in puzzles])
    assert all(counts.any(axis=2).all() for counts in results)
