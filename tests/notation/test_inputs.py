"""Every kind of puzzle that goes in, what comes back, and what is refused."""

import copy
import inspect
from pathlib import Path

import numpy as np
import pytest

import fastsudoku as fs
from fastsudoku.solving import single
from tests.support import EASY, EASY_SOLVED, digits

PUZZLE, SOLUTION = digits(EASY), digits(EASY_SOLVED)


def rows(cells):
    return [cells[start : start + 9] for start in range(0, 81, 9)]


def changed(cells, value):
    """With the value at r2c3."""
    return [*cells[:11], value, *cells[12:]]


@pytest.fixture(params=["compiled", "plain"])
def solve(request):
    return fs.solve if request.param == "compiled" else single.solve


@pytest.mark.parametrize("name", ["solve", "count_solutions", "is_unique"])
def test_compiled_functions_mirror_the_plain_ones(name):
    compiled, plain = getattr(fs, name), getattr(single, name)
    assert compiled is not plain
    assert inspect.getdoc(compiled) == inspect.getdoc(plain)
    assert list(inspect.signature(compiled).parameters) == list(inspect.signature(plain).parameters)


@pytest.mark.parametrize(
    ("puzzle", "solution"),
    [
        *((EASY.replace("0", blank), EASY_SOLVED) for blank in "0._*xX-?"),
        (EASY + "\n", EASY_SOLVED),
        ("\n".join(rows(EASY)), EASY_SOLVED),
        (fs.format_grid(EASY), EASY_SOLVED),
        (EASY.encode(), EASY_SOLVED.encode()),
        (PUZZLE, SOLUTION),
        (tuple(PUZZLE), SOLUTION),
        (rows(PUZZLE), rows(SOLUTION)),
        (rows([digit or None for digit in PUZZLE]), rows(SOLUTION)),
        (rows([digit or "" for digit in PUZZLE]), rows(SOLUTION)),
        (rows([digit or -1 for digit in PUZZLE]), rows(SOLUTION)),
        ([str(digit or -1) for digit in PUZZLE], list(EASY_SOLVED)),
        (rows([digit or "?" for digit in PUZZLE]), rows(SOLUTION)),
        (list(EASY), list(EASY_SOLVED)),
        (rows(list(EASY.replace("0", "."))), rows(list(EASY_SOLVED))),
        ([str(digit or "") for digit in PUZZLE], list(EASY_SOLVED)),
        (rows(EASY), rows(EASY_SOLVED)),
        (list(np.array(rows(PUZZLE))), rows(SOLUTION)),
    ],
)
def test_a_grid_comes_back_as_the_kind_that_went_in(solve, puzzle, solution):
    before = repr(copy.deepcopy(puzzle))
    assert repr(solve(puzzle)) == repr(solution)
    assert repr(puzzle) == before


def test_a_well_known_board(solve):
    board = rows(digits("780400120600075009000601078007040260001050930904060005070300012120007400049206007"))
    solved = solve(board)
    assert solved == rows(
        digits("785439126612875349493621578857943261261758934934162785578394612126587493349216857")
    )


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u4", "i8", "u8", ">i4", ">u2", "f8", "O", "U1", "S1"])
def test_arrays_keep_shape_and_dtype(solve, shape, dtype):
    puzzle = np.array(PUZZLE).astype(dtype).reshape(shape)
    puzzle.flags.writeable = False
    solved = solve(puzzle)
    assert (solved.shape, solved.dtype, solved.flags.writeable) == (shape, puzzle.dtype, True)
    assert solved.astype(int).ravel().tolist() == SOLUTION


@pytest.mark.parametrize("dtype", ["i1", "i8", "f4", "O"])
def test_minus_one_is_a_blank_in_an_array(solve, dtype):
    assert solve(np.array([digit or -1 for digit in PUZZLE], dtype)).tolist() == SOLUTION


@pytest.mark.parametrize("count", [fs.count_solutions, single.count_solutions, fs.count_many])
def test_counting_asks_for_a_limit(count):
    with pytest.raises(TypeError, match="needs a limit"):
        count([EASY])


def test_strided_arrays(solve):
    grid, solved = np.array(rows(PUZZLE)), np.array(rows(SOLUTION))
    assert (solve(grid.T) == solved.T).all()
    assert (solve(grid[::-1]) == solved[::-1]).all()
    assert solve(np.repeat(PUZZLE, 2)[::2]).tolist() == SOLUTION


def test_symbols(solve):
    letters = str.maketrans("0123456789", ".ABCDEFGHI")
    assert solve(EASY.translate(letters), symbols="ABCDEFGHI") == EASY_SOLVED.translate(letters)
    from_zero = str.maketrans("0123456789", ".012345678")
    assert solve(list(EASY.translate(from_zero)), symbols="012345678") == list(
        EASY_SOLVED.translate(from_zero)
    )


def test_pencilmarks(backend):
    marks = np.array([[given in (0, digit) for digit in range(1, 10)] for given in PUZZLE]).reshape(9, 9, 9)
    solved = fs.solve(marks, backend=backend)
    assert (solved.dtype, solved.tolist()) == (np.uint8, rows(SOLUTION))
    text = "".join(str(i % 9 + 1) if allowed else "." for i, allowed in enumerate(marks.ravel()))
    assert fs.solve(text, backend=backend) == EASY_SOLVED
    assert fs.verify(marks, solved)
    marks[0, 0, SOLUTION[0] - 1] = False
    assert fs.count_solutions(marks, 2, backend=backend) == 0
    assert not fs.verify(marks, solved)


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (EASY[:80], "80 cells, expected 81"),
        (EASY + "1", "82 cells, expected 81"),
        (PUZZLE[:80], "80 cells, expected 81"),
        ([], "0 cells, expected 81"),
        ("".join(changed(list(EASY), "a")), "r2c3: 'a'"),
        (changed(list(EASY), "a"), "r2c3: 'a'"),
        (b"\xff" + EASY[1:].encode(), "byte 1 is 0xff"),
        *(
            (changed(PUZZLE, value), f"r2c3: {value} is not a digit 1-9")
            for value in (10, -2, 256, 2**64 + 1)
        ),
        *(
            (np.array(changed(PUZZLE, value)), f"r2c3: {value} is not a digit")
            for value in (10, -2, 255, 257, 2**32)
        ),
        (np.array(changed(PUZZLE, -2), np.int8), "r2c3: -2 is not a digit"),
        (np.full(81, 255).astype(np.int8), "a row of 255s"),
        ("some/path.txt", r"use load\(\)"),
        (Path("puzzles"), r"use load\(\)"),
        (EASY[:78] + ".x", "expected 81$"),
        (np.array(changed(PUZZLE, 1.5)), "r2c3: 1.5 is not a whole number"),
        (np.array(changed(PUZZLE, np.nan)), "r2c3: nan is not a whole number"),
        (rows(changed(PUZZLE, True)), "r2c3: True is not a whole number"),
        (changed(PUZZLE, 10**5000), "r2c3: a huge number"),
        ([*rows(PUZZLE)[:8], [0] * 8], "row 9 has 8 cells, expected 9"),
        ([*rows(PUZZLE)[:8], None], "row 9 is None"),
        (rows(PUZZLE)[:8], "8 rows of 9 cells"),
        (np.zeros((3, 27), int), r"shape \(3, 27\)"),
        (np.zeros((1, 9, 9), int), r"shape \(1, 9, 9\)"),
        (np.zeros((7, 7), int), "no Sudoku is 7×7"),
        (np.zeros((9, 9), bool), "a boolean array is pencilmarks"),
        (np.zeros(81, "M8[s]"), "holds datetime64"),
        (None, "not None"),
        (5, "not a value of type int"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_the_place_and_the_cause(solve, puzzle, message):
    with pytest.raises(fs.MalformedPuzzleError, match=message):
        solve(puzzle)
