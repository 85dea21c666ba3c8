"""SudokuMaker's links and JSON."""

import csv
import json
import warnings

import pytest

import fastsudoku
from fastsudoku import MalformedPuzzleError, Puzzle, UnreadRulesWarning, rules
from fastsudoku.notation.forms.lz_string import compress
from tests.support import DATA

BOXES = {"type": 1, "regions": [0, 0, 1, 1] * 2 + [2, 2, 3, 3] * 2}
GRIDS = [[int(digit) for digit in grid] for grid in fastsudoku.solutions("." * 16)]


def document(*constraints, regions=BOXES, **fields):
    board = {"size": 4, "cells": [{}] * 16, "constraints": [{"type": 0}, regions, *constraints]}
    return {"formatVersion": "1.5.0", "puzzle": board | fields}


def link(data):
    return "https://sudokumaker.app/?puzzle=" + compress(json.dumps(data)).rstrip("=").replace("/", "-")


def dots(kind, *clues, **fields):
    return {"type": kind, "clues": [{"edge": edge, "value": value} for edge, value in clues], **fields}


def pairs(grid, *skipped):
    cells = [(a, a + 1) for a in range(16) if a % 4 < 3] + [(a, a + 4) for a in range(12)]
    return [sorted((grid[a], grid[b])) for a, b in cells if (a, b) not in skipped]


def outside(kind, cell, value, **fields):
    return {"type": kind, "clues": [{"outerCell": cell, "value": value, **fields}, {"outerCell": 1}]}


MEANINGS = [
    ({"type": 10}, lambda g: len(set(g[::5])) == 4),
    ({"type": 11}, lambda g: len(set(g[3:13:3])) == 4),
    ({"type": 11, "disabled": True}, lambda g: True),
    ({"type": 14}, lambda g: all(len({g[a], g[a + 2], g[a + 8], g[a + 10]}) == 4 for a in (0, 1, 4, 5))),
    (
        {"type": 16, "groups": [2, 24]},
        lambda g: all(
            1 in (s := {g[a], g[a + 1], g[a + 4], g[a + 5]}) and s & {3, 4} for a in range(11) if a % 4 < 3
        ),
    ),
    ({"type": 100, "cells": [1]}, lambda g: g[1] % 2 == 0),
    ({"type": 101, "cells": [1]}, lambda g: g[1] % 2 == 1),
    ({"type": 102, "cells": [0, 1]}, lambda g: g[0] > g[4] and g[1] > max(g[2], g[5])),
    ({"type": 103, "cells": [0]}, lambda g: g[0] < min(g[1], g[4])),
    (dots(200, (1, 2), (13, 1)), lambda g: abs(g[0] - g[1]) == 2 and abs(g[5] - g[9]) == 1),
    (dots(201, (1, 3)), lambda g: {g[0], g[1]} == {1, 3}),
    (dots(202, (1, 5), negative=[10]), lambda g: g[0] + g[1] == 5),
    (dots(202, negative=[5]), lambda g: all(a + b != 5 for a, b in pairs(g))),
    (dots(200, (1, 3), negative=[3]), lambda g: {g[0], g[1]} == {1, 4} and [1, 4] not in pairs(g, (0, 1))),
    ({"type": 300, "thermometers": [[1, 2, 6]]}, lambda g: g[1] < g[2] < g[6]),
    ({"type": 300, "slow": True, "thermometers": [[1, 6, 7]]}, lambda g: g[1] <= g[6] <= g[7]),
    ({"type": 301, "cages": [{"cells": [1, 6], "value": 0}]}, lambda g: g[1] != g[6]),
    ({"type": 301, "cages": [{"cells": [1, 6], "value": 4}]}, lambda g: {g[1], g[6]} == {1, 3}),
    ({"type": 302, "groups": [[0, 6, 9], [3]]}, lambda g: g[0] == g[6] == g[9]),
    ({"type": 303, "clues": [{"corner": 7, "digits": [1, 1]}]}, lambda g: [*g[1:3], *g[5:7]].count(1) == 2),
    ({"type": 305, "cells": [0, 6, 9]}, lambda g: len({g[0], g[6], g[9]}) == 3),
    ({"type": 306, "cells": [1, 6]}, lambda g: g[1] == g[6] == 2),
    ({"type": 400, "lines": [[1, 5], [5, 6]]}, lambda g: {g[1], g[5], g[6]} in ({1, 2, 3}, {2, 3, 4})),
    ({"type": 401, "lines": [[1, 2]], "minDifference": 3}, lambda g: abs(g[1] - g[2]) == 3),
    ({"type": 402, "lines": [[1, 5, 6]]}, lambda g: g[1] == g[6]),
    ({"type": 403, "lines": [[0, 1, 2], [5, 10]]}, lambda g: g[0] < g[1] < g[2] or g[0] > g[1] > g[2]),
    ({"type": 404, "lines": [[0, 1, 2]]}, lambda g: g[0] + g[1] == g[2]),
    ({"type": 404, "lines": [[5, 6], [5, 9]]}, lambda g: False),
    ({"type": 404, "lines": [[1, 6], [1, 5]]}, lambda g: g[1] + g[5] == g[6]),
    ({"type": 404, "lines": [[1, 6, 5]]}, lambda g: False),
    ({"type": 404, "lines": [[1, 6, 5]], "singleRegionTotals": True}, lambda g: g[1] + g[5] == g[6]),
    ({"type": 405, "lines": [[1, 6, 11]]}, lambda g: g[1] + g[11] == 2 * g[6]),
    ({"type": 406, "lines": [[1, 6, 7]], "groups": [20, 10]}, lambda g: g[1] % 2 != g[6] % 2 != g[7] % 2),
    ({"type": 406, "lines": [[1, 6]], "groups": [6, 24]}, lambda g: (g[1] < 3) != (g[6] < 3)),
    ({"type": 406, "lines": [[1, 6]], "groups": [2, 12, 16]}, lambda g: g[1] // 2 != g[6] // 2),
    ({"type": 407, "lines": [[0, 1, 2]]}, lambda g: (g[1], {g[0], g[2]}) in ((4, {1, 3}), (1, {2, 4}))),
    (
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 6]]}]},
        lambda g: g[0] == g[1] + g[6],
    ),
    (
        {"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 2, 3, 7, 11, 15]]}]},
        lambda g: 10 * g[0] + g[1] == g[2] + 10,
    ),
    ({"type": 409, "lines": [[0, 1, 2]]}, lambda g: g[0] + g[2] == g[1]),
    (outside(500, 2, 5, diagonal=-1), lambda g: g[2] + g[7] == 5),
    (outside(500, 17, 5, diagonal=1), lambda g: g[11] + g[14] == 5),
    (outside(500, 30, 8, diagonal=1), lambda g: sum(g[3:13:3]) == 8),
    (outside(501, 6, 5), lambda g: {g[0], g[3]} == {1, 4}),
    (outside(502, 11, 3), lambda g: g[2:4] == [1, 2]),
    (outside(503, 31, 1), lambda g: g[12] == 4),
    (outside(504, 2, 3), lambda g: g[4 * g[1] - 3] == 3),
    ({"type": 600, "cells": [1]}, lambda g: g[4 * g[1] - 3] == 1),
    ({"type": 601, "cells": [1]}, lambda g: g[g[1] - 1] == 2),
    ({"type": 4000, "cells": [1]}, lambda g: True),
]


@pytest.mark.parametrize(("constraint", "holds"), MEANINGS)
def test_each_constraint_keeps_just_the_grids_that_it_allows(constraint, holds):
    expected = {"".join(map(str, grid)) for grid in GRIDS if holds(grid)}
    assert set(fastsudoku.solutions(link(document(constraint)))) == expected


@pytest.mark.parametrize("overrides", [True, False])
def test_a_dot_lifts_the_other_colours_ban_only_if_it_overrides(overrides):
    def banned(*constraints):
        return [rule.to_dict().get("cells", rule.type) for rule in Puzzle.parse(document(*constraints)).rules]

    dot, still = ["r1c1", "r1c2"], [] if overrides else [["r1c1", "r1c2"]]
    white = dots(200, (1, 1), overrideNegativeRatios=overrides)
    assert banned(white, dots(201, negative=[2])) == [dot, "kropki-negative", *still]
    black = dots(201, (1, 2), overrideNegativeDifferences=overrides)
    assert banned(black, {"type": 15}) == [dot, "kropki-negative" if overrides else "non-consecutive"]
    # No two digits in the ratio 3 are consecutive, so that dot lifts nothing.
    assert banned(dots(201, (1, 3), overrideNegativeDifferences=True), {"type": 15})[1] == "non-consecutive"
    assert banned(white, {"type": 15}) == [dot, "kropki-negative"]


def test_regions_come_only_from_their_constraint():
    assert fastsudoku.count_solutions(document(regions=BOXES | {"disabled": True}), limit=None) == 576
    columns = {"type": 1, "regions": [0, 1, 2, 3] * 4}
    groups = Puzzle.parse(document({"type": 14}, regions=columns)).rules
    assert groups[0] == rules.AllDifferent("r1c1 r1c2 r1c3 r1c4")
    assert fastsudoku.count_solutions(document({"type": 2003}, type="custom", maxDigit=4), limit=None) == 288


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (document({"type": 1000, "definition": {"name": "Mod 5"}}), "'Mod 5' is JavaScript"),
        (document({"type": 304, "cages": []}), "look-and-say"),
        (document({"type": 777}), "type 777"),
        (document({"type": 300, "lines": [[0, 1]]}), "unknown key 'lines'"),
        (document({"type": 100, "cells": [16]}), "16 is not a cell"),
        (document({"type": 16, "groups": [6, 12]}), "overlap"),
        (document(*[{"type": 12}] * 500), "limit"),
        (document(type="custom", maxDigit=4), "repeat in rows"),
        (document({"type": 2003}, type="custom"), "digits are 1 to 9"),
        (document(minDigit=0, maxDigit=3), "digits are 0 to 3"),
        (document(width=4, height=6), "6×4"),
        (link(document())[:-20], "cut short"),
    ],
)
def test_what_cannot_be_read_is_named(data, message):
    with pytest.raises(MalformedPuzzleError, match=message):
        Puzzle.parse(data)


def test_a_link_keeps_what_it_says_and_warns_of_what_was_not_read():
    cells = [{"value": digit, "given": index == 0} for index, digit in enumerate(GRIDS[0])]
    unread = {"type": 2000, "lines": [[]]}, {"type": 13, "solverIgnored": True}
    with pytest.warns(UnreadRulesWarning, match="'Tiny' .* drawn lines, constraints hidden .* prose"):
        puzzle = Puzzle.parse(link(document(*unread, cells=cells, name="Tiny", author="Ann", comment="Odd.")))
    assert (list(puzzle.cells), puzzle.rules) == ([GRIDS[0][0]] + [0] * 15, ())
    notes = puzzle.to_dict()["metadata"]["from_link"]
    assert {"Ann", "Odd.", "".join(map(str, GRIDS[0]))} <= set(notes.values())


def test_every_way_in_gives_the_same_puzzle(tmp_path):
    data = document({"type": 301, "cages": [{"cells": [0, 1], "value": 3}]})
    expected = Puzzle(size=4, rules=rules.Cage("r1c1 r1c2", 3))
    text, url = json.dumps(data), link(data)
    for value in (data, text, url, url.partition("=")[2], url.replace("+", "%2B")):
        assert Puzzle.parse(value) == expected
    files = {
        "links.txt": f"{url}\n{url}\n",
        "objects.jsonl": f"{text}\n{text}\n",
        "array.json": json.dumps([data, data], indent=1),
        "links.jsonl": 2 * (json.dumps({"id": 1, "puzzle": url}) + "\n"),
        "fields.jsonl": 2 * (json.dumps({"id": 1, "puzzle": data}) + "\n"),
        "one.json": json.dumps(data, indent=1),
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    for name, field in (("links.csv", url), ("objects.csv", text)):
        with open(tmp_path / name, "w", newline="") as file:
            csv.writer(file).writerows([("id", "puzzle"), (1, field), (2, field)])
    for path in tmp_path.iterdir():
        assert list(fastsudoku.read_puzzles(path)) == [expected] * (1 if path.stem == "one" else 2), path.name


def test_real_links_allow_the_solutions_that_they_store():
    path = DATA / "setting" / "sudokumaker-links.txt"
    if not path.exists():
        pytest.skip("the public links are absent")
    checked = 0
    for line in path.read_text().split():
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", UnreadRulesWarning)
                puzzle = Puzzle.parse(line)
        except MalformedPuzzleError as error:
            assert "digits are 1 to 9" in str(error)
            continue
        if solution := puzzle.about.solution:
            assert fastsudoku.verify(puzzle, solution)
            checked += 1
    assert checked == 39
