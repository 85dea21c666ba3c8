"""A change to these scores is one that users notice, and these seeds must give their puzzles for ever."""

import zlib
from pathlib import Path

import numpy as np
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
        ((8.5, 9.5), 10, {}, 0xA31BF5DA),
        ((9.0, 12), 3, {}, 0x7B32793B),
    ],
)
def test_a_seed_gives_what_it_always_gave(difficulty, count, options, checksum):
    assert zlib.crc32(fs.generate_many(count, difficulty, seed=13, **options).puzzles) == checksum


def test_a_correction_replaces_only_the_puzzles_that_it_puts_out_of_range():
    puzzles = fs.generate_many(30, (7.6, 8.4), seed=13).puzzles
    corrected = [17, 28]  # the first release gave a 7.5 and an 8.5 there
    assert zlib.crc32(np.delete(puzzles, corrected, axis=0)) == 0xF83E887F
    assert all(7.6 <= score <= 8.4 for score in fs.rate_many(puzzles[corrected]))
