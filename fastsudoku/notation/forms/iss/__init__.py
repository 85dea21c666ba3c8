"""Reads and writes the strings of the Interactive Sudoku Solver (ISS), as in `.Shape~4x4.V~R1C1~R1C2`."""

from fastsudoku.notation.forms.iss.reader import read
from fastsudoku.notation.forms.iss.writer import write

__all__ = ["read", "write"]
