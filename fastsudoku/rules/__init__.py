"""The rules of variant Sudoku, a class for each.

A cell is a name such as "r1c1", or (row, column) counted from 0. Each example shows the smallest solution
of an empty grid under the rule, or its first few cells.
"""

from typing import TYPE_CHECKING

from fastsudoku.rules.any_of import AnyOf as AnyOf
from fastsudoku.rules.counts import CountingCircles as CountingCircles
from fastsudoku.rules.counts import SameDigits as SameDigits
from fastsudoku.rules.custom import Custom as Custom
from fastsudoku.rules.dots import GreaterThan as GreaterThan
from fastsudoku.rules.dots import KropkiBlack as KropkiBlack
from fastsudoku.rules.dots import KropkiWhite as KropkiWhite
from fastsudoku.rules.dots import V as V
from fastsudoku.rules.dots import X as X
from fastsudoku.rules.lines import Between as Between
from fastsudoku.rules.lines import Entropic as Entropic
from fastsudoku.rules.lines import Lockout as Lockout
from fastsudoku.rules.lines import Modular as Modular
from fastsudoku.rules.lines import Nabner as Nabner
from fastsudoku.rules.lines import Palindrome as Palindrome
from fastsudoku.rules.lines import Renban as Renban
from fastsudoku.rules.lines import SlowThermo as SlowThermo
from fastsudoku.rules.lines import Thermo as Thermo
from fastsudoku.rules.lines import Whisper as Whisper
from fastsudoku.rules.machines import Regex as Regex
from fastsudoku.rules.machines import StateMachine as StateMachine
from fastsudoku.rules.outside import HiddenSkyscraper as HiddenSkyscraper
from fastsudoku.rules.outside import Lunchbox as Lunchbox
from fastsudoku.rules.outside import NumberedRoom as NumberedRoom
from fastsudoku.rules.outside import Sandwich as Sandwich
from fastsudoku.rules.outside import Skyscraper as Skyscraper
from fastsudoku.rules.outside import XSum as XSum
from fastsudoku.rules.rule import Rule as Rule
from fastsudoku.rules.sets import AllDifferent as AllDifferent
from fastsudoku.rules.sets import Candidates as Candidates
from fastsudoku.rules.sets import Clone as Clone
from fastsudoku.rules.sets import ColumnIndex as ColumnIndex
from fastsudoku.rules.sets import Even as Even
from fastsudoku.rules.sets import Odd as Odd
from fastsudoku.rules.sets import Quadruple as Quadruple
from fastsudoku.rules.sets import RowIndex as RowIndex
from fastsudoku.rules.sum_lines import Arrow as Arrow
from fastsudoku.rules.sum_lines import DoubleArrow as DoubleArrow
from fastsudoku.rules.sum_lines import RegionSum as RegionSum
from fastsudoku.rules.sum_lines import Zipper as Zipper
from fastsudoku.rules.totals import Cage as Cage
from fastsudoku.rules.totals import EqualSums as EqualSums
from fastsudoku.rules.totals import LittleKiller as LittleKiller
from fastsudoku.rules.totals import Sum as Sum
from fastsudoku.rules.whole_grid import AntiKing as AntiKing
from fastsudoku.rules.whole_grid import AntiKnight as AntiKnight
from fastsudoku.rules.whole_grid import Diagonal as Diagonal
from fastsudoku.rules.whole_grid import DisjointGroups as DisjointGroups
from fastsudoku.rules.whole_grid import GlobalEntropy as GlobalEntropy
from fastsudoku.rules.whole_grid import KropkiNegative as KropkiNegative
from fastsudoku.rules.whole_grid import NonConsecutive as NonConsecutive
from fastsudoku.rules.whole_grid import Windoku as Windoku
from fastsudoku.rules.whole_grid import XVNegative as XVNegative

if not TYPE_CHECKING:  # type checkers cannot evaluate this, and go by the `as` above
    __all__ = sorted(name for name, value in globals().items() if isinstance(value, type))
