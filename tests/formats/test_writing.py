"""Output formats, and that whatever is written reads back."""

import csv
import gzip
import io
import json
import pickle

import numpy as np
import pytest

from fastsudoku import Status, convert_file, load, solve_file
from tests.support import CLASHING, EMPTY, EMPTY_SOLVED, digits
from tests.support.files import (
    MANY,
    MANY_SOLVED,
    PUZZLES,
    SOLVED,
    as_source,
    bare,
    boxed,
    read,
    solved,
    text_of,
)

pq = pytest.importorskip("pyarrow.parquet")
FORMATS = ("line", "grid", "pretty", "csv", "jsonl", "npy", "xlsx", "parquet")
MIXED = [*MANY[:100], MANY[100][:80], CLASHING.replace("0", "."), *MANY[102:]]


def converted(content, to, **options):
    output = io.BytesIO()
    convert_file(as_source(content), output, to=to, **options)
    return output.getvalue()


@pytest.mark.parametrize("first", FORMATS)
def test_whatever_is_written_reads_back(first):
    content = converted(text_of(MIXED), first)
    for second in FORMATS:
        assert read(converted(content, second)) == [*MIXED[:100], None, *MIXED[101:]], second


@pytest.mark.parametrize("to", FORMATS)
def test_a_puzzle_with_no_answer_keeps_its_place(to):
    output = io.BytesIO()
    summary = solve_file(as_source(text_of(MIXED)), output, to=to, threads=3)
    column = "solution" if to in ("csv", "jsonl", "xlsx", "parquet") else None
    assert read(output.getvalue(), column=column) == [*MANY_SOLVED[:100], None, None, *MANY_SOLVED[102:]]
    assert summary.counts == {Status.UNIQUE: 298, Status.MALFORMED: 1, Status.UNSOLVABLE: 1}
    assert pickle.loads(pickle.dumps(summary)).problems == summary.problems


def test_status_words_stay_what_they_were():
    words = ["unsolvable", SOLVED[0], "malformed", "timeout", "multiple"]
    output, summary = solved(text_of(words))
    assert (output, summary.failed) == (text_of(words), 4)
    assert solved("unsolvable\n")[0] == "unsolvable\n"
    assert solved(text_of([EMPTY]), pick="only")[0] == "multiple\n"
    assert solved(text_of([EMPTY]))[0] == EMPTY_SOLVED + "\n"


@pytest.mark.parametrize(
    "draw", [bare, lambda p: bare(p, "0", " "), lambda p: bare(p, "", ";"), lambda p: [",".join(p)]]
)
def test_results_come_in_the_inputs_layout(draw):
    assert solved(text_of(draw(PUZZLES[0])))[0] == text_of(draw(SOLVED[0]))
    assert solved(text_of(draw(PUZZLES[0])), to="line")[0] == SOLVED[0] + "\n"


def test_drawn_grids_come_back_drawn():
    assert solved(text_of(boxed(PUZZLES[0])))[0].startswith("+-------+-------+-------+\n| ")


@pytest.mark.parametrize(
    "name", ["a.txt.gz", "a.csv.bz2", "a.jsonl.xz", "a.npy.gz", "a.parquet", "a.csv.zip", "a.json", "A.TSV"]
)
def test_the_extension_chooses_format_and_compression(tmp_path, name):
    convert_file(as_source(text_of(MANY)), tmp_path / name)
    assert load(tmp_path / name).tolist() == [digits(puzzle) for puzzle in MANY]
    content = (tmp_path / name).read_bytes()
    assert content.startswith((b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"PAR1", b"PK", b"[\n{", b"puzzle\n"))
    if name == "a.json":
        assert json.loads(content) == [{"puzzle": puzzle} for puzzle in MANY]
    if name == "a.npy.gz":
        assert np.load(io.BytesIO(gzip.decompress(content))).shape == (300, 81)


def test_a_table_keeps_its_columns_and_overwrites_none():
    row = f'7;{PUZZLES[0].replace(".", "0")};"=a;b";old'
    once = solved(f"id;Puzzle;Solution;status\r\n{row}\r\n")[0]
    assert once == f"id;Puzzle;Solution;status;solution_2;status_2\n{row};{SOLVED[0]};unique\n"
    assert solved(once)[0].partition("\n")[0].endswith("solution_3;status_3")
    assert json.loads(solved(once, to="jsonl")[0])["Solution"] == "=a;b"
    assert solved(f"{PUZZLES[0]},x,1\n")[0] == f"{PUZZLES[0]},x,1,{SOLVED[0]},unique\n"


def test_json_and_parquet_keep_their_types():
    row = {"id": 7, "score": 1.5, "ok": True, "tags": ["a"], "none": None, "puzzle": PUZZLES[0]}
    gained = {**row, "solution": SOLVED[0], "status": "unique"}
    assert json.loads(solved(json.dumps(row))[0]) == gained
    output = io.BytesIO()
    solve_file(as_source(converted(json.dumps(row), "parquet")), output)
    assert pq.read_table(output).to_pylist() == [{**gained, "tags": '["a"]'}]


def test_a_key_that_comes_late_is_never_dropped():
    rows = [{"puzzle": puzzle} for puzzle in MANY * 4]
    rows[-1] |= {"solution": "mine"}
    content = text_of(map(json.dumps, rows))
    assert json.loads(solved(content)[0].splitlines()[-1])["solution"] == "mine"
    with pytest.raises(ValueError, match=r"<stream>:1200: the key 'solution'"):
        solved(content, to="csv")


@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", " =1"])
def test_carried_text_cannot_become_a_formula(formula):
    as_json = text_of(json.dumps({"puzzle": p, formula: formula, "n": -3}) for p in (PUZZLES[0], formula))
    for content in (as_json, converted(as_json, "parquet"), f"{PUZZLES[0]} {formula}\n={PUZZLES[0][1:]}x1\n"):
        cells = [cell for row in csv.reader(io.StringIO(solved(content, to="csv")[0])) for cell in row]
        assert any(cell.startswith("'") and cell.endswith(formula.strip()) for cell in cells)
        assert not [cell for cell in cells if cell.lstrip()[:1] in tuple("=+-@") and cell != "-3"]


def test_labels_become_a_column():
    output = solved(f"a1 {PUZZLES[0]} 3.4\n{PUZZLES[1]} # hard, very\n", to="csv")[0]
    assert [row["label"] for row in csv.DictReader(io.StringIO(output))] == ["a1 3.4", "hard, very"]


def test_an_array_keeps_its_shape(tmp_path):
    np.save(tmp_path / "in.npy", np.array([digits(puzzle) for puzzle in PUZZLES]).reshape(4, 9, 9))
    solve_file(tmp_path / "in.npy", tmp_path / "out.npy")
    assert np.load(tmp_path / "out.npy").tolist() == np.reshape(list(map(digits, SOLVED)), (4, 9, 9)).tolist()
    small = ["1" + "." * 15] * 16
    assert read(converted(text_of(small), "npy", box=(2, 2))) == small


def test_bad_options_are_refused_before_anything_is_written(tmp_path):
    for options in ({"to": "xls"}, {"pick": "best"}, {"threads": 0}, {"timeout": -1}, {"box": (1, 9)}):
        with pytest.raises(ValueError, match=next(iter(options))):
            solve_file(as_source(PUZZLES[0]), tmp_path / "out", **options)
    with pytest.raises(ValueError, match="png files cannot be written"):
        solve_file(as_source(PUZZLES[0]), tmp_path / "out.png")
    assert not list(tmp_path.iterdir())
