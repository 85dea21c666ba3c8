"""Exports the compiled `solve`, `count_solutions` and `is_unique`, or else their Python versions.

The ImportError is not lost: `backends` meets it again on the first call, and warns with the reason.
"""

try:
    from fastsudoku._native.direct import count_solutions, is_unique, solve
except ImportError:
    from fastsudoku.solving.single import count_solutions, is_unique, solve

__all__ = ["count_solutions", "is_unique", "solve"]
