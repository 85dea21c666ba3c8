import re

import pytest
from pypdf import PdfReader

import fastsudoku as fs
from fastsudoku.cli import main
from tests.support import CLASHING, EASY, EASY_SOLVED, EMPTY, HARD, UNSOLVABLE


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main([str(word) for word in words]), *capfd.readouterr())


@pytest.mark.parametrize("method", ["backtrack", "propagate", "bfs", "iddfs"])
def test_trace_writes_an_event_a_line(run, method):
    status, out, err = run("trace", EASY, "--method", method)
    assert (status, err) == (0, "")
    assert out.splitlines() == [str(event) for event in fs.trace(EASY, method)]
    assert out.endswith(f"\nsolved {EASY_SOLVED}\n")


def test_trace_keeps_the_notation_and_stops_at_the_cap(run):
    status, out, err = run("trace", "W" + "." * 15, "--symbols", "WXYZ", "--max-steps", 2)
    assert (status, out, err) == (0, "place X at r1c2\nplace Y at r1c3\n", "stopped after 2 steps\n")


def test_compare_gives_steps_and_memory(run):
    status, out, _ = run("trace", EASY, "--compare", "--max-steps", 1000)
    rows = {row[0]: row[1:] for row in re.findall(r"(\w+) +([\d,]+) +([\d,]+) kB  (.*)", out)}
    assert (status, list(rows)) == (0, ["backtrack", "propagate", "bfs", "iddfs"])
    assert rows["backtrack"][::2] == (str(len(list(fs.trace(EASY)))), "solved")
    assert rows["iddfs"][::2] == ("1,000", "stopped at the cap of 1,000 steps")

    out = run("trace", EMPTY, "--compare", "--max-steps", 3000, "--max-frontier", 2000)[1]
    memory = [int(text) for text in re.findall(r"(\d+) kB", out)]
    assert "stopped at a frontier of 2,000 grids" in out
    assert memory[2] > 2000 * 81 / 1000 > memory[0]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([CLASHING], "r1c1 and r1c2 are both 5"),
        ([UNSOLVABLE], "no solution"),
        ([UNSOLVABLE, "--compare"], "no solution"),
        ([EASY[:70]], "70 cells"),
        ([EMPTY, "--method", "bfs", "--max-frontier", 50], "limit of 50 grids"),
    ],
)
def test_a_trace_without_an_answer_says_why(run, words, message):
    status, _, err = run("trace", *words)
    assert status == 1
    assert err.startswith("<argument>:1: ") and message in err


def test_trace_follows_one_puzzle(run):
    message = "<argument>:2: trace follows one puzzle, and this is a second: for many, add --to jsonl"
    assert run("trace", f"{EASY}\n{HARD}") == (2, "", f"fastsudoku: {message}\n")


def test_print_makes_the_same_booklet_as_python(run, tmp_path):
    (tmp_path / "in.csv").write_text(f"id,puzzle\n1,{EASY}\n2,{HARD}\n")
    assert run("print", "in.csv", "-o", "a.pdf", "--title", "Été", "--paper", "Letter", "--per-page", 1) == (
        0,
        "",
        "",
    )
    fs.write_booklet([EASY, HARD], "b.pdf", title="Été", paper="letter", per_page=1)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert len(PdfReader("a.pdf").pages) == 3


def test_print_names_every_bad_puzzle_and_writes_nothing(run, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join([EASY] * 300 + [EMPTY, EASY[:70], CLASHING]))
    status, _, err = run("print", "in.txt", "-o", "book.pdf")
    assert status == 2
    assert [line.split(": ")[0] for line in err.splitlines()] == [
        "in.txt:301",
        "in.txt:302",
        "in.txt:303",
        "fastsudoku",
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["in.txt"]
    assert "would be lost" in run("print", "in.txt", "-o", "in.txt")[2]


def test_the_candidates_of_a_traced_variant_obey_its_rules(run):
    status, out, _ = run("trace", "1" + "." * 15, "--rules", "diagonal", "--to", "csv")
    assert status == 0
    assert out.splitlines()[1].endswith(".234")
    assert "solved 1234341243212143" in out
