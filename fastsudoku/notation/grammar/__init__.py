"""Finds the puzzles in free text.

`sniffing` works out the layout from the first lines. `line_kinds` classifies each line, and `parser` holds
the rows until `runs` can cut them into grids. These modules share some words:

- A *record* is one puzzle's lines, whether or not they can be read.
- A *band* is a row of boxes: three rows in a 9×9 grid.
- A *gap* is the lines between two rows, such as a border, a title or an empty line.
- A *run* is consecutive rows with no gap between them.
- An *empty row* has cells but no givens, such as `,,,,,,,,`. It may be a grid's row, or only spacing.
- A *sheet* is a run with empty rows, as a spreadsheet exports it.
- A *stray line* is text that stands among the rows of one grid.
"""
