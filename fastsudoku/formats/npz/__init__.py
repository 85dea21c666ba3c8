"""NumPy's .npz archives, as tables: each array with a row for each puzzle is a column."""
