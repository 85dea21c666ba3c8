"""The public corpora, where they are at hand."""

import numpy as np
import pytest

import fastsudoku as fs
from fastsudoku._native.engine import kernel_names
from tests.support import corpus, digits, is_solution, needs_data

pytestmark = needs_data

PROPER = ["easy", "typical", "17-clue", "top95", "top1465", "hardest-11plus", "hardest-1106"]


def all_are_solutions(puzzles, grids):
    """The independent checker again, on whole arrays."""
    square = grids.reshape(-1, 9, 9)
    boxes = grids.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    houses = np.concatenate([square, square.swapaxes(1, 2), boxes], axis=1)
    return (np.sort(houses) == np.arange(1, 10)).all() and ((puzzles == 0) | (puzzles == grids)).all()


@pytest.mark.parametrize("name", [*PROPER, "multiple"])
def test_every_solution(name, use_kernel):
    puzzles = np.array([digits(fields[0]) for fields in corpus(f"{name}.txt")], np.uint8)
    batch = fs.solve_many(puzzles)
    assert all_are_solutions(puzzles, batch.solutions)
    assert set(batch.status) == {fs.Status.UNIQUE if name in PROPER else fs.Status.MULTIPLE}

    for kernel in kernel_names():
        use_kernel(kernel)
        assert np.array_equal(fs.solve_many(puzzles[:500]).solutions, batch.solutions[:500])
    for backend, size in (("numba", 50), ("python", 2)):
        assert np.array_equal(
            fs.solve_many(puzzles[:size], backend=backend).solutions, batch.solutions[:size]
        )


def test_published_counts(backend):
    puzzles, counts = zip(*corpus("counts.txt"), strict=True)
    assert fs.count_many(puzzles, None, backend=backend).tolist() == list(map(int, counts))


def test_slow_puzzles(kernel):
    puzzles, counts = zip(*corpus("slow.txt"), strict=True)
    batch = fs.solve_many(puzzles)
    assert batch.status.tolist() == list(map(int, counts))
    assert [fs.count_solutions(puzzle, 2) for puzzle in puzzles] == list(map(int, counts))
    assert [min(fs.count_solutions(puzzle, 50), 2) for puzzle in puzzles] == list(map(int, counts))
    assert all(
        is_solution(puzzle, grid) for puzzle, grid in zip(puzzles, batch.solutions, strict=True) if grid
    )
