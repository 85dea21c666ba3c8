"""What a link keeps besides its rules, the warning about the rest, and where f-puzzles differs from us."""

import json
import pickle
import warnings

import pytest

import fastsudoku
from fastsudoku import OptionError, Puzzle, UnreadRulesWarning
from fastsudoku.cli import main
from fastsudoku.notation.forms.lz_string import compress, decompress
from fastsudoku.rules import AllDifferent, DisjointGroups, RegionSum, Whisper
from tests.notation.test_links import board, link

pytestmark = pytest.mark.filterwarnings("ignore::fastsudoku.UnreadRulesWarning")

SOLUTION = [int(digit) for digit in "1234341221434321"]
NOTES = {"title": "Tiny", "author": "Zoë", "ruleset": "The cage totals 3.", "solution": SOLUTION}
CAGED = link(board(4, killercage=[{"cells": ["R1C1", "R1C2"], "value": "3"}], **NOTES))
JIGSAW = "AAABCABBCCDBCDDD"


def written(puzzle):
    return json.loads(decompress(puzzle.to_link().partition("=")[2], 10**6)[0])


def with_regions(labels, **keys):
    cells = {divmod(at, 4): {"region": "ABCD".find(x) if x != "." else None} for at, x in enumerate(labels)}
    return Puzzle.parse(link(board(4, cells, **keys)))


@pytest.mark.parametrize(
    "carried",
    [
        Puzzle,
        lambda puzzle: Puzzle(puzzle, symbols="abcd"),
        lambda puzzle: pickle.loads(pickle.dumps(puzzle)),
        lambda puzzle: Puzzle.parse(json.dumps(puzzle.to_dict())),
        lambda puzzle: Puzzle.parse(puzzle.to_link()),
    ],
)
def test_a_link_keeps_its_notes(carried):
    assert written(carried(Puzzle.parse(CAGED))).items() >= NOTES.items()


def test_notes_survive_a_file(tmp_path):
    path = tmp_path / "kept.jsonl"
    fastsudoku.write_puzzles([CAGED], path)
    assert written(next(fastsudoku.read_puzzles(path))).items() >= NOTES.items()


def test_notes_in_cages_are_kept():
    cages = [{"value": "author: Zoë"}, {"value": "solution: 1234341221434321"}]
    data = written(Puzzle.parse(link(board(4, cage=cages))))
    assert (data["author"], data["solution"]) == ("Zoë", SOLUTION)


def test_equality_ignores_notes():
    puzzle = Puzzle.parse(CAGED)
    bare = Puzzle(size=4, rules=puzzle.rules)
    assert puzzle == bare and hash(puzzle) == hash(bare)
    assert "metadata" not in Puzzle.parse(bare.to_link()).to_dict()


def test_an_added_rule_extends_the_prose_and_may_void_the_solution():
    data = written(Puzzle(CAGED, "diagonal", title="New"))
    assert (data["title"], data["author"]) == ("New", "Zoë")
    assert data["ruleset"].startswith("The cage totals 3.\n") and "diagonal" in data["ruleset"]
    assert "solution" not in data
    assert written(Puzzle(CAGED, [AllDifferent(["r1c1", "r4c1"])]))["solution"] == SOLUTION


def test_notes_that_an_edit_made_wrong_are_not_written():
    form = Puzzle.parse(CAGED).to_dict()
    assert "solution" not in written(Puzzle.from_dict(form | {"givens": "2" + "." * 15}))
    form["rules"][0]["sum"] = 4
    assert "totals 3" not in written(Puzzle.from_dict(form))["ruleset"]


def test_the_uri_alphabet_unpacks():
    text = "ÿÿÿþ" * 3 + "\uffff"
    assert "/" in compress(text)
    assert decompress(compress(text).replace("/", "-"), 99)[0] == text


LINKS = [link(board(4, {(0, at): {"value": 1, "given": True}}, ruleset="Be wise.")) for at in range(3)]
FILES = {
    "links.txt": "".join(f"{text}\n" for text in LINKS),
    "links.csv": "id,puzzle\n" + "".join(f"{at},{text}\n" for at, text in enumerate(LINKS)),
    "links.jsonl": "".join(json.dumps({"puzzle": text}) + "\n" for text in LINKS),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_or_a_batch_gives_one_count(name, tmp_path):
    path = tmp_path / name
    path.write_text(FILES[name])
    for call in (
        lambda: main(["solve", str(path), "-o", str(tmp_path / "out.csv")]),
        lambda: list(fastsudoku.read_puzzles(path)),
        lambda: fastsudoku.solve_many(LINKS),
    ):
        with pytest.warns(UnreadRulesWarning, match="3 puzzles may have rules") as caught:
            call()
        assert len(caught) == 1


def test_as_an_error_the_warning_comes_before_any_puzzle(tmp_path):
    path = tmp_path / "links.txt"
    path.write_text(FILES["links.txt"])
    with warnings.catch_warnings(), pytest.raises(UnreadRulesWarning):
        warnings.simplefilter("error")
        next(fastsudoku.read_puzzles(path))


def test_disjoint_groups_on_a_jigsaw_go_by_place_in_the_region():
    rules = with_regions(JIGSAW, disjointgroups=True).rules
    assert len(rules) == 4 and rules[0] == AllDifferent(["r1c1", "r1c4", "r2c1", "r3c3"])


def test_our_disjoint_groups_on_a_jigsaw_are_written_as_extra_regions():
    data = written(Puzzle(size=4, rules="disjoint-groups", regions=JIGSAW))
    assert "disjointgroups" not in data
    assert data["extraregion"][0] == {"cells": ["R1C1", "R1C3", "R3C1", "R3C3"]}


def test_disjoint_groups_that_version_0_2_wrote_keep_their_meaning():
    prose = "Disjoint groups: Cells at the same place in their boxes hold different digits."
    assert with_regions(JIGSAW, disjointgroups=True, ruleset=prose).rules == (DisjointGroups(),)


def test_a_region_sum_skips_cells_in_no_region():
    labels = "AA..AA..CCDDCCDD"
    puzzle = with_regions(labels, regionsumline=[{"lines": [["R2C2", "R2C3", "R3C3", "R3C4"]]}])
    assert puzzle.rules == (RegionSum(["r2c2", "r3c3", "r3c4"]),)
    with pytest.raises(OptionError, match="a cell in no region"):
        Puzzle(size=4, regions=labels, rules=[RegionSum(["r2c2", "r2c3"])]).to_link()


@pytest.mark.parametrize(("difference", "label"), [(3, "Other"), (4, "German"), (5, "German"), (6, "Other")])
def test_a_whisper_that_the_userscript_drops_stays_drawn(difference, label):
    puzzle = Puzzle(rules=[Whisper(["r1c1", "r1c2"], difference)])
    data = written(puzzle)
    assert data["line"][0]["fromConstraint"] == f"{label} Whispers"
    assert [text["value"] for text in data.get("text", [])] == [f"≥{difference}"] * (label == "Other")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert Puzzle.parse(puzzle.to_link()) == puzzle
