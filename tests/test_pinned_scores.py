"""Scores and seeds as they were released. A change here is a change that users notice."""

import zlib
from pathlib import Path

import pytest

import fastsudoku as fs

# Two of our own puzzles for each score that turned up among 6,000: the puzzle, its score and its technique.
SCORED = [line.split(" ", 2) for line in Path(__file__).with_name("scores.txt").read_text().splitlines()]


def test_our_own_puzzles_keep_their_scores():
    ratings = [fs.rate(puzzle) for puzzle, _, _ in SCORED]
    assert [[str(rating.score), rating.technique] for rating in ratings] == [row[1:] for row in SCORED]


@pytest.mark.parametrize(
    ("difficulty", "count", "options", "checksum"),
    [
        ("easy", 40, {}, 0xA8C0575F),
        ("medium", 100, {}, 0x8E1A88A3),
        ("hard", 100, {}, 0xF3A1B605),
        ("expert", 200, {}, 0xC1E86FC0),
        ("hard", 10, {"clues": 36}, 0x7C717185),
        ("expert", 10, {"clues": 36}, 0xD57727E3),
        ("expert", 20, {"symmetry": "rotational"}, 0x86115752),
        ((2.6, 4.4), 50, {}, 0x571A30E9),
        ((4.5, 5.4), 20, {}, 0x6450E192),
        ((5.6, 6.2), 20, {}, 0x8EDEF8BB),
        ((5.7, 5.7), 4, {}, 0xFFAE3585),
        ((6.5, 7.4), 100, {}, 0x13F2C5DD),
        ((7.0, 7.3), 5, {"clues": 35}, 0xB2353E85),
        ((7.6, 8.4), 30, {}, 0x32FEDD92),
        ((8.5, 9.5), 10, {}, 0xA31BF5DA),
        ((9.0, 12), 3, {}, 0x7B32793B),
    ],
)
def test_a_seed_gives_what_it_always_gave(difficulty, count, options, checksum):
    assert zlib.crc32(fs.generate_many(count, difficulty, seed=13, **options).puzzles) == checksum
