"""Batches that come as columns, tables, or arrays of characters."""

import gc
import io

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fastsudoku as fs
from fastsudoku import Status
from fastsudoku.notation import batches
from tests.support import CLASHING, EASY, EASY_SOLVED, HARD, HARD_SOLVED, digits

ITEMS = [
    None,
    EASY,
    "12",
    HARD.replace("0", "?"),
    None,
    "",
    "." * 16,
    CLASHING,
    "é" * 40 + "1",
    f" {HARD}\n",
] * 3
COLUMNS = {
    "arrow": pa.array,
    "arrow, large": lambda items: pa.array(items, pa.large_string()),
    "arrow, views": lambda items: pa.array(items, pa.string_view()),
    "arrow, chunks": lambda items: pa.chunked_array([items[:7], [], items[7:]], pa.string()),
    "arrow, dictionary": lambda items: pa.array(items).dictionary_encode(),
    "pandas": pd.Series,
    "pandas, objects": lambda items: pd.Series(items, dtype=object),
    "pandas, nullable": lambda items: pd.Series(items, dtype="string[python]"),
    "pandas, arrow": lambda items: pd.Series(items, dtype=pd.ArrowDtype(pa.string())),
    "pandas, index": pd.Index,
    "polars": pl.Series,
    "polars, categories": lambda items: pl.Series(items, dtype=pl.Categorical),
}


def alone(item):
    try:
        return fs.solve(item)
    except fs.SudokuError:
        return None


@pytest.mark.parametrize("kind", COLUMNS)
@pytest.mark.parametrize("part", [slice(None), slice(3, 25), slice(0)], ids=["whole", "sliced", "empty"])
def test_every_value_of_a_column_keeps_its_place(kind, part):
    if kind == "arrow, views" and not hasattr(pa, "string_view"):
        pytest.skip("this pyarrow has no string views")
    assert fs.solve_many(COLUMNS[kind](ITEMS)[part]).solutions == list(map(alone, ITEMS[part]))
    assert alone(ITEMS[3]) == HARD_SOLVED


@pytest.mark.parametrize("is_compiled", [True, False])
def test_a_list_reads_the_same_without_the_extension(monkeypatch, is_compiled):
    monkeypatch.setattr(batches, "_IS_COMPILED", is_compiled)
    nested = np.array([digit or -1 for digit in digits(EASY)]).reshape(9, 9).tolist()
    items = [*ITEMS, nested, list(HARD), EASY.encode(), [True] * 81, [2**64 - 1] * 81, float("nan"), pd.NA]
    assert fs.solve_many(items).solutions == list(map(alone, items))
    assert fs.solve_many([nested]).solutions == [np.reshape(digits(EASY_SOLVED), (9, 9)).tolist()]
    assert fs.shuffle_many([HARD], seed=1) == [fs.shuffle(HARD, seed=1)]
    assert gc.isenabled()


@pytest.mark.parametrize("lines", [[EASY, HARD], [EASY, "", HARD], ["1230000000000321"]])
def test_a_column_that_became_numbers_is_refused(lines):
    text = "id,puzzle\n" + "".join(f"1,{line}\n" for line in lines)
    # What pandas 3 does unasked. Earlier versions leave so long a number as text.
    column = pd.read_csv(io.StringIO(text), converters={"puzzle": lambda line: int(line) if line else None})[
        "puzzle"
    ]
    for batch in (column, column.tolist()):
        with pytest.raises(fs.MalformedPuzzleError, match=r"puzzle 1 is one long number.*dtype=str"):
            fs.solve_many(batch)
    as_text = pd.read_csv(io.StringIO(text), dtype=str)["puzzle"]
    assert fs.solve_many(as_text).ok.tolist() == [bool(line) for line in lines]


@pytest.mark.parametrize("dtype", ["i1", "i2", "i8", "f4"])
def test_minus_one_is_a_blank(dtype):
    puzzles = np.array([[digit or -1 for digit in digits(line)] for line in (EASY, HARD)], dtype)
    assert fs.solve_many(puzzles).solutions.tolist() == [digits(EASY_SOLVED), digits(HARD_SOLVED)]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i8", "f8"])
def test_a_row_without_a_grid_survives_a_cast(dtype):
    failed = fs.solve_many(np.array([digits(CLASHING), digits(EASY)])).solutions.astype(dtype)
    assert fs.solve_many(failed).status.tolist() == [Status.MALFORMED, Status.UNIQUE]


@pytest.mark.parametrize("dtype", ["S1", "U1"])
@pytest.mark.parametrize("shape", [(3, 81), (3, 9, 9)])
def test_arrays_of_characters(dtype, shape):
    puzzles = np.array([list(EASY.replace("0", ".")), ["a"] * 81, list(HARD)], dtype).reshape(shape)
    first, second, third = fs.solve_many(puzzles).solutions
    assert (first.dtype, first.shape, second) == (puzzles.dtype, shape[1:], None)
    assert ["".join(grid.astype(str).flat) for grid in (first, third)] == [EASY_SOLVED, HARD_SOLVED]
    assert fs.count_many(puzzles[::-2], 2).tolist() == [1, 1]
    assert fs.solve_many(puzzles[:0]).solutions == []


TABLE_READERS = {
    "pandas": pd.read_csv,
    "pandas, nullable": lambda source: pd.read_csv(source, dtype_backend="numpy_nullable"),
    "pandas, text": lambda source: pd.read_csv(source, dtype=str),
    "polars": pl.read_csv,
    "arrow": lambda source: pl.read_csv(source).to_arrow(),
}


@pytest.mark.parametrize("reader", TABLE_READERS)
@pytest.mark.parametrize("blank", ["0", "", "?", "-1"])
def test_a_table_with_a_column_for_each_cell(reader, blank):
    rows = [[cell if cell != "0" else blank for cell in line] for line in (EASY, HARD)]
    rows[1:1] = [[""] * 81, ["257", *rows[0][1:]]]
    text = "\n".join(",".join(row) for row in [[f"c{cell}" for cell in range(81)], *rows])
    table = TABLE_READERS[reader](io.BytesIO(text.encode()))
    solved = fs.solve_many(table).solutions
    assert solved.tolist() == [digits(EASY_SOLVED), [255] * 81, [255] * 81, digits(HARD_SOLVED)]
    assert fs.verify_many(table, pd.DataFrame(solved)).tolist() == [True, False, False, True]


def test_a_table_with_more_than_its_cells_is_refused():
    with pytest.raises(TypeError, match=r"82 columns.*only its 81 columns of cells"):
        fs.solve_many(pd.DataFrame([[1, *digits(EASY)]]))
    with pytest.raises(TypeError, match=r"16 columns.*puzzle column"):
        fs.solve_many(pd.DataFrame([[EASY, *range(15)]]))
    assert fs.count_many(pd.DataFrame([[0] * 16]), None).tolist() == [288]


def test_no_size_outvotes_another():
    small = ["1" + "." * 15] * 30
    assert fs.canonical_many([*small, tuple(digits(HARD))]) == [*[None] * 30, fs.canonical(digits(HARD))]
    assert fs.count_many([*small, "." * 36], 100).tolist() == [72] * 30 + [100]


@pytest.mark.parametrize("box", [(3, 2), (4, 3)])
def test_one_grid_with_other_boxes_stops_a_shuffle(box):
    empty = [0] * (box[0] * box[1]) ** 2
    grids = [fs.solve(empty)] * 40 + [fs.solve(empty, box=box, pick="smallest")]
    assert len(fs.shuffle_many(grids[:-1])) == 40
    for batch in (grids, np.array(grids), [EASY, grids[-1]]):
        with pytest.raises(fs.MalformedPuzzleError, match=f"--box {box[0]}x{box[1]}"):
            fs.shuffle_many(batch)
