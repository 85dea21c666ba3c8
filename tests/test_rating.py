import pickle

import numpy as np
import pytest

import fastsudoku as fs
from tests.support import CLASHING, EASY, EASY_SOLVED, EMPTY, HARD, UNSOLVABLE, corpus, digits, needs_data

SMALL = "1234341221434321"


def published(name):
    puzzles, scores = zip(*corpus(name, "rated"), strict=True)
    return list(puzzles), np.array(scores, float)


def levels(scores):
    return np.digitize(scores, [1.5, 2.5, 5.0])


def ranks(values):
    ordered = np.sort(values)
    return np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")


def test_a_rating():
    rating = fs.rate(EASY)
    assert (rating.score, rating.level, rating.technique) == (1.2, "easy", "hidden single")
    assert rating.is_lower_bound is False
    assert str(rating) == "1.2 (easy: hidden single)"
    assert pickle.loads(pickle.dumps(rating)) == rating


def test_full_and_nearly_full_grids():
    assert fs.rate(EASY_SOLVED) == fs.Rating(0.0, "easy", None, False)
    assert fs.rate("." + EASY_SOLVED[1:]) == fs.Rating(1.0, "easy", "full house", False)


@pytest.mark.parametrize("function", [fs.rate, fs.explain, fs.hint])
@pytest.mark.parametrize(
    ("puzzle", "error", "message"),
    [
        (EMPTY, fs.MultipleSolutionsError, "more than one"),
        (UNSOLVABLE, fs.NoSolutionError, "no solution"),
        (CLASHING, fs.NoSolutionError, "r1c1 and r1c2"),
        (EASY[:-1], fs.MalformedPuzzleError, "80"),
        ("." * 625, fs.MalformedPuzzleError, "works up to 16×16, not 25×25"),
    ],
)
def test_only_proper_puzzles_are_taken(function, puzzle, error, message):
    with pytest.raises(error, match=message):
        function(puzzle)


def test_one_bad_puzzle_never_fails_a_batch():
    pencilmarks = np.array([[digit in (0, mark) for mark in range(1, 10)] for digit in digits(EASY)])
    puzzles = [
        EASY,
        EMPTY,
        CLASHING,
        "nonsense",
        None,
        SMALL,
        HARD,
        pencilmarks.reshape(9, 9, 9),
        EASY_SOLVED,
    ]
    np.testing.assert_array_equal(fs.rate_many(puzzles), [1.2, *[np.nan] * 4, 0.0, 10.7, 1.2, 0.0])
    np.testing.assert_array_equal(fs.rate_many(np.array([digits(EASY), [255] * 81])), [1.2, np.nan])
    assert fs.rate_many([]).shape == (0,)


def test_a_batch_past_16x16_is_refused():
    with pytest.raises(ValueError, match="up to 16×16"):
        fs.rate_many(np.zeros((2, 625), np.uint8))


def test_batch_single_and_explanation_agree():
    puzzles = fs.generate_many(150, seed=1).puzzles
    scores = fs.rate_many(puzzles, threads=1)
    assert set(levels(scores)) >= {1, 2, 3}
    assert (fs.rate_many(puzzles.reshape(-1, 9, 9), threads=3) == scores).all()
    for puzzle, score in zip(puzzles, scores, strict=True):
        hardest, rating = max(fs.explain(puzzle), key=lambda step: step.score), fs.rate(puzzle)
        assert (rating.score, rating.technique) == (score, hardest.technique) and hardest.score == score


@needs_data
def test_agreement_with_sudoku_explainer():
    puzzles, theirs = published("berthier.txt")
    puzzles, theirs = puzzles[::3], theirs[::3]
    ours = fs.rate_many(puzzles)
    assert (ours == theirs)[theirs <= 4.4].all()
    assert (ours == theirs).mean() > 0.998
    assert (abs(ours - theirs) < 0.21).mean() > 0.995
    assert (levels(ours) == levels(theirs)).all()


@needs_data
def test_agreement_with_a_rater_that_knows_more_techniques():
    puzzles, theirs = published("exchange.txt")
    assert np.corrcoef(ranks(fs.rate_many(puzzles[::5])), ranks(theirs[::5]))[0, 1] > 0.75


@needs_data
def test_agreement_from_nine_up():
    rows = [row for row in corpus("explainer-9-and-up.tsv", "rated")[1:] if len(row) == 4]
    rows = rows[:100:10] + rows[100::60]
    ours = np.array([(r.score, r.pearl, r.diamond) for r in (fs.rate(row[0]) for row in rows)])
    theirs = np.array([row[1:] for row in rows], float)
    assert ((ours == theirs).mean(axis=0) > 0.85).all()
    assert abs(ours - theirs)[:, 0].max() < 0.11
