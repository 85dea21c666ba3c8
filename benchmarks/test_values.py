"""`solve_many` on one thread, by the kind of value that holds the puzzles.

`python -m benchmarks.test_values FILE` prints each kind's time as a multiple of a uint8 array's.
"""

import sys
import time
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fastsudoku
from benchmarks.corpus import as_lines, disguised_sample

KINDS = {
    "uint8 array": lambda puzzles: puzzles,
    "list of strings": as_lines,
    "Arrow column": lambda puzzles: pa.chunked_array([as_lines(puzzles)]),
    "pandas column": lambda puzzles: pd.Series(as_lines(puzzles)),
    "Polars column": lambda puzzles: pl.Series(as_lines(puzzles)),
    "nested lists": lambda puzzles: puzzles.reshape(-1, 9, 9).tolist(),
    "table of cells": pd.DataFrame,
}


@pytest.mark.parametrize("kind", KINDS)
def test_kind(benchmark, corpus_file, kind):
    puzzles = disguised_sample(corpus_file, 4000)
    benchmark.group = f"{corpus_file.stem}, kinds of value"
    batch = benchmark(fastsudoku.solve_many, KINDS[kind](puzzles), threads=1)
    assert (fastsudoku.verify_many(puzzles, batch.solutions) == fastsudoku.solve_many(puzzles).ok).all()


def print_ratios(corpus_file, size=50_000, rounds=5):
    puzzles = disguised_sample(corpus_file, size)
    batches = {kind: make(puzzles) for kind, make in KINDS.items()}
    call, with_freeing = dict.fromkeys(KINDS, float("inf")), dict.fromkeys(KINDS, float("inf"))
    for _ in range(rounds):
        for kind, batch in batches.items():
            start = time.process_time()
            result = fastsudoku.solve_many(batch, threads=1)
            call[kind] = min(call[kind], time.process_time() - start)
            del result
            with_freeing[kind] = min(with_freeing[kind], time.process_time() - start)
    print(f"{'':16}{'µs each':>8}{'multiple':>10}{'with freeing the result':>25}")
    for kind in KINDS:
        first, second = (times[kind] / times["uint8 array"] for times in (call, with_freeing))
        print(f"{kind:16}{call[kind] / size * 1e6:8.2f}{first:10.2f}{second:25.2f}")


if __name__ == "__main__":
    print_ratios(Path(sys.argv[1]))
