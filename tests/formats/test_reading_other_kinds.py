"""Text that holds more than classic grids is read with its rules, or is reported as what it is."""

import json
import random

import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError
from fastsudoku.formats.dialect import ReadOptions
from fastsudoku.formats.reader import open_reader
from tests.formats.test_reading_text import GRIDS
from tests.support import ROOT
from tests.support.files import MANY, PUZZLES, SOLVED, as_source, bare, problems, read, solved, text_of

FAULTS = ROOT / "tests" / "data" / "faults"
BLOCKS = {kind: (FAULTS / f"{kind}-two-blocks.txt").read_text() for kind in ("jigsaw", "killer")}
ANSWERS = {
    "jigsaw": "768512493392654178471389652126793584853421769945867321634278915589136247217945836",
    "killer": "594837621178462359632159478981723546325641987746985132413276895867594213259318764",
}
SUMS = ["10", "0", "35", "7", "12", "5", "22", "9", "14"]
ROWS = bare(PUZZLES[0], between=" ")


def answers(content, **options):
    return solved(content, to="line", **options)[0].split()


@pytest.mark.parametrize("kind", BLOCKS)
def test_two_blocks_are_read_as_text_and_in_a_field(kind):
    text, answer = BLOCKS[kind], ANSWERS[kind]
    for several in text * 2, f"Puzzle 1\n{text}\n# next\nPuzzle 2\n{text}", text.replace(" ", ",") * 2:
        assert answers(several, from_format=kind) == [answer] * 2
    document = {"count": 2, "data": {key: {"problem": text, "info": ""} for key in "ab"}}
    for table in json.dumps(document), text_of(["id,puzzle", *[f'1,"{text}"'] * 2]):
        assert answers(table, from_format=kind) == [answer] * 2


@pytest.mark.parametrize("kind", BLOCKS)
def test_two_blocks_without_the_option_are_refused_by_its_name(kind):
    with pytest.raises(MalformedPuzzleError, match="--from jigsaw or --from killer"):
        read(BLOCKS[kind])
    with pytest.raises(MalformedPuzzleError, match="--from jigsaw or --from killer"):
        fastsudoku.solve("9 9\n" + BLOCKS[kind].removeprefix("9 9\n"))


@pytest.mark.parametrize("kind", BLOCKS)
def test_a_lost_row_spoils_only_its_own_two_blocks(kind):
    lines = BLOCKS[kind].splitlines()
    text = text_of([*lines, "", *lines[:3], *lines[4:], "", *lines])
    assert answers(text, from_format=kind) == [ANSWERS[kind], "malformed", ANSWERS[kind]]
    with open_reader(as_source(text), ReadOptions(from_format=kind)) as reader:
        places = [batch.place(k) for batch in reader.batches(50) for k in range(batch.count)]
    assert places == ["<stream>:1", "<stream>:21", "<stream>:40"]


@pytest.mark.parametrize(
    ("start", "reason"), [("- 13 -", "r1c1: its cage has no total"), ("6 13 4", "has one already")]
)
def test_each_cage_has_one_total(start, reason):
    assert reason in str(
        problems(BLOCKS["killer"].replace("6 13 -", start), from_format="killer", to="jsonl")
    )


@pytest.mark.parametrize(
    "lines",
    [
        [" ".join(SUMS), *ROWS],
        [*ROWS, "", " ".join(SUMS)],
        ["10    35    12", *ROWS],
        ["10,,35,,12,,,,", *GRIDS["sheet"](PUZZLES[0])],
        [f"{total} | {row}" for total, row in zip(SUMS, ROWS, strict=True)],
        [f"| {row} | {total}" for total, row in zip(SUMS, ROWS, strict=True)],
        ["9 9", *[" ".join(SUMS)] * 4, *["- - - - - - - - -"] * 9],
    ],
)
def test_clues_around_a_grid_are_no_decoration(lines):
    for content in text_of(lines), json.dumps([{"problem": text_of(lines)}]):
        assert set(read(content)) == {None}
        assert "clues stand outside" in str(problems(content))


def test_a_named_line_of_clues_is_no_title():
    assert read(text_of(["Sandwich columns: " + " ".join(SUMS), *ROWS])) == [None]


def test_clues_are_found_among_grids_that_are_read_in_bulk():
    lines = [line for k, p in enumerate(MANY[:40]) for line in ("", *[" ".join(SUMS)] * (k == 20), *bare(p))]
    assert read(text_of(lines)) == [*MANY[:19], None, None, *MANY[21:40]]


@pytest.mark.parametrize("labels", ["123456789", "987654321", "012345678", "ABCDEFGHI"])
def test_labels_of_rows_and_columns_are_decoration(labels):
    lines = ["    1 2 3 4 5 6 7 8 9", *(f"{label} | {row}" for label, row in zip(labels, ROWS, strict=True))]
    assert read(text_of(lines)) == PUZZLES[:1]


@pytest.mark.parametrize("hole", [" ", "."])
def test_a_samurai_is_refused_as_what_it_is(hole):
    rng = random.Random(1)
    rows = [
        " ".join(
            hole if any(9 <= a < 12 and not 6 <= b < 15 for a, b in ((r, c), (c, r))) else rng.choice("..357")
            for c in range(21)
        )
        for r in range(21)
    ]
    titles = ["Top left", "Top right", "Centre", "Bottom left", "Bottom right"]
    for lines in rows, [line for title in titles for line in (title, *ROWS)]:
        with pytest.raises(MalformedPuzzleError, match="samurai"):
            read(text_of(lines))


def test_a_full_lettered_grid_among_classic_ones_is_read():
    letters = "ABCDEFGHIJKLMNOP"
    rows = [(letters * 2)[(4 * r + r // 4) % 16 :][:16] for r in range(16)]
    assert read(text_of([*ROWS, "", *rows, "", *ROWS])) == [PUZZLES[0], "".join(rows), PUZZLES[0]]


def test_a_header_may_give_the_count_and_the_size():
    assert [line[:9] for line in answers((FAULTS / "count-and-size-header.txt").read_text())] == [
        "379862541",
        "521846379",
    ]


def test_the_dash_of_a_yaml_list_is_no_blank():
    assert answers((FAULTS / "yaml-list-rows.yaml").read_text()) == [
        "576389142381524796429671385894267513253418679167935824912753468745896231638142957"
    ]


def test_a_second_puzzle_on_one_line_is_reported():
    found = answers((FAULTS / "two-on-a-line.txt").read_text())
    assert [line[:9] for line in found] == ["675291348", "malformed", "254169873"]
    for labels in SOLVED, MANY[4:8]:
        assert read(text_of(map(" ".join, zip(PUZZLES, labels, strict=True)))) == PUZZLES


def test_a_jigsaw_with_lettered_givens_keeps_its_regions():
    (answer,) = answers((FAULTS / "jigsaw-in-letters.txt").read_text())
    assert answer.startswith("DNMJOPKBCGLFEHIAAKPGDHCFIBENMJLO") and answer.endswith("NHIKEALGOMPBFCDJ")


def test_the_last_grid_of_a_sheet_borrows_no_row_from_the_spacing():
    lines = [line for puzzle in PUZZLES for line in (*GRIDS["sheet"](puzzle), *["," * 8] * 2)]
    del lines[-3]
    assert read(text_of(lines)) == [*PUZZLES[:3], None]
