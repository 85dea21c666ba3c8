"""Reads and samples corpora, which are files whose lines each begin with a 9×9 puzzle."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import fastsudoku

Puzzles = NDArray[np.uint8]

OWN_CORPORA = Path(__file__).parent / "corpora"


def corpus_files(folder: Path) -> list[Path]:
    files = sorted(folder.glob("*.txt"))
    if not files:
        raise FileNotFoundError(f"no .txt file of puzzles in {folder}")
    return files


def disguised_sample(path: Path, size: int) -> Puzzles:
    """Returns `size` puzzles from all over the file, each under its own random symmetry.

    Public lists are sorted and normalised, which flatters some solvers and every branch predictor.
    """
    puzzles = fastsudoku.load(path)
    order = np.random.default_rng(0).permutation(len(puzzles))
    return fastsudoku.shuffle_many(puzzles[np.resize(order, size)], seed=0)


def as_lines(puzzles: Puzzles) -> list[str]:
    return [row.tobytes().decode().replace("0", ".") for row in puzzles + np.uint8(ord("0"))]


def write_corpus(path: Path, puzzles: Puzzles) -> None:
    path.write_text("".join(f"{line}\n" for line in as_lines(puzzles)))
