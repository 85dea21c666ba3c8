"""Rules in plain words, for players: in a link, in a caption and at the head of a book's section."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple


class LineStyle(NamedTuple):
    name: str
    colour_name: str
    colour: str
    tag: str  # tells it from other lines where colour cannot


_LINES = {
    "whisper": LineStyle("German whisper", "green", "#86dd86", "W"),
    "renban": LineStyle("Renban", "pink", "#f0a6ec", "R"),
    "nabner": LineStyle("Nabner", "yellow", "#ecd75e", "N"),
    "palindrome": LineStyle("Palindrome", "grey", "#c4c7cc", "P"),
    "region-sum": LineStyle("Region sum", "blue", "#86d0f7", "S"),
    "zipper": LineStyle("Zipper", "lavender", "#c5b3f0", "Z"),
    "entropic": LineStyle("Entropic", "peach", "#ffc9a3", "E"),
    "modular": LineStyle("Modular", "teal", "#6cccc4", "M"),
}
_DUTCH = LineStyle("Dutch whisper", "orange", "#ffb454", "D")
_PARITY = LineStyle("Parity", "red", "#f79a94", "O")

# A rule's name, and its meaning. {n} is the highest digit, {look} how it is drawn, {rule} the rule.
_WORDS = {
    "diagonal": ("Diagonal", "Digits do not repeat on a marked diagonal."),
    "windoku": ("Windoku", "Digits do not repeat in a shaded window."),
    "disjoint-groups": ("Disjoint groups", "Cells at the same place in their boxes hold different digits."),
    "anti-knight": ("Anti-knight", "Cells a chess knight's move apart hold different digits."),
    "anti-king": ("Anti-king", "Cells that touch, even at a corner, hold different digits."),
    "non-consecutive": ("Non-consecutive", "Cells that share an edge never hold consecutive digits."),
    "kropki-negative": ("All {colors} dots are given", "Where there is no dot, none of these would fit."),
    "xv-negative": ("All Xs and Vs are given", "Neighbours with neither mark add up to neither 10 nor 5."),
    "global-entropy": ("Global entropy", "Each 2×2 square holds a low, a middle and a high digit."),
    "all-different": ("Extra region", "Digits do not repeat in a shaded region."),
    "cage": ("Killer", "Digits in a dashed cage do not repeat, and add up to its total if it has one."),
    "sum": ("Sum", "Digits in a solid cage add up to its total, and may repeat."),
    "little-killer": (
        "Little killer",
        "A clue with an arrow is the total of the diagonal that it points along, where digits may repeat.",
    ),
    "equal-sums": (
        "Equal sums",
        "Cages marked = with one capital letter, or groups listed below the grid, have the same total.",
    ),
    "same-digits": (
        "Same digits",
        "Cages marked # with one capital letter, or groups listed below the grid, hold the same digits.",
    ),
    "clone": ("Clones", "Shaded shapes with the same letter hold the same digits in the same places."),
    "quadruple": ("Quadruple", "The digits in a small circle all appear in the four cells around it."),
    "odd": ("Odd", "A grey circle holds an odd digit."),
    "even": ("Even", "A grey square holds an even digit."),
    "candidates": ("Candidates", "A cell with small digits holds one of them."),
    "counting-circles": ("Counting circles", "A digit in a circle says how many circles hold that digit."),
    "column-index": (
        "Column index",
        "A digit in {look} names the column where its row has the number of its own column.",
    ),
    "row-index": (
        "Row index",
        "A digit in {look} names the row where its column has the number of its own row.",
    ),
    "lunchbox": (
        "Lunchbox",
        "Digits in a dotted cage do not repeat, and those between its smallest and largest add up to its "
        "total.",
    ),
    "kropki-white": ("White dot", "Its two digits are consecutive."),
    "kropki-black": ("Black dot", "One of its digits is twice the other."),
    "x": ("X", "Its two digits add up to 10."),
    "v": ("V", "Its two digits add up to 5."),
    "greater-than": ("Greater than", "A sign between two cells points at the smaller digit."),
    "thermo": ("Thermo", "Digits rise along a thermometer from its bulb."),
    "slow-thermo": ("Slow thermo", "Digits rise or stay the same along a hollow thermometer from its bulb."),
    "arrow": ("Arrow", "Digits on an arrow add up to the number in its circle or pill, and may repeat."),
    "double-arrow": ("Double arrow", "Digits on a double line add up to the total of its two circles."),
    "between": ("Between", "Digits on a line that joins two circles lie strictly between theirs."),
    "lockout": (
        "Lockout",
        "Two joined diamonds differ by at least {rule.difference}, and digits on their line lie strictly "
        "outside their range.",
    ),
    "whisper": ("", "Neighbours on {look} differ by at least {rule.difference}."),
    "renban": ("", "Digits on {look} are consecutive, in any order, and do not repeat."),
    "nabner": ("", "No two digits on {look} are equal or consecutive."),
    "palindrome": ("", "Digits on {look} read the same both ways."),
    "region-sum": ("", "Thick borders cut {look} into parts with equal totals."),
    "zipper": (
        "",
        "Pairs of digits equally far from the middle of {look} have equal totals, which a middle cell holds.",
    ),
    "entropic": ("", "Any three cells in a row on {look} hold a low, a middle and a high digit."),
    "modular": (
        "",
        "Any {rule.modulus} cells in a row on {look} leave different remainders on division by "
        "{rule.modulus}.",
    ),
    "sandwich": ("Sandwich", "A plain clue outside is the total of the digits between its line's 1 and {n}."),
    "x-sum": ("X-sum", "A circled clue outside is the total of the first X digits, X being the first."),
    "skyscraper": ("Skyscraper", "A boxed clue outside counts the digits that exceed all before them."),
    "hidden-skyscraper": (
        "Hidden skyscraper",
        "A clue in a diamond outside is the first digit that is smaller than one before it.",
    ),
    "numbered-room": (
        "Numbered room",
        "A clue in a hexagon outside is the digit in the Xth cell, X being the first digit.",
    ),
}
_UNKNOWN = ("", "A rule of the setter's own holds at the cells that are named.")
_INDEX_LOOKS = {  # without colour, and with it
    "column-index": ("a cell with side bars", "a red cell"),
    "row-index": ("a cell with bars above and below", "a green cell"),
}


def line_style(rule: Any, side: int) -> LineStyle | None:
    """How a rule looks, if it is drawn as a plain coloured line."""
    style = _LINES.get(rule.type)
    if rule.type == "whisper" and rule.difference != (side + 1) // 2:
        if rule.difference == (side + 1) // 2 - 1:
            return _DUTCH
        name = f"Whisper of {rule.difference}"
        return _LINES["whisper"]._replace(name=name, tag=str(rule.difference))
    if rule.type == "modular" and rule.modulus != 3:
        other = _LINES["modular"]._replace(name=f"Modulo {rule.modulus}", tag=f"M{rule.modulus}")
        return _PARITY if rule.modulus == 2 else other
    return style


def cell_names(cells: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"r{row + 1}c{column + 1}" for row, column in cells)


def rule_name(rule: Any, side: int) -> str:
    if style := line_style(rule, side):
        return style.name
    if rule.type not in _WORDS:
        return f"{rule.type.capitalize()} rule"
    return _WORDS[rule.type][0].format(colors=" and ".join(getattr(rule, "colors", ())))


def rule_sentences(rules: Iterable[Any], side: int, *, in_colour: bool) -> list[str]:
    """One for each kind of rule, in the order of their first use."""
    return list(dict.fromkeys(_sentence(rule, side, in_colour) for rule in rules))


def _sentence(rule: Any, side: int, in_colour: bool) -> str:
    look = _INDEX_LOOKS.get(rule.type, ("", ""))[in_colour]
    if style := line_style(rule, side):
        article = "an" if style.colour_name[0] in "aeiou" else "a"
        look = f"{article} {style.colour_name} line" if in_colour else f"a line marked {style.tag}"
    if rule.type == "kropki-white" and rule.difference != 1:
        return "Numbered white dot: Its two digits differ by that number."
    if rule.type == "kropki-black" and rule.ratio != 2:
        return "Numbered black dot: One of its digits is that many times the other."
    meaning = _WORDS.get(rule.type, _UNKNOWN)[1].format(n=side, look=look, rule=rule)
    return f"{rule_name(rule, side)}: {meaning}"
