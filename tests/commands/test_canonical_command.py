"""The command `canonical`."""

import csv
import io
import json

import pytest

import fastsudoku as fs
from fastsudoku.cli import main
from tests.support import EASY, HARD, HARD_SOLVED


@pytest.fixture
def run(capfd, tmp_path):
    def run(name, *lines):
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines))
        return main(["canonical", str(tmp_path / name)]), *capfd.readouterr()

    return run


def test_lines_become_their_forms(run):
    lines = [EASY, HARD, fs.shuffle(HARD, seed=1), HARD_SOLVED]
    status, out, err = run("in.txt", *lines)
    assert (status, out.split(), err) == (0, [*map(fs.canonical, lines)], "")


def test_a_table_gains_a_column_and_keeps_a_bad_record(run):
    status, out, err = run("in.csv", "id,puzzle", f"1,{HARD}", f"2,{EASY[:-1]}", f"3,{EASY}")
    rows = [(row["id"], row["canonical"]) for row in csv.DictReader(io.StringIO(out))]
    assert rows == [("1", fs.canonical(HARD)), ("2", ""), ("3", fs.canonical(EASY))]
    assert status == 1
    assert "in.csv:3:" in err


def test_variants_and_other_sizes_are_refused(run):
    variant = json.dumps(fs.Puzzle(HARD, "diagonal").to_dict())
    status, out, err = run("in.jsonl", variant)
    assert status != 0
    assert "rules" in err
    assert fs.canonical(HARD) not in out
    status, out, err = run("small.txt", "1234341221434321")
    assert (status, out) == (2, "")
    assert "9×9 grids only, not 4×4" in err
