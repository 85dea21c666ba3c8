"""Scoring answers beside solving their puzzles, and `to_lines`, on one thread.

`python -m benchmarks.test_scoring` prints the ratios.
"""

import time

import numpy as np
import pytest

import fastsudoku
from benchmarks.corpus import disguised_sample
from tests.support import ROOT

pytestmark = pytest.mark.benchmark(timer=time.process_time)
SAMPLE_SIZE = 20_000
SHARES_WRONG = (0, 0.5, 1)


def answers_to(puzzles, share_wrong):
    """A wrong answer has another digit in its last blank."""
    answers = fastsudoku.solve_many(puzzles).solutions
    rows = np.flatnonzero(np.random.default_rng(1).random(len(puzzles)) < share_wrong)
    cells = 80 - puzzles[rows, ::-1].argmin(axis=1)
    answers[rows, cells] = answers[rows, cells] % 9 + 1
    return answers


@pytest.fixture
def puzzles(benchmark, corpus_file):
    benchmark.group = f"scoring: {corpus_file.stem}, {SAMPLE_SIZE} puzzles"
    return disguised_sample(corpus_file, SAMPLE_SIZE)


def test_solving(benchmark, puzzles):
    assert benchmark(fastsudoku.solve_many, puzzles, threads=1).ok.all()


@pytest.mark.parametrize("share_wrong", SHARES_WRONG)
def test_scoring(benchmark, puzzles, share_wrong):
    scores = benchmark(fastsudoku.score_many, puzzles, answers_to(puzzles, share_wrong), threads=1)
    assert (scores.violations == np.where(scores.correct, 0, 3)).all()


def test_to_lines(benchmark, puzzles):
    assert fastsudoku.verify_many(benchmark(fastsudoku.to_lines, puzzles), answers_to(puzzles, 0)).all()


def main():
    for name in ("easy", "minimal"):
        puzzles = disguised_sample(ROOT / "benchmarks" / "corpora" / f"{name}.txt", SAMPLE_SIZE)
        calls = {"solve_many": (fastsudoku.solve_many, [puzzles], {"threads": 1})}
        for share in SHARES_WRONG:
            answers = answers_to(puzzles, share)
            calls[f"score_many, {share:.0%} wrong"] = (
                fastsudoku.score_many,
                [puzzles, answers],
                {"threads": 1},
            )
        calls["to_lines"] = fastsudoku.to_lines, [puzzles], {}
        best = dict.fromkeys(calls, float("inf"))
        for label, (function, arguments, keywords) in [*calls.items()] * 9:
            began = time.process_time()
            function(*arguments, **keywords)
            best[label] = min(best[label], time.process_time() - began)
        for label, seconds in best.items():
            each, ratio = seconds / SAMPLE_SIZE * 1e6, seconds / best["solve_many"]
            print(f"{name:8}{label:24}{each:6.2f} µs {ratio:5.2f}×")


if __name__ == "__main__":
    main()
