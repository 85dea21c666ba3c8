"""The rules of variant Sudoku, a class for each.

A cell is a name such as "r1c1", or (row, column) counted from 0. Each example shows the smallest solution
of an empty grid under the rule, or its first few cells.
"""

from fastsudoku.rules.counts import CountingCircles, SameDigits
from fastsudoku.rules.custom import Custom
from fastsudoku.rules.dots import GreaterThan, KropkiBlack, KropkiWhite, V, X
from fastsudoku.rules.lines import (
    Between,
    Entropic,
    Lockout,
    Modular,
    Nabner,
    Palindrome,
    Renban,
    SlowThermo,
    Thermo,
    Whisper,
)
from fastsudoku.rules.outside import HiddenSkyscraper, Lunchbox, NumberedRoom, Sandwich, Skyscraper, XSum
from fastsudoku.rules.rule import Rule
from fastsudoku.rules.sets import (
    AllDifferent,
    Candidates,
    Clone,
    ColumnIndex,
    Even,
    Odd,
    Quadruple,
    RowIndex,
)
from fastsudoku.rules.sum_lines import Arrow, DoubleArrow, RegionSum, Zipper
from fastsudoku.rules.totals import Cage, EqualSums, LittleKiller, Sum
from fastsudoku.rules.whole_grid import (
    AntiKing,
    AntiKnight,
    Diagonal,
    DisjointGroups,
    GlobalEntropy,
    KropkiNegative,
    NonConsecutive,
    Windoku,
    XVNegative,
)

__all__ = [
    "AllDifferent",
    "AntiKing",
    "AntiKnight",
    "Arrow",
    "Between",
    "Cage",
    "Candidates",
    "Clone",
    "ColumnIndex",
    "CountingCircles",
    "Custom",
    "Diagonal",
    "DisjointGroups",
    "DoubleArrow",
    "Entropic",
    "EqualSums",
    "Even",
    "GlobalEntropy",
    "GreaterThan",
    "HiddenSkyscraper",
    "KropkiBlack",
    "KropkiNegative",
    "KropkiWhite",
    "LittleKiller",
    "Lockout",
    "Lunchbox",
    "Modular",
    "Nabner",
    "NonConsecutive",
    "NumberedRoom",
    "Odd",
    "Palindrome",
    "Quadruple",
    "RegionSum",
    "Renban",
    "RowIndex",
    "Rule",
    "SameDigits",
    "Sandwich",
    "Skyscraper",
    "SlowThermo",
    "Sum",
    "Thermo",
    "V",
    "Whisper",
    "Windoku",
    "X",
    "XSum",
    "XVNegative",
    "Zipper",
]
