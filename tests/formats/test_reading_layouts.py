"""Whatever the layout and the damage, each record is its own grid or is reported, in its own place."""

import random
import re
from itertools import groupby, product

import pytest

from fastsudoku import MalformedPuzzleError
from fastsudoku.formats.reader import open_reader
from fastsudoku.geometry import CLASSIC
from fastsudoku.notation import read_text
from fastsudoku.notation.grammar import parser
from tests.formats.test_reading_text import BETWEEN, GRIDS, LINES
from tests.support.files import MANY, as_source, bare, problems, read, solved, text_of

SEPARATORS = {name: between for name, between in BETWEEN.items() if name != "nothing"}
SEVENTEEN = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
SHEETS = {"sheet": "," * 8, "tabs": "\t" * 8, "dashes": "-" * 9}  # and an empty row of each


def with_empty_rows(rng, count, rows=range(9)):
    """Puzzles of which every other one has a row with no givens."""
    puzzles = rng.sample(MANY, count)
    tops = [9 * rng.choice(rows) for _ in puzzles]
    return [
        p[:top] + "." * 9 + p[top + 9 :] if rng.random() < 0.5 else p
        for p, top in zip(puzzles, tops, strict=True)
    ]


def damage(rng, lines):
    """Each way leaves at least one row, and none leaves a grid."""
    rows = [index for index, line in enumerate(lines) if any(map(str.isdigit, line))]
    row = rng.choice(rows[1:])
    digit = max(index for index, cell in enumerate(lines[row]) if cell.isdigit())
    replaced = rng.choice(
        [[], [lines[row]] * 2, ["unreadable"], [f"{lines[row][:digit]}k{lines[row][digit + 1 :]}"], None]
    )
    return lines[:row] if replaced is None else [*lines[:row], *replaced, *lines[row + 1 :]]


def in_blocks(text, size):
    """Each record's place, and its puzzle or None."""
    with open_reader(as_source(text)) as reader:
        records = [
            (batch.place(k), batch.puzzle(k)) for batch in reader.batches(size) for k in range(batch.count)
        ]
    return [(place, puzzle and puzzle.write_line()) for place, puzzle in records]


def check(text, expected, rng):
    whole = in_blocks(text, 1 << 20)
    assert [puzzle for _, puzzle in whole] == expected, text
    assert in_blocks(text, rng.randrange(1, 500)) == whole, text


@pytest.mark.parametrize("style", [style for style in GRIDS if style != "remarks"])
def test_damage_spoils_only_its_own_grid(style, rounds=3):
    rng = random.Random(style)
    for _ in range(rounds):
        puzzles = with_empty_rows(rng, 6)
        name = rng.choice([name for name in SEPARATORS if (style, name) != ("bands", "blank")])
        damaged = rng.sample(range(6), 2)
        grids = [
            damage(rng, GRIDS[style](p)) if k in damaged else GRIDS[style](p) for k, p in enumerate(puzzles)
        ]
        text = text_of(line for k, grid in enumerate(grids) for line in (*SEPARATORS[name](k), *grid))
        check(text, [None if k in damaged else puzzle for k, puzzle in enumerate(puzzles)], rng)


def sparse(rng, count):
    """17 givens and mostly an empty first row. They are so alike that rows which moved seldom clash."""
    puzzles = []
    for _ in range(count):
        order = [3 * band + k for band in range(3) for k in rng.sample(range(3), 3)]
        if rng.random() < 0.7:
            order.sort(key=bool)
        rows = bare(SEVENTEEN)
        puzzles.append("".join(rows[k] for k in order[:: -1 if rng.random() < 0.2 else 1]))
    return puzzles


def could_be_undamaged(lines, empty):
    """Whether these are evenly spaced grids with no clash, after all."""
    filled = [k for k, line in enumerate(lines) if line != empty]
    rows = [read_row(line) for line in lines]
    for period, top in product(range(9, 14), range(max(filled[0] - 8, 0), filled[0] + 1)):
        grids = ["".join(rows[k : k + 9]) for k in range(top, filled[-1] + 1, period)]
        if all((k - top) % period < 9 for k in filled) and all(map(has_no_clash, grids)):
            return True
    return False


def read_row(line):
    cells = line.replace("\t", ",").split(",") if len(line.strip("-123456789")) else line.replace("-", ".")
    return "".join(cell or "." for cell in cells)


def has_no_clash(grid):
    return re.fullmatch("[.1-9]{81}", grid) and not CLASSIC.find_clash(read_text(grid).cells)


def check_damaged(text, expected):
    try:
        found = read(text)
    except MalformedPuzzleError as error:
        assert re.match(r"<stream>:\d+: the rows from here on do not divide into grids", str(error)), text
    else:
        assert len(found) == len(expected), text
        assert all(got in (None, puzzle) for got, puzzle in zip(found, expected, strict=True)), text


@pytest.mark.parametrize("spacing", range(3))
@pytest.mark.parametrize("style", SHEETS)
def test_empty_rows_move_nothing_in_a_sheet(style, spacing, rounds=3):
    rng = random.Random(f"{style}{spacing}")
    for _ in range(rounds):
        puzzles = [MANY[0], *with_empty_rows(rng, rng.randrange(3, 11))]
        gap = [SHEETS[style]] * spacing
        check(text_of(line for puzzle in puzzles for line in (*GRIDS[style](puzzle), *gap)), puzzles, rng)


@pytest.mark.parametrize("spacing", range(3))
@pytest.mark.parametrize("style", SHEETS)
def test_a_damaged_sheet_of_sparse_puzzles_moves_no_row(style, spacing, rounds=20):
    rng, empty = random.Random(f"{style}{spacing}"), SHEETS[style]
    for _ in range(rounds):
        puzzles = sparse(rng, rng.randrange(3, 8))
        grids = [GRIDS[style](puzzle) for puzzle in puzzles]
        damaged = rng.randrange(len(grids))
        grids[damaged], puzzles[damaged] = damage(rng, grids[damaged]), None
        lines = [line for grid in grids for line in (*grid, *[empty] * spacing)]
        parts = [list(part) for is_text, part in groupby(lines, "unreadable".__eq__) if not is_text]
        if not all(could_be_undamaged(part, empty) for part in parts if set(part) != {empty}):
            check_damaged(text_of(lines), puzzles)


@pytest.mark.parametrize("spacing", range(3))
@pytest.mark.parametrize("style", ["sheet", "dashes and rules"])
def test_sparse_grids_under_titles_borrow_no_empty_row(style, spacing, rounds=15):
    rng = random.Random(f"{style}{spacing}")
    for _ in range(rounds):
        puzzles = sparse(rng, 5)
        grids = [GRIDS[style](puzzle) for puzzle in puzzles]
        damaged = rng.randrange(4)  # the last grid need have no empty row below it
        grids[damaged], puzzles[damaged] = damage(rng, grids[damaged]), None
        gap = [SHEETS.get(style, "")] * spacing
        check_damaged(text_of(line for k, g in enumerate(grids) for line in (f"Grid {k}", *g, *gap)), puzzles)


def sheet_of(puzzles, spacings):
    pairs = zip(puzzles, spacings, strict=True)
    return [line for puzzle, spacing in pairs for line in (*GRIDS["sheet"](puzzle), *["," * 8] * spacing)]


@pytest.mark.parametrize("spacings", [(1, 2, 1, 1), (2, 1, 1, 0), (1, 3, 1, 5), (6, 6, 6, 0)])
def test_a_sheet_may_be_unevenly_spaced(spacings):
    puzzles = [MANY[0], MANY[2], "." * 9 + MANY[3][9:], MANY[4]]
    assert read(text_of(sheet_of(puzzles, spacings))) == puzzles


def test_a_lost_row_in_a_sheet_spoils_only_its_grid():
    lines = sheet_of(MANY[2:7], [2] * 5)
    assert read(text_of(lines[:25] + lines[26:])) == [*MANY[2:4], None, *MANY[5:7]]


def test_rows_that_cannot_be_counted_into_grids_end_the_file():
    lines = [line for puzzle in MANY[:4] for line in bare(puzzle)]
    with pytest.raises(MalformedPuzzleError, match="<stream>:3: the rows from here on do not divide"):
        read(text_of([MANY[5], "", *lines[:-4], "", MANY[6]]))


def test_a_sheet_with_titles_shows_where_its_empty_rows_belong():
    puzzles = [MANY[0], "." * 9 + MANY[1][9:], MANY[2][:72] + "." * 9, MANY[3], MANY[4]]
    grids = [[f"Puzzle {k},,,,,,,,", *GRIDS["sheet"](puzzle), "," * 8] for k, puzzle in enumerate(puzzles)]
    del grids[3][5]
    assert read(text_of(line for grid in grids for line in grid)) == [*puzzles[:3], None, puzzles[4]]


def test_an_empty_row_that_fits_on_either_side_is_reported():
    rows = ["," * 8, *(f"{digit},,,,,,,," for digit in range(1, 9)), "," * 8]
    assert "write 0 for its blanks" in problems(text_of(rows))[0]
    assert read(text_of([",".join("0" * 9), *rows[1:]])) == [
        "." * 9 + "".join(f"{k}........" for k in range(1, 9))
    ]


@pytest.mark.parametrize("layout", ["blank .", "hash and rating", "label", "spaces", "commas"])
def test_missing_values_keep_their_places_among_lines(layout):
    rng = random.Random(layout)
    lines = [LINES[layout](puzzle, k % 10) for k, puzzle in enumerate(MANY[:60])]
    missing = rng.sample(range(60), 12)
    for k in missing:
        lines[k] = rng.choice(["nan", "NaN", "None", '""', "null", "NA", "#N/A", MANY[k][:40]])
    check(text_of(lines), [None if k in missing else puzzle for k, puzzle in enumerate(MANY[:60])], rng)


def test_a_label_that_lost_its_puzzle_keeps_its_place():
    lines = [f"a0{k}f {puzzle} 3.{k}" for k, puzzle in enumerate(MANY[:4])]
    lines[1:3] = "a01f  3.1", "a02f nan 3.2"
    assert read(text_of(lines)) == [MANY[0], None, None, MANY[3]]


@pytest.mark.parametrize("style", ["bare", "framed", "unicode", "commas"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_grids_read_in_bulk_are_those_that_the_parser_reads(style, ending):
    rng = random.Random(style)
    grids = [
        damage(rng, GRIDS[style](p)) if k % 23 == 11 else GRIDS[style](p) for k, p in enumerate(MANY[:70])
    ]
    text = text_of(
        line for k, grid in enumerate(grids) for line in (*BETWEEN["title" if k < 40 else "blank"](k), *grid)
    )

    def records(**facts):
        with open_reader(as_source(text.replace("\n", ending))) as reader:
            assert reader.dialect.drawing
            reader.dialect = reader.dialect.replace(**facts)
            return [
                (batch.place(k), batch.puzzle(k), batch.verbatim.string(k))
                for batch in reader.batches(4000)
                for k in range(batch.count)
            ]

    assert records() == records(drawing=None)


def test_threads_change_nothing():
    rng = random.Random(0)
    grids = [
        damage(rng, bare(p)) if k % 97 == 5 else [p] if k % 500 > 250 else bare(p)
        for k, p in enumerate(MANY * 12)
    ]
    text = text_of(line for k, grid in enumerate(grids) for line in (f"Grid {k}", *grid))
    (one, summary), (four, other) = (solved(text, to="line", threads=threads) for threads in (1, 4))
    assert (one, summary.problems) == (four, other.problems)
    assert [line == "malformed" for line in one.split()] == [k % 97 == 5 for k in range(len(grids))]


@pytest.mark.parametrize("style", ["bare", "bands", "sheet"])
def test_a_long_run_with_no_separator_is_not_held_whole(style, monkeypatch):
    monkeypatch.setattr(parser, "_CHECK_EVERY", 128)
    monkeypatch.setattr(parser, "_MAX_HELD", 512)
    gap = {"bare": [], "bands": [""], "sheet": ["," * 8]}[style]
    lines = [line for puzzle in MANY[:100] for line in (*GRIDS[style](puzzle), *gap)]
    assert read(text_of(lines)) == MANY[:100]
    if style == "bare":
        with pytest.raises(ValueError, match="put an empty line between the grids"):
            read(text_of(lines[:200] + lines[201:]))


def test_a_long_sheet_is_not_cut_below_an_empty_first_row(monkeypatch):
    monkeypatch.setattr(parser, "_CHECK_EVERY", 122)
    puzzles = ["." * 9 + puzzle[9:] for puzzle in MANY[2:42]]
    assert read(text_of(sheet_of(puzzles, [1] * 40))) == puzzles


def test_titled_grids_that_are_all_in_doubt_still_show_a_lost_row():
    rows = ["," * 8, *(f"{digit},,,,,,,," for digit in range(1, 9)), "," * 8]
    assert read(text_of(["Grid 1", *rows, "Grid 2", *rows[1:], "Grid 3", *rows])) == [None] * 3


def test_two_stray_lines_in_one_sheet():
    lines = sheet_of(MANY[2:6], [1] * 4)
    lines[4], lines[34] = "smudged", "torn"
    check_damaged(text_of(lines), [None, *MANY[3:5], None])
    check_damaged(text_of(["Ann", *lines[:3], "Bob", *lines[5:7], "Cy", *lines[7:9]]), [None])


def test_the_halves_of_an_interrupted_grid_are_not_two_grids():
    puzzles = [SEVENTEEN] * 6
    lines = sheet_of(puzzles, [2] * 6)
    lines[36] = "smudged"
    check_damaged(text_of(lines), [*puzzles[:3], None, *puzzles[4:]])


def test_sheets_under_different_titles_stay_apart():
    puzzles = ["." * 9 + puzzle[9:] for puzzle in MANY[2:11]]
    sheets = [
        [name, *sheet_of(puzzles[3 * k : 3 * k + 3], [1] * 3)]
        for k, name in enumerate(["Easy", "Hard", "Evil"])
    ]
    assert read(text_of(line for sheet in sheets for line in sheet)) == puzzles
