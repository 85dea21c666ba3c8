import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

import fastsudoku as fs
from fastsudoku.puzzle import Puzzle
from fastsudoku.rendering.outlines import outline
from fastsudoku.rendering.svg import sheet_svg
from fastsudoku.rules import Custom
from tests.support import EASY, EMPTY

SVG = "{http://www.w3.org/2000/svg}"
PAIR, BENT, APART = ["r2c2", "r2c3"], ["r2c2", "r2c3", "r3c4"], ["r1c1", "r4c3", "r6c6"]
ROW = [f"r2c{column}" for column in range(1, 10)]
NAMED_ONLY = {
    "anti-knight": ({}, "Anti-knight"),
    "anti-king": ({}, "Anti-king"),
    "disjoint-groups": ({}, "Disjoint groups"),
    "non-consecutive": ({}, "Non-consecutive"),
    "kropki-negative": ({"colors": ["black"]}, "All black dots are given"),
    "xv-negative": ({}, "All Xs and Vs are given"),
    "global-entropy": ({}, "Global entropy"),
}
ON_ANY_CELLS = {
    **{
        kind: {} for kind in ("all-different", "odd", "even", "counting-circles", "column-index", "row-index")
    },
    **{kind: {} for kind in ("thermo", "slow-thermo", "double-arrow", "renban", "nabner", "palindrome")},
    **{kind: {} for kind in ("between", "region-sum", "zipper", "entropic")},
    **{kind: {"sum": 8} for kind in ("cage", "sum", "lunchbox")},
    **{kind: {"difference": 4} for kind in ("whisper", "lockout")},
    "modular": {"modulus": 3},
    "candidates": {"digits": [1, 2]},
    "arrow": {"circle": ["r1c2", "r1c3"]},
    "clone": {"copy": ["r5c1", "r5c2", "r6c3"]},
}
DRAWN = [
    *({"type": kind, "cells": BENT, **fields} for kind, fields in ON_ANY_CELLS.items()),
    *({"type": kind, "cells": PAIR} for kind in ("kropki-white", "kropki-black", "x", "v", "greater-than")),
    *({"type": kind, "groups": [PAIR, ["r5c5", "r7c7"]]} for kind in ("equal-sums", "same-digits")),
    *({"type": kind, "cells": ROW, "sum": 8} for kind in ("sandwich", "x-sum")),
    *({"type": kind, "cells": ROW, "digit": 8} for kind in ("hidden-skyscraper", "numbered-room")),
    {"type": "skyscraper", "cells": ROW, "count": 8},
    {"type": "little-killer", "cells": ["r1c2", "r2c1"], "sum": 8},
    {"type": "quadruple", "cells": [*PAIR, "r3c2", "r3c3"], "digits": [1, 2, 3]},
    {"type": "diagonal", "direction": "anti"},
    {"type": "windoku"},
]


def texts(svg):
    return [
        (text.text, float(text.get("x")), float(text.get("y")))
        for text in ElementTree.fromstring(svg).iter(f"{SVG}text")
    ]


def art(*rules, **options):
    """The elements that the rules add, without the caption."""
    lines = fs.to_svg(Puzzle(rules=list(rules), **options)).splitlines()[3:]
    return frozenset(line for line in lines if not re.search(">[A-Z][a-z-]", line)) - set(
        fs.to_svg(EMPTY).splitlines()
    )


def test_each_rule_has_a_picture_of_its_own_or_is_named():
    assert len({rule["type"] for rule in DRAWN} | set(NAMED_ONLY)) == 48
    pictures = [art(rule) for rule in DRAWN]
    assert all(pictures) and len(set(pictures)) == len(DRAWN)
    for kind, (fields, name) in NAMED_ONLY.items():
        assert [text for text, _, _ in texts(fs.to_svg(Puzzle(rules=[{"type": kind, **fields}])))] == [name]
    custom = Puzzle(rules=[Custom(PAIR, lambda one, other: one < other)])
    assert texts(fs.to_svg(custom))[0][0] == "Custom rule at r2c2 r2c3"


@pytest.mark.parametrize("size", [6, 7, 12, 15])
def test_cells_need_not_touch_at_any_size(size):
    for kind, fields in ON_ANY_CELLS.items():
        if kind not in ("entropic", "region-sum") or size != 7:
            assert art({"type": kind, "cells": APART, **fields}, size=size) > art(size=size)


def test_the_pieces_of_a_cage_share_a_label():
    found = texts(fs.to_svg(Puzzle(rules=[{"type": "cage", "cells": APART, "sum": 8}])))
    assert [(x // 48, y // 48) for text, x, y in found if text == "8a"] == [(0, 0), (2, 3), (5, 5)]


def test_an_outline_goes_round_a_hole():
    ring = [(row, column) for row in range(3) for column in range(3) if (row, column) != (1, 1)]
    assert list(map(set, outline(ring, 4))) == [
        {(4, 4), (140, 4), (140, 140), (4, 140)},
        {(44, 44), (100, 44), (100, 100), (44, 100)},
    ]


def test_outside_clues_are_in_view_and_apart():
    svg = fs.to_svg(Puzzle(rules=[rule for rule in DRAWN if rule.get("cells") == ROW]))
    left = int(ElementTree.fromstring(svg).get("viewBox").split()[0])
    places = [left, *sorted(x for text, x, _ in texts(svg) if text == "8"), 0]
    assert len(places) == 7 and all(after - before > 20 for before, after in pairwise(places))


def test_borders_follow_the_regions():
    svg = fs.to_svg(Puzzle(regions="1112122233443344"))
    thick = next(
        path for path in ElementTree.fromstring(svg).iter(f"{SVG}path") if path.get("stroke-linecap")
    )
    assert "M144 0V48" in thick.get("d") and "M96 0V48" not in thick.get("d")


def test_a_puzzles_own_title_stays_text():
    svg = fs.to_svg(Puzzle(EASY, title="<script>&\x00"))
    assert texts(svg)[-1][0] == "<script>&\ufffd"


def test_a_variant_is_solved_by_its_rules():
    puzzle = Puzzle(
        size=5, rules=[{"type": "thermo", "cells": [f"r1c{column}" for column in range(5, 0, -1)]}]
    )
    svg = fs.to_svg(puzzle, solution=True, timeout=60)
    solution = "".join(text for text, _, _ in texts(svg))
    assert solution.startswith("54321") and svg == fs.to_svg(puzzle, solution=solution)


def test_a_sheet_numbers_its_puzzles():
    captions = [text for text, _, _ in texts(sheet_svg([Puzzle(), Puzzle(title="Two"), Puzzle(size=4)], 7))]
    assert captions == ["Puzzle 7", "Two", "Puzzle 9"]
    with pytest.raises(ValueError, match="from 1 to 100"):
        sheet_svg([Puzzle()] * 101)


def test_a_palindrome_on_an_odd_cell_is_told_from_a_thermometer():
    def edges(cell):
        drawn = art({"type": "palindrome", "cells": BENT}, {"type": "odd", "cells": [cell]})
        return sum('stroke="#ffffff"' in line for line in drawn), sum(">P<" in line for line in drawn)

    assert (edges(BENT[0]), edges(BENT[-1]), edges("r9c9")) == ((1, 1), (1, 1), (0, 0))


def test_chained_clones_share_one_label():
    def labels(*pairs):
        svg = fs.to_svg(Puzzle(rules=[fs.rules.Clone(*pair) for pair in pairs]))
        return [text for text, _, _ in texts(svg)][:-1]

    first, second, third = "r1c1 r1c2", "r4c4 r4c5", "r7c7 r7c8"
    assert labels((first, second), (third, second), (third, first)) == ["A"] * 3
    assert labels((first, second), ("r4c5 r4c4", third)) == ["A1", "A2"] * 3
    assert labels((first, second), (third, "r9c1 r9c2")) == ["A", "A", "B", "B"]


def test_a_fortress_is_shaded_and_other_signs_are_not():
    def shaded(*pairs):
        return [line for line in art(*map(fs.rules.GreaterThan, pairs)) if 'fill="#e4e7ec"' in line]

    (corner,) = shaded("r1c1 r1c2", "r1c1 r2c1")
    assert set(re.findall(r"\d+", corner.split('"')[1])) == {"0", "48"}
    assert shaded("r1c2 r1c1", "r2c1 r1c1") == [corner]
    assert not shaded("r1c1 r1c2") and not shaded("r1c1 r1c2", "r1c1 r2c1", "r5c5 r5c6")
