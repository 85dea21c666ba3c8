"""Generating new puzzles, and removing spare clues from existing ones.

A call's options become a `SeriesSpec`, which gives a `PuzzleSpec` for each puzzle. `series` then chooses an
algorithm for it: `digs` for ordinary puzzles, `rare` for 9×9 puzzles that digging seldom finds, and
`construction` for variants.

To *dig* is to remove clues from a full grid for as long as the solution stays unique. An *orbit* is a set of
cells that a symmetry maps onto each other. An *item* is the index of a puzzle in its series. Scores are in
tenths here, so 23 means 2.3.
"""
