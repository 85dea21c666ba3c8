from xml.etree import ElementTree

import numpy as np
import pytest

import fastsudoku as fs
from tests.support import CLASHING, EASY, EASY_SOLVED, HARD, HARD_SOLVED, digits

SVG = "{http://www.w3.org/2000/svg}"
CELL = 48


def contents(svg, side=9):
    """The large digit of each cell, and the set of its small ones, as (text, colour)."""
    large, small = {}, {}
    for text in ElementTree.fromstring(svg).iter(f"{SVG}text"):
        row, column = (int(float(text.get(axis)) // CELL) for axis in "yx")
        if 0 <= row < side and 0 <= column < side:
            if float(text.get("font-size")) > 20:
                large[row, column] = text.text, text.get("fill")
            else:
                small.setdefault((row, column), set()).add((text.text, text.get("fill")))
    return large, small


def line_of(large):
    return "".join(large.get(divmod(cell, 9), "0")[0] for cell in range(81))


def test_a_puzzle_is_drawn_as_given():
    large, small = contents(fs.to_svg(EASY))
    assert (line_of(large), small) == (EASY, {})
    assert fs.to_svg(np.array(digits(EASY)).reshape(9, 9)) == fs.to_svg(EASY.encode()) == fs.to_svg(EASY)
    assert line_of(contents(fs.to_svg(CLASHING))[0]) == CLASHING


def test_the_givens_stand_out_from_the_solution():
    svg = fs.to_svg(EASY, solution=EASY_SOLVED)
    assert svg == fs.to_svg(EASY, solution=True)
    large, _ = contents(svg)
    assert line_of(large) == EASY_SOLVED
    colours = {(EASY[9 * row + column] == "0", colour) for (row, column), (_, colour) in large.items()}
    assert len(colours) == len({colour for _, colour in colours}) == 2
    with pytest.raises(ValueError, match="does not keep the given at r1c2"):
        fs.to_svg(EASY, solution=HARD_SOLVED)


def test_candidates_are_what_no_peer_holds():
    _, small = contents(fs.to_svg(EASY, candidates=True))
    assert len(small) == EASY.count("0")
    assert {text for text, _ in small[0, 0]} == {"2", "3", "6"}


def test_pencilmarks_are_drawn_as_they_are():
    marks = np.ones((9, 9, 9), bool)
    marks[4, 5, 2:] = False
    assert {text for text, _ in contents(fs.to_svg(marks))[1][4, 5]} == {"1", "2"}


def test_a_step_shows_its_position_and_its_effect():
    steps = fs.explain(HARD)
    removal = next(step for step in steps if step.eliminations)
    large, small = contents(fs.to_svg(HARD, step=removal))
    assert line_of(large) == removal.grid.replace(".", "0")
    red = {
        (*cell, int(text)) for cell, marks in small.items() for text, colour in marks if colour == "#c2261b"
    }
    assert red == set(removal.eliminations)

    placement = steps[-1]
    [(row, column, digit)] = placement.placements
    assert contents(placement._repr_svg_())[0][row, column] == (str(digit), "#0f7a37")
    assert ElementTree.fromstring(placement._repr_svg_()).find(f"{SVG}title").text == str(placement)
    with pytest.raises(ValueError, match="another puzzle"):
        fs.to_svg(EASY, step=placement)


@pytest.mark.parametrize(
    ("puzzle", "options", "side", "expected"),
    [
        ("0F" + "." * 254, {"symbols": "0123456789ABCDEF"}, 16, ["0", "F"]),
        (" ".join(["07", "25"] + ["00"] * 623), {}, 25, ["7", "25"]),
        ([*"AP", *"." * 254], {}, 16, ["A", "P"]),
        ("<&" + "." * 14, {"symbols": "<&>é"}, 4, ["<", "&"]),
    ],
    ids=["hex", "numbers", "letters", "markup"],
)
def test_digits_keep_their_notation(puzzle, options, side, expected):
    large, _ = contents(fs.to_svg(puzzle, **options), side)
    assert [text for text, _ in large.values()] == expected


def test_oblong_boxes_get_their_own_lines():
    assert '"M0 96H288M0 192H288M144 0V288"' in fs.to_svg([0] * 36)
    assert '"M0 144H288M96 0V288M192 0V288"' in fs.to_svg([0] * 36, box=(3, 2))


def test_a_title_leaves_the_steps_sentence():
    step = fs.hint(EASY)
    root = ElementTree.fromstring(fs.to_svg(EASY, step=step, title="Monday"))
    assert root.find(f"{SVG}title").text == f"Monday — {step}"


def test_a_title_stays_text():
    title = 'Dvořák\'s <b>数独</b> & "more"'
    root = ElementTree.fromstring(fs.to_svg(EASY, title=title))
    assert root.find(f"{SVG}title").text == root.findall(f"{SVG}text")[-1].text == title
    with pytest.raises(ValueError, match=r"U\+0000"):
        fs.to_svg(EASY, title="a\0b")


def test_a_game_shows_its_entries_and_marks():
    first, second, third = [cell for cell, digit in enumerate(digits(EASY)) if not digit][:3]
    entries, marks = [0] * 81, [0] * 81
    entries[first], marks[second] = 5, 0b101
    game = fs.Game(EASY, entries, marks)
    large, small = contents(fs.to_svg(game))
    assert large.pop(divmod(first, 9)) == ("5", "#1f5fbf")
    assert large == contents(fs.to_svg(EASY))[0]
    assert {cell: {text for text, _ in texts} for cell, texts in small.items()} == {
        divmod(second, 9): {"1", "3"}
    }
    _, filled = contents(fs.to_svg(game, candidates=True))
    assert filled[divmod(second, 9)] == small[divmod(second, 9)]
    assert divmod(third, 9) in filled
    assert fs.format_grid(game, "line") == game.grid


def test_a_games_marks_leave_the_candidates_that_a_rule_draws():
    puzzle = fs.Puzzle(size=4, rules=[{"type": "candidates", "cells": [[0, 0]], "digits": [1, 2]}])
    _, small = contents(fs.to_svg(fs.Game(puzzle, marks=[0] * 15 + [4])), 4)
    assert {cell: len(texts) for cell, texts in small.items()} == {(0, 0): 2, (3, 3): 1}


def test_rules_are_drawn_as_if_they_were_the_puzzles_own():
    assert (
        fs.to_svg(EASY, rules="diagonal") == fs.to_svg(fs.Puzzle(EASY, rules="diagonal")) != fs.to_svg(EASY)
    )
