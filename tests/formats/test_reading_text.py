"""Free text: every layout reads, and damage to one puzzle touches no other."""

import random

import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError
from tests.support import DATA, EMPTY_SOLVED, needs_data
from tests.support.files import (
    MANY,
    PUZZLES,
    SOLVED,
    bare,
    boxed,
    problems,
    read,
    rows_of,
    solved,
    text_of,
)

LINES = {
    **{f"blank {blank}": lambda p, i, blank=blank: p.replace(".", blank) for blank in ".0_*xX-"},
    "hash and rating": lambda p, i: f"00005f662e0{i} {p}  3.4",
    "sha256": lambda p, i: (
        f"{'3a7bd3e2360a3d29eea436fcfb7e44c735d117c42d1c1835420b6b9942dd4f1' + str(i)} {p}"
    ),
    "label": lambda p, i: f"Puzzle {i}: {p}",
    "number": lambda p, i: f"{i + 1}. {p}",
    "comment": lambda p, i: f"{p} # naked pair, then an X-wing",
    "close comment": lambda p, i: f"{p}#{i}",
    "rating": lambda p, i: f"{p} ED=11.9/11.9/3.4",
    "count": lambda p, i: f"{p}:1",
    "indented": lambda p, i: f" \t {p}  ",
    "quoted": lambda p, i: f'    "{p}",',
    "assignment": lambda p, i: f"grid{i} = '{p}'",
    "solution after": lambda p, i: f"{p} {SOLVED[i]}",
    "solution before": lambda p, i: f"{SOLVED[i]} {p}",
    "spaces": lambda p, i: " ".join(p),
    "spaces and label": lambda p, i: f"{i}: {' '.join(p.replace('.', '0'))} easy 3.4",
    "commas": lambda p, i: ",".join(p.replace(".", "0")),
    "commas and spaces": lambda p, i: ", ".join(p.replace(".", "0")) + ",",
    "empty cells": lambda p, i: ",".join(p).replace(".", ""),
    "commas with solution": lambda p, i: ",".join(p.replace(".", "0") + SOLVED[i]),
    "rows by spaces": lambda p, i: " ".join(bare(p)),
    "rows by slashes": lambda p, i: "/".join(bare(p, "0")),
    "rows by bars": lambda p, i: "|".join(bare(p)),
    "decimals": lambda p, i: " ".join(f"{float(cell):.18e}" for cell in p.replace(".", "0")),
    "number sign": lambda p, i: f"Puzzle #{i + 1}: {p}",
    "address": lambda p, i: f"https://example.org/play?s={p}&level=2",
    "backticks": lambda p, i: f"- `{p}`",
    "markdown": lambda p, i: f"| {i} | {p} | easy |",
}


@pytest.mark.parametrize("layout", LINES)
def test_one_line_layouts(layout):
    lines = [LINES[layout](puzzle, i) for i, puzzle in enumerate(PUZZLES)]
    assert read(text_of(lines)) == PUZZLES
    assert read(lines[0]) == PUZZLES[:1]


DAMAGE = {
    "short": lambda p: p[:80],
    "long": lambda p: p + "1",
    "letter": lambda p: p[:21] + "a" + p[22:],
    "half": lambda p: p[:40],
    "like an 8x8": lambda p: p[:64],
    "like a 6x6": lambda p: p[:36],
    "like a 10x10": lambda p: p + p[:19],
    "doubled": lambda p: p + p,
    "accent": lambda p: p[:5] + "é" + p[6:],
}


@pytest.mark.parametrize("place", [0, 3])
@pytest.mark.parametrize("layout", [name for name in LINES if name != "decimals"])
def test_a_damaged_line_spoils_only_itself(layout, place):
    for name, damage in DAMAGE.items():
        if name in ("short", "long", "half", "doubled") or "rows by" not in layout:
            if "rows by" in layout:
                line = LINES[layout](PUZZLES[place], place)
                line = {"short": line[:-1], "long": line + "1", "half": line[:44], "doubled": line + line}[
                    name
                ]
            else:
                line = LINES[layout](damage(PUZZLES[place]), place)
            lines = [line if i == place else LINES[layout](p, i) for i, p in enumerate(PUZZLES)]
            assert read(text_of(lines)) == [None if i == place else p for i, p in enumerate(PUZZLES)], name


@pytest.mark.parametrize("length", [1, 3, 8, 9, 10, 16, 19, 25])
def test_stumps_of_lines_keep_their_places(length):
    stump = PUZZLES[1].replace(".", "0")[:length]
    assert read(text_of([PUZZLES[0], stump, stump, PUZZLES[2], stump])) == [
        PUZZLES[0],
        None,
        None,
        PUZZLES[2],
        None,
    ]


def test_a_line_of_letters_as_long_as_a_puzzle_is_no_title():
    assert read(text_of([PUZZLES[0], "q" * 81, PUZZLES[1]])) == [PUZZLES[0], None, PUZZLES[1]]


def test_a_short_puzzle_does_not_take_the_number_beside_it():
    assert read(text_of([f"{PUZZLES[0]} 1", f"{PUZZLES[1][:80]} 1"])) == [PUZZLES[0], None]


def test_messages_name_the_line_and_the_cause():
    lines = [
        "# title",
        PUZZLES[0],
        "",
        PUZZLES[1][:80],
        "a" + PUZZLES[1][1:],
        "4.3E+78",
        "43" + "0" * 76 + "1",
    ]
    found = problems(text_of(lines))
    assert found[:2] == [
        "<stream>:4: 80 cells, expected 81",
        "<stream>:5: r1c1: 'a' is not a digit 1-9 or a blank",
    ]
    assert found[2].startswith("<stream>:6: a spreadsheet turned the puzzle into the number 4.3E+78")
    assert "leading zeros" in found[3]


def test_titles_counts_and_rules_are_not_puzzles():
    titles = [
        "4",
        "My puzzles, 2024",
        "2024-01-31",
        "-" * 81,
        "=" * 20,
        "9x9",
        "v1.2.3",
        "数独の問題集です。" * 9,
        "https://example.org/t/12345678901234567890",
    ]
    assert (
        read(text_of([*titles, *PUZZLES[:2], "Level 2", f"# {PUZZLES[0]}", *PUZZLES[2:], "SER = 6.8"]))
        == PUZZLES
    )
    assert read(text_of(line for i, p in enumerate(PUZZLES, 1) for line in (str(i), p, ""))) == PUZZLES


def test_several_puzzles_on_one_line_are_refused():
    with pytest.raises(MalformedPuzzleError, match="4 puzzles on one line"):
        read(" ".join(PUZZLES))


FRAME = "+-------+-------+-------+"


def fully_ruled(puzzle):
    lines = ["╔═══╤═══╤═══╦═══╤═══╤═══╦═══╤═══╤═══╗"]
    for number, row in enumerate(rows_of(puzzle, " "), 1):
        lines.append("║ " + " ║ ".join(" │ ".join(row[k : k + 3]) for k in (0, 3, 6)) + " ║")
        lines.append(
            "╟───┼───┼───╫───┼───┼───╫───┼───┼───╢" if number % 3 else "╠═══╪═══╪═══╬═══╪═══╪═══╬═══╪═══╪═══╣"
        )
    return [*lines[:-1], "╚═══╧═══╧═══╩═══╧═══╧═══╩═══╧═══╧═══╝"]


GRIDS = {
    "bare": bare,
    "zeros": lambda p: bare(p, "0"),
    "dashes": lambda p: bare(p, "-"),
    "stars": lambda p: bare(p, "*", " "),
    "spaced": lambda p: bare(p, "0", " "),
    "commas": lambda p: bare(p, "0", ","),
    "last commas": lambda p: [row + "," for row in bare(p, "0", ", ")],
    "sheet": lambda p: bare(p, "", ","),
    "tabs": lambda p: bare(p, "", "\t"),
    "quoted sheet": lambda p: ['"' + row + '"' for row in bare(p, "", '";"')],
    "decimal sheet": lambda p: [",".join(cell and cell + ".0" for cell in row) for row in rows_of(p, "")],
    "source code": lambda p: ["    [" + row + "]," for row in bare(p, "0", ", ")],
    "inner rules": boxed,
    "underscores": lambda p: boxed(p, "_"),
    "simple sudoku": lambda p: boxed(p, ".", "|", "", rule="-" * 11),
    "crosses": lambda p: boxed(p, "X", "!", "", rule="---!---!---"),
    "dashes and rules": lambda p: boxed(p, "-", "|", "", rule="---|---|---"),
    "bands": lambda p: boxed(p, "0", "  ", rule=""),
    "framed": lambda p: boxed(p, edge=("| ", " |"), rule=FRAME, ends=(FRAME, FRAME)),
    "spaces as blanks": lambda p: boxed(p, " ", edge=("| ", " |"), rule=FRAME, ends=(FRAME, FRAME)),
    "dotted frame": lambda p: boxed(
        p,
        edge=("| ", " |"),
        rule=":-------+-------+-------:",
        ends=(".-------.-------.-------.", "'-------'-------'-------'"),
    ),
    "unicode": lambda p: boxed(
        p,
        ".",
        " │ ",
        " ",
        ("│ ", " │"),
        "├───────┼───────┼───────┤",
        ("┌───────┬───────┬───────┐", "└───────┴───────┴───────┘"),
    ),
    "fully ruled": fully_ruled,
    "row labels": lambda p: [
        "    1 2 3 4 5 6 7 8 9",
        *(f"{'ABCDEFGHI'[i]} | {r}" for i, r in enumerate(bare(p, ".", " "))),
    ],
    "remarks": lambda p: [*bare(p)[:8], bare(p)[8] + " ED=2.3/1.2/1.2"],
}
BETWEEN = {
    "blank": lambda i: [""],
    "two blanks": lambda i: ["", ""],
    "title": lambda i: [f"Grid {i:02}"],
    "number": lambda i: ["", f"{i + 1}"],
    "comment": lambda i: [f"# {i}"],
    "rule": lambda i: ["========"],
    "ornament": lambda i: [f"*** {i + 1} ***"],
    "nothing": lambda i: [],
}
# Bands with no givens test the lines that may be rules or rows.
GAPPY = ["." * 9 + PUZZLES[0][9:], PUZZLES[1][:27] + "." * 9 + PUZZLES[1][36:], PUZZLES[2][:72] + "." * 9]


def laid_out(grids, between):
    return text_of(line for i, grid in enumerate(grids) for line in (*BETWEEN[between](i), *grid))


@pytest.mark.parametrize("style", GRIDS)
def test_grid_layouts(style):
    draw = GRIDS[style]
    for puzzle in (PUZZLES[0], *GAPPY, EMPTY_SOLVED):
        assert read(text_of(draw(puzzle))) == [puzzle]
    for between in BETWEEN:
        if between != "nothing" or style not in ("row labels", "dashes and rules"):
            assert read(laid_out(map(draw, PUZZLES + GAPPY), between)) == PUZZLES + GAPPY, between


@pytest.mark.parametrize("style", [style for style in GRIDS if style not in ("row labels", "remarks")])
def test_solve_reads_each_drawn_grid(style):
    assert fastsudoku.solve(text_of(GRIDS[style](PUZZLES[0]))) == SOLVED[0]


def damaged_grids(lines):
    rows = [index for index, line in enumerate(lines) if any(map(str.isdigit, line))][-9:]
    for row in (rows[0], rows[4], rows[8]):
        digit = next(index for index, cell in enumerate(lines[row]) if cell.isdigit())
        yield "missing", lines[:row] + lines[row + 1 :]
        yield "twice", lines[: row + 1] + lines[row:]
        for name, text in (("letter", "k"), ("long", "11")):
            yield name, [*lines[:row], lines[row][:digit] + text + lines[row][digit + 1 :], *lines[row + 1 :]]


@pytest.mark.parametrize("style", [style for style in GRIDS if style not in ("row labels", "remarks")])
def test_a_damaged_grid_spoils_only_itself(style):
    whole = MANY[2:5]
    grids = [GRIDS[style](puzzle) for puzzle in whole]
    rng = random.Random(style)
    for place in range(3):
        for name, damaged in rng.sample(list(damaged_grids(grids[place])), 6):
            between = rng.choice(["blank", "title", "rule"])
            found = read(laid_out([*grids[:place], damaged, *grids[place + 1 :]], between))
            assert found == [*whole[:place], None, *whole[place + 1 :]], (between, place, name, damaged)


@pytest.mark.parametrize("kept", [1, 2, 3, 6])
@pytest.mark.parametrize("style", ["bare", "inner rules", "framed"])
def test_a_grid_cut_short_borrows_nothing(style, kept):
    grids = [GRIDS[style](puzzle) for puzzle in PUZZLES]
    grids[1] = grids[1][: kept + (style == "framed") + (kept > 3 and style != "bare")]
    for between in ("blank", "title"):
        assert read(laid_out(grids, between)) == [PUZZLES[0], None, *PUZZLES[2:]]


@pytest.mark.parametrize("kept", [(8, 1), (7, 2), (8, 8), (5, 4)])
def test_two_short_grids_in_a_row_stay_two(kept):
    grids = [bare(puzzle)[:rows] for puzzle, rows in zip(PUZZLES, (9, *kept, 9), strict=True)]
    assert read(laid_out(grids, "blank")) == [PUZZLES[0], None, None, PUZZLES[3]]


def test_two_short_drawn_grids_in_a_row_stay_two():
    grids = [boxed(PUZZLES[0])[:-1], boxed(PUZZLES[1])[:-2], boxed(PUZZLES[2])]
    assert read(laid_out(grids, "blank")) == [None, None, PUZZLES[2]]


def test_a_garbled_first_cell_is_no_label_of_its_row():
    rows = bare(PUZZLES[0], "", "\t")
    assert read(text_of(["l" + rows[0].lstrip("123456789"), *rows[1:]])) == [None]
    rows = bare(PUZZLES[0], "x", " ")
    assert read(text_of([*rows[:8], "x " + rows[8]])) == [None]


def test_column_numbers_above_a_border():
    grid = boxed(
        PUZZLES[0], edge=("| ", " |"), rule="+-------+-------+-------+", ends=["+" + "-" * 23 + "+"] * 2
    )
    assert read(text_of(["  1 2 3   4 5 6   7 8 9", *grid])) == PUZZLES[:1]


def test_damaged_lines_that_could_pass_for_titles():
    spaced = [" ".join(puzzle) for puzzle in PUZZLES[:3]]
    spaced[1] = spaced[1].replace(".", "O")
    assert read(text_of(spaced)) == [PUZZLES[0], None, PUZZLES[2]]
    small = ["2...3421431.1.4.", "13.4.2313.42.4.", "..1.13...12.2431"]
    assert read(text_of(small)) == [small[0], None, small[2]]


@pytest.mark.parametrize("between", " ,")
def test_numbered_lines_of_parted_cells(between):
    puzzles = [*MANY[:2], MANY[2][1:], *MANY[3:12]]
    lines = [between.join([str(i), *puzzle.replace(".", "0")]) for i, puzzle in enumerate(puzzles)]
    assert read(text_of(lines)) == [*MANY[:2], None, *MANY[3:12]]


@pytest.mark.parametrize("stump", ["00302", "..3.2", "2 0 0 8"])
def test_a_grid_cut_within_its_first_row_keeps_its_place(stump):
    grids = [bare(PUZZLES[0]), [stump], bare(PUZZLES[1]), [stump]]
    for between in ("blank", "title", "rule"):
        assert read(laid_out(grids, between)) == [PUZZLES[0], None, PUZZLES[1], None]
    assert read(text_of(["0001", *grids[0], "", "0002", *grids[2]])) == PUZZLES[:2]


@pytest.mark.parametrize("garbage", ["abcdefghi", "12", "1.3" * 6])
def test_a_garbled_row_makes_one_bad_grid(garbage):
    grids = [bare(puzzle) for puzzle in PUZZLES]
    grids[1][4] = garbage
    for between in ("blank", "title"):
        assert read(laid_out(grids, between)) == [PUZZLES[0], None, *PUZZLES[2:]]


@pytest.mark.parametrize(("count", "place"), [(2, 0), (5, 2), (300, 0), (300, 170), (300, 299)])
def test_grids_with_no_separator_are_all_reported_if_a_row_is_missing(count, place):
    rows = [row for puzzle in MANY[:count] for row in bare(puzzle)]
    del rows[9 * place + 4]
    assert read(text_of(rows)) == [None] * count
    assert "no separator" in problems(text_of(rows))[0]


def test_a_missing_row_is_reported_at_its_grid():
    grids = [bare(PUZZLES[0]), bare(PUZZLES[1])[1:], bare(PUZZLES[2])]
    assert problems(laid_out(grids, "title")) == ["<stream>:12: 8 rows, expected 9"]


def test_sheets_with_empty_rows_and_titles():
    empty = "," * 8
    sheets = [bare(puzzle, "", ",") for puzzle in PUZZLES[:2]]
    assert (
        read(text_of(["My puzzles" + empty, empty, *sheets[0], empty, *sheets[1], empty, empty]))
        == PUZZLES[:2]
    )
    assert read(text_of(["0,1,2,3,4,5,6,7,8", *sheets[0]])) == PUZZLES[:1]
    assert read(text_of(["A,B,C,D,E,F,G,H,I", *sheets[0]])) == PUZZLES[:1]
    assert (
        read(text_of([",0,1,2,3,4,5,6,7,8", *(f"{i},{row}" for i, row in enumerate(sheets[0]))]))
        == PUZZLES[:1]
    )


@pytest.mark.parametrize(
    "draw",
    [
        lambda p: [",," + row for row in bare(p, "", ",")],
        lambda p: ["Title" + ";" * 11, *(row + ";;;" for row in bare(p, "0", ";"))],
        lambda p: boxed(p, "", ",,", ",", rule="," * 10),
    ],
    ids=["beside empty columns", "padded", "with its boxes apart"],
)
def test_a_grid_in_a_wider_sheet(draw):
    assert read(laid_out(map(draw, PUZZLES), "blank")) == PUZZLES


def test_a_wider_sheet_is_not_guessed_at_if_the_grid_fits_in_two_places():
    rows = [",," + row[:-1].rpartition(",")[0] + ",," for row in bare(PUZZLES[0], "0", ",")]
    assert read(text_of(row.replace("0", "") + "," for row in rows)) == [None]


@pytest.mark.parametrize(
    "draw",
    [
        lambda p: ["> " + line for line in boxed(p)],
        lambda p: ("[code]" + "\n".join(bare(p)) + "[/code]").split("\n"),
        lambda p: ("A = [" + ";\n".join(bare(p, "0", " ")) + "];").split("\n"),
        lambda p: boxed(p, bar=" # ", edge=("# ", " #"), rule="#" * 25),
        lambda p: boxed(p, "·", " │ ", rule="──────┼───────┼──────"),
        lambda p: boxed(p, " ", " || ", " | ", ("|| ", " ||"), rule="=" * 41),
    ],
    ids=["quoted", "tagged", "assigned", "hashes", "middle dots", "double bars"],
)
def test_pasted_grids(draw):
    assert read(laid_out(map(draw, PUZZLES), "blank")) == PUZZLES


def test_a_grid_with_an_unknown_blank_is_no_title():
    grids = [bare(puzzle, "O" if i == 1 else ".") for i, puzzle in enumerate(PUZZLES)]
    assert read(laid_out(grids, "blank")) == [PUZZLES[0], None, *PUZZLES[2:]]


def test_a_space_among_marked_blanks_is_a_lost_cell():
    assert read(text_of(GRIDS["framed"](PUZZLES[0])).replace("9", " ", 1)) == [None]


def test_grids_side_by_side_are_not_a_larger_grid():
    pairs = [zip(bare(p), bare(s), strict=True) for p, s in zip(PUZZLES, SOLVED, strict=True)]
    assert read(laid_out([map("   ".join, pair) for pair in pairs], "blank")) == [None] * 4


def test_a_stray_delimiter_does_not_make_a_table():
    assert read(text_of([f"{PUZZLES[0]} ED=1.2", f"{PUZZLES[1]} ;D=1.2"])) == PUZZLES[:2]


def test_a_stray_empty_line_is_reported_only_where_empty_lines_separate_grids():
    rows = bare(PUZZLES[0])
    assert read(text_of([*rows[:4], "", *rows[4:], "", *bare(PUZZLES[1])])) == [None, PUZZLES[1]]
    assert read(text_of([*rows[:4], "", *rows[4:], "Next", *bare(PUZZLES[1])])) == PUZZLES[:2]
    assert read(text_of([*rows[:4], "", *rows[4:]])) == PUZZLES[:1]
    assert read(text_of(line for row in rows for line in (row, ""))) == PUZZLES[:1]


def test_only_the_puzzle_section_of_an_sdk_file_counts():
    lines = ["#A author", "[Puzzle]", *bare(PUZZLES[0]), "[State]", *bare(SOLVED[0]), "[Colours]", "." * 81]
    assert read(text_of(lines)) == PUZZLES[:1]


def test_grids_and_lines_mix_anywhere_in_a_long_file():
    lines = [line for i, p in enumerate(MANY) for line in ([p] if i % 7 or i < 100 else ["", *boxed(p)])]
    assert read(text_of(lines)) == MANY
    assert solved(text_of(lines), to="line", threads=2)[1].counts == {fastsudoku.Status.UNIQUE: len(MANY)}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings_and_line_ends(encoding, ending):
    for lines in (
        MANY,
        [row for p in PUZZLES for row in (*bare(p), "")],
        ["puzzle,né", *(p + ",é" for p in MANY)],
    ):
        content = ending.join(["Grilles d’été", "", *lines, "1" * 80]).encode(encoding)
        assert problems(content) == [f"<stream>:{len(lines) + 3}: 80 cells, expected 81"]
        assert read(content)[:4] == PUZZLES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"Dear diary,\nno puzzles today.\n", "no puzzle found"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS pointer"),
        (b"<!DOCTYPE html><html></html>", "web page"),
        (bytes(range(32)) * 9, "binary"),
        (b"\x80\x04K\x01.", "pickle"),
        (b"name,age\nAda,36\n", "no puzzle found"),
        (b"5.1,3.5,1.4,0.2,setosa\n" * 60, "no puzzle found"),
        (b"2020\n1999\n" * 6, "no puzzle found: if this is a 4×4 puzzle"),
        (b"Dear diary\n" * 100_000, "in its first 2,000 lines"),
        (b"[1, 2, 3]", "no puzzle found in the JSON"),
        (b"1" * (3 << 20), "longer than the limit of 1 MiB"),
        (text_of(MANY * 4).encode() + b"1" * (3 << 20), "longer than the limit of 1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_holds_no_puzzles_is_refused_with_the_cause(content, cause):
    with pytest.raises(MalformedPuzzleError, match=cause):
        read(content)


@needs_data
def test_the_public_samples():
    for row in (DATA / "formats-expected.tsv").read_text().splitlines()[1:]:
        name, count, first, last, _ = row.split("\t")
        content = (DATA / "formats" / name).read_bytes()
        if count == "0":
            with pytest.raises(MalformedPuzzleError, match="Git LFS"):
                read(content)
        else:
            found = read(content)
            assert (len(found), found[0], found[-1], None in found) == (int(count), first, last, False), name
