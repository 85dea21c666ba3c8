"""Tests `find_conflict` and `redundant_clues` against their definitions, and the rule that an error names."""

from random import Random

import pytest

import fastsudoku as fs
from fastsudoku import Puzzle, rules
from fastsudoku.solving.culprits import find_culprit
from tests.support.rules import TYPES, random_rule, rule_met_by

GRID = "1234341221434321"


def without_each(puzzle):
    """Yields each clue, with the puzzle that lacks it."""
    givens, kept, shape = puzzle.givens, puzzle.rules, {"regions": puzzle.regions}
    for cell, digit in enumerate(givens):
        if digit != ".":
            yield divmod(cell, puzzle.size), Puzzle(f"{givens[:cell]}.{givens[cell + 1 :]}", kept, **shape)
    for index, rule in enumerate(kept):
        yield rule, Puzzle(givens, kept[:index] + kept[index + 1 :], **shape)


def random_puzzle(kind, side):
    rng = Random(f"{kind}{side}")
    grid = fs.solve(fs.shuffle(fs.solve("." * side * side), seed=kind))
    givens = "".join(digit if rng.random() < 0.2 else "." for digit in grid)
    return Puzzle(givens, [random_rule(each, rng, side) for each in (kind, *rng.sample(TYPES, 2))])


@pytest.mark.parametrize("side", [4, 6])
def test_a_conflict_has_no_solution_and_needs_every_clue(side):
    sizes = set()
    for kind in TYPES:
        puzzle = random_puzzle(kind, side)
        conflict = fs.find_conflict(puzzle)
        assert (conflict is None) == bool(fs.count_solutions(puzzle, 1))
        if culprit := find_culprit(puzzle.geometry, puzzle.cells):
            marks = [rule for rule in puzzle.rules if isinstance(rule, culprit[0].depends_on)]
            assert fs.count_solutions(Puzzle(puzzle.givens, [culprit[0], *marks]), 1) == 0
        if conflict is None:
            continue
        assert fs.count_solutions(conflict, 1) == 0
        assert set(conflict.rules) <= set(puzzle.rules)
        assert all(kept in (0, given) for kept, given in zip(conflict.cells, puzzle.cells, strict=True))
        tied = tuple(kind for rule in conflict.rules for kind in rule.depends_on)
        assert all(
            isinstance(clue, tied) or fs.count_solutions(rest, 1) for clue, rest in without_each(conflict)
        )
        sizes.add(len(list(without_each(conflict))))
    assert len(sizes) > 3


def test_every_back_end_gives_the_same_answers(backend):
    cages = [rules.Cage("r4c1 r4c2", 7), rules.Cage("r1c1 r1c2", 3), rules.Cage("r1c3 r1c4", 6)]
    assert fs.find_conflict("." * 15 + "1", rules=cages, backend=backend) == Puzzle(size=4, rules=cages[1:])
    assert fs.find_conflict("12....3........4", backend=backend) == Puzzle("12....3.........")
    assert fs.find_conflict(GRID, backend=backend) is None
    even = rules.Even("r1c2")
    assert fs.redundant_clues("1......2..4..3..", rules=even, backend=backend) == [even]


@pytest.mark.parametrize(
    "negative", [rules.XVNegative(), rules.AnyOf(rules.XVNegative(), rules.Even("r1c1"))]
)
def test_a_negative_constraint_keeps_its_marks(negative):
    marks = [rules.V(cells) for cells in ("r1c3 r1c4", "r2c3 r2c4")]
    conflict = fs.find_conflict("14" + "." * 14, rules=[negative, *marks, rules.Odd("r1c1")])
    assert conflict.rules == (negative, *marks)


def test_a_dot_that_a_negative_constraint_calls_for_is_not_redundant():
    cells = [divmod(cell, 4) for cell in range(16)]
    pairs = [(a, b) for a in cells for b in cells if (b[0] - a[0], b[1] - a[1]) in ((0, 1), (1, 0))]
    marks = [rules.V(pair) for pair in pairs if sum(int(GRID[4 * row + col]) for row, col in pair) == 5]
    assert fs.redundant_clues(GRID, rules=[*marks, rules.XVNegative()]) == [*cells, rules.XVNegative()]


def test_pencilmarks_are_clues():
    conflict = fs.find_conflict(Puzzle("12.." * 3 + "1234" * 12 + ".23.", size=4))
    assert conflict == Puzzle("12.." * 3 + "1234" * 13, size=4)
    marks = "".join(
        "1234" if d == "." else ("." * (int(d) - 1) + d).ljust(4, ".") for d in "1......2..4..3.."
    )
    assert fs.redundant_clues(Puzzle(marks[:4] + ".2.4" + marks[8:], size=4)) == [(0, 1)]


def test_a_conflict_keeps_the_shape_of_the_grid():
    shapes = [{"size": 5}, {"size": 6, "box": (3, 2)}, {"size": 4, "regions": "AAABCABBCCDBCDDD"}]
    for shape in shapes:
        blanks = "." * (shape["size"] ** 2 - 3)
        assert fs.find_conflict(Puzzle("121" + blanks, "diagonal", **shape)) == Puzzle(
            "1.1" + blanks, **shape
        )


@pytest.mark.parametrize("seed", range(8))
def test_redundant_clues_are_those_that_leave_the_same_single_solution(seed):
    rng, grid = Random(seed), bytes(map(int, GRID))
    met = [
        rule_met_by(grid, kind, rng, lambda r: Puzzle(size=4, rules=r).geometry)
        for kind in rng.sample(TYPES, 3)
    ]
    puzzle = Puzzle(fs.minimize(GRID, seed=seed), [rule for rule in met if rule])
    expected = [clue for clue, rest in without_each(puzzle) if list(fs.solutions(rest)) == [GRID]]
    assert fs.redundant_clues(puzzle) == expected


def test_errors():
    with pytest.raises(fs.MultipleSolutionsError):
        fs.redundant_clues("." * 16)
    with pytest.raises(fs.NoSolutionError, match="r1c1 and r1c2"):
        fs.redundant_clues("11" + "." * 14)
    for function in (fs.find_conflict, fs.redundant_clues):
        with pytest.raises(fs.SolveTimeoutError):
            function(GRID, timeout=1e-9)


@pytest.mark.parametrize(
    ("givens", "rule", "message"),
    [
        ("", rules.Cage("r5c1 r5c2", 31), "no digits can meet the cage at r5c1: "),
        (
            "..5" + "." * 10 + "5",
            "anti-knight",
            "r1c3 and r2c5 are both 5, which breaks the anti-knight rule: ",
        ),
        ("....9", rules.Cage("r1c1 r1c2", 17), "the cage at r1c1 cannot be met with these givens: "),
        ("..2", rules.Thermo("r1c1 r1c2 r1c3"), "the thermo at r1c1 cannot be met with these givens: "),
        ("45", "non-consecutive", "the non-consecutive rule cannot be met with these givens: "),
        ("12345678." + "." * 8 + "9", rules.Odd("r1c9"), ""),
    ],
)
def test_the_error_names_a_rule_that_is_enough(givens, rule, message, backend):
    with pytest.raises(fs.NoSolutionError) as caught:
        fs.solve(Puzzle(givens.ljust(81, "."), rules.Even("r9c9")), rules=rule, backend=backend)
    assert str(caught.value) == message + "the puzzle has no solution"


@pytest.mark.parametrize("givens", ["." * 16, "1...4..........."])
def test_a_negative_constraint_is_not_blamed_for_a_conflict_among_its_letters(givens):
    letters = [rules.V("r1c1 r1c2"), rules.V("r1c2 r1c3")]
    conflict = fs.find_conflict(givens, rules=[rules.XVNegative(), *letters, rules.V("r4c3 r4c4")])
    assert conflict == Puzzle(size=4, rules=letters)
