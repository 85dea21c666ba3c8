"""Batches of puzzles that have several solutions, alone and among proper ones."""

import numpy as np
import pytest

import fastsudoku
from benchmarks.corpus import OWN_CORPORA, as_lines, disguised_sample

SAMPLE_SIZE = 4000


@pytest.mark.parametrize("every", [1, 3], ids=["all", "a-third"])
def test_smallest_solutions(benchmark, every):
    benchmark.group = f"several solutions, {SAMPLE_SIZE} puzzles"
    puzzles = disguised_sample(OWN_CORPORA / "minimal.txt", SAMPLE_SIZE)
    loose = puzzles[::every]
    loose[np.arange(len(loose)), loose.argmax(axis=1)] = 0  # a minimal puzzle needs every given
    batch = benchmark(fastsudoku.solve_many, puzzles, threads=1)
    assert (batch.status[::every] == fastsudoku.Status.MULTIPLE).all()
    assert as_lines(batch.solutions) == list(map(fastsudoku.solve, as_lines(puzzles)))
