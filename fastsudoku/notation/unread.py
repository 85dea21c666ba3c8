"""Warns of puzzles whose links may hold unread rules: at once for one, and as one count for many."""

from __future__ import annotations

import warnings
from _thread import _local  # `threading` and `contextvars` would slow the start of every command

from fastsudoku.errors import UnreadRulesWarning

_current = _local()


class UnreadTally:
    """Holds back the warnings that this thread gives inside a `with` block, until `warn` sums them up."""

    def __init__(self) -> None:
        # By the puzzle's hash, because a reader may look at a link several times.
        self.messages: dict[int, str] = {}

    def __enter__(self) -> UnreadTally:
        self._outer, _current.tally = getattr(_current, "tally", None), self
        return self

    def __exit__(self, *error: object) -> None:
        _current.tally = self._outer

    def warn(self, place: str = "") -> None:
        """Gives one warning, with the count and the first message. `place` starts it."""
        if self.messages:
            first, count = next(iter(self.messages.values())), len(self.messages)
            many = f"{place}{count:,} puzzles may have rules that were not read. For example, {first}"
            warnings.warn(many if count > 1 else first, UnreadRulesWarning, stacklevel=3)


def report_unread(puzzle: object, message: str) -> None:
    """Adds a message to the current tally. Warns at once if there is none, or if the warning is an error."""
    tally = getattr(_current, "tally", None)
    actions = (action for action, _, kind, *_ in warnings.filters if issubclass(UnreadRulesWarning, kind))
    if tally is None or next(actions, "") == "error":
        warnings.warn(message, UnreadRulesWarning, stacklevel=4)
    else:
        tally.messages.setdefault(hash(puzzle), message)
