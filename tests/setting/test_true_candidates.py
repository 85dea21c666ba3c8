"""Checks `true_candidates` against lists of every solution, and against recorded answers."""

import json
from functools import cache

import numpy as np
import pytest

import fastsudoku
from fastsudoku.errors import Stopped
from fastsudoku.rules import Cage
from fastsudoku.setting.true_candidates import candidate_counts
from tests.support import DATA, HARD, needs_data

PUZZLES = {
    "empty": fastsudoku.Puzzle(size=4),
    "unique": fastsudoku.Puzzle("1..4.4.2..43.3.1"),
    "clash": fastsudoku.Puzzle("11" + "." * 14),
    "killer": fastsudoku.Puzzle(size=4, rules=[Cage("r1c1 r1c2", 5)]),
    "6x6": fastsudoku.Puzzle("123456" + "45...." + "2....." + "." * 18),
    "9x9": fastsudoku.Puzzle("0" + HARD[1:11] + "0" + HARD[12:]),
}
SMALL = ["empty", "unique", "clash", "killer"]


@cache
def by_listing(name):
    grids = np.array([list(map(int, line)) for line in fastsudoku.solutions(PUZZLES[name])], int)
    side = PUZZLES[name].size
    return (grids.reshape(-1, side, side, 1) == np.arange(1, side + 1)).sum(axis=0)


@pytest.fixture
def engine():
    module = pytest.importorskip("fastsudoku._native.engine")
    before = module.kernel_name()
    yield module
    module.use_kernel(before)


@pytest.mark.parametrize("limit", [1, 3, 40, 500])
@pytest.mark.parametrize("name", PUZZLES)
def test_every_build_matches_a_list_of_every_solution(engine, name, limit):
    for kernel in engine.kernel_names():
        engine.use_kernel(kernel)
        counts = fastsudoku.true_candidates(PUZZLES[name], limit=limit, backend="cython")
        assert np.array_equal(counts, np.minimum(by_listing(name), limit)), kernel


@pytest.mark.parametrize("limit", [1, 3, 40])
@pytest.mark.parametrize("name", [*SMALL, "6x6"])
def test_the_loop_over_find_matches_a_list_of_every_solution(name, limit):
    counts = fastsudoku.true_candidates(PUZZLES[name], limit=limit, backend="python")
    assert np.array_equal(counts, np.minimum(by_listing(name), limit))


def test_with_no_limit_every_solution_counts():
    assert (fastsudoku.true_candidates("." * 16, limit=None) == 288 // 4).all()


@pytest.mark.parametrize("side", [12, 16, 25])
def test_large_grids(engine, side):
    root = {12: 4, 16: 4, 25: 5}[side]
    height = side // root
    rows = np.arange(side)[:, None]
    grid = (rows % height * root + rows // height + np.arange(side)) % side + 1
    puzzle = np.where(grid <= 2, 0, grid)  # the ones and twos can be swapped
    expected = grid[..., None] == np.arange(1, side + 1)
    expected[grid <= 2, :2] = True
    assert np.array_equal(fastsudoku.true_candidates(puzzle), expected)


def test_pencilmarks_on_which_the_variant_engine_thrashes(engine, monkeypatch):
    monkeypatch.setattr("fastsudoku.setting.true_candidates._PATIENCE", 0.01)
    marks = np.ones((16, 16, 16), bool)
    marks[0, :9, 9:] = False  # nine cells share nine digits
    counts = fastsudoku.true_candidates(marks, backend="cython")
    marks[0, 9:, :9] = False
    assert np.array_equal(counts, marks)


@needs_data
def test_half_set_puzzles_have_their_recorded_candidates(engine):
    for line in (DATA / "setting" / "half-set.jsonl").read_text().splitlines():
        puzzle = json.loads(line)
        cells = fastsudoku.true_candidates(puzzle, backend="cython").reshape(81, 9)
        marks = ["".join(map(str, np.flatnonzero(cell) + 1)) for cell in cells]
        assert marks == puzzle["metadata"]["candidates"].split(), puzzle["name"]


@pytest.mark.parametrize("backend", [None, "python"])
def test_a_timeout_raises(backend):
    with pytest.raises(fastsudoku.SolveTimeoutError):
        fastsudoku.true_candidates("." * 81, limit=None, timeout=0.05, backend=backend)


@pytest.mark.parametrize("backend", [None, "python"])
def test_a_search_can_be_stopped(backend):
    with pytest.raises(Stopped):
        candidate_counts(fastsudoku.Puzzle(size=9), 10**12, float("inf"), bytearray([1]), backend)


def test_a_limit_of_zero_is_refused():
    with pytest.raises(fastsudoku.OptionError, match="limit"):
        fastsudoku.true_candidates(HARD, limit=0)
