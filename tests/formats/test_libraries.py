"""What the compression, Arrow and JSON libraries really do, where it is easy to assume otherwise."""

import gzip
import io
import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import fastsudoku as fs
from fastsudoku.formats.compression import compressor
from tests.commands.test_data_set_commands import run  # noqa: F401
from tests.support import EASY, EASY_SOLVED, HARD

# ruff: noqa: F811


def test_gzip_works_without_isal(run, monkeypatch):
    for name in "isal.isal_zlib", "isal.igzip_lib":
        monkeypatch.setitem(sys.modules, name, None)
    packed = gzip.compress(f"{EASY}\n".encode() * 20_000)
    Path("in.gz").write_bytes(packed + bytes(7) + gzip.compress(b"") + packed)
    assert run("solve", "in.gz", "-o", "out.txt.gz")[0] == 0
    assert gzip.decompress(Path("out.txt.gz").read_bytes()).decode().split() == [EASY_SOLVED] * 40_000
    for damaged, message in (packed[:-3], "truncated"), (packed[:-8] + bytes(8), "damaged"):
        with pytest.raises(fs.MalformedPuzzleError, match=message):
            fs.load(io.BytesIO(damaged))


@pytest.mark.parametrize("first", range(0x50, 0x60))
def test_any_skippable_frame_may_come_first(first):
    zstd, size = compressor("zstd"), first - 0x50
    skipped = bytes([first, 0x2A, 0x4D, 0x18, size, 0, 0, 0]) + b"x" * size
    packed = skipped + zstd.compress(EASY.encode()) + zstd.flush()
    assert fs.to_lines(fs.load(io.BytesIO(packed))) == [EASY.replace("0", ".")]


@pytest.mark.skipif(pa.cpp_version_info.major < 21, reason="older versions cannot write views to Parquet")
def test_rows_are_picked_from_a_polars_table(run):
    polars = pytest.importorskip("polars")
    columns = {
        "puzzle": [EASY, EASY, HARD],
        "note": ["a note too long to be inline", "b", None],
        "raw": [b"a", b"b", b"\xff"],
        "tags": [["a"], [], None],
        "about": [{"by": "a"}, None, {"by": None}],
        "pair": polars.Series([["a", "b"]] * 3, dtype=polars.Array(polars.String, 2)),
    }
    table = pa.table(polars.DataFrame(columns))
    pq.write_table(table, "in.parquet")
    rows = pq.read_table("in.parquet").to_pylist()
    assert run("dedup", "in.parquet", "-o", "out.parquet")[0] == 0
    assert pq.read_table("out.parquet").to_pylist() == [rows[0], rows[2]]
    assert run("solve", "in.parquet", "--all", "-o", "out.parquet")[0] == 0
    assert pq.read_table("out.parquet").select(list(columns)).to_pylist() == rows


def test_hives_default_partition_is_null(run):
    pq.write_to_dataset(pa.table({"puzzle": [EASY, HARD], "level": ["easy", None]}), "set", ["level"])
    records = map(json.loads, run("convert", "set", "--to", "jsonl")[1].splitlines())
    assert {record["puzzle"]: record["level"] for record in records} == {EASY: "easy", HARD: None}


def test_one_null_puzzle_in_a_large_json_lines_file(run):
    puzzles = [EASY] * 2000 + [None] + [EASY] * 2000
    Path("in.jsonl").write_text("".join(json.dumps({"puzzle": puzzle}) + "\n" for puzzle in puzzles))
    status, output, errors = run("solve", "in.jsonl", "--to", "line")
    assert (status, output.count(EASY_SOLVED)) == (1, 4000)
    assert "in.jsonl:2001:" in errors
