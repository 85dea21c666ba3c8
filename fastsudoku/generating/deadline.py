"""The time limit on the search for one puzzle. It can end a search, but never changes what is found."""

from __future__ import annotations

from math import isinf
from time import monotonic
from typing import NoReturn

from fastsudoku.errors import GenerationError, Stopped
from fastsudoku.generating.puzzle_spec import PuzzleSpec
from fastsudoku.threads import StopFlag


class Deadline:
    """Ends a search at the caller's timeout, or without one at the spec's default limit."""

    def __init__(self, spec: PuzzleSpec, timeout: float, stop: StopFlag | None) -> None:
        self.spec, self.timeout, self.stop = spec, timeout, stop
        self.restart()

    def restart(self) -> None:
        """Starts the clock again, for the next puzzle."""
        self._end = monotonic() + (self.spec.seconds if isinf(self.timeout) else self.timeout)

    def check(self) -> float:
        """Returns the seconds that are left. Raises if the time is up, or if the stop flag is set."""
        if self.stop is not None and self.stop[0]:
            raise Stopped
        left = self._end - monotonic()
        return left if left > 0 else self.give_up()

    def give_up(self) -> NoReturn:
        if isinf(self.timeout):
            advice = self.spec.advice("allow more time with a timeout")
            raise GenerationError(f"no such puzzle was found in {self.spec.seconds} s: {advice}")
        raise self.spec.timeout_error(self.timeout)
