"""--rules and --timeout on the commands that rate, explain, trace and print."""

import json
from pathlib import Path

import pytest

import fastsudoku as fs
from fastsudoku.cli import main
from tests.support import EASY, HARD

PUZZLE = fs.generate(variant="diagonal", seed=1)
GIVENS = PUZZLE.to_dict()["givens"]
INSTANT = "1e-9"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("variant.json").write_text(json.dumps(PUZZLE.to_dict()))
    Path("game.json").write_text(json.dumps(fs.Game(GIVENS).to_dict()))


@pytest.mark.parametrize(
    "words",
    ["rate --to line", "explain --to line", "hint --to line", "explain --to json", "hint --to svg"],
)
def test_rules_act_as_if_the_puzzle_had_them(words, capsys):
    command = words.split()
    assert main([*command, "variant.json"]) == 0
    expected = capsys.readouterr()
    assert main([*command, GIVENS, "--rules", "diagonal"]) == 0
    assert capsys.readouterr() == expected
    assert main([*command, GIVENS]) == 1  # the givens alone have several solutions


@pytest.mark.parametrize("command", ["explain", "hint"])
def test_rules_reach_a_saved_game(command, capsys):
    assert main([command, "variant.json", "--to", "json"]) == 0
    expected = capsys.readouterr()
    assert main([command, "game.json", "--to", "json", "--rules", "diagonal"]) == 0
    assert capsys.readouterr() == expected


def test_rules_are_printed():
    assert main(["print", "variant.json", "-o", "own.svg"]) == 0
    assert main(["print", GIVENS, "--rules", "diagonal", "-o", "added.svg"]) == 0
    assert Path("added.svg").read_text() == Path("own.svg").read_text()


@pytest.mark.parametrize("command", ["explain", "hint"])
@pytest.mark.parametrize(("to", "output"), [("line", "timeout\n"), ("json", "")])
def test_steps_that_time_out_are_a_failure(command, to, output, capsys):
    slow = json.dumps({"size": 16, "rules": [{"type": "global-entropy"}]})
    assert main([command, slow, "--to", to, "--timeout", "0.05"]) == 1
    out, err = capsys.readouterr()
    assert (out, "0.05" in err) == (output, True)


@pytest.mark.parametrize("to", ["line", "json"])
def test_an_unfinished_explanation_is_never_called_solved(to, capsys):
    assert main(["explain", HARD, "--to", to, "--timeout", INSTANT]) == 1
    assert "Solved" not in capsys.readouterr().out


@pytest.mark.parametrize("words", ["explain", "explain --to json", "hint", "trace --method propagate"])
def test_a_timeout_that_is_not_reached_changes_nothing(words, capsys):
    assert main([*words.split(), EASY]) == 0
    expected = capsys.readouterr()
    assert main([*words.split(), EASY, "--timeout", "600"]) == 0
    assert capsys.readouterr() == expected


@pytest.mark.parametrize("to", [[], ["--to", "jsonl"]])
def test_a_trace_times_out(to, capsys):
    assert main(["trace", HARD, *to, "--timeout", INSTANT]) == 1
    assert " 1e-09 s" in capsys.readouterr().err


@pytest.mark.parametrize("words", ["print -o out.svg", "explain", "hint --to json", "trace"])
def test_a_bad_timeout_is_reported_once(words, capsys):
    assert main([*words.split(), EASY, "--timeout", "0"]) == 2
    assert capsys.readouterr().err == "fastsudoku: timeout must be more than 0 seconds, not 0.0\n"
