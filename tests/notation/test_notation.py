"""Sizes, notations and pencilmarks, in one string and in files."""

import math

import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError, NoSolutionError, format_grid, solve
from fastsudoku.geometry import SIDES, geometry_for
from fastsudoku.notation import read_text
from tests.support import DATA, EASY, EASY_SOLVED, is_solution, needs_data
from tests.support.files import PUZZLES, SOLVED, problems, read, run, solved, text_of

HEX, ONE_TO_G = "0123456789ABCDEF", "123456789ABCDEFG"


def pattern(side, box=None):
    """A full grid, and the puzzle that lacks its diagonal."""
    height, width = geometry_for(side, box).box
    full = [(width * (r % height) + r // height + c) % side + 1 for r in range(side) for c in range(side)]
    return [0 if cell % (side + 1) == 0 else digit for cell, digit in enumerate(full)], full


def spelt(cells, symbols=None, blank=".", between=""):
    return between.join(
        (symbols[digit - 1] if symbols else str(digit)) if digit else blank for digit in cells
    )


NOTATIONS = [
    *((side, "123456789ABCDEFGHIJKLMNOP"[:side], ".", "") for side in SIDES),
    (16, ONE_TO_G, "0", ""),
    (16, HEX, "*", ""),
    (16, HEX.lower(), ".", ""),
    (16, "ABCDEFGHIJKLMNOP", ".", ""),
    (25, "ABCDEFGHIJKLMNOPQRSTUVWXY", "-", ""),
    (12, None, "0", ","),
    (16, None, ".", " "),
    (25, [f"{digit:02}" for digit in range(1, 26)], "00", " "),
]


@pytest.mark.parametrize(("side", "symbols", "blank", "between"), NOTATIONS)
def test_the_answer_comes_back_in_the_notation_that_went_in(side, symbols, blank, between):
    puzzle, full = pattern(side)
    line, answer = spelt(puzzle, symbols, blank, between), spelt(full, symbols, blank, between)
    assert solve(line) == answer
    assert solved(text_of([line, line]))[0] == text_of([answer, answer])
    assert solved(f'id,puzzle\n1,"{line}"\n', to="line")[0] == answer + "\n"
    for style in ("line", "grid", "pretty"):
        drawn = format_grid(line, style)
        assert read_text(drawn).cells == bytes(puzzle)
        output = solved(f"{drawn}\n\n{drawn}\n")[0]
        assert output.split("\n\n" if style != "line" else "\n")[0] == format_grid(answer, style)
        assert [read_text(grid).cells for grid in read(output)] == [bytes(full)] * 2
    for to in ("csv", "jsonl"):
        assert read(solved(line, to=to)[0], column="solution") == [answer]


@pytest.mark.parametrize("between", ",;\t")
@pytest.mark.parametrize("side", [4, 10, 12])
def test_sheets_of_other_sizes(side, between):
    puzzle, full = pattern(side)
    puzzle[side - 1 :: 2 * side] = [0] * (side // 2)  # these rows end in a delimiter
    for form in ("{}", "{}.0", "{:.1e}"):
        cells = [form.format(digit) if digit else "" for digit in puzzle]
        sheet = text_of(between.join(cells[top : top + side]) for top in range(0, side * side, side))
        assert [read_text(grid).cells for grid in read(sheet)] == [bytes(puzzle)]
    assert solved(sheet)[0].count(between) == len(full) - side


def test_a_doubt_between_hex_and_1_to_g_names_symbols():
    puzzle = [digit % 16 for digit in pattern(16)[1]]
    line = spelt(puzzle, ONE_TO_G)
    with pytest.raises(MalformedPuzzleError, match="--symbols"):
        solve(line)
    assert "--symbols" in problems(line)[0]
    assert solve(line, symbols=ONE_TO_G) == spelt(pattern(16)[1], ONE_TO_G)
    assert solved(line, symbols=HEX)[0] == line.replace(".", "0") + "\n"
    assert read(text_of([spelt(pattern(16)[0], ONE_TO_G), line]))[1] == line


def test_givens_that_clash_under_the_default_box_name_box():
    puzzle, full = (spelt(cells, between=" ") for cells in pattern(12, (2, 6)))
    assert solved(puzzle)[1].problems[0].count("--box 2x6") == 1
    assert solved(puzzle, box=(2, 6))[0] == full + "\n"


def test_solve_names_box_too():
    with pytest.raises(NoSolutionError, match="--box 2x6"):
        solve(spelt(pattern(12, (2, 6))[0], between=" "))


def test_count_and_shuffle_name_box_too():
    cells = pattern(12, (2, 6))[0]
    puzzle = spelt(cells, between=" ")
    for command, status in ("count", 1), ("shuffle", 2):
        done = run(command, stdin=puzzle)
        assert done.returncode == status
        assert "--box 2x6" in done.stderr
    with pytest.raises(MalformedPuzzleError, match="--box 2x6"):
        fastsudoku.shuffle(puzzle)
    with pytest.raises(MalformedPuzzleError, match="--box 2x6"):
        fastsudoku.shuffle_many([puzzle, puzzle])
    assert fastsudoku.is_unique(fastsudoku.shuffle(puzzle, box=(2, 6)), box=(2, 6))
    with pytest.raises(MalformedPuzzleError, match="--box 2x6"):
        fastsudoku.shuffle_many([cells, pattern(12)[0], pattern(12)[0]])


def test_a_line_of_a_hundred_with_no_tenth_digit_names_box():
    with pytest.raises(MalformedPuzzleError, match="--box 2x5"):
        read("".join(str(digit % 10) for digit in pattern(10)[1]))


def test_ten_rows_of_ten_with_no_tenth_digit_name_box():
    cells = [digit % 10 for digit in pattern(10)[1]]
    grid = text_of(spelt(cells[top : top + 10], between=" ") for top in range(0, 100, 10))
    assert "--box 2x5" in problems(grid)[0]
    assert problems(grid, box=(2, 5)) == []


def test_sixteen_lines_of_sixteen_are_a_doubt():
    line = spelt(pattern(4)[0])
    with pytest.raises(MalformedPuzzleError, match="--box 4x4 or --box 2x2"):
        read(text_of([line] * 16))
    assert read(text_of([line] * 16), box=(2, 2)) == [line] * 16
    assert read(text_of([line] * 16), box=(4, 4)) == [line * 16]
    assert read(text_of([line] * 17)) == [line] * 17


@pytest.mark.parametrize("length", [16, 36, 64, 80, 82, 100, 144, 162, 324])
def test_a_damaged_classic_is_not_another_size(length):
    damaged = (EASY * 4)[:length]
    if length < 324:
        with pytest.raises(MalformedPuzzleError, match=f"^{length} cells, expected 81"):
            solve(damaged)
    assert problems(text_of([damaged, EASY])) == [f"<stream>:1: {length} cells, expected 81"]
    assert read(text_of([EASY, "1" + "." * (length - 1)]))[1:] == [None]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EASY[:21] + "a" + EASY[22:], "r3c4: 'a' is not a digit 1-9 or a blank"),
        (" ".join(["10", *EASY[1:]]), "r1c1: '10' is not a digit 1-9 or a blank"),
        (text_of([EASY[:8], EASY[8:18], *[EASY[:9]] * 7]), "row 1 has 8 cells, expected 9"),
        (text_of([EASY[:9]] * 8), "8 rows, expected 9"),
        ("", "0 cells, expected 81"),
        ("1" * 100_000, "100,000 characters are too many for one puzzle"),
    ],
    ids=range(6),
)
def test_errors_name_the_place_and_the_cause(text, message):
    with pytest.raises(MalformedPuzzleError) as error:
        read_text(text)
    assert str(error.value) == message


def test_symbols():
    letters = str.maketrans("0123456789", ".WORDxKUßZ")
    puzzle, answer = EASY.translate(letters), EASY_SOLVED.translate(letters)
    assert solve(puzzle, symbols="WORDxKUßZ") == answer
    assert (
        solved(format_grid(puzzle, symbols="WORDxKUßZ"), symbols="WORDxKUßZ", to="line")[0] == answer + "\n"
    )
    for bad in ("12345", "112345678", "1234 6789"):
        with pytest.raises(ValueError, match="symbols"):
            solve(EASY, symbols=bad)


def test_pencilmarks():
    cells = [sorted({s} if p != "." else {s, "1"}) for p, s in zip(PUZZLES[0], SOLVED[0], strict=True)]
    line = "".join(digit if digit in cell else "." for cell in cells for digit in "123456789")
    for style in ("line", "grid", "pretty"):
        text = format_grid(line, style)
        assert solve(text) == SOLVED[0]
        assert read(f"{text}\n\n{text}\n{PUZZLES[1]}\n") == [line, line, PUZZLES[1]]
        assert solved(text, to="line")[0] == SOLVED[0] + "\n"
    assert problems(text_of([line[1:], line])) == ["<stream>:1: 728 cells, expected 729"]
    assert read(format_grid(line).replace("|\n", "0 |\n", 1) + "\n\n" + format_grid(line)) == [None, line]


def test_sizes_mix_in_a_file():
    large = spelt(pattern(16)[0], ONE_TO_G)
    assert read(text_of([*PUZZLES, large])) == [*PUZZLES, large]
    assert read(text_of([large, large, PUZZLES[0], large[:255]])) == [large, large, PUZZLES[0], None]
    small = format_grid(spelt(pattern(6)[0]), "grid")
    assert read(f"{format_grid(EASY, 'grid')}\n\n{small}\n") == [
        EASY.replace("0", "."),
        "".join(small.split()),
    ]


def test_format_grid():
    rows = [[int(cell) for cell in EASY[top : top + 9]] for top in range(0, 81, 9)]
    assert format_grid(rows).splitlines()[:2] == ["+-------+-------+-------+", "| . 4 7 | 8 5 . | . . . |"]
    assert format_grid(rows, "grid").splitlines()[0] == ".4785...."
    assert format_grid(EASY.encode(), "line") == EASY.replace("0", ".")
    with pytest.raises(ValueError, match="style"):
        format_grid(EASY, "round")


@needs_data
def test_the_public_sizes():
    for path in sorted((DATA / "sizes").iterdir()):
        box = (2, 6) if path.name == "12x12_numbers.txt" else None
        puzzles = read(path.read_bytes(), box=box)
        assert None not in puzzles, path.name
        grid = read_text(puzzles[0], box)
        if path.name[0].isdigit():
            assert grid.geometry.side == int(path.name.partition("x")[0])
        if math.isqrt(len(grid.cells)) < 25:
            answer = read_text(fastsudoku.solve(puzzles[0], box=box), box)
            assert is_solution(grid.cells, answer.cells, grid.geometry.box), path.name
