"""What the user says about an input. One object carries it from a function or command to the sniffers."""

from __future__ import annotations

from fastsudoku.errors import WrongTypeError
from fastsudoku.formats.frozen import Frozen
from fastsudoku.notation.symbols import stated_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.rules.parsing import RulesLike


class ReadOptions(Frozen):
    """Each field has the name of its keyword in the file functions. None leaves it to the sniffers."""

    column: str | int | None = None  # the puzzles' column, by name or by number from 1
    box: tuple[int, int] | None = None
    symbols: str | None = None
    rules: RulesLike = None  # added to every puzzle

    def check(self) -> None:
        """Raises an error for a value that could fit no input."""
        stated_side(self.box, self.symbols)
        if isinstance(self.column, bool) or not isinstance(self.column, str | int | None):
            raise WrongTypeError(f"column must be a name or a number from 1, not {self.column!r}")
