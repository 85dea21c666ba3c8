"""Other tools' forms on the same line as a grid, and in a file among classics."""

import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError, Puzzle

GRID = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ISS = "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.V~R1C1~R1C2"
SOLO = "https://example.org/js/solo.html#2x2:1b4a4a2b4_3a3a1"


def among_classics(line, folder):
    (path := folder / "puzzles.txt").write_text(f"{GRID}\n{line}\n{GRID}\n")
    _, puzzle, _ = fastsudoku.read_puzzles(path)
    return puzzle


@pytest.mark.parametrize(
    "line",
    [
        *(f"{GRID} {note}" for note in (ISS, SOLO, f"# {ISS}", f"# {SOLO}", "# see ~R1C2")),
        *(f"{label} {GRID}" for label in ("4x4:b2", "9x9:a1")),
    ],
)
def test_a_note_or_label_does_not_replace_its_grid(line, tmp_path):
    assert Puzzle.parse(line) == among_classics(line, tmp_path) == Puzzle(GRID)


def test_a_jigsaw_keeps_its_regions_beside_a_link():
    jigsaw = "1............... 1112122233343444"
    assert Puzzle.parse(f"{jigsaw} https://sudokupad.app/abc").regions == jigsaw[17:]


def test_a_solo_killer_of_4x4_without_givens_is_not_a_title(tmp_path):
    game = "2x2k:p,l____________,10c10c10c10c"
    assert len(Puzzle.parse(game).rules) == 4
    assert among_classics(game, tmp_path) == Puzzle.parse(game)


def test_two_iss_addresses_are_not_one_puzzle():
    with pytest.raises(MalformedPuzzleError, match="more than one link"):
        Puzzle.parse(f"{ISS}&x {ISS}")
