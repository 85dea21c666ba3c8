"""The options that say what an input is, decoding, and pipes that deliver slowly."""

import io
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError, OptionError, convert_file
from fastsudoku.formats import streams
from fastsudoku.formats.dialect import ReadOptions
from fastsudoku.formats.reader import open_reader
from fastsudoku.formats.table import output_names
from fastsudoku.pipeline.slices import plan_slices
from tests.support.files import PUZZLES, problems, read, solved, text_of

FAULTS = Path(__file__).parents[1] / "data" / "faults"
A, B, C = PUZZLES[:3]
FULL = fastsudoku.solve(A)
SMALL, SIX = "1..4.4.2..43.3.1", "1.3..6.5.1..2..5.4.6...2..1.4.6.5..1"
ROWS = [A[start : start + 9] for start in range(0, 81, 9)]


@pytest.mark.parametrize("name", sorted(set(output_names()) - {"svg"}))
def test_from_takes_what_to_wrote_and_refuses_another_format(name):
    written = io.BytesIO()
    fastsudoku.write_puzzles([A, B], written, to=name)
    assert read(written.getvalue(), from_format=name) == [A, B]
    other = text_of(ROWS if name in ("line", "csv") else [A, B])
    with pytest.raises(MalformedPuzzleError, match=f"--from {name} was given|not valid JSON"):
        read(other, from_format=name)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"from_format": "svg"}, OptionError, "written, but not read"),
        ({"from_format": "tiff"}, OptionError, "not a format"),
        ({"encoding": "base64"}, OptionError, "not a known text encoding"),
        ({"delimiter": ",,"}, OptionError, "--delimiter must be"),
        ({"delimiter": ",", "from_format": "jsonl"}, OptionError, "is for CSV"),
        ({"sheet": 1}, MalformedPuzzleError, "not a workbook"),
        ({"encoding": "ascii"}, MalformedPuzzleError, "not ascii.*--encoding"),
    ],
)
def test_an_option_that_does_not_fit_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        read(f"{A} é\n", **options)


@pytest.mark.parametrize(("stated", "mark"), [("|", "|"), ("tab", "\t"), ("\\t", "\t"), (" ", " ")])
def test_a_stated_delimiter(stated, mark):
    text = text_of([f"a,b{mark}puzzle", f'"x{mark} y"{mark}{A}', f"z{mark}{B}"])
    assert read(text, delimiter=stated, column="puzzle") == [A, B]


def test_a_sheet_is_chosen_by_name_or_number():
    book = (FAULTS / "two-sheets.xlsx").read_bytes()
    for sheet in ("Tuesday", "tuesday", 2, "2"):
        assert solved(book, sheet=sheet, to="line")[0].startswith("521846379364792581978513642649385127")
    for sheet in (None, 3, "Friday"):
        with pytest.raises(MalformedPuzzleError, match=r"Monday.*--sheet|--sheet.*Monday"):
            read(book, sheet=sheet)


@pytest.mark.parametrize(
    ("name", "starts"),
    [
        ("far-formatted-cell.xlsx", "675291348 936217854"),
        ("category-named-sum.csv", "675291348 malformed 936217854"),
        ("stray-semicolon.txt", "malformed 936217854 749823561"),
    ],
)
def test_every_record_keeps_its_place(name, starts):
    assert [line[:9] for line in solved((FAULTS / name).read_bytes(), to="line")[0].split()] == starts.split()


@pytest.mark.parametrize("name", ["error-cell.csv", "error-cell.xlsx"])
def test_an_error_cell_is_named(name):
    [problem] = problems((FAULTS / name).read_bytes())
    assert "#REF!" in problem
    assert "r1c3" in problem


def test_a_charset_that_the_text_mentions_is_not_obeyed():
    record = {"puzzle": A, "note": "Müller, charset=ISO-8859-1"}
    assert json.loads(solved(json.dumps(record, ensure_ascii=False))[0])["note"] == record["note"]


@pytest.mark.parametrize("encoding", ["cp1251", "shift_jis", "iso2022_jp", "utf-16-be", "utf-8"])
def test_a_stated_encoding(encoding):
    assert "Судоку" in solved(f"name,puzzle\nСудоку,{A}\n".encode(encoding), encoding=encoding)[0]


def test_a_clusters_slices_use_the_stated_encoding_and_delimiter(tmp_path):
    (tmp_path / "in").write_bytes(("name|puzzle\n" + f"Судоку|{A}\n" * 9).encode("cp1251"))
    with open_reader(tmp_path / "in", ReadOptions(encoding="cp1251", delimiter="|")) as reader:
        slices = plan_slices(reader, 100)
    with slices[-1].open() as reader:
        assert next(reader.batches()).values(0)[0] == "Судоку"


def converted(source, to):
    output = io.BytesIO()
    try:
        return convert_file(source, output, to=to).failed, output.getvalue()
    except fastsudoku.SudokuError as error:
        return str(error)


@pytest.mark.skipif(os.name != "posix", reason="only there is a pause noticed")
@pytest.mark.parametrize("to", ["line", "csv", "npy"])
@pytest.mark.parametrize(
    "lines",
    [
        ["a,b", f"{A},{FULL}", f"{B},{FULL}", f"{FULL},{C}", f"x,{C}"],
        ["a,b", f"{FULL},{A}", f"{B},{C}"],
        ["grid,quizzes", f"{A},{FULL}", f"{B},{C}"],
        [f"{A},", f"{B},{C}"],
        ["kind,puzzle", f"easy,{A}", "sum,", f"hard,{B}", "Total,"],
        [json.dumps({"grid": A}), json.dumps({"grid": B, "puzzle": C})],
        [json.dumps({"puzzle": A}), json.dumps({"puzzle": B, "id": 2})],
        ["1234" + "." * 12, A],
        [A, f"{B} hard", "oops", C],
        [*ROWS, ROWS[0], "", *ROWS],
        [*ROWS, "", A, B],
        [*ROWS, "", f"{A},{FULL}", f"{A},{FULL}"],
        [SIX, SIX[1:], A, A[1:], "oops", SMALL],
        ["1.3..6" + "." * 30, A],
        ["puzzle", SMALL, A, B[1:]],
        [json.dumps({"puzzle": SMALL}), json.dumps({"puzzle": A})],
        ["grid,b", f"{A},{FULL}", f"{FULL},{C}"],
    ],
    ids=range(17),
)
def test_a_slow_pipe_gives_what_a_fast_one_does(lines, to, monkeypatch):
    monkeypatch.setattr(streams, "PAUSE", 0.002)
    theirs, ours = os.pipe()

    def deliver():
        with open(ours, "wb", buffering=0) as pipe:
            for line in lines:
                pipe.write(f"{line}\n".encode())
                time.sleep(0.02)

    with open(theirs, "rb", buffering=0) as pipe:
        (writer := threading.Thread(target=deliver)).start()
        slow = converted(pipe, to)
        writer.join()
    assert slow == converted(io.BytesIO(text_of(lines).encode()), to)


@pytest.mark.skipif(os.name != "posix", reason="only there is a pause noticed")
@pytest.mark.parametrize(
    ("text", "options"),
    [
        (SIX, {}),
        (SMALL, {"box": (2, 2)}),
        (A[1:], {"box": (3, 3)}),
        (json.dumps({"puzzle": SMALL}), {}),
        (json.dumps({"grid": A}), {"column": "grid"}),
        (f"id,grid\n1,{A}", {}),
        (f"1,{A}", {"column": 2}),
    ],
)
def test_one_record_is_read_while_the_pipe_stays_open(text, options):
    theirs, ours = os.pipe()
    os.write(ours, f"{text}\n".encode())
    (rescue := threading.Timer(5, os.close, [ours])).start()
    with open(theirs, "rb", buffering=0) as pipe, open_reader(pipe, ReadOptions(**options)) as reader:
        reader.prepare_for(has_columns=False, has_types=False)
        assert next(reader.batches()).count == 1
        assert not reader.stream.ended
    rescue.cancel()
    os.close(ours)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_wide_text_of_mostly_zeros_needs_no_bom(encoding):
    assert read(text_of(["0" * 80 + "1", A]).encode(encoding))[1] == A


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
def test_sigterm_leaves_no_rows_of_a_workbook_behind(tmp_path):
    command = [sys.executable, "-m", "fastsudoku", "-o", str(tmp_path / "out.xlsx")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as process:
        process.stdin.write(text_of([A] * 2000).encode())
        process.stdin.flush()
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.glob("*/*")):
            time.sleep(0.02)
        process.terminate()
        assert process.wait(20) == -signal.SIGTERM
    assert not list(tmp_path.iterdir())
