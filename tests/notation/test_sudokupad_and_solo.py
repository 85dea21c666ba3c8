"""SudokuPad's own IDs, and the game IDs of Tatham's Solo."""

import json
import random
import warnings

import pytest

import fastsudoku as fs
from fastsudoku import MalformedPuzzleError, Puzzle, UnreadRulesWarning
from fastsudoku.commands.common import source_of
from fastsudoku.notation.forms import holds_form, read_variant
from fastsudoku.notation.forms.lz_string import compress
from fastsudoku.rules import AntiKing, AntiKnight, Cage, Diagonal, Sum, Windoku

pytestmark = pytest.mark.filterwarnings("error")

EASY = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
SCF = "scfADCQTDPL1I6i8B2TvAS6H8g2G9PSCNTFBN"
SOLUTION = "1234341221434321"
BOXES = [[[row + n // 2, column + n % 2] for n in range(4)] for row in (0, 2) for column in (0, 2)]
PAIR, REPEAT = [[0, 0], [0, 1]], [[0, 0], [1, 2]]
SOLO = [  # made by Solo, so each has one solution
    "2x2:a1c3d4c1a",
    "2x3:a1b2c2a6a6a1_4d3_5a6a3a6c6b5a",
    "3x2:d4c2a3c1_4_5b1_5_2c5a6c3d",
    "3x3x:b3_6a2d9d2_6d3a9a7a4c5d3a2a8a1a7d9c5a2a9a1d4_6d2d8a4_7b",
    "7jx:b7_4a6h3a5e3c7e7a2h4a6_2b,caa_a___a__a_a_ab_aaad_bbac_ca____d___k",
    "2x3k:zj,aabaaaa___a_____a__a_aa__aaab__a__a__aa,7a10a7a10c8a11_7a7a9a7a10b6a11_9a7f",
    "6jk:zj,ae_abaa_caabbcaa_a__acabc,___a____________a__a___bbaba_b___a_aaaaaa,"
    "10_5_8_5a8c8_9a8_7c9b5a6a3_11a15a9f",
]


def scl(**fields):
    return "scl" + compress(json.dumps({"cells": [[{}] * 4] * 4, "regions": BOXES} | fields))


@pytest.mark.parametrize("before", ["", "https://sudokupad.app/", "Easy https://sudokupad.app/scf?puzzleid="])
def test_scf(before):
    assert Puzzle.parse(before + SCF) == Puzzle(EASY)


def test_scf_flags_title_and_author():
    assert set(Puzzle.parse(SCF + "xw").rules) == {Diagonal("main"), Diagonal("anti"), Windoku()}
    puzzle = Puzzle.parse(SCF + "*wtTwo%20**s*aMe")
    assert (puzzle.rules, puzzle.title, puzzle.about.author) == ((Windoku(),), "Two *s", "Me")


def test_shortened_json():
    text = (
        "{ca:[{v:'title: It\\'s [,] a,b:t}'},{v:'solution: 1234341221434321'},{ce:[[0,0],[0,1]],v:3,"
        "unique:t,c:00FF00,c1:#0}],ce:[[,,,{v:4}],[,,,],[,,,],[{v:4},,,]],re:" + json.dumps(BOXES) + "}"
    )
    puzzle = Puzzle.parse("https://sudokupad.app/scl" + compress(text.replace(", ", ",")) + "?setting-x=1")
    assert puzzle == Puzzle("...4........4...", Cage("r1c1 r1c2", 3))
    assert (puzzle.title, puzzle.about.solution) == ("It's [,] a,b:t}", SOLUTION)


@pytest.mark.parametrize(
    ("fields", "rules", "unread"),
    [
        ({"cages": [{"cells": PAIR, "value": "3"}]}, [Cage("r1c1 r1c2", 3)], ""),
        ({"cages": [{"cells": PAIR, "hidden": True, "unique": True}]}, [Cage("r1c1 r1c2")], ""),
        ({"cages": [{"cells": PAIR, "hidden": True}, {"cells": PAIR, "value": "FOGLIGHT"}]}, [], ""),
        ({"cages": [{"cells": REPEAT, "unique": False, "sum": 2}]}, [Sum("r1c1 r2c3", 2)], ""),
        ({"cages": [{"cells": PAIR, "unique": False, "value": 3}, {"cells": PAIR}]}, [], "2 drawn cages"),
        ({"cages": [{"cells": PAIR, "unique": True, "value": "<9"}]}, [Cage("r1c1 r1c2")], "1 drawn cage"),
        ({"cages": [{"cells": PAIR, "value": 4}], "metadata": {"solution": SOLUTION}}, [], "1 drawn cage"),
        ({"cages": [{"cells": REPEAT, "unique": True}], "solution": int(SOLUTION)}, [], "1 drawn cage"),
        ({"metadata": {"antiknight": True, "antiking": False}}, [AntiKnight()], ""),
        ({"cages": [{"value": "antiking: true"}]}, [AntiKing()], ""),
        ({"global": ["antiking", "nonconsecutive"]}, [AntiKing()], "'nonconsecutive'"),
        ({"lines": [{}], "thermos": [{}]}, [], "1 drawn line, 'thermos'"),
        ({"metadata": {"rules": ["Normal sudoku rules apply.", "Lines lie."]}}, [], "prose"),
    ],
)
def test_what_is_a_rule_and_what_is_a_drawing(fields, rules, unread):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnreadRulesWarning)
        assert Puzzle.parse(scl(**fields)) == Puzzle(size=4, rules=rules)
    assert "".join(str(warning.message).partition("not read: ")[2] for warning in caught) == unread


def test_sudoku_bench_may_be_read_from_its_encoded_puzzle(tmp_path):
    row = {"initial_board": "." * 16, "encoded_puzzle": scl(cages=[{"cells": PAIR, "value": 3}])}
    (tmp_path / "bench.jsonl").write_text(f"{json.dumps(row)}\n" * 2)
    puzzles = fs.read_puzzles(tmp_path / "bench.jsonl", column="encoded_puzzle")
    assert list(puzzles) == [Puzzle(size=4, rules=Cage("r1c1 r1c2", 3))] * 2


def test_boxes_come_only_from_regions():
    assert fs.count_solutions(scl(regions=[]), limit=1000) == 576  # the Latin squares


@pytest.mark.parametrize("game", SOLO)
def test_solo_games_have_one_solution(game):
    assert fs.count_solutions(game, limit=2) == 1
    assert Puzzle.parse(f"https://example.org/js/solo.html#{game.replace(':', '%3A')}") == Puzzle.parse(game)


@pytest.mark.parametrize("text", [SCF, scl(), *SOLO], ids=lambda text: text[:5])
@pytest.mark.parametrize(
    "layout", ["{0}\n{0}\n", 'id,puzzle\n1,"{0}"\n2,"{0}"\n', '{{"puzzle": "{0}"}}\n' * 2]
)
def test_a_form_may_be_typed_or_stand_in_a_file(text, layout, tmp_path):
    assert source_of(text) != text
    (tmp_path / "file").write_text(layout.format(text))
    assert list(fs.read_puzzles(tmp_path / "file")) == [Puzzle.parse(text)] * 2


@pytest.mark.parametrize("label", ["9x9:", "9x9:easy ", "9x9#12 ", "6x6:level1 ", "scf_set "])
def test_a_label_is_no_form(label):
    assert not holds_form(label + EASY)
    assert not holds_form(label + EASY.replace(".", "_"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3x3db#123456", "random seed"),
        ("2x2:a1c3d4c1", "15 cells, expected 16"),
        ("2x2:a1c3d5c1a", "the given 5"),
        ("2x2:a1c3d4c1a,a", "more parts"),
        ("4j:a1c3d4c1a", "walls"),
        (SOLO[5].replace("7a10a7", "b10a7"), "a cage with 0 totals"),
        (SCF[:-1], "cells, expected 81"),
        (SCF + "*k", "unknown flag 'k'"),
        ("https://sudokupad.app/scfshort", "on a server"),
        (scl()[:-9], "damaged or cut short"),
        (scl() + "\n" + scl(), "more than one link"),
        (scl(regions=[PAIR]), "a region has 2 cells"),
        (scl(cages=[{"cells": [[0, 4]]}]), "not a cell"),
        (scl(metadata={"norowcol": True}), "norowcol"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused(text, message):
    with pytest.raises(MalformedPuzzleError, match=message):
        read_variant(text)


def test_damaged_solo_ids_give_a_puzzle_or_the_usual_error():
    rng, refused = random.Random(1), 0
    for game in SOLO * 30:
        at = rng.randrange(len(game))
        try:
            read_variant(game[:at] + rng.choice("az_,09jkx#") + game[at + rng.randrange(2) :])
        except MalformedPuzzleError:
            refused += 1
    assert refused > 100


def test_an_unknown_flag_in_a_cage_without_cells_is_named():
    board = '{"cells":' + str([[{}] * 4] * 4) + ',"cages":[{"value":"nonconsecutive: true"}]}'
    with pytest.warns(fs.UnreadRulesWarning, match="nonconsecutive"):
        Puzzle.parse("scl" + compress(board))
