"""Regex, StateMachine, AnyOf, coefficients and crusts, against brute force in plain Python."""

import json
import pickle
import random
import re
from functools import cache, reduce
from math import prod

import pytest

from fastsudoku import Puzzle, count_solutions, explain, solve, to_svg
from fastsudoku.backends import get_backend
from fastsudoku.errors import MalformedPuzzleError, OptionError
from fastsudoku.geometry import geometry_for
from fastsudoku.notation.forms.iss.writer import write as write_iss
from fastsudoku.rules import AnyOf, Cage, Candidates, Custom, Odd, Regex, Sandwich, StateMachine, Sum, Thermo
from fastsudoku.rules.patterns import machine_for
from tests.support import HARD_SOLVED
from tests.support.rules import TYPES, random_rule

CELLS = [divmod(cell, 4) for cell in range(16)]
ROW, DIAGONAL = CELLS[:4], CELLS[::5]
ALL_81 = [divmod(cell, 9) for cell in range(81)]


def solutions(geometry, backend="cython"):
    marks = geometry.marks_of(bytes(16))
    return sorted(get_backend(backend).find(geometry, marks, 300, 300, float("inf"), None)[1])


@cache
def all_grids():
    return solutions(geometry_for(4))


def text(digits):
    return "".join("0123456789ABCDEFG"[digit] for digit in digits)


def between(row, *crusts):
    first, last = sorted(map(row.index, crusts))
    return sum(row[first + 1 : last])


def repeats_later(state, digit):
    """Guesses a digit, and then waits to see it again."""
    return ["wait", digit] if state == "wait" else "seen" if state in (digit, "seen") else state


CASES = {
    "regex": (Regex(CELLS, ".*(12|43){2}.*"), lambda g: re.search("(12|43){2}", text(g))),
    "regex with a cell twice": (
        Regex("r1c1 r2c3 r1c1", "1..|.[23]4"),
        lambda g: g[0] == 1 or (g[0] == 4 and g[6] in (2, 3)),
    ),
    "product": (
        StateMachine(DIAGONAL, 1, lambda p, d: p * d, lambda p: p == 24),
        lambda g: prod(g[::5]) == 24,
    ),
    "guessing machine": (
        StateMachine(DIAGONAL, "wait", repeats_later, lambda state: state == "seen"),
        lambda g: len(set(g[::5])) < 4,
    ),
    "table": (
        StateMachine("r1c1 r3c3", [0, 1], [[0, 1, 2], [1, 2, 3], [2, 1, 4], [3, 4, 4]], [4]),
        lambda g: (g[0], g[10]) in ((1, 1), (2, 4)),
    ),
    "doubler": (
        AnyOf(Sum("r1c1 r2c3", 7, [2, 1]), Sum("r2c3 r1c1", 7, [2, 1])),
        lambda g: 7 in (2 * g[0] + g[6], g[0] + 2 * g[6]),
    ),
    "either way": (
        AnyOf(Thermo(ROW[:3]), Thermo(ROW[2::-1])),
        lambda g: g[0] < g[1] < g[2] or g[0] > g[1] > g[2],
    ),
    "nested": (
        AnyOf(
            [Odd("r1c1"), AnyOf(Cage("r4c4 r2c2", 5), Custom("r3c3", lambda a: a == 1))],
            Candidates("r4c1", [2]),
        ),
        lambda g: (g[0] % 2 and (g[15] + g[5] == 5 or g[10] == 1)) or g[12] == 2,
    ),
    "an impossible alternative": (AnyOf(Cage("r1c1 r1c2", 30), Odd("r1c1")), lambda g: g[0] % 2),
    "coefficients": (Sum(DIAGONAL, 5, [3, -2, 0, 1]), lambda g: 3 * g[0] - 2 * g[5] + g[15] == 5),
    "crusts": (Sandwich(ROW, 4, [3, 2]), lambda g: between(g[:4], 2, 3) == 4),
}


@pytest.mark.parametrize("backend", ["cython", "numba", "python"])
@pytest.mark.parametrize("case", CASES)
def test_every_back_end_agrees_with_brute_force(case, backend):
    if backend == "numba":
        pytest.importorskip("numba")
    rule, allows = CASES[case]
    expected = [grid for grid in all_grids() if allows(grid)]
    assert 0 < len(expected) < 288
    assert solutions(Puzzle(size=4, rules=rule).geometry, backend) == expected


@pytest.mark.parametrize("case", CASES)
def test_a_rule_is_checked_stored_drawn_and_explained(case):
    rule, allows = CASES[case]
    puzzle = Puzzle(size=4, rules=rule)
    assert all(puzzle.geometry.is_solution(grid) == bool(allows(grid)) for grid in all_grids())
    assert Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict()))) == puzzle
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert "r1c1" in to_svg(puzzle)
    givens = list(solution := text(next(filter(allows, all_grids()))))
    for cell in range(16):
        givens[cell] = "."
        if count_solutions("".join(givens), 2, rules=puzzle.rules) > 1:
            givens[cell] = solution[cell]
    assert all(step.text for step in explain(Puzzle("".join(givens), puzzle.rules)))
    with pytest.raises(OptionError, match="cannot hold"):
        puzzle.to_link()


@pytest.mark.parametrize("kind", TYPES)
def test_any_rule_can_be_an_alternative(kind):
    rng = random.Random(kind)
    first, second, third = (Puzzle(size=4, rules=random_rule(kind, rng, 4)) for _ in range(3))
    met = [set(solutions(puzzle.geometry)) for puzzle in (first, second, third)]
    choice = Puzzle(size=4, rules=AnyOf(first.rules, second.rules + third.rules)).geometry
    assert (
        solutions(choice) == sorted(met[0] | met[1] & met[2]) == list(filter(choice.is_solution, all_grids()))
    )


@pytest.mark.parametrize(
    "pattern",
    [
        "",
        "(1*2)?3*",
        "(1|)+2{,2}",
        "(1?){3}[^12]{2,}",
        r"\d+?[a-c]*",
        "((12)*|3)*G?",
        "(?:1|12|)(2|3){1,3}",
        "1{0}.",
        "[^1]*",
    ],
)
def test_a_pattern_means_what_it_does_in_python(pattern):
    rng = random.Random(pattern)
    for _ in range(400):
        digits = rng.choices([1, 1, 2, 2, 3, 10, 16], k=rng.randrange(6))
        assert machine_for(pattern).accepts(digits) == bool(
            re.fullmatch(pattern, text(digits), re.IGNORECASE)
        )


def test_rules_may_cover_the_grid_and_a_pattern_that_backtracks_is_quick():
    assert solve(Puzzle(rules=Regex(ALL_81, HARD_SOLVED))) == HARD_SOLVED
    assert solve(Puzzle(rules=Regex(ALL_81, "(.*)*9.{40}")))[40] == "9"
    assert not Puzzle(rules=Regex(ALL_81, "(.*)*99")).geometry.is_solution(Puzzle(HARD_SOLVED).cells)


@pytest.mark.parametrize("total", [0, 7, 20, 38, 39])
def test_other_crusts_on_a_large_grid(total):
    puzzle = Puzzle(rules=Sandwich(ALL_81[:9], total, [2, 5]))
    if total > 38:
        assert count_solutions(puzzle, 1) == 0
    else:
        assert between(list(map(int, solve(puzzle)[:9])), 2, 5) == total


def test_a_rule_that_uses_nothing_new_has_no_new_field():
    for rule in (Sum(ROW, 10), Sum(ROW, 10, [1] * 4), Sandwich(ROW, 5)):
        assert list(vars(rule)) == ["cells", "sum"]


def test_a_choice_depends_on_the_dots_that_its_negative_rules_do():
    choice = AnyOf(Odd("r1c1"), AnyOf("xv-negative"))
    assert {cls.type for cls in choice.depends_on} == {"x", "v"}


def test_a_choice_may_read_more_cells_than_the_grid_has():
    grid = Puzzle(solve(Puzzle(rules="anti-knight")))
    choice = AnyOf("anti-knight", Cage("r1c1 r1c2", 30))
    assert len(Puzzle(rules=choice).geometry.primitives.automata[0][0]) > 256
    assert [count_solutions(one, 2, rules=choice) for one in (grid, HARD_SOLVED)] == [1, 0]


def test_an_iss_string_refuses_other_crusts():
    with pytest.raises(OptionError, match="with its crusts"):
        write_iss(Puzzle(size=4, rules=Sandwich(ROW, 4, [2, 3])))


def test_an_iss_string_holds_the_usual_crusts():
    written = write_iss(Puzzle(size=4, rules=Sandwich(ROW, 5, [4, 1])))
    assert Puzzle.parse(written).rules == (Sandwich(ROW, 5),)


@pytest.mark.parametrize(("total", "coefficients"), [(0, [2, -1]), (-3, [1, -1]), (403, [100, 1])])
def test_an_iss_string_holds_any_total_that_coefficients_reach(total, coefficients):
    puzzle = Puzzle(size=4, rules=Sum("r1c1 r1c2", total, coefficients))
    assert Puzzle.parse(write_iss(puzzle)) == puzzle


def nested(depth, wrap):
    return reduce(lambda inner, _: wrap(inner), range(depth), Odd("r1c1").to_dict())


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Regex(ROW, "(1"), "missing \\)"),
        (lambda: Regex(ROW, "(?#\x1b).*"), "cannot be printed"),
        (lambda: Regex(ROW, 12), "must be text"),
        (lambda: Regex(ROW, "1 2"), "' ' is not a digit"),
        (lambda: Regex(ROW, r"(.)\1"), "not supported"),
        (lambda: Regex(ROW, "((.{999}){999}){999}"), "over 20,000 parts"),
        (lambda: Regex(ROW, "(){999999999}"), "over 20,000 parts"),
        (lambda: Regex(ROW, "(.?){2000}"), "too many optional parts"),
        (lambda: Regex(ROW, "(" * 5000 + ")" * 5000), "nested too deeply"),
        (lambda: StateMachine(CELLS, 0, lambda n, d: 4 * n + d, bool), "over 262,144 steps"),
        (lambda: StateMachine(ROW, 0, lambda n, d: {d}, bool), "hashable"),
        (lambda: StateMachine(ROW, 0, [[0, 0, 0]], [0]), "a state, a digit and a state"),
        (lambda: StateMachine(ROW, 0, max, [0]), "both be functions"),
        (lambda: AnyOf(), "needs alternatives"),
        (lambda: {"type": "any-of", "alternatives": "diagonal"}, "must be a list"),
        (lambda: AnyOf(Odd("r5c5")), "outside the 4×4 grid"),
        (lambda: AnyOf(*[AnyOf(*[Odd("r1c1")] * 40)] * 40), "over 1,024 rules"),
        (lambda: nested(9, AnyOf), "more than 8 deep"),
        (lambda: nested(5000, lambda one: {"type": "any-of", "alternatives": [[one]]}), "more than 8 deep"),
        (lambda: Sum(ROW, 5, [1, 2]), "for each cell"),
        (lambda: Sandwich(ROW, 5, [2, 2]), "two different digits"),
        (lambda: Sandwich(ROW, 5, [2, 5]), "from 1 to 4"),
    ],
)
def test_a_bad_or_huge_rule_is_refused(make, reason):
    with pytest.raises(MalformedPuzzleError, match=reason):
        Puzzle(size=4, rules=make())
