"""How long a search for one puzzle may go on. The clock can end a search, but never changes what it finds."""

from __future__ import annotations

from math import isinf
from time import monotonic
from typing import NoReturn

from fastsudoku.errors import GenerationError, SolveTimeoutError, Stopped
from fastsudoku.generating.request import Request
from fastsudoku.threads import StopFlag


class Effort:
    def __init__(self, request: Request, timeout: float, stop: StopFlag | None) -> None:
        self.request, self.timeout, self.stop = request, timeout, stop
        self.restart()

    def restart(self) -> None:
        """For the next puzzle."""
        self._deadline = monotonic() + (self.request.seconds if isinf(self.timeout) else self.timeout)

    def spend(self) -> float:
        """The seconds that are left. Raises if there are none, or if the work was stopped."""
        if self.stop is not None and self.stop[0]:
            raise Stopped
        left = self._deadline - monotonic()
        return left if left > 0 else self.give_up()

    def give_up(self) -> NoReturn:
        if isinf(self.timeout):
            advice = self.request.advice("allow more time with a timeout")
            raise GenerationError(f"no such puzzle turned up in {self.request.seconds} s: {advice}")
        advice = self.request.advice("allow more time")
        raise SolveTimeoutError(
            f"no such puzzle turned up within the timeout of {self.timeout:g} s: {advice}"
        )
