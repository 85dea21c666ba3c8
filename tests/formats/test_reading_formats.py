"""Files that were once misread or refused, encodings, compression, workbooks, and the limits on memory."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
import tempfile
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fastsudoku import MalformedPuzzleError, convert_file, load, solve_file
from fastsudoku.cli import main
from fastsudoku.formats import compression
from fastsudoku.formats.json import reader as json_reader
from fastsudoku.formats.reader import open_reader
from tests.support import DATA, EASY, ROOT, digits, needs_data
from tests.support.files import (
    MANY,
    MANY_SOLVED,
    PUZZLES,
    SOLVED,
    as_source,
    problems,
    read,
    rows_of,
    solved,
    text_of,
)

SAMPLES = ROOT / "tests" / "data" / "reading"
CELLS = np.array([digits(puzzle) for puzzle in PUZZLES])


def listed(path):
    return list(csv.reader(path.read_text().splitlines(), delimiter="\t"))[1:]


def written(write, value, **options):
    file = io.BytesIO()
    write(value, file, **options)
    return file.getvalue()


class Trickle(io.BytesIO):
    """Gives a few bytes at a time, as a pipe may."""

    def read1(self, size):
        return self.read(min(size, 7))


@pytest.mark.parametrize(
    ("name", "solutions"), listed(SAMPLES / "formats-expected.tsv"), ids=lambda text: text[:30]
)
def test_samples(name, solutions):
    assert solved((SAMPLES / name).read_bytes(), to="line")[0].split() == solutions.split()


@needs_data
def test_public_files():
    for name, count, first, last, _ in listed(DATA / "formats-expected.tsv"):
        content = (DATA / "formats" / name).read_bytes()
        if count == "0":
            with pytest.raises(MalformedPuzzleError, match="Git LFS"):
                read(content)
        else:
            puzzles = read(content)
            assert (len(puzzles), puzzles[0], puzzles[-1]) == (int(count), first, last), name


@pytest.mark.parametrize("kind", ["gzip", "bzip2", "xz", "zstd"])
def test_every_stream_of_an_archive_is_read_or_refused(kind):
    compressor = compression.compressor(kind)
    stream = compressor.compress(text_of(PUZZLES).encode()) + compressor.flush()
    assert read(stream + bytes(8) + stream + bytes(4)) == PUZZLES * 2
    assert load(Trickle(stream * 2)).tolist() == CELLS.tolist() * 2
    for second in (b"?" + stream[1:], stream[:-3], stream[:3]):
        with pytest.raises(MalformedPuzzleError, match=f"the {kind} file is (damaged|truncated)"):
            read(stream + second)


def test_the_sample_with_a_damaged_second_stream_is_refused():
    with pytest.raises(MalformedPuzzleError, match="xz file is damaged"):
        load(SAMPLES / "damaged-second-stream.txt.xz")


@pytest.mark.parametrize(("extension", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_others_can_unpack_what_is_written(tmp_path, extension, module):
    convert_file(as_source(text_of(MANY)), path := tmp_path / f"out.txt.{extension}")
    assert module.decompress(path.read_bytes()).decode() == text_of(MANY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("note", ["é", "café “€5” – Müller", "ÿþ"])
def test_the_first_byte_that_is_not_ascii_may_come_late(encoding, note):
    for source, before in ((io.BytesIO, MANY * 4), (Trickle, PUZZLES)):
        text = text_of(["note,puzzle", *(f"x,{p}" for p in before), f"{note},{EASY}", f"à {note},{EASY}"])
        output = io.StringIO()
        convert_file(source(text.encode(encoding)), output)
        assert output.getvalue() == "\ufeff" * (encoding in ("utf-8-sig", "utf-16")) + text


def test_a_quoted_line_break_stays_as_it_was():
    row = f'"one\r\ntwo\rthree\nfour",{PUZZLES[0]}'
    assert solved(f"note,puzzle\r\n{row}\r\n")[0].partition("\n")[2] == f"{row},{SOLVED[0]},unique\n"
    assert json.loads(solved(f"note,puzzle\n{row}\n", to="jsonl")[0])["note"] == "one\r\ntwo\rthree\nfour"


@pytest.mark.parametrize("missing", ["nan", "None", "tuesday", "day two"])
def test_a_short_row_keeps_its_place(missing):
    rows = ["name,puzzle", f"day one,{PUZZLES[0]}", missing, f"day three,{PUZZLES[1]}", "Two in all."]
    assert read(text_of(rows)) == [PUZZLES[0], None, PUZZLES[1]]


def test_one_puzzle_in_another_column_is_no_rival_but_a_column_of_them_is():
    rows = [f"{puzzle},{note}" for puzzle, note in zip(PUZZLES, ["new", EASY, "old", "old"], strict=True)]
    assert read(text_of(["a,b", *rows])) == PUZZLES
    with pytest.raises(MalformedPuzzleError, match="several columns"):
        read(text_of(["a,b", *rows[1:2]]))


@pytest.mark.parametrize(
    ("version", "notes"), [(1, "1,2,"), (2, "0"), (2, "0|"), (3, "5"), (4, "0|0"), (9, "0")]
)
def test_saved_games_of_opensudoku(version, notes):
    cells = "".join(f"{s}|{notes}|{int(p == '.')}|" for p, s in zip(PUZZLES[0], SOLVED[0], strict=True))
    game = f'<opensudoku><game data="version: {version}&#10;{cells}"/></opensudoku>'
    if version > 4:
        assert "only 1 to 4 are known" in problems(game)[0]
    else:
        assert read(game) == PUZZLES[:1]
        assert read(game.replace(cells, cells + cells[:8])) == [None]


def test_arrays_of_bytes_with_other_blanks_and_with_more_after_them():
    def saved(array):
        return written(lambda value, file: np.save(file, value), array)

    assert read(saved(np.array([list(p) for p in PUZZLES], "S1"))) == PUZZLES
    assert read(saved(np.where(CELLS, CELLS, -1))) == PUZZLES
    with pytest.raises(MalformedPuzzleError, match="more data follows the array"):
        read(saved(CELLS) * 2)


def test_json_lines_are_written_the_same_in_bulk_as_one_by_one(monkeypatch):
    extras = [{}, {"a": [1.5, None, {"b": '\t"'}]}, {"a": 1e-5}, {"a": "é"}, {"a": "}, {"}, {"a": 10**30}]
    for extra in extras:
        rows = [{"id": i, "puzzle": p, **extra} for i, p in enumerate(PUZZLES)]
        gained = ({**row, "solution": s, "status": "unique"} for row, s in zip(rows, SOLVED, strict=True))
        content, expected = (
            text_of(json.dumps(row, separators=",:") for row in rows),
            text_of(map(json.dumps, gained)),
        )
        for least in (0, 1 << 20):
            monkeypatch.setattr(json_reader, "_BULK", least)
            assert solved(content)[0] == expected


@pytest.mark.parametrize(
    "line", ["", "# note", "{}", '{"puzzle": 1}', '{"puzzle": "1"}, {"puzzle": "2"}', "NaN"]
)
def test_an_odd_line_among_json_lines_reads_the_same_in_bulk(monkeypatch, line):
    lines = [json.dumps({"puzzle": puzzle, "n": 1}).replace("1}", "1.50}") for puzzle in PUZZLES]
    content = "\r\n".join([*lines, line, *lines])
    output, summary = solved(content)
    monkeypatch.setattr(json_reader, "_BULK", 0)
    assert (solved(content)[0], problems(content)) == (output, summary.problems)
    assert solved(text_of(lines))[0] == text_of(output.splitlines()[:4])


def test_json_never_holds_nan(tmp_path, capsys):
    row = {"puzzle": PUZZLES[0], "a": float("nan"), "b": [{"c": float("inf")}]}
    (tmp_path / "in.jsonl").write_text(text_of([json.dumps(row)] * 2))
    pq.write_table(pa.Table.from_pylist([row]), tmp_path / "in.parquet")
    for command in ("convert", "dedup"):
        for name in ("in.jsonl", "in.parquet"):
            assert main([command, str(tmp_path / name), "--to", "jsonl"]) == 0
            assert json.loads(capsys.readouterr().out.split("\n")[0]) == {
                **row,
                "a": None,
                "b": [{"c": None}],
            }


def test_a_long_array_streams_and_other_long_json_is_refused(monkeypatch):
    monkeypatch.setattr("fastsudoku.formats.sniff.json.MAX_RECORD", 1000)
    monkeypatch.setattr(json_reader, "MAX_PARSED", 10_000)
    rows = [{"id": i, "puzzle": puzzle} for i, puzzle in enumerate(MANY * 10)]
    for indent in (None, 1):
        assert read(json.dumps(rows, indent=indent)) == MANY * 10
    for bad in (json.dumps(rows)[:-1], json.dumps(rows) + "x", json.dumps(rows).replace("}, {", "} {")):
        with pytest.raises(MalformedPuzzleError, match="not valid JSON"):
            read(bad)
    with pytest.raises(MalformedPuzzleError, match="over the limit"):
        read(json.dumps({"puzzles": rows}))
    with pytest.raises(MalformedPuzzleError, match="no puzzle found"):
        read(json.dumps([[]] * 1000))


@pytest.mark.parametrize("wrap", [lambda text: text, lambda text: [text], lambda text: {"text": text}])
def test_a_repeated_string_does_not_swell_a_batch_of_parquet(wrap):
    notes = pa.array([wrap("x" * 200_000)]).take([0] * 200)
    content = written(pq.write_table, pa.table({"puzzle": MANY[:200], "note": notes}), compression="zstd")
    with open_reader(as_source(content)) as reader:
        blocks = [
            (block.num_rows, block.nbytes) for block in reader.dialect.split(reader.stream, lambda: 1 << 19)
        ]
    assert sum(rows for rows, _ in blocks) == 200
    assert max(size for _, size in blocks) < 17 << 20


def test_pandas_finds_its_index_and_types_again():
    frame = pd.DataFrame({"puzzle": PUZZLES, "n": pd.array([1, None, 3, 4], "Int64")})
    for index in (pd.Index(list("abcd"), name="key"), pd.RangeIndex(5, 9)):
        frame.index = index
        solve_file(as_source(frame.to_parquet()), output := io.BytesIO())
        pd.testing.assert_frame_equal(pd.read_parquet(output).drop(columns=["solution", "status"]), frame)


@pytest.mark.parametrize("cells", [CELLS, np.where(CELLS, CELLS, np.nan)])
def test_parquet_with_a_column_for_each_cell(cells):
    content = pd.DataFrame(cells, index=list("abcd")).to_parquet()
    assert read(content) == PUZZLES
    solve_file(as_source(content), output := io.BytesIO())
    assert pd.read_parquet(output)["solution"].to_dict() == dict(zip("abcd", SOLVED, strict=True))


def test_a_folder_of_parquet(tmp_path):
    folder = tmp_path / "set"
    (folder / "level=a").mkdir(parents=True)
    (folder / "_SUCCESS").touch()
    for number in range(12):
        pq.write_table(pa.table({"puzzle": [MANY[number]]}), folder / "level=a" / f"part.{number}.parquet")
    solve_file(folder, output := io.StringIO())
    assert output.getvalue().split()[1:] == [f"{MANY[i]},a,{MANY_SOLVED[i]},unique" for i in range(12)]
    with pytest.raises(ValueError, match="is the input file"):
        solve_file(folder, folder / "level=a" / "part.11.parquet")
    pq.write_table(pa.table({"other": PUZZLES}), folder / "z.parquet")
    with pytest.raises(MalformedPuzzleError, match=r"z\.parquet: the columns or their types differ"):
        load(folder)


def workbook(**sheets):
    xlsxwriter, file = pytest.importorskip("xlsxwriter"), io.BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def test_workbooks():
    table = [["id", "puzzle", "note"], *([i, p, "=1+1"] for i, p in enumerate(PUZZLES))]
    content = workbook(about=[["Four puzzles"]], data=table, empty=[])
    assert solved(content)[0].splitlines()[1] == f"0,{PUZZLES[0]},'=1+1,{SOLVED[0]},unique"
    no_last_row = PUZZLES[0][:72] + "." * 9
    assert read(workbook(grid=rows_of(no_last_row, None))) == [no_last_row]
    with pytest.raises(MalformedPuzzleError, match=r"several sheets .*'one', 'two'"):
        read(workbook(one=table, two=table))
    with pytest.raises(MalformedPuzzleError, match="span more than the limit"):
        read(workbook(far={0: [EASY], 1_000_000: [None] * 16_000 + [1]}))


def test_an_open_document_sheet():
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(text)}</table:table-row>" for text in ["puzzle", *PUZZLES])
    table = f'<table:table table:name="a">{rows}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    assert read(file.getvalue()) == PUZZLES


def test_text_stays_text_in_a_workbook():
    solve_file(
        as_source(json.dumps({"puzzle": EASY, "note": "=1+1", "n": 3})), output := io.BytesIO(), to="xlsx"
    )
    sheet = zipfile.ZipFile(output).read("xl/worksheets/sheet1.xml").decode()
    assert all(part in sheet for part in (f"<t>{EASY}</t>", "<t>=1+1</t>", "<v>3</v>"))


def test_output_is_synced_before_it_replaces_the_old_file(tmp_path, monkeypatch):
    target, seen = tmp_path / "out.txt", []
    target.write_text("earlier")
    monkeypatch.setattr(os, "fsync", lambda file: seen.append((os.fstat(file).st_size, target.read_text())))
    solve_file(as_source(EASY), target)
    assert seen == [(82, "earlier")]


def test_messages_for_mistaken_calls(tmp_path, capsys):
    with pytest.raises(TypeError, match=r"not ndarray: .* solve_many"):
        convert_file(CELLS, tmp_path / "out.txt")
    assert main(["frobnicate", EASY]) == 2
    assert "'frobnicate' is not a command" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    assert read(text_of(PUZZLES).encode(encoding)) == PUZZLES
    with pytest.raises(MalformedPuzzleError, match="truncated"):
        read(text_of(PUZZLES).encode(encoding)[:-1])


@pytest.mark.parametrize("note", ["€", "…", "\xa0€"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_text_is_not_weighed_as_prose(note, encoding):
    assert solved(f"{note},puzzle\nx,{EASY}\n".encode(encoding))[0].startswith(note.strip() + ",")


def test_no_byte_is_replaced_in_a_file_of_two_encodings():
    first, second = text_of(["note,puzzle", *(f"é,{p}" for p in MANY * 4)]), f"x,{EASY}\n" * 9000
    output = io.StringIO()
    convert_file(io.BytesIO(first.encode() + f"{second}ü,{EASY}\n".encode("cp1252")), output)
    assert output.getvalue() == f"{first}{second}ü,{EASY}\n"


A, B, C = PUZZLES[:3]


@pytest.mark.parametrize(
    "content",
    [
        f"id,puzzle\n#1,{A}\n#2,\n#3,{B}\n",
        f"name,puzzle\nMonday,{A}\nDay two,\nFriday,{B}\n",
        f"puzzle,level\n{A},1\n-,\n{B},3\n",
        f"puzzle,id\n{A},1\n{C},2{C},3\n{B},4\n",  # a line break was lost
        text_of(
            [",".join([*(f"c{n}" for n in range(81)), "level"])]
            + [",".join([*puzzle, "3"]) for puzzle in (A, C[1:], B)]
        ),
        json.dumps([[1, A, SOLVED[0]], [2, None, SOLVED[2]], [3, B, SOLVED[1]]]),
        json.dumps({"1": {"puzzle": A}, "2": {"puzzle": None}, "3": {"puzzle": B}}),
        json.dumps({"easy": A, "hard": [None, B]}),
        json.dumps({"puzzles": [A, None, B], "solutions": SOLVED[:2]}),
        f'<opensudoku><game data="{A}"/><game/><game data="{B}"/></opensudoku>',
        f"<data><row><puzzle>{A}</puzzle></row><row><puzzle/></row><row><puzzle>{B}</puzzle></row></data>",
        f'<data><row id="1" puzzle="{A}"/><row id="2"/><row id="3" puzzle="{B}"/></data>',
    ],
    ids=range(12),
)
def test_a_record_without_its_puzzle_keeps_its_place(content):
    assert read(content) == [A, None, B]


@pytest.mark.parametrize(
    "content",
    [f"1,\n2,{A}\n", f'null\n{{"puzzle": "{A}"}}\n', f"<all><puzzle/><puzzle>{A}</puzzle></all>"],
    ids=range(3),
)
def test_so_does_the_first(content):
    assert read(content) == [None, A]


def test_a_workbook_loses_no_cell_and_no_sheet(tmp_path):
    pd.DataFrame({"puzzle": [A, None, B]}).to_excel(path := tmp_path / "in.xlsx", index=False)
    assert read(path.read_bytes()) == [A, None, B]
    with pd.ExcelWriter(path) as book:
        for name, puzzle in ("dots", A), ("dashes", B.replace(".", "-")):
            pd.DataFrame({"puzzle": [puzzle]}).to_excel(book, sheet_name=name, index=False)
    with pytest.raises(MalformedPuzzleError, match="several sheets"):
        load(path)


def test_a_folder_passes_over_no_link(tmp_path):
    for name, puzzle in ("table", A), ("elsewhere", B):
        (tmp_path / name).mkdir()
        pq.write_table(pa.table({"puzzle": [puzzle]}), tmp_path / name / "0.parquet")
    (tmp_path / "table" / "more").symlink_to(tmp_path / "elsewhere")
    assert len(load(tmp_path / "table")) == 2
    (tmp_path / "table" / "1.parquet").symlink_to(tmp_path / "gone")
    with pytest.raises(FileNotFoundError):
        load(tmp_path / "table")


def test_a_workbook_that_repeats_itself_past_the_limit_is_refused(tmp_path, monkeypatch):
    cell = f'<table:table-cell office:value-type="string"><text:p>{A}</text:p></table:table-cell>'
    with zipfile.ZipFile(ods := tmp_path / "in.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("content.xml", f'<table:table-row table:number-rows-repeated="9000">{cell}')
    pd.DataFrame({"puzzle": [A * 100] * 200}).to_excel(xlsx := tmp_path / "in.xlsx", engine="xlsxwriter")
    monkeypatch.setattr("fastsudoku.formats.workbook.MAX_DOCUMENT", 1 << 20)
    for path in ods, xlsx:
        with pytest.raises(MalformedPuzzleError, match="repeated cells written out"):
            load(path)


def test_thousands_of_stray_quotes_and_of_columns_of_one_name():
    assert read(f"a,puzzle\n1,{A}\n" + 'a","b\n' * 5000 + f"2,{B}\n") == [A, *[None] * 5000, B]
    keys = json.loads(solved("a," * 999 + "a_3,puzzle\n" + "1," * 1000 + A, to="jsonl")[0])
    assert list(keys)[:4] == ["a", "a_2", "a_4", "a_5"]
    assert len(keys) == 1003


def test_a_control_character_in_another_column_does_not_make_a_file_binary():
    assert read(f"note,puzzle\na\1b,{A}\n") == [A]


@pytest.mark.parametrize("opener", [tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile])
@pytest.mark.parametrize("mode", ["w+", "w+b"])
def test_a_temporary_file_is_written_and_read(opener, mode):
    with opener(mode=mode) as file:
        convert_file(as_source(A), file)
        file.seek(0)
        assert solved(file.read())[0] == SOLVED[0] + "\n"
