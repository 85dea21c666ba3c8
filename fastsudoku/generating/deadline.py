"""The time limit on the work for one puzzle. It can end a search, but never changes what is found."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

from fastsudoku.errors import Stopped
from fastsudoku.threads import StopFlag


class Deadline:
    """Shares one time limit and one stop flag among many searches. `error` makes the error for a timeout."""

    def __init__(self, seconds: float, stop: StopFlag | None, error: Callable[[], Exception]) -> None:
        self.seconds, self.stop, self.error = seconds, stop, error
        self.restart()

    def restart(self) -> None:
        """Starts the clock again, for the next puzzle."""
        self._end = monotonic() + self.seconds

    def check(self) -> float:
        """Returns the seconds that are left. Raises if the time is up, or if the stop flag is set."""
        if self.stop is not None and self.stop[0]:
            raise Stopped
        if (left := self._end - monotonic()) <= 0:
            raise self.error()
        return left
