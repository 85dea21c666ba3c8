"""The moves that turn a Sudoku into an equivalent one.

They are: relabelling the digits, reordering the rows within a band, the bands, the columns within a
stack and the stacks, and transposing.
"""
