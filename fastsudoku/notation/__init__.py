"""Reads and writes one puzzle as text or as a Python value, and reads batches of such values."""

from fastsudoku.notation.symbols import BLANKS, Notation, check_symbols, default_notation, read_tokens
from fastsudoku.notation.text import read_text

__all__ = ["BLANKS", "Notation", "check_symbols", "default_notation", "read_text", "read_tokens"]
