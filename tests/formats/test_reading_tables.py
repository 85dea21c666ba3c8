"""Tables, JSON, XML, arrays, Parquet and archives."""

import bz2
import csv
import gzip
import io
import json
import lzma
import pickle
import zipfile

import numpy as np
import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError
from fastsudoku.formats import streams
from tests.support import digits
from tests.support.files import (
    MANY,
    MANY_SOLVED,
    PUZZLES,
    SOLVED,
    as_source,
    bare,
    problems,
    read,
    solved,
    text_of,
)

PAIRS = list(zip(PUZZLES, SOLVED, strict=True))
NESTED = [[digits(row) for row in bare(puzzle)] for puzzle in PUZZLES]


def table(header, rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *rows] if header else rows)
    return text.getvalue()


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "header",
    [["id", "solution", "puzzle", "note"], ["", "ANSWER", " Question ", "x"], ["a", "b", "c", "d"], None],
)
def test_the_puzzle_column_is_found_by_name_or_content(header, delimiter, quoting):
    rows = [[i, solution, puzzle, 'a "b", c; d'] for i, (puzzle, solution) in enumerate(PAIRS)]
    content = table(header, rows, delimiter=delimiter, quoting=quoting)
    assert read(content) == PUZZLES
    assert read(f"Report{delimiter * 3}\n\n{content}\n4 puzzles in 0.1 seconds.\n") == PUZZLES


def test_a_doubt_about_the_column_is_settled_by_name_or_number():
    content = table(["first", "second"], [PUZZLES[:2], PUZZLES[2:]])
    with pytest.raises(MalformedPuzzleError, match=r"'first', 'second'.*--column"):
        read(content)
    assert read(content, column="SECOND") == read(content, column=2) == PUZZLES[1::2]
    with pytest.raises(MalformedPuzzleError, match="matches no column; the columns are 'first', 'second'"):
        read(content, column="third")
    with pytest.raises(MalformedPuzzleError, match="not a table"):
        read(text_of(PUZZLES), column="puzzle")


def test_a_column_named_puzzle_that_only_numbers_them_is_passed_over():
    assert read(table(["puzzle", "cells"], enumerate(PUZZLES))) == PUZZLES


def test_one_column_and_a_column_for_each_cell():
    assert (
        solved(text_of(["Puzzle", PUZZLES[0]]))[0]
        == f"Puzzle,solution,status\n{PUZZLES[0]},{SOLVED[0]},unique\n"
    )
    header = ["id", *(f"r{r}c{c}" for r in range(9) for c in range(9))]
    assert read(table(header, [[i, *digits(puzzle)] for i, puzzle in enumerate(PUZZLES)])) == PUZZLES


@pytest.mark.parametrize(
    "names", [[f"c{i}" for i in range(81)], [row + column for row in "ABCDEFGHI" for column in "123456789"]]
)
def test_columns_of_cells_beside_a_solution(names):
    rows = [[f"no{i}", *digits(puzzle), solution] for i, (puzzle, solution) in enumerate(PAIRS)]
    assert read(table(["id", *names, "solution"], rows)) == [puzzle for puzzle, _ in PAIRS]


@pytest.mark.parametrize("header", [[], ["input,output"]])
def test_solutions_never_stand_in_for_a_column_of_damaged_puzzles(header):
    assert set(read(text_of(header + [f"{puzzle[1:]},{solution}" for puzzle, solution in PAIRS]))) == {None}


def test_numbers_written_out_in_full_are_named():
    rows = [[puzzle.replace(".", "0").lstrip("0")[:15].ljust(79, "0"), "x"] for puzzle in PUZZLES]
    with pytest.raises(MalformedPuzzleError, match="spreadsheet turned column 'puzzle' into numbers"):
        read(table(["puzzle", "note"], rows))


def test_ditto_marks_swallow_no_row():
    assert read(text_of(["id,puzzle,author", *(f'{i},{p},"' for i, p in enumerate(PUZZLES))])) == PUZZLES


def test_notes_of_two_lines_on_both_sides_of_the_puzzle():
    rows = [["one\ntwo", puzzle, "three\nfour"] for puzzle in MANY * 60]
    assert read(table(["before", "puzzle", "after"], rows)) == MANY * 60


def test_a_note_of_two_lines_in_every_row_of_a_long_table():
    puzzles = MANY * 60
    assert (
        read(table(["id", "note", "puzzle"], [[i, "one\ntwo", p] for i, p in enumerate(puzzles)])) == puzzles
    )


@pytest.mark.parametrize(
    "bad",
    [
        "{short},{solution},x",
        ",{solution},x",
        "{solution},x",
        "4.3E+78,{solution},x",
        '"{short},{solution},x',
        "oops,,",
        "#VALUE!,{solution},x",
    ],
)
@pytest.mark.parametrize("place", [0, 150, 299])
def test_a_bad_row_spoils_only_itself(bad, place):
    lines = [f'{puzzle},{solution},"y"' for puzzle, solution in zip(MANY, MANY_SOLVED, strict=True)]
    lines[place] = bad.format(short=MANY[place][:80], solution=MANY_SOLVED[place])
    output, summary = solved(text_of(["puzzle,solution,note", *lines]))
    rows = list(csv.DictReader(io.StringIO(output)))
    assert [row["solution_2"] for row in rows] == [*MANY_SOLVED[:place], "", *MANY_SOLVED[place + 1 :]]
    assert rows[place]["status"] == "malformed"
    assert [problem.split(": ")[0] for problem in summary.problems] == [f"<stream>:{place + 2}"]


@pytest.mark.parametrize("column", [0, 1])
def test_quoted_fields_run_over_lines_and_over_pieces(column):
    notes = [f'line one, "{i}"\nline two\n\nend' if i % 3 else "plain" for i in range(len(MANY))]
    order = slice(None, None, -1 if column else 1)
    content = table(["note", "puzzle"][order], [row[order] for row in zip(notes, MANY, strict=True)])
    rows = list(csv.DictReader(io.StringIO(solved(content, threads=2)[0])))
    assert [(row["note"], row["solution"]) for row in rows] == list(zip(notes, MANY_SOLVED, strict=True))


def test_words_in_the_puzzles_place_keep_it_and_a_total_does_not():
    rows = [[1, PUZZLES[0]], ["", "see below"], [3, PUZZLES[1]], ["Total", 4]]
    assert read(table(["id", "puzzle"], rows)) == [PUZZLES[0], None, PUZZLES[1]]


def test_a_field_may_hold_a_drawn_grid():
    assert read(table(["id", "puzzle"], [[i, "\n".join(bare(p))] for i, p in enumerate(MANY)])) == MANY


def test_a_spreadsheets_numbers_are_named():
    with pytest.raises(
        MalformedPuzzleError, match=r"spreadsheet turned column 'quizzes' into numbers such as 4.3E\+78"
    ):
        read("quizzes,solutions\n4.3E+78,8.64E+80\n4.01E+79,3.46E+80\n")
    stripped = [[puzzle.replace(".", "0").lstrip("0"), solution] for puzzle, solution in PAIRS]
    assert "leading zeros" in problems(table(["puzzle", "solution"], stripped))[0]
    assert read(table(["puzzle", "n"], [[f'="{puzzle}"', 1] for puzzle in PUZZLES])) == PUZZLES


DOCUMENTS = {
    "strings": PUZZLES,
    "flat lists": [digits(puzzle) for puzzle in PUZZLES],
    "nested lists": NESTED,
    "nulls": [[[cell or None for cell in row] for row in grid] for grid in NESTED],
    "characters": [[list(row) for row in bare(puzzle)] for puzzle in PUZZLES],
    "rows as strings": [bare(puzzle) for puzzle in PUZZLES],
    "objects": [{"id": i, "solution": s, "puzzle": p} for i, (p, s) in enumerate(PAIRS)],
    "other keys": [{"n": "a", "cells": grid} for grid in NESTED],
    "wrapped": {
        "count": 4,
        "new": {"grids": [{"value": g, "solution": s} for g, s in zip(NESTED, SOLVED, strict=True)]},
    },
    "by level": {"easy": PUZZLES[:2], "hard": PUZZLES[2:]},
    "by name": dict(zip("abcd", PUZZLES, strict=True)),
    "by column": {"puzzle": dict(enumerate(PUZZLES)), "solution": dict(enumerate(SOLVED))},
    "split": {"columns": ["puzzle", "solution"], "index": [0, 1, 2, 3], "data": PAIRS},
    "pairs": PAIRS,
    "unknown keys": [{"start": p, "end": s} for p, s in PAIRS],
    "lists side by side": {"name": "set", "puzzles": PUZZLES, "solutions": SOLVED},
    "beside numbers": {"ids": list(range(20)), "puzzles": PUZZLES},
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_json(name):
    document = DOCUMENTS[name]
    assert read(json.dumps(document)) == read(json.dumps(document, indent=2)) == PUZZLES
    if isinstance(document, list):
        assert read(text_of(map(json.dumps, document))) == PUZZLES
        assert read(json.dumps(document[0])) == read(json.dumps(document[0], indent=1)) == PUZZLES[:1]


@pytest.mark.parametrize(
    "bad", [None, 7, "123", [], {"id": 1}, NESTED[0][:8], [[1.5] * 9] * 9, [[10, *[0] * 7]] * 9]
)
def test_a_bad_item_of_json_spoils_only_itself(bad):
    for place in (0, 1):
        items = [{"puzzle": puzzle} for puzzle in PUZZLES]
        items[place] = bad if isinstance(bad, dict) else {"puzzle": bad}
        expected = [None if i == place else puzzle for i, puzzle in enumerate(PUZZLES)]
        assert read(json.dumps(items)) == read(text_of(map(json.dumps, items))) == expected
        assert read(json.dumps([bad if i == place else grid for i, grid in enumerate(NESTED)])) == expected


def test_json_rows_without_keys_and_documents_end_to_end():
    assert read(json.dumps([[i, *pair, "easy"] for i, pair in enumerate(PAIRS)])) == PUZZLES
    assert read(json.dumps([PUZZLES[0], SOLVED[1]])) == [PUZZLES[0], SOLVED[1]]
    assert read("".join(json.dumps({"puzzle": puzzle}) for puzzle in PUZZLES)) == PUZZLES
    assert read(json.dumps([[1, *[0] * 15]] * 4)) == ["1" + "." * 15] * 4


def test_broken_json():
    lines = [json.dumps({"puzzle": puzzle}) for puzzle in PUZZLES]
    for place in (0, 2):
        content = text_of(line[:-9] if i == place else line for i, line in enumerate(lines))
        assert read(content) == [None if i == place else puzzle for i, puzzle in enumerate(PUZZLES)]
        assert problems(content)[0].startswith(f"<stream>:{place + 1}: not valid JSON")
    for indent in (None, 1):
        with pytest.raises(MalformedPuzzleError, match="not valid JSON"):
            read(json.dumps(PUZZLES, indent=indent)[:-30])
    for depth in (70, 100_000):
        with pytest.raises(MalformedPuzzleError, match="nested more than 64"):
            read("[" * depth + "]" * depth)


def test_lists_pasted_from_source_code():
    assert read("[\n" + "".join(f"  {row},\n" for row in NESTED[0]) + "]\n") == PUZZLES[:1]
    assert read(f"board = {NESTED[0]}") == read(str([list(row) for row in bare(PUZZLES[0])])) == PUZZLES[:1]
    assert read(text_of(map(str, NESTED[0]))) == read(str(np.array(NESTED[0]))) == PUZZLES[:1]
    array = np.array(NESTED[0])
    for text in (repr(array), str(array.astype(float)), str(np.where(array, array, None).tolist())):
        assert read(text) == PUZZLES[:1], text
    assert read(table(["id", "board"], [[1, str(array.ravel())]])) == PUZZLES[:1]


def test_xml():
    games = [f"<game data='{puzzle}'/>" for puzzle in (PUZZLES[0], PUZZLES[1][:80], PUZZLES[2])]
    content = text_of(['<?xml version="1.0"?>', "<opensudoku><name>é</name>", *games, "</opensudoku>"])
    assert read(content) == read(content.encode("utf-16")) == [PUZZLES[0], None, PUZZLES[2]]
    assert problems(content) == ["<stream>:4: 80 cells, expected 81"]
    saved = "".join(f"{s}|-|{int(p == '.')}|" for p, s in zip(*PAIRS[0], strict=True))
    assert read(f'<opensudoku version="2"><game data="version: 1&#10;{saved}"/></opensudoku>') == PUZZLES[:1]
    for bad, cause in [
        (content[:-8], "not valid XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "never expanded"),
        ("<a>" * 100 + "</a>" * 100, "nested more than 64"),
    ]:
        with pytest.raises(MalformedPuzzleError, match=cause):
            read(bad)


def test_documents_past_the_limit_are_refused(monkeypatch):
    monkeypatch.setattr(streams, "MAX_DOCUMENT", 1000)
    with pytest.raises(MalformedPuzzleError, match="over the limit"):
        read(gzip.compress(json.dumps(MANY).encode()))


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def test_npy():
    grids = np.array(NESTED)
    for array in (
        grids,
        grids.reshape(4, 81).astype(">i2"),
        np.asfortranarray(grids),
        grids.astype(float),
        np.array(PUZZLES),
    ):
        assert read(saved(array)) == PUZZLES
    assert read(saved(grids[0])) == read(saved(grids[0].ravel())) == PUZZLES[:1]
    for value in (10, -2, 256, 1.5, np.nan):
        wrong = grids.astype(type(value))
        wrong[1, 2, 3] = value
        assert problems(saved(wrong)) == [f"<stream>:2: r3c4: {value} is not a digit 1-9 or 0"]
    for content, cause in [
        (saved(np.array([print], object)), "never loaded"),
        (saved(grids)[:-1], "truncated"),
        (saved(grids)[:20], "header is damaged"),
        (saved(np.zeros((3, 80))), r"shape \(3, 80\)"),
        (pickle.dumps(grids), "pickle"),
    ]:
        with pytest.raises(MalformedPuzzleError, match=cause):
            read(content)


def test_parquet():
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

    def written(**columns):
        file = io.BytesIO()
        pq.write_table(pa.table(columns), file, row_group_size=3)
        return file.getvalue()

    strings = pa.array(PUZZLES)
    for column in (
        strings,
        strings.cast(pa.large_string()),
        strings.cast(pa.binary()),
        strings.dictionary_encode(),
        NESTED,
    ):
        assert read(written(answer=SOLVED, cells=column)) == PUZZLES
    content = written(puzzle=[PUZZLES[0], None, PUZZLES[2], "123"])
    assert read(gzip.compress(content)) == [PUZZLES[0], None, PUZZLES[2], None]
    assert problems(content) == ["<stream>:2: the puzzle is missing", "<stream>:4: 3 cells, expected 81"]
    for bad, cause in [
        (content[:-9], "truncated"),
        (written(puzzle=[4.3e78]), "numbers"),
        (written(a=[1]), "no column"),
    ]:
        with pytest.raises(MalformedPuzzleError, match=cause):
            read(bad)


def zipped(data, *names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names or ("folder/puzzles", "__MACOSX/._puzzles"):
            archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zipped])
def test_archives(pack):
    for content in (text_of(MANY).encode("utf-16"), saved(np.array([digits(p) for p in MANY], np.uint8))):
        packed = pack(content)
        assert read(packed) == read(gzip.compress(packed)) == MANY
        for damaged in (packed[:-5], packed[: len(packed) // 2], packed[:200] + b"\0\0\0" + packed[203:]):
            with pytest.raises(MalformedPuzzleError):
                read(damaged)


def test_archives_that_are_refused():
    with pytest.raises(MalformedPuzzleError, match="holds 2 files"):
        read(zipped(PUZZLES[0], "a.txt", "b.txt"))
    with pytest.raises(MalformedPuzzleError, match="more than 3 times"):
        read(gzip.compress(gzip.compress(gzip.compress(gzip.compress(PUZZLES[0].encode())))))


def test_load(tmp_path):
    path = tmp_path / "puzzles.txt"
    path.write_text(text_of([PUZZLES[0], "unsolvable", PUZZLES[1][:80], PUZZLES[2]]))
    with pytest.raises(MalformedPuzzleError, match=r"puzzles\.txt:2: "):
        fastsudoku.load(path)
    array = fastsudoku.load(path, strict=False)
    assert array.dtype == np.uint8
    assert array.tolist() == [digits(PUZZLES[0]), [255] * 81, [255] * 81, digits(PUZZLES[2])]
    assert fastsudoku.load(io.StringIO(PUZZLES[0])).tolist() == [digits(PUZZLES[0])]
    assert fastsudoku.load(as_source(table(["p", "s"], PAIRS)), column="s").tolist() == list(
        map(digits, SOLVED)
    )
    with pytest.raises(FileNotFoundError):
        fastsudoku.load(tmp_path / "absent")
