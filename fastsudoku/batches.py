"""Former names of what is now in `notation.batches`, kept until their callers have moved."""

from typing import Any

from fastsudoku.notation import batches
from fastsudoku.notation.batches import as_sequence

Rows = Any
read_many: Any = batches.read_many
__all__ = ["Rows", "as_sequence", "read_many"]
