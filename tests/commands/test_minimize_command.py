"""The command minimize."""

import csv
import io
import json

import pytest

import fastsudoku as fs
from fastsudoku.cli import main
from tests.commands.test_data_set_commands import write
from tests.support import CLASHING, EASY, EASY_SOLVED, EMPTY

DIAGONAL = fs.Puzzle("4213134231242431", "diagonal")
LEAST = fs.Puzzle(fs.minimize(DIAGONAL, seed=1), "diagonal")


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main([str(word) for word in words]), *capfd.readouterr())


def test_each_puzzle_gives_what_the_call_gives_and_a_failure_keeps_its_place(run):
    marks = "123456789" * 81
    lines = write("in.txt", EASY, EMPTY, EASY_SOLVED, CLASHING, EASY[1:], marks)
    status, out, err = run("minimize", lines, "--seed", "a")
    first, second = (fs.minimize(puzzle, seed="a") for puzzle in (EASY, EASY_SOLVED))
    assert (status, out.split()) == (1, [first, "multiple", second, "unsolvable", "malformed", "malformed"])
    assert "in.txt:2: the puzzle has more than one" in err
    assert "in.txt:6: pencilmarks" in err
    rows = list(csv.reader(io.StringIO(run("minimize", lines, "--seed", "a", "--to", "csv")[1])))
    assert rows[:3] == [["puzzle", "status"], [first, "unique"], ["." * 81, "multiple"]]
    assert run("minimize", EASY, "--timeout", 1e-9)[:2] == (1, "timeout\n")


def test_shared_rules_count(run):
    assert run("minimize", "4213134231242431", "--rules", "diagonal", "--seed", 1)[1].split() == [
        LEAST.to_dict()["givens"]
    ]


@pytest.mark.parametrize("output", ["out.jsonl", "out.csv", "out.parquet", "out.xlsx"])
@pytest.mark.parametrize(
    "lines",
    [
        [json.dumps(DIAGONAL.to_dict())],
        [json.dumps({"puzzle": DIAGONAL.to_link()})],
        ["id,puzzle", f"1,{DIAGONAL.to_link()}"],
        [DIAGONAL.to_link()],
    ],
    ids=["form", "json", "csv", "link"],
)
def test_a_variant_keeps_its_rules(run, lines, output):
    assert run("minimize", write("in", *lines), "--seed", 1, "-o", output)[0] == 0
    assert fs.Puzzle.parse(run("convert", output, "--to", "link")[1]) == LEAST
    assert "no room for the puzzle's rules" in run("minimize", "in", "--to", "line")[2]
