"""Making a Puzzle: its arguments, its JSON form, and what is refused."""

import copy
import itertools
import json
import pickle
import random

import numpy as np
import pytest

from fastsudoku import MalformedPuzzleError, rules
from fastsudoku.geometry import CLASSIC
from fastsudoku.puzzle import Puzzle
from fastsudoku.rules import AntiKnight, Cage, Custom, Diagonal, Thermo
from fastsudoku.rules.parsing import read_rules
from fastsudoku.rules.variant import with_rules
from tests.support import HARD, digits, run_python
from tests.support.rules import TYPES, random_rule

ROW = [f"r1c{column}" for column in range(1, 10)]
EVERY_CELL = list(itertools.product(range(16), repeat=2))


@pytest.mark.parametrize("side", [4, 6, 9])
def test_every_rule_survives_json_pickling_and_repr(side):
    rng = random.Random(side)
    puzzle = Puzzle(rules=[random_rule(kind, rng, side) for kind in TYPES], size=side, title="All")
    for twin in (
        Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict()))),
        pickle.loads(pickle.dumps(puzzle)),
        copy.deepcopy(puzzle),
        eval(repr(puzzle), {"Puzzle": Puzzle, **vars(rules)}),
    ):
        assert (twin, hash(twin), twin.title) == (puzzle, hash(puzzle), "All")
    assert puzzle != Puzzle(rules=puzzle.rules[1:], size=side)
    assert sorted(type(rule).__name__ for rule in puzzle.rules) == sorted(set(rules.__all__) - {"Rule"})


def test_the_stored_form():
    form = {
        "name": "Stored",
        "size": 6,
        "box": [3, 2],
        "symbols": "ABCDEF",
        "givens": "F" + "." * 35,
        "regions": "aaabbb" * 2 + "." * 24,
        "rules": [
            {"type": "cage", "cells": ["r1c1", "r6c6"]},
            {"type": "custom", "cells": ["r2c2"], "allows": [[2], [5]]},
        ],
    }
    made = [Cage([(0, 0), "R6C6"]), Custom("r2c2", lambda digit: digit % 3 == 2)]
    puzzle = Puzzle(
        [6] + [0] * 35, made, box=(3, 2), regions=form["regions"], symbols="ABCDEF", title="Stored"
    )
    assert puzzle.to_dict() == form
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle == Puzzle.from_dict(form | {"source": "here"})


@pytest.mark.parametrize("side", range(4, 17))
def test_every_size_from_every_kind_of_givens(side):
    rows = [[side if row == column == 1 else 0 for column in range(side)] for row in range(side)]
    line = "".join(".123456789ABCDEFG"[digit] for row in rows for digit in row)
    puzzle = Puzzle(line, "anti-knight")
    assert (puzzle.size, puzzle.cells[side + 1], puzzle.givens) == (side, side, line)
    spaced = "\n".join(" ".join(map(str, row)) for row in rows)
    for givens in (" ".join(line), rows, np.array(rows), np.array(rows).ravel(), spaced):
        assert Puzzle(givens, AntiKnight(), size=side) == puzzle
    assert Puzzle(rows, AntiKnight()) == puzzle
    assert bool(puzzle.geometry.regions) is (side not in (5, 7, 11, 13))


def test_a_puzzle_without_rules_is_classic():
    assert Puzzle(HARD).geometry is Puzzle().geometry is CLASSIC
    assert Puzzle(digits(HARD), regions=CLASSIC.region_of) == Puzzle(HARD)


def test_a_puzzle_as_givens_keeps_its_rules():
    base = Puzzle(rules=Cage(ROW[:2], 3), box=(3, 2), regions="123456" * 6, title="Base")
    more = Puzzle(base, "anti-knight")
    assert more.to_dict() == base.to_dict() | {"rules": [*base.to_dict()["rules"], {"type": "anti-knight"}]}
    assert Puzzle(json.dumps(base.to_dict()), "anti-knight", size=6) == more
    assert Puzzle(Puzzle(size=7), "anti-king") == Puzzle(size=7, rules="anti-king")


def test_parse_links_and_pictures():
    puzzle = Puzzle(HARD, [Cage(ROW[:2], 9), "diagonal"])
    assert Puzzle.parse(json.dumps(puzzle.to_dict())) == puzzle
    assert set(Puzzle.parse(puzzle.to_link()).rules) == set(puzzle.rules)
    assert Puzzle.parse(HARD) == Puzzle(HARD)
    assert "<svg" in puzzle._repr_svg_()


def test_a_custom_function_is_asked_afresh_for_each_geometry():
    wanted = [1]
    custom = Custom("r1c1", wanted.__contains__)
    first = with_rules(CLASSIC, custom)
    wanted[0] = 2
    assert [geometry.rules[0].to_dict()["allows"] for geometry in (first, with_rules(CLASSIC, custom))] == [
        [[1]],
        [[2]],
    ]


def test_pencilmarks_are_stored_as_candidates():
    marks = "12......." + "..3......" + "123456789" * 79
    form = Puzzle(marks).to_dict()
    assert form["givens"][:3] == ".3."
    assert form["rules"] == [{"type": "candidates", "cells": ["r1c1"], "digits": [1, 2]}]


def test_puzzles_and_rules_are_immutable():
    cells = ["r1c1", "r1c2"]
    puzzle = Puzzle(rules=Thermo(cells))
    cells.clear()
    for value, field in ((puzzle, "cells"), (puzzle, "title"), (puzzle.rules[0], "cells")):
        with pytest.raises(AttributeError, match="immutable"):
            setattr(value, field, None)
        with pytest.raises(AttributeError, match="immutable"):
            delattr(value, field)
    assert puzzle.rules[0].cells == ((0, 0), (0, 1))


def test_the_rules_argument():
    expected = (Diagonal("main"), Diagonal("anti"), AntiKnight())
    for argument in (
        "diagonal,anti-knight",
        " Diagonal, anti-knight",
        expected,
        ["diagonal", {"type": "anti-knight"}],
    ):
        assert read_rules(argument) == expected
        assert with_rules(CLASSIC, argument).rules == expected
    assert with_rules(CLASSIC, None) is with_rules(CLASSIC, "") is CLASSIC
    assert with_rules(with_rules(CLASSIC, "diagonal"), expected).rules == expected


def rule(kind, cells=None, **fields):
    return {"rules": [{"type": kind, **({} if cells is None else {"cells": cells}), **fields}]}


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"size": 9, "rulse": []}, "unknown key 'rulse' (did you mean 'rules'?)"),
        ({"size": 9, "killercage": [{"value": 3}]}, "under 'killercage'"),
        ({"name": "Nothing"}, "needs 'size'"),
        ({"size": 17, "rules": "diagonal"}, "from 4 to 16, not 17"),
        ({"size": 10**50}, "not a huge number"),
        ({"size": "9"}, "size must be a whole number"),
        ({"size": 9, "givens": "." * 80}, "80 cells, expected 81"),
        ({"size": 5, "givens": "6" + "." * 24}, "r1c1: '6' is not a digit 1-5"),
        ({"size": 6, "givens": "." * 81}, "size is 6, but the givens are 9×9"),
        ({"regions": 5}, "regions must be a label for each cell"),
        ({"size": 9, "box": [2, 3]}, "size is 9, but box makes it 6"),
        ({"size": 4, "regions": "1122"}, "regions has 4 labels, expected 16"),
        ({"regions": "1111122233334444"}, "region '1' has 5 cells"),
        ({"rules": "cage"}, "cage: it needs 'cells'"),
        ({"rules": [3]}, "rule 1: 3 is not a rule"),
        ({"rules": [{"cells": ROW}]}, "has no 'type'"),
        ({"size": 7, "rules": "windoku"}, "windoku: it needs boxes"),
        (rule("termo", ROW), "rule 1: unknown rule type 'termo' (did you mean 'thermo'?)"),
        (rule("cage", ROW, total=45), "cage at r1c1: unknown key 'total'"),
        (rule("cage", ROW, sum="45"), "cage at r1c1: sum must be a whole number, not '45'"),
        (rule("cage", ROW, sum=True), "not True"),
        (rule("cage", ["r1c1", "r0c1"]), "cage: 'r0c1' is not a cell"),
        (rule("cage", ["r1c1", "r10c1"]), "cage at r1c1: r10c1 is outside the 9×9 grid"),
        (rule("cage", ["r1c1", "r1c2", "r1c2"]), "cage: cells has r1c2 twice"),
        (rule("cage", []), "cage: cells is empty"),
        (rule("arrow", ROW[:1], circle=["r1c10"]), "arrow at r1c1: r1c10 is outside"),
        (rule("arrow", ROW[:1], circle=ROW[1:]), "at most 3"),
        (rule("equal-sums", groups=[["r2c2"], ["r1c10"]]), "equal-sums at r2c2: r1c10 is outside"),
        (rule("clone", ROW, copy=["r2c1"]), "cells has 9 entries, but copy has 1"),
        (rule("x", ["r1c1", "r1c3"]), "x at r1c1: r1c3 is not its orthogonal neighbour"),
        (rule("quadruple", ROW[:4], digits=[1]), "one 2×2 square"),
        (rule("sandwich", ROW[:8], sum=0), "sandwich at r1c1: its cells must be a whole row or column"),
        (rule("little-killer", ["r1c1", "r2c2"], sum=5), "a whole diagonal"),
        (rule("modular", ROW, modulus=0), "modulus must be at least 1"),
        (rule("diagonal", direction="up"), "'main' or 'anti'"),
        (rule("kropki-negative", colors=["grey"]), "'white', 'black' or both"),
        (rule("custom", ROW[:2], allows=[[1]]), "each row of allows must be 2 digits"),
        (rule("custom", ROW[:7], allows=max), "custom at r1c1: 7 cells can be filled in over 1,048,576 ways"),
        (rule("thermo", itertools.repeat("r1c1")), "more than 1,024 entries"),
        ({"rules": itertools.repeat(AntiKnight())}, "at most 10,000 rules"),
        ({"size": 16, "rules": [rules.RowIndex(EVERY_CELL)] * 9999}, "tables are too large"),
        ({"size": 16, "rules": [AntiKnight()] * 9999}, "tables are too large"),
    ],
)
def test_bad_input_is_refused_by_name(form, message):
    with pytest.raises(MalformedPuzzleError) as error:
        Puzzle.from_dict(form)
    assert message in str(error.value)


def test_damaged_forms_raise_nothing_else():
    rng = random.Random(0)
    junk = [
        None,
        True,
        -1,
        0,
        2.5,
        10**30,
        "",
        "r1c1",
        "r9c9",
        [],
        [[]],
        ["r1c1"],
        [[0, 0]],
        [None],
        {},
        {"a": 1},
    ]
    refused = 0
    for _ in range(600):
        form = {"size": 6, "rules": [random_rule(rng.choice(TYPES), rng, 6)]}
        target, keys = rng.choice(
            [
                (form, ["size", "givens", "regions", "rules", "box", "symbols", "name"]),
                *[(form["rules"][0], list(form["rules"][0]))] * 2,
            ]
        )
        target[rng.choice(keys)] = rng.choice(junk)
        try:
            puzzle = Puzzle.from_dict(form)
        except MalformedPuzzleError:
            refused += 1
        else:
            assert Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict()))) == puzzle
    assert 400 < refused < 600


def test_the_puzzle_type_does_not_import_the_rules():
    code = "import sys, fastsudoku.puzzle; print([name for name in sys.modules if 'fastsudoku.' in name])"
    assert run_python(code).stdout == "['fastsudoku.puzzle']\n"


def test_a_wrong_number_of_labels_is_not_taken_for_a_size():
    with pytest.raises(MalformedPuzzleError, match="regions has 80 labels, expected 81"):
        Puzzle(regions="123456789" * 8 + "12345678")
