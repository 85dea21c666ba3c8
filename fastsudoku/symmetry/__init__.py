"""Symmetries: the moves that turn a Sudoku into an equivalent one.

A symmetry combines any of these: relabelling the digits, reordering the rows within a band, reordering the
bands, doing the same to columns and stacks, and transposing.
"""
