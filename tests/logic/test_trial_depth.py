import numpy as np
import pytest

import fastsudoku as fs
from tests.support import EASY, EASY_SOLVED, EMPTY, HARD, corpus, digits, needs_data

HOUSES = [
    [cell for cell in range(81) if place(cell) == number]
    for place in (lambda c: c // 9, lambda c: c % 9, lambda c: c // 27 * 3 + c % 9 // 3)
    for number in range(9)
]
GROUPS = [{(cell, d) for d in range(1, 10)} for cell in range(81)] + [
    {(cell, d) for cell in house} for house in HOUSES for d in range(1, 10)
]
RIVALS = {c: set().union(*(g for g in GROUPS if c in g)) - {c} for group in GROUPS[:81] for c in group}
LOKI = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."  # by mith


def after_singles(live):
    """Applies singles. Returns None on a contradiction."""
    while True:
        options = [group & live for group in GROUPS]
        if not all(options):
            return None
        struck = set().union(*(RIVALS[min(option)] for option in options if len(option) == 1)) & live
        if not struck:
            return live
        live = live - struck


def plain_depth(puzzle):
    """Returns the trial depth: 0, 1, or 2 for anything deeper."""
    live = after_singles(
        {(cell, d) for cell, given in enumerate(puzzle) for d in range(1, 10) if given in (0, d)}
    )
    depth = 0
    while len(live) > 81:
        refuted = next((c for c in sorted(live) if after_singles(live - RIVALS[c]) is None), None)
        if refuted is None:
            return 2
        live, depth = after_singles(live - {refuted}), 1
    return depth


def test_the_depth_is_that_of_the_definition():
    puzzles = [*fs.generate_many(12, seed=3).puzzles.tolist(), digits(HARD)]
    depths = [plain_depth(puzzle) for puzzle in puzzles]
    assert set(depths) == {0, 1, 2}
    assert [fs.trial_depth(puzzle) for puzzle in puzzles] == depths == fs.trial_depth_many(puzzles).tolist()


@pytest.mark.parametrize(("puzzle", "depth"), [(EASY_SOLVED, 0), (EASY, 0), (HARD, 2), (LOKI, 3)])
def test_no_shuffle_changes_the_depth(puzzle, depth):
    assert {fs.trial_depth(fs.shuffle(puzzle, seed=seed)) for seed in range(4)} == {depth}


def test_bad_puzzles():
    marks = np.array([[digit in (0, mark) for mark in range(1, 10)] for digit in digits(HARD)]).reshape(
        9, 9, 9
    )
    assert fs.trial_depth_many([EMPTY, "nonsense", "1234341221434321", marks], threads=2).tolist() == [
        -1,
        -1,
        -1,
        2,
    ]
    with pytest.raises(fs.MultipleSolutionsError):
        fs.trial_depth(EMPTY)
    with pytest.raises(fs.MalformedPuzzleError, match="only on 9×9 puzzles, not 4×4"):
        fs.trial_depth("1234341221434321")


@needs_data
def test_elevens_puzzles_take_two_assumptions_as_berthier_found():
    assert set(fs.trial_depth_many([puzzle for puzzle, _ in corpus("eleven.txt", "rated")[::3]])) == {2}


def test_a_depth_that_times_out_is_not_given():
    with pytest.raises(fs.SolveTimeoutError):
        fs.trial_depth(HARD, timeout=1e-9)
    assert fs.trial_depth_many([HARD], timeout=1e-9).tolist() == [-1]
