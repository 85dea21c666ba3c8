"""The guesses about a file: its format, delimiter, header, puzzle column, sheet and grid size.

`input.sniff_input` is the way in. Each sniffer looks at a `Head`, which is the start of the input with the
user's `ReadOptions`, and returns a frozen `Dialect`. An option that the user stated replaces its guess.
The formats' own modules never import this package, so they can read with a dialect that was built by hand.
"""
