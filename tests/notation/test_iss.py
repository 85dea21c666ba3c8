"""The Interactive Sudoku Solver's strings."""

import json
import random
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError, OptionError, Puzzle, rules
from fastsudoku.notation.forms import iss
from tests.support import DATA, needs_data
from tests.support.rules import TYPES, random_rule

FAULT = Path(__file__).parents[1] / "data/faults/iss-string.txt"
STRING, SOLUTION = FAULT.read_text().strip(), "1234341243212143"
CLASSIC = ".~R1C1_5~R1C2_3"


def load(tmp_path, text, **options):
    (tmp_path / "in.txt").write_text(text)
    return list(fastsudoku.read_puzzles(tmp_path / "in.txt", **options))


@pytest.mark.parametrize(
    "text",
    [
        STRING,
        "# a comment\n" + STRING.replace(".", "\n  ."),
        STRING.replace(".", "\n."),
        f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={quote(STRING).replace('~', '%7E')}&x=1",
        f"http://localhost:8080/?q={STRING}",
    ],
)
def test_a_string_is_one_puzzle_typed_or_in_a_file(tmp_path, text):
    assert fastsudoku.solve(text) == SOLUTION
    assert load(tmp_path, text) == [Puzzle.parse(STRING)]


@pytest.mark.parametrize(
    "text",
    [
        f"{STRING}\n{STRING}\n",
        f"{CLASSIC}\n{CLASSIC}\n",
        f"id,puzzle\n1,{STRING}\n2,{CLASSIC}\n",
        f'{{"puzzle": "{STRING}"}}\n' * 2,
    ],
)
def test_a_file_may_have_a_string_in_each_record(tmp_path, text):
    assert len(load(tmp_path, text)) == 2


def test_a_group_on_a_line_is_one_item(tmp_path):
    text = ".Or.~R1C1_1.~R1C2_1.End\n.Or.~R1C1_2.~R1C2_2.End\n"
    assert load(tmp_path, text) == [Puzzle.parse(text)]
    assert len(load(tmp_path, text.replace("\n", CLASSIC + "\n"))) == 2


def test_doubtful_lines_need_the_option(tmp_path):
    text = ".V~R1C1~R1C2.V~R2C1~R2C2\n.X~R3C1~R3C2\n"
    with pytest.raises(MalformedPuzzleError, match="--from iss"):
        load(tmp_path, text)
    assert load(tmp_path, text, from_format="iss") == [Puzzle.parse(text)]
    assert load(tmp_path, text, from_format="line") == list(map(Puzzle.parse, text.split()))
    assert load(tmp_path, STRING.replace("~R3", "\n~R3"), from_format="iss") == [Puzzle.parse(STRING)]
    with pytest.raises(fastsudoku.SudokuError, match="iss"):
        load(tmp_path, SOLUTION, from_format="iss")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (".Whisper~r1c1~r1c2", [rules.Whisper("r1c1 r1c2", 5)]),
        (".Cage~0~R1C1~R1C2", [rules.Cage("r1c1 r1c2")]),
        (".Cage~5~R1C1~R1C2~R1C2", [rules.Cage("r1c1 r1c2"), rules.Sum("r1c1 r1c2", 5, [1, 2])]),
        (".Sum~1_=_2_-1~R1C1~R1C2", [rules.Sum("r1c1 r1c2", 1, [2, -1])]),
        (".Diagonal~1", [rules.Diagonal("anti")]),
        (".GreaterThan~R1C2~R1C1~R1C3", [rules.GreaterThan("r1c2 r1c1"), rules.GreaterThan("r1c2 r1c3")]),
        (".PillArrow~2~R1C2~R1C1~R2C1~R3C1", [rules.Arrow("r2c1 r3c1", "r1c1 r1c2")]),
        (".Shape~4x4.XSum~C2~~4.XSum~C2~~7", [rules.XSum("r4c2 r3c2 r2c2 r1c2", 7)]),
        (".LittleKiller~9~R2C9", [rules.LittleKiller("r2c9 r1c8", 9)]),
        (".~R1C1_1_2_3~R1C1_2_3_4", [rules.Candidates("r1c1", [2, 3])]),
    ],
)
def test_meanings(text, expected):
    assert list(Puzzle.parse(text).rules) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (".Or.SumLine~5~R1C1~R1C2.End", "string's Or: SumLine: fastsudoku has no such rule"),
        (".Or.NoBoxes.End", "shape or regions"),
        pytest.param(".And" * 5000 + ".End" * 5000, "over 16 deep", id="deep"),
        pytest.param(".Or" + ".And.End" * 6000 + ".End", "10,000 rules", id="wide"),
        pytest.param(".Pair~B" + "~R1C1~R1C2" * 6000, "10,000 rules", id="many pairs"),
        pytest.param(".NFA~" + "Q" * 50_000 + "~~R1C1" * 11, "500,000 characters", id="large machines"),
        (".Pair~B~_name", "no cells"),
        (".Pair~B*~R1C1~R1C2", "not base 64"),
        (".Shape~4x4.Pair~BBBB~R1C1~R1C2", "too long"),
        (".PairX~C~R1C1~R1C2", "symmetric"),
        (".Regex~MSs_~R1C1", "repeat of a repeat"),
        (".Regex~KDE~R1C1", "Regex: .*pattern"),
        (".NFA~SMx9tvpOY5E~R1C1", "cut short"),
        (".NFA~QPD_wAAB~R1C1", "after the last state"),
        (".NFA~wPD_wA~R1C1", "unknown kind"),
        (".NFA~QPD_wA~R1C1~-~R1C2", "several segments"),
        (".Or.V~R1C1~R1C2", "no End for its Or"),
        (".V~R1C1~R1C2.End", "closes nothing"),
        (".Shape~9x9~0-8", "Shape"),
        (".Shape~4x4.Shape~4x4", "more than one Shape"),
        (".Shape~4x4.V~R1C4~R1C5", "'R1C5' is not a cell"),
        (".V~R1C1~R1C3", "no two adjacent"),
        (".Sum~9_=" + "_99" * 21 + "".join(f"~R{n // 9 + 1}C{n % 9 + 1}" for n in range(21)), "2,000"),
        (".~R1C1_10", "out of range"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(MalformedPuzzleError, match=reason):
        Puzzle.parse(text)


LINE = "~R1C1~R1C2~R2C3~R3C3"


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f".Regex~MS4q{LINE}", 72),
        (f".Regex~%5B12%5D%2E*{LINE}", 144),
        (f".NFA~RNS36qTC~_masks{LINE}", 48),
        (f".NFA~CMkhqloDXPcBIlcZ52gUxyA~_lists{LINE}", 144),
        (f".NFA~SNB8pz3AfBT9OD4CgA~_two%20starts{LINE}~~R4C1~R3C2~R4C4~R4C1", 58),
        (".NFA~RhQFv_qqqgJBCA~~R4C1~R3C2~R4C4~R4C1", 48),  # made for nine digits
        (f".NFA~~_empty{LINE}", 0),
        (f".Pair~__O~_x{LINE}~~R4C1~R4C2~_y~R2C1", 220),
        (f".Binary~__O~_x{LINE}~~R4C1~R4C2~_y~R2C1", 141),
        (f".PairX~32O~_x{LINE}~~R4C1~R4C2", 80),
        (".Or.~R1C1_1~R1C2_2.V~R3C1~R3C2~R3C3.End", 24),
        (".Or.And.End.~R1C1_1.End", 288),
        (".Or.And.~R1C1_1.~R1C1_2.End.~R1C1_3.End", 72),
        (".Or.XSum~R1~3~7.XSum~R1~7~.Skyscraper~C1~3~.End", 72),
        (
            ".Or.And.Cage~5~R1C1~R2C2.Or.Thermo~R3C1~R3C2~R3C3.Arrow~R4C4~R3C4~R2C4.End.End.Quad~R2C2~1~1.End",
            66,
        ),
        (".Or.RegionSumLine~R1C2~R1C3~R2C3~R2C2~R1C2.RegionSumLine~R3C1~R3C2~R3C3.End", 48),
    ],
)
def test_encoded_rules_and_groups_have_the_counts_that_iss_finds(text, count):
    assert fastsudoku.count_solutions(".Shape~4x4" + text, limit=None) == count


@pytest.mark.parametrize("kind", TYPES)
def test_a_written_rule_keeps_its_solutions_or_is_refused_by_name(kind):
    rng = random.Random(kind)
    for _ in range(6):
        puzzle = Puzzle(size=4, rules=[random_rule(kind, rng, 4)])
        try:
            back = Puzzle.parse(iss.write(puzzle))
        except OptionError as error:
            assert kind in str(error)
        else:
            assert fastsudoku.count_solutions(back, limit=None) == fastsudoku.count_solutions(
                puzzle, limit=None
            )


def test_written_files_read_back(tmp_path):
    puzzles = [Puzzle.parse(STRING), Puzzle(size=4), Puzzle(size=6, box=(3, 2), rules="windoku")]
    fastsudoku.write_puzzles(puzzles, tmp_path / "out.txt", to="iss")
    lines = (tmp_path / "out.txt").read_text().splitlines()
    assert lines[:2] == [STRING, ".Shape~4x4"]
    assert Puzzle.parse(lines[2]).geometry.regions == puzzles[2].geometry.regions


def test_damaged_strings_give_a_puzzle_or_are_malformed():
    rng, read = random.Random(1), 0
    text = STRING + ".XSum~R1~3~.Quad~R1C1~2.Sum~3_=_1~R1C1.SameValues~2~R1C1~R3C2.~R1C1_1"
    parts = f"{text}.Or.NFA~RNS36qTC~R1C1.And.Regex~MS4q~R1C1.Pair~32O~R1C1~R1C2.End.End".split("~")
    for _ in range(500):
        damaged = parts.copy()
        damaged[rng.randrange(len(parts))] = rng.choice([*parts, "", "-", "0", "9" * 9])
        with suppress(MalformedPuzzleError):
            read += isinstance(iss.read("~".join(damaged)), Puzzle)
    assert 0 < read < 500


@needs_data
def test_published_strings_allow_their_solutions():
    read = 0
    for line in (DATA / "setting/iss-strings.jsonl").read_text().splitlines():
        record = json.loads(line)
        with suppress(MalformedPuzzleError):
            puzzle = Puzzle.parse(record["text"])
            digits = bytes(int(mark, 36) - 9 * (puzzle.size > 9) for mark in record["solution"])
            read += puzzle.geometry.is_solution(digits)
    assert read == 130
