"""`read_puzzles` and `write_puzzles`."""

import io
import itertools

import numpy as np
import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError, OptionError, Puzzle, WrongTypeError, read_puzzles, write_puzzles
from fastsudoku.formats.table import output_names
from fastsudoku.rules import Cage
from tests.support.files import MANY, PUZZLES, as_source, text_of

CLASSICS = [Puzzle(line) for line in MANY]
KILLER = Puzzle(PUZZLES[0], rules=["diagonal", Cage(["r1c1", "r1c2"], 9)])
TALL_BOXES = Puzzle("123456" + "." * 30, box=(3, 2))
MARKS = Puzzle("1........" + "12345678." * 80)
SIZES = [CLASSICS[0], Puzzle("1234" + "." * 12), Puzzle("123456789ABCDEFG" + "." * 240), CLASSICS[1]]


@pytest.mark.parametrize("to", [name for name in output_names() if name != "svg"])
def test_classics_come_back_from_every_format(to, tmp_path):
    assert write_puzzles(iter(CLASSICS[:60]), tmp_path / "out", to=to) == 60
    assert list(read_puzzles(tmp_path / "out")) == CLASSICS[:60]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv.gz", "a.parquet", "a.xlsx"])
@pytest.mark.parametrize("step", [1, -1])
def test_mixed_sizes_and_rules_come_back(name, step, tmp_path):
    puzzles = [*SIZES, KILLER][::step]
    write_puzzles(puzzles, tmp_path / name)
    assert list(read_puzzles(tmp_path / name)) == puzzles


@pytest.mark.parametrize("to", ["line", "csv", "jsonl", "npy", "npz"])
@pytest.mark.parametrize(
    "odd",
    [
        KILLER,
        TALL_BOXES,
        *SIZES[1:3],
        Puzzle("ABCD" + "." * 12, symbols="ABCD"),
        MARKS,
    ],
)
def test_a_puzzle_comes_back_or_is_refused(to, odd, tmp_path):
    for puzzles in [CLASSICS[0], odd], [odd, CLASSICS[0]]:
        path = tmp_path / str(puzzles.index(odd))
        try:
            write_puzzles(puzzles, path, to=to)
        except fastsudoku.SudokuError as error:
            assert str(error).startswith("<puzzles>:") and not path.exists()
        else:
            # A table holds a link, which states tall boxes as regions.
            same = {Puzzle(TALL_BOXES.givens, regions="112233" * 3 + "445566" * 3): TALL_BOXES}
            assert [same.get(puzzle, puzzle) for puzzle in read_puzzles(path)] == puzzles


def test_json_keeps_a_title(tmp_path):
    write_puzzles([Puzzle(PUZZLES[0], title="One"), PUZZLES[1]], tmp_path / "a.jsonl")
    assert [puzzle.title or "" for puzzle in read_puzzles(tmp_path / "a.jsonl")] == ["One", ""]


def test_an_array_is_written_as_lines():
    output = io.StringIO()
    write_puzzles(fastsudoku.load(as_source(text_of(PUZZLES))), output)
    assert output.getvalue() == text_of(PUZZLES)


def test_what_is_not_puzzles_is_refused_and_leaves_no_file(tmp_path):
    with pytest.raises(MalformedPuzzleError, match="<puzzles>:301: 80 cells"):
        write_puzzles([*MANY, MANY[0][1:]], tmp_path / "a.txt")
    with pytest.raises(WrongTypeError, match="put it in a list"):
        write_puzzles(CLASSICS[0], tmp_path / "a.txt")
    with pytest.raises(OptionError, match="no puzzles to write"):
        write_puzzles([], tmp_path / "a.txt")
    assert not list(tmp_path.iterdir())


def test_reading_is_lazy_and_stops_at_a_damaged_record():
    source = as_source(text_of([*MANY * 20, MANY[0][1:]]))
    puzzles = read_puzzles(source)
    assert list(itertools.islice(puzzles, 300)) == CLASSICS
    assert source.tell() < len(source.getvalue()) / 2
    assert len(list(itertools.islice(puzzles, 5700))) == 5700
    with pytest.raises(MalformedPuzzleError, match="<stream>:6001: 80 cells"):
        next(puzzles)


def test_shared_rules_reach_every_puzzle():
    puzzles = read_puzzles(as_source(text_of(PUZZLES)), rules=["diagonal"])
    assert list(puzzles) == [Puzzle(line, rules=["diagonal"]) for line in PUZZLES]


@pytest.mark.parametrize("to", ["grid", "pretty"])
def test_mixed_sizes_are_not_drawn_as_rows(tmp_path, to):
    large = fastsudoku.solve(fastsudoku.Puzzle("." * 256, box=(4, 4)))
    with pytest.raises(fastsudoku.OptionError, match="must all be of one size"):
        fastsudoku.write_puzzles([PUZZLES[0], large], tmp_path / "out", to=to)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("side", [4, 6])
def test_pencilmarks_of_other_sizes_come_back_as_the_same_puzzle(tmp_path, side):
    marks = np.ones((side, side, side), bool)
    marks[0, :2, 2:] = False
    write_puzzles([marks], tmp_path / "marks.jsonl")
    (read,) = read_puzzles(tmp_path / "marks.jsonl")
    assert np.array_equal(fastsudoku.true_candidates(read), fastsudoku.true_candidates(marks))
    with pytest.raises(OptionError):
        write_puzzles([marks], tmp_path / "marks.txt")
