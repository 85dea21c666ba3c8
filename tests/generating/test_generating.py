import hashlib
import os
import pickle
import random
import subprocess
import sys
import threading
import time
from collections import Counter

import numpy as np
import pytest

import fastsudoku as fs
from fastsudoku.errors import Stopped
from fastsudoku.generating import digs
from fastsudoku.generating.puzzles import fill
from fastsudoku.generating.series_spec import make_series_spec
from tests.support import CLASHING, EASY, EASY_SOLVED, EMPTY, HARD, ROOT, digits, is_solution

BANDS = {"easy": (1.0, 1.4), "medium": (1.5, 2.4), "hard": (2.5, 4.9), "expert": (5.0, 11.9)}
MOVES = {
    "rotational": lambda grid: grid[::-1, ::-1],
    "quarter": np.rot90,
    "mirror": np.fliplr,
    "diagonal": np.transpose,
}


def assert_sound(made, box=None):
    assert (fs.count_many(made.puzzles, 2, box=box) == 1).all()
    for puzzle, solution in zip(made.puzzles.tolist(), made.solutions.tolist(), strict=True):
        assert is_solution(puzzle, solution, box)


def without_each_clue(puzzle):
    clues = np.flatnonzero(puzzle)
    variants = np.tile(puzzle, (len(clues), 1))
    variants[np.arange(len(clues)), clues] = 0
    return variants


def test_puzzles_are_minimal_by_default():
    made = fs.generate_many(300, seed=1)
    assert made.puzzles.shape == made.solutions.shape == (300, 81) and made.puzzles.dtype == np.uint8
    assert_sound(made)
    assert len({puzzle.tobytes() for puzzle in made.solutions}) == 300
    for puzzle in made.puzzles:
        assert (fs.count_many(without_each_clue(puzzle), 2, threads=1) == 2).all()


def test_the_reference_search_agrees_on_uniqueness():
    for puzzle in fs.generate_many(10, seed=2).puzzles:
        assert fs.is_unique(puzzle, backend="python")


@pytest.mark.parametrize("difficulty", [*BANDS, (1.0, 1.0), (2.3, 2.3), (4.2, 4.4), [7.0, 7.3]])
def test_difficulty_is_met_and_no_clue_can_go(difficulty):
    low, high = BANDS[difficulty] if isinstance(difficulty, str) else difficulty
    made = fs.generate_many(25, difficulty, seed=3)
    assert_sound(made)
    scores = fs.rate_many(made.puzzles)
    assert ((low <= scores) & (scores <= high)).all()
    for puzzle in made.puzzles:
        thinner = fs.rate_many(without_each_clue(puzzle), threads=1)
        assert not ((low <= thinner) & (thinner <= high)).any()


@pytest.mark.parametrize("clues", [22, 25, 40, 80, 81])
def test_clues_are_exact(clues):
    made = fs.generate_many(10, clues=clues, seed=4)
    assert_sound(made)
    assert (np.count_nonzero(made.puzzles, axis=1) == clues).all()


@pytest.mark.parametrize("level", BANDS)
@pytest.mark.parametrize(("clues", "symmetry"), [(26, None), (50, None), (29, "rotational"), (40, "mirror")])
def test_options_combine(level, clues, symmetry):
    made = fs.generate_many(4, level, clues=clues, symmetry=symmetry, seed=5)
    assert_sound(made)
    for puzzle in made.puzzles:
        pattern = puzzle.reshape(9, 9) > 0
        assert (fs.rate(puzzle).level, pattern.sum()) == (level, clues)
        assert symmetry is None or (pattern == MOVES[symmetry](pattern)).all()


@pytest.mark.parametrize("symmetry", MOVES)
@pytest.mark.parametrize(("box", "clues"), [((3, 3), None), ((3, 3), 32), ((3, 3), 33), ((2, 3), 16)])
def test_symmetry(symmetry, box, clues):
    made = fs.generate_many(20, symmetry=symmetry, clues=clues, box=box, seed=6)
    assert_sound(made, box)
    for pattern in made.puzzles.reshape(20, box[0] * box[1], -1) > 0:
        assert (pattern == MOVES[symmetry](pattern)).all()
        assert clues in (None, pattern.sum())


def test_a_symmetric_puzzle_needs_every_pair():
    for puzzle in fs.generate_many(20, symmetry="rotational", seed=7).puzzles:
        variants = without_each_clue(puzzle)
        variants[variants[:, ::-1] == 0] = 0
        assert (fs.count_many(variants, 2) == 2).all()


@pytest.mark.parametrize(
    ("box", "clues"), [((2, 2), 4), ((2, 3), 10), ((3, 2), 12), ((2, 4), 22), ((3, 4), 60), ((4, 4), 120)]
)
def test_other_sizes(box, clues):
    made = fs.generate_many(3, box=box, clues=clues, seed=8)
    assert_sound(made, box)
    assert (np.count_nonzero(made.puzzles, axis=1) == clues).all()
    line = fs.generate(box=box, clues=clues, seed=8)
    assert [0 if symbol == "." else int(symbol, 17) for symbol in line] == made.puzzles[0].tolist()


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (2, 5)])
def test_other_sizes_are_minimal(box):
    for puzzle in fs.generate_many(10, box=box, seed=9).puzzles:
        assert (fs.count_many(without_each_clue(puzzle), 2, box=box) == 2).all()


def test_every_small_grid_turns_up():
    grids = Counter(map(bytes, fs.generate_many(10_000, box=(2, 2), clues=16, seed=10).puzzles))
    assert len(grids) == 288


@pytest.mark.parametrize("options", [{}, {"difficulty": "hard"}, {"clues": 23}, {"symmetry": "mirror"}])
def test_an_item_depends_only_on_seed_and_index(options):
    whole = fs.generate_many(300, seed=11, threads=1, **options).puzzles
    assert (fs.generate_many(300, seed=11, threads=3, **options).puzzles == whole).all()
    assert (fs.generate_many(7, start=255, seed=11, timeout=60, **options).puzzles == whole[255:262]).all()
    assert digits(fs.generate(seed=11, **options)) == whole[0].tolist()
    assert (fs.generate_many(5, seed=12, **options).puzzles != whole[:5]).any(axis=1).all()


def test_an_item_does_not_depend_on_the_kernel():
    code = "import fastsudoku as f; print(f.generate_many(40, 'hard', seed=13).puzzles.tobytes().hex())"
    environment = {**os.environ, "FASTSUDOKU_SIMD": "off"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=ROOT, text=True)
    assert printed.strip() == fs.generate_many(40, "hard", seed=13).puzzles.tobytes().hex()


def test_seeded_puzzles_are_the_same_on_every_machine():
    made = b"".join(fs.generate_many(20, level, seed=14).puzzles.tobytes() for level in BANDS)
    assert hashlib.sha256(made).hexdigest()[:16] == "4ebd4c379bed6816"


def test_without_a_seed_runs_differ_and_global_state_is_untouched():
    before = random.getstate(), pickle.dumps(np.random.get_state())
    assert fs.generate() != fs.generate()
    assert fs.minimize(EASY_SOLVED) != fs.minimize(EASY_SOLVED)
    assert before == (random.getstate(), pickle.dumps(np.random.get_state()))


def test_results_pickle_and_may_be_empty():
    made = pickle.loads(pickle.dumps(fs.generate_many(2, seed=1)))
    assert len(made) == 2 and (made.puzzles == fs.generate_many(2, seed=1).puzzles).all()
    assert fs.generate_many(0).solutions.shape == (0, 81)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clues": 16}, "at least 17"),
        ({"clues": 3, "box": (2, 2)}, "at least 4"),
        ({"clues": 30, "symmetry": "quarter"}, "ask for 29 or 32"),
        ({"clues": 15, "symmetry": "mirror", "box": (2, 3)}, "ask for 14 or 16"),
        ({"difficulty": "hard", "clues": 81}, "scores 0.0"),
        ({"difficulty": "medium", "clues": 79}, "scores 1.0"),
        ({"difficulty": (1.3, 1.4)}, "nearest score is 1.2"),
        ({"difficulty": (12, 13)}, "nearest score is 11.9"),
        ({"difficulty": (2.0, 3.0), "box": (4, 4)}, "scores are for classic 9×9"),
        ({"box": (5, 5)}, "up to 16×16"),
    ],
)
def test_impossible_requests_are_refused(options, message):
    with pytest.raises(fs.GenerationError, match=message):
        fs.generate(**options)


@pytest.mark.parametrize(
    "options",
    [
        {"difficulty": "evil"},
        {"difficulty": "12"},
        {"difficulty": True},
        {"difficulty": (3, 2)},
        {"difficulty": (float("nan"), 2)},
        {"difficulty": ("1", "2")},
        {"clues": 82},
        {"clues": 30.5},
        {"symmetry": "spiral"},
        {"symmetry": ["mirror"]},
        {"seed": -1},
        {"timeout": 0},
        {"start": -1},
        {"start": 2**64 - 1},
        {"threads": 0},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        fs.generate_many(2, **options)


def test_an_unlikely_request_ends_and_says_what_to_relax(monkeypatch):
    monkeypatch.setitem(digs._ATTEMPTS, 9, 500)
    with pytest.raises(
        fs.GenerationError, match="500 attempts: ask for more than 21 clues, or drop the symmetry"
    ):
        fs.generate_many(10_000, clues=21, symmetry="mirror", seed=1)


def test_timeout():
    with pytest.raises(fs.SolveTimeoutError, match="more than 17 clues"):
        fs.generate(clues=17, seed=1, timeout=0.05)


@pytest.mark.parametrize(
    ("difficulty", "clues", "box"), [(None, 17, None), ((9.6, 9.6), None, None), (None, 70, (4, 4))]
)
def test_the_stop_flag_ends_the_work(difficulty, clues, box):
    wanted, stop = make_series_spec(difficulty, clues=clues, box=box, seed=1), bytearray(1)
    blocks = [memoryview(bytearray(wanted.geometry.cell_count)) for _ in range(2)]
    threading.Timer(0.05, stop.__setitem__, (0, 1)).start()
    began = time.thread_time()
    with pytest.raises(Stopped):
        fill(wanted, 0, *blocks, stop)
    assert time.thread_time() - began < 0.25


def test_minimize_keeps_the_solution_and_some_of_the_clues():
    thin = fs.minimize(EASY, seed=1)
    assert thin == fs.minimize(EASY, seed=1) != fs.minimize(EASY, seed=2)
    assert all(new in (0, old) for new, old in zip(digits(thin), digits(EASY), strict=True))
    assert fs.solve(thin, pick="only") == EASY_SOLVED
    assert (fs.count_many(without_each_clue(np.array(digits(thin))), 2) == 2).all()


def test_minimize_returns_the_kind_and_notation_that_went_in():
    array = np.array(digits(EASY), np.int32).reshape(9, 9)
    thin = fs.minimize(array, seed=1)
    assert (thin.shape, thin.dtype) == ((9, 9), np.int32) and array.ravel().tolist() == digits(EASY)
    letters = fs.minimize("ABCDCDABBADCDCBA", symbols="ABCD", seed=1)
    assert "." in letters and fs.solve(letters, symbols="ABCD", pick="only") == "ABCDCDABBADCDCBA"


def test_minimize_needs_one_solution():
    with pytest.raises(fs.MultipleSolutionsError):
        fs.minimize(EMPTY)
    with pytest.raises(fs.NoSolutionError, match="r1c1 and r1c2"):
        fs.minimize(CLASHING)


def test_is_minimal():
    assert fs.is_minimal(HARD)
    assert not any(map(fs.is_minimal, [EASY, EASY_SOLVED, EMPTY, CLASHING]))
    made = fs.generate_many(5, seed=15)
    for puzzle, solution in zip(made.puzzles, made.solutions, strict=True):
        assert fs.is_minimal(puzzle)
        for cell in np.flatnonzero(puzzle == 0)[::9]:
            assert not fs.is_minimal(np.where(np.arange(81) == cell, solution, puzzle))
