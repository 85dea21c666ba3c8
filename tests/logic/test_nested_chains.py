"""The sentences of dynamic-plus and nested chains, checked as a player would check them."""

import re
from functools import cache

import pytest

import fastsudoku as fs
from tests.support import HARD, digits

CELLS = [(row, column) for row in range(1, 10) for column in range(1, 10)]
PLACES = {
    "row": lambda r, c: r,
    "column": lambda r, c: c,
    "box": lambda r, c: (r - 1) // 3 * 3 + (c + 2) // 3,
}
HOUSES = {
    f"{kind} {number}": {cell for cell in CELLS if place(*cell) == number}
    for kind, place in PLACES.items()
    for number in range(1, 10)
}
GROUPS = [{(*cell, d) for d in range(1, 10)} for cell in CELLS] + [
    {(*cell, d) for cell in house} for house in HOUSES.values() for d in range(1, 10)
]
STATEMENT = r"r(\d)c(\d) is (not )?(\d)"
LINK = re.compile(STATEMENT + r"(?: \(([^)]*)\))?(?: <(\d+)>)?")

EASTER_MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"  # by jpf
GOLDEN_NUGGET = (
    ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7....."  # by tarek
)


@cache
def rivals(candidate):
    return set().union(*(group for group in GROUPS if candidate in group)) - {candidate}


def cells_in(text):
    return {(int(row), int(column)) for row, column in re.findall(r"r(\d)c(\d)", text)}


def numbers_in(text):
    return {int(digit) for digit in re.findall(r"\b\d\b", text)}


def take_out_lemmas(text):
    """Replaces each outermost bracket with <n>. Returns that text, and the contents of the brackets."""
    outside, lemmas, depth = "", [], 0
    for piece in re.split(r"([][])", text):
        depth -= piece == "]"
        if depth:
            lemmas[-1] += piece
        elif piece == "[":
            outside += f"<{len(lemmas)}>"
            lemmas.append("")
        elif piece != "]":
            outside += piece
        depth += piece == "["
    return outside, lemmas


def ruled_out_by_pattern(name, text, live):
    """Checks a pattern's sentence against the `live` candidates, and returns those that it eliminates."""
    claim = text.partition(", which")[0]
    if name == "naked pair":
        pair, house = numbers_in(claim), HOUSES[text.rpartition("rest of ")[2]]
        cells = cells_in(claim)
        assert len(cells) == len(pair) == 2 and cells <= house
        assert {c[2] for c in live if c[:2] in cells} <= pair
        return {(*cell, digit) for cell in house - cells for digit in pair}
    where, what, cells = *re.match(r"in (.*?), (.*?) can go only", claim).groups(), cells_in(claim)
    houses = [HOUSES[f"{where.split()[0].removesuffix('s')} {number}"] for number in numbers_in(where)]
    chosen = numbers_in(what)
    assert {c[:2] for c in live if c[2] in chosen and any(c[:2] in house for house in houses)} <= cells
    if name == "hidden pair":
        assert len(cells) == len(chosen) == 2
        return {(*cell, digit) for cell in cells for digit in range(1, 10) if digit not in chosen}
    [digit] = chosen
    if name == "X-wing":
        across = where.startswith("rows")
        covers = {cell[across] for cell in cells}
        assert len(covers) == len(houses) == 2
        return {(*cell, digit) for cell in set(CELLS) - cells if cell[across] in covers}
    return set.intersection(*(rivals((*cell, digit)) for cell in cells))


def follow(branch, lemmas, live):
    """Checks each link of one "if ..., then ...". Returns the assumption, the true and the false."""
    true, false, waiting = set(), set(), set()
    links = LINK.findall(branch)
    for index, (row, column, negated, digit, reason, lemma) in enumerate(links):
        candidate = (int(row), int(column), int(digit))
        if index and negated and not rivals(candidate) & true:
            waiting.add(candidate)  # for the lemma that ends its list
        elif index and not negated:
            group = (
                {(*candidate[:2], d) for d in range(1, 10)}
                if reason == "its last candidate"
                else {(*cell, candidate[2]) for cell in HOUSES[reason.removeprefix("the last place in ")]}
            )
            assert not waiting and candidate in group and group & live - false <= {candidate}
        if candidate not in waiting:
            (false if negated else true).add(candidate)
        if lemma:
            assert waiting <= ruled_out_by(lemmas[int(lemma)], live - false)
            false, waiting = false | waiting, set()
    assert not waiting
    row, column, negated, digit, *_ = links[0]
    return ((int(row), int(column), int(digit)), not negated), true, false


def ruled_out_by(told, live):
    """Returns the candidates that a sentence proves false, if only the `live` candidates are left."""
    name, _, text = told.partition(": ")
    if not name.lower().endswith(("chain", "cycle")):
        return ruled_out_by_pattern(name, text, live)
    text, lemmas = take_out_lemmas(text)
    branches = [follow(branch, lemmas, live) for branch in re.findall(r"if (r.*?)(?=;|, which contr)", text)]
    (subject, holds), true, false = branches[0]
    if name.endswith("cycle"):
        return set().union(*map(rivals, true)) & set().union(*map(rivals, false))
    if len(branches) == 1:
        assert true & false
        return {subject} if holds else rivals(subject)
    cases = {assumption for assumption, _, _ in branches}
    covered = {candidate for candidate, holds in cases if holds}
    assert cases == {(subject, True), (subject, False)} or any(
        subject in group and group & live <= covered for group in GROUPS
    )
    return set.intersection(*(false.union(*map(rivals, true)) for _, true, false in branches))


@cache
def nested_steps(puzzle):
    return [step for step in fs.explain(puzzle) if step.technique.startswith(("dynamic-plus", "nested"))]


@pytest.mark.parametrize("puzzle", [HARD, EASTER_MONSTER, GOLDEN_NUGGET])
def test_every_link_and_lemma_holds_and_proves_the_step(puzzle):
    solution = digits(fs.solve(puzzle))
    assert len(nested_steps(puzzle)) > 10
    for step in nested_steps(puzzle):
        blanks = [
            (cell, step.candidates[index]) for index, cell in enumerate(CELLS) if step.grid[index] == "."
        ]
        live = {(*cell, d) for cell, marks in blanks for d in range(1, 10) if marks >> (d - 1) & 1}
        ruled_out = ruled_out_by(str(step).rpartition(", so ")[0] + ";", live)
        for row, column, digit in step.eliminations:
            assert (row + 1, column + 1, digit) in ruled_out and solution[9 * row + column] != digit
        for row, column, digit in step.placements:
            assert {c[2] for c in live - ruled_out if c[:2] == (row + 1, column + 1)} == {digit}


def test_the_sample_has_each_kind_of_lemma():
    text = " ".join(
        str(step) for puzzle in (HARD, EASTER_MONSTER, GOLDEN_NUGGET) for step in nested_steps(puzzle)
    )
    assert set(re.findall(r"\[([^:]*):", text)) >= {
        *("pointing", "claiming", "hidden pair", "naked pair", "X-wing", "X-chain", "forcing chain"),
        *("bidirectional cycle", "cell forcing chain", "region forcing chain", "dynamic forcing chain"),
    }


@pytest.mark.parametrize(
    ("puzzle", "published"), [(HARD, 10.7), (EASTER_MONSTER, 11.6), (GOLDEN_NUGGET, 11.9)]
)
def test_famous_puzzles_get_their_published_scores(puzzle, published):
    assert max(step.score for step in nested_steps(puzzle)) == published
