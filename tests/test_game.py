"""Games, and the commands that give hints and pictures."""

import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

from fastsudoku import (
    Game,
    MalformedPuzzleError,
    NoSolutionError,
    Puzzle,
    explain,
    find_steps,
    generate,
    to_svg,
)
from fastsudoku.cli import main
from fastsudoku.rules import Cage
from tests.support import EASY, EASY_SOLVED, own_puzzles


def play(game, techniques="explainer"):
    while step := game.hint(techniques=techniques):
        game = Game.from_dict(json.loads(json.dumps(game.apply(step).to_dict())))
    return game


@pytest.mark.parametrize("techniques", ["explainer", "all"])
def test_following_hints_finishes_a_game(techniques):
    assert all(play(Game(puzzle), techniques).is_solved for puzzle in own_puzzles("minimal")[:12])


@pytest.mark.parametrize(
    "options", [{"box": (2, 3)}, {"box": (3, 4)}, {"variant": "killer"}, {"variant": "anti-knight"}]
)
def test_other_puzzles_are_played_and_drawn(options):
    game = Game(generate(seed=1, **options))
    assert play(game).is_solved
    assert pickle.loads(pickle.dumps(game)) == game
    ElementTree.fromstring(to_svg(game.puzzle, step=game.hint()))


def test_a_cell_with_one_mark_is_not_filled():
    marks = [1 << int(digit) - 1 for digit in EASY_SOLVED]
    game = Game(EASY, marks=marks)
    assert not game.is_solved
    assert len(find_steps(game, "naked single")) == EASY.count("0")
    assert len(explain(game)) == EASY.count("0")


def test_mistakes_are_named():
    marks = np.ones((9, 9, 9), bool)
    marks[0, 5, 5] = False
    game = Game(EASY, "4" + "." * 80, marks)
    assert game.mistakes() == [(0, 0), (0, 5)]
    assert game.conflicts() == [(0, 0), (0, 1), (6, 0)]
    with pytest.raises(NoSolutionError, match="r1c1 is not 4 and the marks of r1c6 lack"):
        game.hint()


def test_a_rule_conflicts_once_its_cells_are_filled():
    puzzle = Puzzle(rules=[Cage(["r1c1", "r1c2"], 3)])
    assert Game(puzzle, "5" + "." * 80).conflicts() == []
    assert Game(puzzle, "51" + "." * 79).conflicts() == [(0, 0), (0, 1)]


def test_the_stored_form_stays():
    form = {"format": "fastsudoku-game", "version": 1, "puzzle": {"givens": EASY}, "entries": "3" + EASY[1:]}
    game = Game.from_dict(form | {"marks": [0] * 5 + [33] + [0] * 75})
    assert (game.entries.replace("0", "."), game.candidates()[5]) == ("3" + "." * 80, 33)
    with pytest.raises(MalformedPuzzleError, match="upgrade"):
        Game.from_dict(form | {"version": 2})


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ({"entries": ".5" + "." * 79}, "r1c2 is a given"),
        ({"marks": [512] * 81}, "r1c1"),
        ({"marks": [1]}, "81"),
    ],
)
def test_bad_notes_are_refused(notes, message):
    with pytest.raises(MalformedPuzzleError, match=message):
        Game(EASY, **notes)


def test_the_hint_command(tmp_path, capfd):
    saved = tmp_path / "game.json"
    saved.write_text(json.dumps(Game(EASY).to_dict()))
    assert main(["hint", EASY]) == main(["hint", str(saved)]) == 0
    assert capfd.readouterr().out == f"{Game(EASY).hint()}\n" * 2
    saved.write_text(json.dumps(Game(EASY, "1" + "." * 80).to_dict()))
    assert main(["hint", str(saved)]) == 1
    assert "r1c1 is not 1" in capfd.readouterr().err


def test_explain_draws_every_step(tmp_path):
    puzzle = json.dumps({"givens": "..." + EASY_SOLVED[3:], "name": "<script>x"})
    for name in ("steps.svg", "steps.html"):
        assert main(["explain", puzzle, "-o", str(tmp_path / name)]) == 0
    assert len(ElementTree.parse(tmp_path / "steps.svg").findall("{*}g")) == 3
    page = (tmp_path / "steps.html").read_text()
    assert (page.count("<figure"), page.count("<script>")) == (4, 1)
