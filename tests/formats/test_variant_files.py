"""Variants in files and commands: a rule is honoured or refused, and never dropped."""

import io
import json

import pytest

from fastsudoku import MalformedPuzzleError, Puzzle, convert_file, load
from fastsudoku.cli import main
from fastsudoku.formats.dialect import ReadOptions
from fastsudoku.formats.reader import open_reader
from tests.support.files import PUZZLES, SOLVED, as_source, problems, solved, text_of

GIVENS, PLAIN, DIAGONAL = "1234" + "." * 12, "1234341221434321", "1234341243212143"
FORM = Puzzle(GIVENS, "diagonal").to_dict()
LINK = Puzzle(GIVENS, "diagonal").to_link()
CAGED = Puzzle(PUZZLES[0], [{"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}])


def puzzles_in(content):
    with open_reader(as_source(content)) as reader:
        return [puzzle for _, puzzle in reader.records()]


def converted(content, to, **options):
    convert_file(as_source(content), output := io.BytesIO(), to=to, **options)
    return output.getvalue()


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, *words):
        (tmp_path / "in").write_text(content)
        return main([words[0], str(tmp_path / "in"), *words[1:]]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(FORM),
        f"// From a chat\n```json\n{json.dumps(FORM, indent=1)}\n```\n",
        json.dumps({"set": [FORM]}, indent=1),
        json.dumps({"puzzle": GIVENS, "rules": "diagonal"}),
        f"givens,rules\n{GIVENS},diagonal\n",
        LINK,
        f"id,puzzle\n1,{LINK}\n",
        json.dumps({"id": 1, "puzzle": LINK}),
    ],
    ids=range(8),
)
def test_own_rules_are_honoured_and_survive_every_format_that_takes_them(content):
    assert solved(content, to="line")[0] == DIAGONAL + "\n"
    for to in ("jsonl", "link", "csv", "parquet", "xlsx"):
        assert puzzles_in(converted(content, to)) == [Puzzle(GIVENS, "diagonal")], to
    for to in ("line", "pretty", "npy"):
        with pytest.raises(ValueError, match="no room for the puzzle's rules"):
            converted(content, to)
    with pytest.raises(MalformedPuzzleError, match="rules do not fit"):
        load(as_source(content))


def test_a_bad_rule_or_key_spoils_only_its_record():
    forms = [
        FORM,
        {**FORM, "rules": [{"type": "magic"}]},
        {**FORM, "cages": [{"sum": 3}]},
        {"size": 4, "givens": GIVENS},
    ]
    content = text_of(map(json.dumps, forms))
    assert solved(content, to="line")[0].split() == [DIAGONAL, "malformed", "malformed", PLAIN]
    assert ["'magic'" in problems(content)[0], "'cages'" in problems(content)[1]] == [True, True]


def test_prose_about_the_rules_is_only_a_column():
    assert solved(json.dumps({"puzzle": GIVENS, "rules": "The usual ones"}), to="line")[0] == PLAIN + "\n"


def test_results_can_be_solved_again():
    assert json.loads(solved(solved(json.dumps(FORM))[0])[0])["solution_2"] == DIAGONAL


def test_shared_rules(run):
    assert solved(GIVENS, rules="diagonal")[0] == DIAGONAL + "\n"
    assert run(GIVENS, "solve", "--rules", json.dumps(FORM["rules"]))[1] == DIAGONAL + "\n"
    assert run(GIVENS, "count", "--rules", "diagonal")[1] == "2\n"
    assert (
        "breaks the diagonal"
        in run(f"puzzle,solution\n{GIVENS},{PLAIN}\n", "verify", "--rules", "diagonal")[1]
    )
    assert json.loads(converted(GIVENS, "jsonl", rules="diagonal")) == FORM
    with pytest.raises(ValueError, match="no room"):
        converted(f"id,puzzle\n1,{GIVENS}\n", "csv", rules="diagonal")


@pytest.mark.parametrize("command", ["shuffle", "dedup"])
def test_what_cannot_honour_rules_says_so(run, command):
    status, _, errors = run(json.dumps(CAGED.to_dict()), command)
    assert (status, "has rules or regions" in errors) == (1, True)


def test_every_solution_is_listed(run):
    listed = run(text_of([PUZZLES[0], PUZZLES[1][:80], GIVENS]), "solve", "--all")[1].split()
    assert listed[:3] == [SOLVED[0], "malformed", PLAIN]
    assert (len(listed[2:]), listed[2:]) == (12, sorted(set(listed[2:])))
    status, output, errors = run(GIVENS, "solve", "--all", "--limit", "11")
    assert (status, len(output.split()), "raise --limit" in errors) == (1, 11, True)


def test_a_typed_link_and_a_picture(tmp_path, capsys):
    assert main([LINK]) == 0
    assert capsys.readouterr().out == DIAGONAL + "\n"
    assert main(["convert", LINK, "-o", str(tmp_path / "a.svg")]) == 0
    assert "<svg" in (tmp_path / "a.svg").read_text()


def test_the_json_form_needs_no_rules_to_be_read_as_one():
    puzzles = [Puzzle(size=5), Puzzle(size=6, box=(3, 2)), Puzzle(size=4), Puzzle(PUZZLES[0])]
    assert puzzles_in("".join(f"{json.dumps(puzzle.to_dict())}\n" for puzzle in puzzles)) == puzzles


@pytest.mark.parametrize("keys", [{"size": 9}, {"rules": []}], ids=str)
def test_rules_under_a_wrong_key_are_refused(run, keys):
    code, _, errors = run(json.dumps({"givens": PUZZLES[0], "thermos": [["r1c1", "r1c2"]], **keys}), "solve")
    assert code != 0
    assert "under 'thermos'" in errors


def test_names_of_rules_with_spaces_between_are_not_prose():
    content = f"puzzle,rules\n{GIVENS},diagonal anti-king\n{GIVENS},the usual ones\n"
    assert puzzles_in(content) == [Puzzle(GIVENS, "diagonal,anti-king"), Puzzle(GIVENS)]


@pytest.mark.parametrize("command", ["explain --states", "rate --details", "canonical", "count --limit 2"])
def test_what_a_command_adds_to_the_json_form_is_no_unknown_key(run, command):
    _, output, _ = run(json.dumps(Puzzle(PUZZLES[0]).to_dict()), *command.split(), "--to", "jsonl")
    assert set(puzzles_in(output)) == {Puzzle(PUZZLES[0])}


@pytest.mark.parametrize("content", [f"id,puzzle\n1,{LINK}\n", json.dumps(FORM)], ids=["link", "form"])
def test_stated_symbols_keep_the_rules(content):
    assert json.loads(solved(content, symbols="1234", to="jsonl")[0])["solution"] == DIAGONAL


def test_a_stated_box_holds_for_a_variant():
    form = json.dumps({"size": 6, "rules": [{"type": "anti-king"}]})
    with open_reader(as_source(form), ReadOptions(box=(3, 2))) as reader:
        assert [puzzle.geometry.box for _, puzzle in reader.records()] == [(3, 2)]
