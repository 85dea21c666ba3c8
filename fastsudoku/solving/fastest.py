"""The hot functions: compiled where the extension is present.

Why it is missing is not lost here: the first call reports that, through `backends`.
"""

try:
    from fastsudoku._native.direct import count_solutions, is_unique, solve
except ImportError:
    from fastsudoku.solving.single import count_solutions, is_unique, solve

__all__ = ["count_solutions", "is_unique", "solve"]
