"""Times each back end on each corpus, by single call, batch and file. Every answer is checked."""

import os

import pytest

import fastsudoku
from benchmarks.corpus import as_lines, disguised_sample, write_corpus

# Sample sizes are fixed, so that saved runs compare. Slower back ends get fewer, to keep the suite short.
SAMPLE_SIZES = {"cython": 4000, "numba": 200, "python": 4}

pytestmark = pytest.mark.parametrize("backend", SAMPLE_SIZES)


@pytest.fixture
def puzzles(benchmark, corpus_file, backend):
    """The solvable puzzles of a sample."""
    if why := fastsudoku.info().missing.get(backend):
        pytest.skip(why)
    sample = disguised_sample(corpus_file, SAMPLE_SIZES[backend])
    sample = sample[fastsudoku.solve_many(sample).ok]
    if len(sample) == 0:
        pytest.skip("no puzzle of the sample has a solution")
    fastsudoku.solve(sample[0], backend=backend)  # Numba compiles here
    benchmark.group = f"{corpus_file.stem}, {backend}, {len(sample)} puzzles"
    benchmark.extra_info["puzzles"] = len(sample)
    return sample


def test_single(benchmark, puzzles, backend):
    lines, solve = as_lines(puzzles), fastsudoku.solve
    answers = benchmark(lambda: [solve(line, backend=backend) for line in lines])
    assert fastsudoku.verify_many(lines, answers).all()


def test_batch(benchmark, puzzles, backend):
    batch = benchmark(fastsudoku.solve_many, puzzles, threads=1, backend=backend)
    assert fastsudoku.verify_many(puzzles, batch.solutions).all()


def test_file(benchmark, puzzles, backend, tmp_path):
    source, target = tmp_path / "puzzles.txt", tmp_path / "solutions.txt"
    write_corpus(source, puzzles)
    benchmark(fastsudoku.solve_file, source, os.devnull, threads=1, backend=backend)  # no disk in the timing
    fastsudoku.solve_file(source, target, backend=backend)
    assert fastsudoku.verify_many(puzzles, fastsudoku.load(target)).all()
