import pickle
import re
from functools import cache

import numpy as np
import pytest

import fastsudoku as fs
from tests.support import DATA, EASY, EASY_SOLVED, corpus, digits, needs_data

CELLS = [(row, column) for row in range(9) for column in range(9)]
HOUSES = {
    f"{kind} {number + 1}": {cell for cell in CELLS if place(*cell) == number}
    for kind, place in [
        ("row", lambda r, c: r),
        ("column", lambda r, c: c),
        ("box", lambda r, c: r // 3 * 3 + c // 3),
    ]
    for number in range(9)
}
PEERS = {cell: set().union(*(house for house in HOUSES.values() if cell in house)) - {cell} for cell in CELLS}
CLAIM = re.compile(r"r(\d)c(\d) is (not )?(\d)(?: \((.*?)\))?")

SCORES = {
    "full house": {1.0},
    "hidden single": {1.2, 1.5},
    "direct pointing": {1.7},
    "direct hidden pair": {2.0},
    "naked single": {2.3},
    "direct hidden triple": {2.5},
    "pointing": {2.6},
    "claiming": {2.8},
    "naked pair": {3.0},
    "X-wing": {3.2},
    "hidden pair": {3.4},
    "naked triple": {3.6},
    "swordfish": {3.8},
    "hidden triple": {4.0},
    "XY-wing": {4.2},
    "XYZ-wing": {4.4},
    "naked quad": {5.0},
    "jellyfish": {5.2},
    "hidden quad": {5.4},
    "aligned pair exclusion": {6.2},
    "aligned triplet exclusion": {7.5},
}


@cache
def explanations():
    ranges = [(2.5, 4.4), (4.5, 4.9), (5.6, 6.2), (6.5, 7.4), (7.5, 8.4), (8.5, 9.5)]
    puzzles = [puzzle for scores in ranges for puzzle in fs.generate_many(12, scores, seed=1).puzzles]
    return [(puzzle, fs.explain(puzzle)) for puzzle in puzzles]


def all_steps():
    return [step for _, steps in explanations() for step in steps]


def candidates_of(step):
    """Returns the candidates of the blanks before a step, as (row, column, digit)."""
    blanks = (cell for cell in range(81) if step.grid[cell] == ".")
    return {
        (*CELLS[cell], d) for cell in blanks for d in range(1, 10) if step.candidates[cell] >> (d - 1) & 1
    }


def rivals(candidate):
    row, column, digit = candidate
    return {(*peer, digit) for peer in PEERS[row, column]} | {
        (row, column, d) for d in range(1, 10) if d != digit
    }


def assert_agrees(step, solution):
    assert step.placements or step.eliminations
    assert all(solution[9 * row + column] == digit for row, column, digit in step.placements), step
    assert all(solution[9 * row + column] != digit for row, column, digit in step.eliminations), step


def follow(branch, live):
    """Checks each link of one "if ..., then ..." as a player would. Returns the true and false candidates."""
    true, false = set(), set()
    for index, (row, column, negated, digit, reason) in enumerate(CLAIM.findall(branch)):
        candidate = (int(row) - 1, int(column) - 1, int(digit))
        assert candidate in live
        if index and negated:
            assert rivals(candidate) & true
        elif index and reason == "its last candidate":
            assert {other for other in live - false if other[:2] == candidate[:2]} <= {candidate}
        elif index:
            house = HOUSES[reason.removeprefix("the last place in ")]
            assert candidate[:2] in house and {(*cell, candidate[2]) for cell in house} & live - false <= {
                candidate
            }
        (false if negated else true).add(candidate)
    return true, false


def test_replaying_the_steps_solves_the_puzzle():
    for puzzle, steps in explanations():
        grid, solution = (
            list(g) if not isinstance(g, str) else digits(g) for g in (puzzle, fs.solve(puzzle))
        )
        givens = {(*cell, digit) for cell, digit in zip(CELLS, grid, strict=True) if digit}
        live = {(*cell, d) for cell in CELLS for d in range(1, 10)} - givens.union(*map(rivals, givens))
        for step in steps:
            assert (digits(step.grid), candidates_of(step)) == (grid, live)
            assert {*step.placements, *step.eliminations} <= live
            assert_agrees(step, solution)
            live -= set(step.eliminations)
            for row, column, digit in step.placements:
                grid[9 * row + column] = digit
                live -= {(row, column, digit), *rivals((row, column, digit))}
        assert grid == solution


def test_the_sample_covers_the_techniques_at_their_scores():
    seen = {step.technique for step in all_steps()}
    assert seen >= {
        "unique rectangle",
        "bivalue universal grave",
        "X-chain",
        "Y-cycle",
        "bidirectional cycle",
    }
    assert seen >= {f"{kind}forcing chain" for kind in ("", "Nishio ", "cell ", "region ", "dynamic ")}
    assert len(seen) >= 26
    assert all(step.score in SCORES[step.technique] for step in all_steps() if step.technique in SCORES)


def test_a_sentence_names_its_technique_cells_and_digits():
    for step in all_steps():
        sentence = str(step)
        assert sentence.lower().startswith(step.technique.lower() + ": ") and sentence.isascii()
        assert step.cells and all(f"r{row + 1}c{column + 1}" in sentence for row, column in step.cells)
        ending = sentence.rpartition(", so ")[2]
        for row, column, digit in step.placements:
            assert ending == f"r{row + 1}c{column + 1} is {digit}."
        told = {
            (int(row) - 1, int(column) - 1, int(digit))
            for removed, cells in re.findall(r"([^;]*) from ([^;]*)", ending)
            for digit in re.findall(r"\d", removed)
            for row, column in re.findall(r"r(\d)c(\d)", cells)
        }
        assert told == set(step.eliminations)


def test_every_link_of_a_chain_holds_and_proves_the_step():
    chains = [step for step in all_steps() if step.technique.endswith(("chain", "cycle"))]
    assert len(chains) > 300
    for step in chains:
        live = candidates_of(step)
        branches = re.findall(r"if (r.*?)(?=;|, which contradicts)", str(step))
        outcomes = [follow(branch, live) for branch in branches]
        assumptions = [CLAIM.match(branch).groups() for branch in branches]
        assumed = {(int(row) - 1, int(column) - 1, int(digit)) for row, column, _, digit, _ in assumptions}
        if step.technique.endswith("cycle"):
            [(true, false)] = outcomes
            assert CLAIM.findall(branches[0])[-1][:4] == CLAIM.findall(branches[0])[0][:4]
            assert all(rivals(gone) & true and rivals(gone) & false for gone in step.eliminations)
        elif len(branches) == 1:
            [(true, false)] = outcomes
            assert true & false
            assert assumed == set(step.placements if assumptions[0][2] else step.eliminations)
        else:
            row, column, digit = min(assumed)
            groups = [
                {(row, column, d) for d in range(1, 10)},
                *({(*c, digit) for c in u} for u in HOUSES.values()),
            ]
            assert len(assumed) == 1 or any(group & live == assumed for group in groups)
            assert all(
                {*step.placements} <= true and {*step.eliminations} <= false for true, false in outcomes
            )


def test_a_hint_is_the_next_step():
    assert fs.hint(EASY) == fs.explain(EASY)[0]
    assert fs.hint(EASY_SOLVED) is None and fs.explain(EASY_SOLVED) == []


def test_a_hint_goes_on_from_pencilmarks():
    later = [step for step in all_steps() if step.score > 2.5][::10]
    assert later
    for step in later:
        marks = (np.array(step.candidates)[:, None] >> np.arange(9) & 1).astype(bool).reshape(9, 9, 9)
        assert fs.hint(marks) == step


def test_a_hint_says_when_the_player_has_gone_wrong():
    assert EASY_SOLVED[0] == "3"
    with pytest.raises(fs.NoSolutionError, match="something in the grid is wrong"):
        fs.hint("2" + EASY[1:])  # it clashes with nothing yet
    with pytest.raises(fs.NoSolutionError, match="wrong: r1c1 and r1c2 are both 4"):
        fs.hint("4" + EASY_SOLVED[1:])


def test_steps_pickle_and_draw_themselves():
    for step in {step.technique: step for step in all_steps()}.values():
        copy = pickle.loads(pickle.dumps(step))
        assert copy == step and str(copy) == str(step)
        assert "<svg" in step._repr_svg_()


@needs_data
@pytest.mark.parametrize(
    ("name", "stride"), [("berthier.txt", 40), ("exchange.txt", 40), ("eleven.txt", 300)]
)
def test_no_step_contradicts_the_solution(name, stride):
    for puzzle, _ in corpus(name, "rated")[::stride]:
        solution = digits(fs.solve(puzzle))
        for step in fs.explain(puzzle):
            assert_agrees(step, solution)


def hodoku_positions(code):
    """Pencilmarks at which HoDoKu's technique `code` applies, with the eliminations that it lists."""
    for line in (DATA / "rated" / "techniques-hodoku.txt").read_text("latin-1").splitlines():
        if re.match(rf":{code}(-1)?:", line):  # variant 2 is a rectangle that lacks candidates
            _, _, _, givens, deleted, eliminations, *_ = line.split(":")
            marks = np.array([[d in (0, m) for m in range(1, 10)] for d in digits(givens.replace("+", ""))])
            marks = marks.reshape(9, 9, 9)
            for digit, row, column in (map(int, triple) for triple in deleted.split()):
                marks[row - 1, column - 1, digit - 1] = False
            if fs.is_unique(marks):
                yield marks, {(int(r) - 1, int(c) - 1, int(d)) for d, r, c in eliminations.split()}


@needs_data
@pytest.mark.parametrize(
    ("code", "most"),
    [
        *[
            ("0100", 2.6),
            ("0101", 2.8),
            ("0200", 3.0),
            ("0201", 3.6),
            ("0202", 5.0),
            ("0210", 3.4),
            ("0211", 4.0),
        ],
        *[
            ("0212", 5.4),
            ("0300", 3.2),
            ("0301", 3.8),
            ("0302", 5.2),
            ("0800", 4.2),
            ("0801", 4.4),
            ("0400", 6.6),
        ],
        *[("0401", 6.6), ("0600", 4.5), ("0601", 4.5), ("0602", 4.8), ("0603", 4.5), ("0610", 5.6)],
    ],
)
def test_single_techniques_need_nothing_harder(code, most):
    positions = list(hodoku_positions(code))
    assert positions
    for marks, expected in positions[:12]:
        # An easier step can spoil a uniqueness pattern, but leaves any other deduction within reach.
        for step in [fs.hint(marks)] if code.startswith("06") else fs.explain(marks):
            if not expected & candidates_of(step):
                break
            assert step.score <= most
