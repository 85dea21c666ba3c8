"""Whatever the layout and the damage, each record is its own grid or is reported, in its own place."""

import random

import pytest

from fastsudoku.formats.readers import open_reader
from fastsudoku.notation.grammar import parser
from tests.file_support import MANY, as_source, bare, problems, read, solved, text_of
from tests.test_reading_text import BETWEEN, GRIDS, LINES

SEPARATORS = {name: between for name, between in BETWEEN.items() if name != "nothing"}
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


@pytest.mark.parametrize("spacing", range(3))
@pytest.mark.parametrize("style", SHEETS)
def test_empty_rows_move_nothing_in_a_sheet(style, spacing, rounds=4):
    rng = random.Random(f"{style}{spacing}")
    for _ in range(rounds):
        puzzles = [MANY[0], *with_empty_rows(rng, rng.randrange(3, 11))]
        grids = [GRIDS[style](puzzle) for puzzle in puzzles]
        gap = [SHEETS[style]] * spacing
        check(text_of(line for grid in grids for line in (*grid, *gap)), puzzles, rng)
        damaged = rng.randrange(len(grids) - 1)
        del grids[damaged][rng.randrange(9)]
        if spacing == 0 and puzzles[-1].endswith("." * 9):
            continue  # the sheet would fit if it were one row longer, so it cannot be told from a padded one
        text = text_of(line for grid in grids for line in (*grid, *gap))
        found = read(text)
        assert len(found) == len(puzzles), text
        assert found[damaged] is None, text
        assert all(got in (None, puzzle) for got, puzzle in zip(found, puzzles, strict=True)), text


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
