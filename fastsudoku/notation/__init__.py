"""One puzzle as text: which characters are its cells, and which digit each stands for."""

from fastsudoku.notation.symbols import BLANKS, Notation, check_symbols, default_notation, read_tokens
from fastsudoku.notation.text import read_text

__all__ = ["BLANKS", "Notation", "check_symbols", "default_notation", "read_text", "read_tokens"]
