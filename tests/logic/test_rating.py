import dataclasses
import pickle
import signal
import time
from functools import partial
from types import SimpleNamespace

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


def test_a_rating_is_built_and_taken_apart_as_its_four_fields():
    rating = fs.rate(HARD)
    assert (rating.pearl, rating.diamond) == (10.7, 9.7)
    assert pickle.loads(pickle.dumps(rating)).diamond == 9.7
    assert dataclasses.astuple(rating) == (10.7, "expert", "nested forcing chain", False)
    assert fs.Rating(**dataclasses.asdict(rating)) == rating == dataclasses.replace(rating)
    assert fs.Rating(*dataclasses.astuple(rating)).pearl is None
    with pytest.raises(AttributeError):
        rating.pearl = 1.0


@pytest.mark.parametrize(
    "puzzle",
    [
        "..2....9.3.4.2.157..7....43...235.....6.....2.4....7......7.6...7.31.........6..9",
        ".4..81.23.2.....5..35...........8....8..7...5.....56.4..4........69.48.1.71.2....",
    ],
)
def test_a_bug_of_type_4_may_have_different_extras(puzzle):
    assert fs.rate(puzzle) == fs.Rating(5.7, "expert", "bivalue universal grave", False)


def test_an_aligned_triplet():
    puzzle = "4..28.9.1.7.......5.1........45...8.6..4.27........5.....6..2..8...95....37......"
    assert fs.rate(puzzle) == fs.Rating(7.5, "expert", "aligned triplet exclusion", False)
    [step, *_] = [step for step in fs.explain(puzzle) if step.score == 7.5]
    assert str(step).startswith("Aligned triplet exclusion: r") and len(step.cells) >= 5


@pytest.mark.parametrize("up_to", [0, 1.2, 2.3, 4.5, 6.6, 7.15, 8.3])
def test_up_to_gives_the_score_or_a_true_lower_bound(up_to):
    puzzles = fs.generate_many(100, seed=4).puzzles
    scores, bounds = fs.rate_many(puzzles), fs.rate_many(puzzles, up_to=up_to)
    assert np.where(scores <= up_to, bounds == scores, (up_to < bounds) & (bounds <= scores)).all()
    for puzzle, score, bound in zip(puzzles[:10], scores, bounds, strict=False):
        rating, steps = fs.rate(puzzle, up_to=up_to), fs.explain(puzzle)
        assert (rating.score, rating.is_lower_bound) == (bound, score > up_to)
        first_over = next((i for i, step in enumerate(steps) if step.score > up_to), None)
        assert fs.explain(puzzle, up_to=up_to) == steps[:first_over]


def test_a_timeout_holds_for_the_search_for_a_classic_solution(monkeypatch):
    def solve_one(geometry, candidates, pick, timeout, stop):
        assert timeout == 5
        return fs.Status.TIMEOUT, None

    monkeypatch.setattr("fastsudoku.logic.solver.get_backend", lambda _: SimpleNamespace(solve_one=solve_one))
    puzzle = "1" + "." * 79 + "7"  # no other test has left its solution in the games' cache
    assert str(fs.rate(puzzle, timeout=5)) == "at least 1.0 (easy)"
    assert fs.explain(puzzle, timeout=5) == fs.explain(fs.Game(puzzle), timeout=5) == []
    for call in (fs.hint, fs.trial_depth, partial(fs.find_steps, technique="pointing")):
        with pytest.raises(fs.SolveTimeoutError):
            call(puzzle, timeout=5)
    with pytest.raises(fs.SolveTimeoutError):
        fs.Game(puzzle).mistakes(timeout=5)


def test_a_timeout_gives_a_true_lower_bound():
    rating = fs.rate(HARD, timeout=1e-4)
    assert rating.is_lower_bound and 6.5 <= rating.diamond <= 9.7 and rating.score < 10.7
    assert str(fs.rate(HARD, up_to=8.9)) == "at least 9.0 (expert)"
    assert fs.explain(HARD, timeout=1e-4) == []
    slow, quick = fs.rate_many([HARD, EASY], threads=1, timeout=1e-4)
    assert 6.5 <= slow < 10.7 and quick == 1.2


@pytest.mark.parametrize("function", [fs.rate, fs.explain, lambda p, **k: fs.rate_many([p], **k)])
@pytest.mark.parametrize("limit", [{"up_to": "hard"}, {"up_to": float("nan")}, {"up_to": -1}, {"timeout": 0}])
def test_bad_limits_are_named(function, limit):
    with pytest.raises((TypeError, ValueError), match=next(iter(limit))):
        function(EASY, **limit)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c(threads):
    before, started = signal.signal(signal.SIGALRM, signal.default_int_handler), time.monotonic()
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        with pytest.raises(KeyboardInterrupt):
            fs.rate_many([HARD] * 1000, threads=threads)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert time.monotonic() - started < 20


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


def test_a_rating_has_a_json_form():
    form = fs.rate(EASY).to_dict()
    assert list(form) == ["score", "level", "technique", "is_lower_bound", "pearl", "diamond"]
    assert fs.Rating(**form).to_dict() == form and form["diamond"] == fs.hint(EASY).score


@pytest.mark.parametrize(
    "path",
    ["logic.game.Game", "logic.rating.Rating", "logic.steps.Step", "logic.links.Link", "tracing.Event"],
)
def test_classes_stay_where_released_pickles_name_them(path):
    module, _, name = f"fastsudoku.{path}".rpartition(".")
    assert pickle.loads(f"c{module}\n{name}\n.".encode()).__name__ == name
