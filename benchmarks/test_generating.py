"""Generating on one thread, beside qqwing and beside solving. Every puzzle is checked."""

import shutil
import subprocess

import numpy as np
import pytest

import fastsudoku
from fastsudoku.generating.puzzle_spec import VARIANTS

LEVELS = {"easy": (1.0, 1.4), "medium": (1.5, 2.4), "hard": (2.5, 4.9), "expert": (5.0, 11.9)}
SAMPLE_SIZE = 500


def generate(benchmark, group, n, difficulty=None, seed=1, **options):
    benchmark.group = f"{group}, {n} puzzles"
    benchmark.extra_info["puzzles"] = n
    puzzles = benchmark(fastsudoku.generate_many, n, difficulty, seed=seed, threads=1, **options).puzzles
    assert (fastsudoku.count_many(puzzles, 2) == 1).all()
    return puzzles


def test_minimal(benchmark):
    assert all(map(fastsudoku.is_minimal, generate(benchmark, "minimal", 2000)[::20]))


def test_solving_the_same_puzzles(benchmark):
    """Measures the machine's speed. Read the times for generating as multiples of this one."""
    benchmark.group = "minimal, 2000 puzzles"
    benchmark.extra_info["puzzles"] = 2000
    assert benchmark(
        fastsudoku.solve_many, fastsudoku.generate_many(2000, seed=1).puzzles, threads=1
    ).ok.all()


@pytest.mark.parametrize("level", LEVELS)
def test_level(benchmark, level):
    scores = fastsudoku.rate_many(generate(benchmark, "by level", SAMPLE_SIZE, level))
    assert LEVELS[level][0] <= scores.min() <= scores.max() <= LEVELS[level][1]


@pytest.mark.skipif(not shutil.which("qqwing"), reason="qqwing is not installed")
def test_qqwing_easy(benchmark):
    """qqwing makes a twentieth as many puzzles, so an equal time means that we are 20 times as fast."""
    count = SAMPLE_SIZE // 20
    benchmark.group = f"by level, {SAMPLE_SIZE} puzzles"
    benchmark.extra_info["puzzles"] = count
    command = ["qqwing", "--generate", str(count), "--difficulty", "easy", "--one-line"]
    lines = benchmark.pedantic(subprocess.check_output, (command,), rounds=5).decode().split()
    assert (fastsudoku.count_many(lines, 2) == 1).sum() == count


def test_16x16(benchmark):
    assert (np.count_nonzero(generate(benchmark, "16×16", 20, box=(4, 4), clues=110), axis=1) == 110).all()


@pytest.mark.parametrize(("technique", "n"), [("swordfish", 40), ("hidden quad", 10)])
def test_technique(benchmark, technique, n):
    puzzles = generate(benchmark, technique, n, technique=technique, seed="bench")
    assert {fastsudoku.rate(puzzle).technique for puzzle in puzzles} == {technique}


def test_pattern(benchmark):
    mask = fastsudoku.generate_many(1, clues=24, symmetry="rotational", seed=1).puzzles[0] > 0
    puzzles = generate(benchmark, "a pattern of 24 clues", 1000, pattern=mask, seed="bench")
    assert ((puzzles > 0) == mask).all()
    assert len(np.unique(fastsudoku.canonical_many(puzzles), axis=0)) == len(puzzles)


def test_18_clues(benchmark):
    assert (np.count_nonzero(generate(benchmark, "18 clues", 4, clues=18, seed="bench"), axis=1) == 18).all()


def test_17_clues(benchmark):
    assert np.count_nonzero(generate(benchmark, "17 clues", 1, clues=17, seed="bench")) == 17


@pytest.mark.parametrize("lowest", [9.0, 9.6])
def test_high_score(benchmark, lowest):
    puzzles = generate(benchmark, "high scores", 4, (lowest, 12), seed="bench")
    assert fastsudoku.rate_many(puzzles, up_to=lowest).min() >= lowest


@pytest.mark.parametrize("level", [None, "easy", "expert"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_variant(benchmark, variant, level):
    puzzles = generate(benchmark, "variants", 10, level, variant=variant, seed="bench")
    assert level is None or {fastsudoku.rate(puzzle).level for puzzle in puzzles} == {level}
