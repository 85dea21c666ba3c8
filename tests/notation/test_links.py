import json
import random
import warnings
from urllib.parse import quote

import pytest

from fastsudoku.errors import MalformedPuzzleError, UnreadRulesWarning
from fastsudoku.notation.forms import MAX_CHARACTERS, read_form, read_variant
from fastsudoku.notation.forms.fpuzzles import write_link
from fastsudoku.notation.forms.lz_string import compress, decompress
from fastsudoku.puzzle import Puzzle
from tests.support import DATA, EASY, EASY_SOLVED, needs_data

pytestmark = pytest.mark.filterwarnings("error")


def board(size=9, cells=(), **keys):
    grid = [[{} for _ in range(size)] for _ in range(size)]
    for (row, column), fields in dict(cells).items():
        grid[row][column] = fields
    return {"size": size, "grid": grid, **keys}


def link(data):
    return "https://www.f-puzzles.com/?load=" + compress(
        json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    )


def rules_of(**keys):
    return read_variant(link(board(**keys))).to_dict()["rules"]


def rule(kind, cells="", **fields):
    return {"type": kind, **({"cells": cells.split()} if cells else {}), **fields}


def digits_of(line):
    return bytes(int(character, 17) for character in line)


ROW = " ".join(f"r2c{column}" for column in range(1, 10))
PAIR, LINE = ["R1C1", "R1C2"], ["R1C1", "R1C2", "R2C3"]
SAME_BOTH_WAYS = [
    ({"diagonal+": True, "diagonal-": False}, [rule("diagonal", direction="anti")]),
    ({"antiknight": True, "disjointgroups": True}, [rule("anti-knight"), rule("disjoint-groups")]),
    ({"killercage": [{"cells": PAIR, "value": "9"}]}, [rule("cage", "r1c1 r1c2", sum=9)]),
    ({"killercage": [{"cells": PAIR, "value": ""}]}, [rule("cage", "r1c1 r1c2")]),
    ({"extraregion": [{"cells": LINE}]}, [rule("all-different", "r1c1 r1c2 r2c3")]),
    (
        {"thermometer": [{"lines": [LINE, ["R1C1", "R2C1"], ["R5C5"]]}]},
        [rule("thermo", "r1c1 r1c2 r2c3"), rule("thermo", "r1c1 r2c1")],
    ),
    ({"doublearrow": [{"lines": [LINE]}]}, [rule("double-arrow", "r1c1 r1c2 r2c3")]),
    ({"modularline": [{"lines": [LINE]}]}, [rule("modular", "r1c1 r1c2 r2c3", modulus=3)]),
    ({"size": 6, "whispers": [{"lines": [PAIR]}]}, [rule("whisper", "r1c1 r1c2", difference=3)]),
    ({"whispers": [{"lines": [PAIR], "value": "4"}]}, [rule("whisper", "r1c1 r1c2", difference=4)]),
    (
        {"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C2", "R3C2"], ["R1C1", "R2C1"]]}]},
        [rule("arrow", cells, circle=["r1c1", "r1c2"]) for cells in ("r2c2 r3c2", "r2c1")],
    ),
    ({"difference": [{"cells": PAIR, "value": "3"}]}, [rule("kropki-white", "r1c1 r1c2", difference=3)]),
    ({"nonconsecutive": True}, [rule("non-consecutive")]),
    (
        {"nonconsecutive": True, "ratio": [{"cells": PAIR}]},
        [rule("kropki-black", "r1c1 r1c2"), rule("kropki-negative", colors=["white"])],
    ),
    (
        {"negative": ["ratio"], "ratio": [{"cells": PAIR, "value": "3"}]},
        [rule("kropki-black", "r1c1 r1c2", ratio=3), rule("kropki-negative", colors=["black"], ratios=[3])],
    ),
    ({"negative": ["xv"]}, [rule("xv-negative")]),
    ({"lockout": [{"lines": [LINE]}]}, [rule("lockout", "r1c1 r1c2 r2c3", difference=4)]),
    ({"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "0"}]}, []),
    ({"cells": {(0, 0): {"parity": "Even"}}}, [rule("even", "r1c1")]),
    ({"xv": [{"cells": PAIR, "value": "v"}]}, [rule("v", "r1c1 r1c2")]),
    (
        {"littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "7"}, {"cell": "R0C1"}]},
        [rule("little-killer", "r1c2 r2c1", sum=7)],
    ),
    (
        {"littlekillersum": [{"cell": "R0C8", "direction": "DR", "value": "7"}]},
        [rule("little-killer", "r1c9", sum=7)],
    ),
    ({"sandwichsum": [{"cell": "R2C0", "value": "0"}, {"cell": "R3C0"}]}, [rule("sandwich", ROW, sum=0)]),
    ({"xsum": [{"cell": "R2C10", "value": "8"}]}, [rule("x-sum", " ".join(ROW.split()[::-1]), sum=8)]),
    ({"odd": [{"cell": "R4C5"}]}, [rule("odd", "r4c5")]),
    (
        {"minimum": [{"cell": cell} for cell in PAIR]},
        [rule("greater-than", pair) for pair in ("r2c1 r1c1", "r1c3 r1c2", "r2c2 r1c2")],
    ),
    (
        {"quadruple": [{"cells": [*PAIR, "R2C1", "R2C2"], "values": [3, 3]}]},
        [rule("quadruple", "r1c1 r1c2 r2c1 r2c2", digits=[3, 3])],
    ),
    ({"clone": [{"cells": ["R1C1"], "cloneCells": ["R5C5"]}]}, [rule("clone", "r1c1", copy=["r5c5"])]),
    ({"columnindexer": [{"cells": PAIR}]}, [rule("column-index", "r1c1 r1c2")]),
    ({"cells": {(0, 1): {"givenPencilMarks": [2, 1]}}}, [rule("candidates", "r1c2", digits=[1, 2])]),
]


@pytest.mark.parametrize(("keys", "rules"), SAME_BOTH_WAYS)
def test_each_key_is_read_as_its_rule_and_written_back(keys, rules):
    assert rules_of(**keys) == rules
    puzzle = Puzzle(rules=rules, size=keys.get("size", 9), title="Ünïcode 🧩")
    again = read_variant(write_link(puzzle))
    assert (again.to_dict()["rules"], again.title) == (rules, puzzle.title)


def test_progress_is_not_given():
    cells = {(0, 0): {"value": 5, "given": True}, (0, 1): {"value": 6}, (0, 2): {"centerPencilMarks": [1]}}
    assert read_form(board(cells=cells)) == Puzzle("5" + "." * 80)


def test_a_region_is_named_only_where_it_is_not_the_box():
    puzzle = read_form(board(4, {(0, 2): {"region": 0}, (1, 1): {"region": 1}}))
    assert puzzle == Puzzle(regions="1112122233443344") == read_variant(write_link(puzzle))
    no_region = {(row, column): {"region": None} for row in (0, 1) for column in (0, 1)}
    puzzle = read_form(board(4, no_region))
    assert puzzle == Puzzle(regions="..22..2233443344") == read_variant(write_link(puzzle))
    assert read_form(board(7)) == Puzzle(size=7) == read_variant(write_link(Puzzle(size=7)))
    tall = Puzzle(size=6, box=(3, 2))
    assert set(read_variant(write_link(tall)).geometry.regions) == set(tall.geometry.regions)


def test_a_box_indexer_points_within_its_box():
    def holds(cell):
        puzzle = read_form(board(4, boxindexer=[{"cells": [cell]}]))
        return puzzle.geometry.is_solution(digits_of("2341142332144132"))

    assert (holds("R1C1"), holds("R2C2"), holds("R1C3"), holds("R2C4")) == (False, True, False, False)


def test_every_wrapping_of_a_link_is_read():
    data = board(killercage=[{"cells": PAIR, "value": "9"}], title="x")
    payload, puzzle = link(data).partition("load=")[2], read_form(data)
    assert "+" in payload or "/" in payload
    for text in (
        json.dumps(data, indent=1),
        payload,
        f"\ufeff f-puzzles.com/?load={quote(payload, safe='')}\n",
        f"https://f-puzzles.com/?load={payload.replace('+', ' ')}",
        f"Try this: https://f-puzzles.com/?load={payload[:30]}\r\n  {payload[30:]}",
        f"https://sudokupad.app/fpuz{payload}?setting-nogrid=1",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{quote(payload)}",
    ):
        assert read_variant(text) == puzzle


def test_collapsed_slashes_are_put_back():
    rng = random.Random(1)
    boards = (board(title="".join(rng.choices("\uffff\u7fffabcdef", k=60))) for _ in range(1000))
    data = next(data for data in boards if "//" in link(data)[8:])
    payload = link(data).partition("load=")[2].replace("//", "/")
    assert read_variant(f"https://sudokupad.app/fpuzzles{payload}").title == data["title"]


def test_lz_string_is_as_in_javascript():
    assert compress("Hello, world") == "BIUwNmD2A0AEDukBOYAmQ==="
    assert decompress("BIUwNmD2A0AEDukBOYAmQ", 100)[0] == "Hello, world"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (link(board(chaos=[{"lines": [LINE]}])), "unknown key 'chaos'"),
        (link(board(cells={(0, 0): {"parity": "Prime"}})), "r1c1: parity must be Odd or Even"),
        (link(board(cells={(0, 0): {"region": None}}, disjointgroups=True)), "every cell to be in a region"),
        (link(board(renban=[{"lines": [LINE], "value": "2"}])), "renban 1: unknown key 'value'"),
        (link(board(negative=["kropki"])), "unknown negative constraint 'kropki'"),
        (link(board(killercage=[{"cells": PAIR, "value": "<9"}])), "killercage 1: .* not '<9'"),
        (link(board(odd=[{"cell": "R10C1"}])), "odd 1: R10C1 is outside"),
        (link(board(cells={(1, 2): {"value": 10, "given": True}})), "r2c3: 10 is not a digit"),
        (link(board(3)), "size must be from 4 to 16"),
        (link(board(title="long enough"))[:-9], "damaged or cut short"),
        (link(board()) + "\n" + link(board()), "more than one link"),
        (json.dumps(board(odd=[]))[:-1] + ', "odd": []}', "'odd' twice"),
        ("https://f-puzzles.com/?id=yxgkt6qa", "short link"),
        ("https://sudokupad.app/scl4f8gh2", "short link"),
        ("https://sudokupad.app/sclN4IgzglgXgpiBcBOANCALhNAbO8Q", "damaged or cut short"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb9swDL3nVww66", "only a drawing"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_read_is_refused(text, message):
    with pytest.raises(MalformedPuzzleError, match=message):
        read_variant(text)


def test_a_link_may_unpack_to_only_so_much():
    with pytest.raises(MalformedPuzzleError, match="more than the limit of 1,000 characters"):
        decompress(compress("a" * 1001), 1000)
    with pytest.raises(MalformedPuzzleError, match="longer than the limit"):
        read_variant("N4Ig" + "A" * MAX_CHARACTERS)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"line": [{"lines": [LINE]}]}, "1 drawn line"),
        ({"line": [{"lines": [LINE], "fromConstraint": "Renban"}]}, "1 drawn line"),
        ({"cage": [{"cells": PAIR, "value": "DR5"}]}, "drawn cage"),
        ({"cells": {(2, 3): {"c": "#A8A8A8"}}}, "1 coloured cell"),
        ({"ruleset": "Normal sudoku rules apply.\nCorners are prime."}, "not read: prose$"),
        ({"cage": [{"value": "rules: Corners are prime."}]}, "not read: prose$"),
        ({"xv": [{"cells": PAIR, "value": ""}]}, "1 blank XV mark"),
        ({"solution": [1] * 81}, "a stored solution that does not fit"),
    ],
)
def test_what_may_hide_a_rule_is_named(keys, message):
    with pytest.warns(UnreadRulesWarning, match=message):
        assert rules_of(**keys) == []


def test_what_hides_no_rule_is_passed_over():
    assert rules_of(
        renban=[{"lines": [PAIR]}],
        line=[{"lines": [PAIR], "fromConstraint": "Renban"}, {"lines": [PAIR], "isNewConstraint": True}],
        cage=[{"cells": PAIR, "value": "solution: 123"}],
        ruleset="Normal Sudoku rules apply.",
        fogofwar=["R1C1"],
    ) == [rule("renban", "r1c1 r1c2")]


@pytest.mark.parametrize(
    "unfit",
    [
        rule("lockout", "r1c1 r1c2 r1c3", difference=3),
        rule("little-killer", "r1c2 r2c1", sum=0),
        rule("modular", "r1c1 r1c2", modulus=2),
        rule("arrow", "r2c1", circle=["r1c2", "r1c1"]),
        rule("global-entropy"),
        rule("cage", "r1c1 r1c2", sum=0),
        rule("cage", "r1c1 r1c2", sum=-3),
        rule("sandwich", ROW, sum=2**40),
        rule("quadruple", "r1c1 r1c2 r2c1 r2c2", digits=[10]),
    ],
)
def test_a_rule_that_a_link_cannot_hold_is_refused_by_name(unfit):
    with pytest.raises(ValueError, match=f"cannot hold the {unfit['type']}"):
        write_link(Puzzle(rules=[unfit]))


def test_rules_without_a_key_are_written_as_their_equals():
    def written(*rules):
        return read_variant(write_link(Puzzle(rules=list(rules)))).to_dict()["rules"]

    assert written(rule("greater-than", "r5c5 r5c6")) == [rule("thermo", "r5c6 r5c5")]
    assert [window["cells"][0] for window in written(rule("windoku"))] == ["r2c2", "r2c6", "r6c2", "r6c6"]
    assert written(rule("candidates", "r1c1", digits=[0, 2, 3, 10**12])) == [
        rule("candidates", "r1c1", digits=[2, 3])
    ]
    dotted = written(rule("non-consecutive"), rule("kropki-black", "r1c1 r1c2"))
    assert rule("whisper", "r1c1 r1c2", difference=2) in dotted


# Each row is a cage of three, of four and of two.
SHORT_KILLER = "F<<>K<<A<" * 9
SUMOCUE = "3x3:d:k:" + "".join(f"{45 * 256 + cell // 9}:" if cell < 72 else f"{cell}:" for cell in range(81))
REGIONS = "111122333111222333112222333444555666444555666444555666777888999777888999777888999"


def test_a_short_killer_follows_its_pointers():
    first = [rule("cage", "r1c1 r1c2 r1c3", sum=15), rule("cage", "r1c4 r1c5 r1c6 r1c7", sum=20)]
    assert read_variant(SHORT_KILLER).to_dict()["rules"][:2] == first
    assert read_variant(SHORT_KILLER + "  a name") == read_variant("F<<>K<<A<\n" * 9)
    rules = read_variant("v.0<<<<<<" "V<^>K<<A<" + SHORT_KILLER[18:]).to_dict()["rules"]  # fmt: skip
    assert rules[0] == rule("cage", "r1c1 r2c1 r2c2", sum=31)
    assert rules[1] == rule("cage", "r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9 r2c3")


def test_sumocue_has_cages_and_diagonals():
    rules = read_variant(SUMOCUE[:50] + "\n " + SUMOCUE[50:]).to_dict()["rules"]
    assert rules[1] == rule("cage", ROW, sum=45)
    assert [found["type"] for found in rules] == ["cage"] * 8 + ["diagonal"] * 2


@pytest.mark.parametrize("between", ["", " ", "\n", ","])
def test_a_jigsaw_is_its_givens_and_its_labels(between):
    assert read_variant(EASY + between + REGIONS) == Puzzle(EASY, regions=REGIONS)
    assert read_variant(EASY + between + REGIONS.replace("9", ".")) == Puzzle(EASY, regions=REGIONS)
    assert read_variant(EASY + between + EASY_SOLVED) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<" + SHORT_KILLER[1:], "r1c1: '<' points out of the grid"),
        (">" + SHORT_KILLER[1:], "r1c1: .* loop"),
        ("F<?" + SHORT_KILLER[3:], r"r1c3: '\?' is neither"),
        (SHORT_KILLER[:-2] + "^", "80 characters"),
        (SUMOCUE[:-3], "80 numbers"),
        (SUMOCUE + "5:", "82 numbers"),
        (SUMOCUE.replace("11520", "256", 1), "r1c2: its cage totals 45 here, but 1 at r1c1"),
        (SUMOCUE.replace(":d:", ":w:"), "not 3x3:w:k:"),
        (EASY + "2" + REGIONS[1:], "region '2' has 10 cells"),
    ],
    ids=lambda value: value[:24],
)
def test_a_damaged_string_is_refused(text, message):
    with pytest.raises(MalformedPuzzleError, match=message):
        read_variant(text)


def mutated(text, rng, alphabet):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", rng.choice(alphabet)]) + text[at + rng.randint(0, 1) :]
    return text


def test_a_classic_line_is_never_a_variant():
    rng = random.Random(2)
    for text in (EASY, EASY.replace("0", "."), f"{EASY} {EASY_SOLVED}", EASY * 2, REGIONS):
        for _ in range(200):
            assert read_variant(mutated(text, rng, "<>^vAx.05 ")) is None
    for note in (link(board()), "https://sudokupad.app/abc"):
        assert read_variant(f"{EASY} # from {note}") is None
    assert read_variant(f"https://sudokupad.app/abc\n{EASY}") is None
    assert read_variant(json.dumps({"puzzle": EASY, "givens": 38, "rules": "the usual"})) is None


def scrambled(value, rng):
    if rng.random() < 0.04:
        return rng.choice([None, True, -1, 3, 1e99, "", "R0C0", "R1C1", "\ud800", [], [[]], {}, [{}], PAIR])
    if isinstance(value, dict):
        return {key: item if key == "grid" else scrambled(item, rng) for key, item in value.items()}
    return [scrambled(item, rng) for item in value] if isinstance(value, list) else value


def fuzzed_texts(rng):
    keys = rng.choice(SAME_BOTH_WAYS)[0] | {"line": [{"lines": [LINE], "fromConstraint": "Whispers"}]}
    data = board(**keys)
    data["grid"][0] = scrambled(data["grid"][0], rng)
    yield json.dumps(scrambled(data, rng))
    yield mutated(link(data), rng, "Aa0+/%= ")
    yield mutated(rng.choice([SHORT_KILLER, SUMOCUE, EASY + REGIONS]), rng, "<>^v.,`'0:9j²")


def test_damage_gives_a_puzzle_or_a_plain_refusal():
    warnings.simplefilter("ignore", UnreadRulesWarning)  # pytest puts the filters back
    rng, outcomes = random.Random(3), set()
    for text in (text for _ in range(150) for text in fuzzed_texts(rng)):
        try:
            outcomes.add(type(read_variant(text)))
        except MalformedPuzzleError as error:
            outcomes.add(type(error))
    assert outcomes == {Puzzle, type(None), MalformedPuzzleError}


@needs_data
def test_published_texts_keep_their_solutions():
    for record in map(json.loads, (DATA / "variant-texts.jsonl").read_text().splitlines()):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UnreadRulesWarning)
            puzzle = read_variant(record["text"])
        solution = digits_of(record["solution"])
        assert puzzle.rules and puzzle.geometry.is_solution(solution), record["name"]
        assert all(given in (0, digit) for given, digit in zip(puzzle.cells, solution, strict=True))
        if record["format"] == "f-puzzles":
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", UnreadRulesWarning)
                again = read_variant(write_link(puzzle))
            assert set(again.rules) == set(puzzle.rules), record["name"]
            assert again.about == puzzle.about or again.about[:3] == puzzle.about[:3]


@pytest.mark.parametrize("line", ["Friday's: {}", "12. {} # hard", '"{}"', "{}\t" + EASY_SOLVED])
@pytest.mark.parametrize(
    "string", [SHORT_KILLER, SUMOCUE, f"{EASY} {'123456789' * 9}"], ids=["short", "sumocue", "jigsaw"]
)
def test_a_string_keeps_its_rules_beside_a_name_or_a_solution(line, string):
    puzzle = read_variant(string)
    assert puzzle.geometry.is_variant
    assert Puzzle.parse(line.format(string)) == puzzle


@pytest.mark.parametrize("lines", [[SHORT_KILLER] * 2, [EASY, SHORT_KILLER], [SUMOCUE] * 2], ids=range(3))
def test_a_killer_string_beside_another_puzzle_is_refused(lines):
    with pytest.raises(MalformedPuzzleError, match="more than one"):
        read_variant("\n".join(lines))
