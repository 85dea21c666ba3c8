"""Shuffling, canonical forms and de-duplication, on one thread. Every result is checked."""

import time

import numpy as np
import pytest

import fastsudoku
from benchmarks.corpus import disguised_sample
from tests.symmetry.test_canonical import STUBBORN

pytestmark = pytest.mark.benchmark(timer=time.process_time)
SAMPLE_SIZE = 4000
FULL_GRIDS = 1000


@pytest.fixture
def puzzles(benchmark, corpus_file):
    benchmark.group = f"symmetry: {corpus_file.stem}, {SAMPLE_SIZE} puzzles"
    benchmark.extra_info["puzzles"] = SAMPLE_SIZE
    return disguised_sample(corpus_file, SAMPLE_SIZE)


def forms_of_disguises(grids):
    return fastsudoku.canonical_many(fastsudoku.shuffle_many(grids, seed=2))


def test_shuffle(benchmark, puzzles):
    moved = benchmark(fastsudoku.shuffle_many, puzzles, seed=1)
    assert (moved != puzzles).any(axis=1).all()
    assert (fastsudoku.canonical_many(moved) == fastsudoku.canonical_many(puzzles)).all()


def test_canonical(benchmark, puzzles):
    forms = benchmark(fastsudoku.canonical_many, puzzles, threads=1)
    assert (forms == forms_of_disguises(puzzles)).all()


def test_first_of_each(benchmark, puzzles):
    kept = benchmark(fastsudoku.first_of_each, puzzles, threads=1)
    firsts = np.unique(forms_of_disguises(puzzles), axis=0, return_index=True)[1]
    assert np.flatnonzero(kept).tolist() == sorted(firsts)


def test_canonical_of_full_grids(benchmark):
    benchmark.group = f"symmetry: {FULL_GRIDS} full grids"
    grids = fastsudoku.generate_many(FULL_GRIDS, seed=1).solutions
    assert (benchmark(fastsudoku.canonical_many, grids, threads=1) == forms_of_disguises(grids)).all()


def test_automorphisms_of_puzzles(benchmark):
    benchmark.group = "symmetry: automorphisms of 100 puzzles"
    puzzles = fastsudoku.generate_many(100, seed=1).puzzles
    assert benchmark(lambda: set(map(fastsudoku.automorphisms, puzzles))) == {1}


@pytest.mark.parametrize("grid", STUBBORN, ids=lambda grid: grid[:9])
def test_canonical_at_its_worst(benchmark, grid):
    benchmark.group = "symmetry: the slowest grids known"
    assert [benchmark(fastsudoku.canonical, grid)] == forms_of_disguises([grid])
