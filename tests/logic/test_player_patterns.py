"""The patterns that players learn, and listing the uses of a technique."""

import json
from functools import cache

import pytest

import fastsudoku
from fastsudoku import Game, explain, find_steps
from tests.support import DATA, EASY, needs_data, own_puzzles

# By HoDoKu's codes.
PATTERNS = {
    "skyscraper": "0400",
    "two-string kite": "0401",
    "empty rectangle": "0402",
    "W-wing": "0803",
    "remote pair": "0703",
    "simple colouring": "0500 0501",
    "finned X-wing": "0310 0320",
    "finned swordfish": "0311 0321",
    "finned jellyfish": "0312 0322",
    "hidden rectangle": "0606",
    "XY-chain": "0702",
    "Sue de Coq": "1101",
    "ALS-XZ": "0901",
    "ALS-XY-wing": "0902",
}
BASICS = {
    "pointing": "0100",
    "claiming": "0101",
    "naked quad": "0202",
    "hidden pair": "0210",
    "swordfish": "0301",
    "XY-wing": "0800",
    "XYZ-wing": "0801",
}


def assert_sound(step, solution):
    assert step.placements or step.eliminations
    assert all(solution[9 * row + column] == str(digit) for row, column, digit in step.placements), step.text
    for row, column, digit in step.eliminations:
        assert solution[9 * row + column] != str(digit), step.text
        assert step.candidates[9 * row + column] >> digit - 1 & 1


def hodoku_cases(codes):
    for line in (DATA / "rated" / "techniques-hodoku.txt").read_text("latin-1").splitlines():
        fields = line.split(":")
        if line.startswith(":") and fields[1].split("-")[0] in codes.split() and not fields[1].endswith("x"):
            marks = [511] * 81
            for digit, row, column in (map(int, word) for word in fields[4].split()):
                marks[9 * row + column - 10] &= ~(1 << digit - 1)
            removed = {
                (int(row) - 1, int(column) - 1, int(digit)) for digit, row, column in fields[5].split()
            }
            yield Game(fields[3].replace("+", ""), marks=marks), removed


@needs_data
@pytest.mark.parametrize("technique", PATTERNS | BASICS)
def test_hodokus_cases_are_found(technique):
    cases = list(hodoku_cases((PATTERNS | BASICS)[technique]))
    assert cases
    for game, removed in cases:
        steps, solution = find_steps(game, technique), fastsudoku.solve(game.grid)
        assert any(removed <= set(step.eliminations) for step in steps), game
        for step in steps:
            assert_sound(step, solution)


@cache
def hard_positions():
    """Returns positions at which Explainer first needs a chain."""
    found = []
    for puzzle in own_puzzles("minimal")[:150]:
        game = Game(puzzle)
        if fastsudoku.rate(puzzle, up_to=6.4).is_lower_bound:
            for step in explain(puzzle, up_to=6.4):
                game = game.apply(step)
            found.append(game)
    return found


@pytest.mark.parametrize(
    "technique", [*PATTERNS, "hidden single", "naked single", "X-chain", "unique rectangle"]
)
def test_every_use_is_sound(technique):
    games = hard_positions()[: 3 if technique.startswith("ALS") else None]
    games = games + [Game(puzzle) for puzzle in own_puzzles("easy")[:8] if not technique.startswith("ALS")]
    count = 0
    for game in games:
        for step in find_steps(game, technique):
            count += 1
            assert step.technique == technique
            assert_sound(step, fastsudoku.solve(game.grid))
    assert count


def test_patterns_come_before_chains_only_on_request():
    games = hard_positions()
    assert not {game.hint().technique for game in games} & set(PATTERNS)
    assert sum(game.hint(techniques="all").technique in PATTERNS for game in games) > 0.8 * len(games)
    for game in games[:8]:
        for step in explain(game, techniques="all"):
            assert_sound(step, fastsudoku.solve(game.grid))


def test_a_chains_links_alternate_and_are_drawn():
    step = next(step for game in hard_positions() for step in find_steps(game, "skyscraper"))
    assert [link.strong for link in step.links] == [True, False, True]
    assert [link.target for link in step.links[:2]] == [link.source for link in step.links[1:]]
    assert json.loads(json.dumps(step.to_dict())) == step.to_dict()
    assert fastsudoku.to_svg(step.grid, step=step).count("stroke-dasharray") == 1


@pytest.mark.parametrize(("name", "message"), [("skyscrapper", "did you mean"), ("guess", "not listed")])
def test_what_cannot_be_listed_is_refused(name, message):
    with pytest.raises(ValueError, match=message):
        find_steps(EASY, name)
